//! Opens the conversion reference.

use report::ReferencePanel;
use yew::prelude::*;

use crate::state::use_store;
use ui::{Dialog, Icon, LazyPanel, tr};

#[component]
pub fn ReferenceButton() -> Html {
    let protocol = use_store().pad.settings.protocol;
    let is_open = use_state(|| false);
    let set_open = |open| {
        let setter = is_open.setter();
        Callback::from(move |()| setter.set(open))
    };
    html! {
        <>
            <button class="button quiet" title={tr("Conversion reference", "类型转换参考")} onclick={set_open(true).reform(|_| ())}>
                {Icon::Book}<span class="wide-only">{tr("Reference", "参考")}</span>
            </button>
            if *is_open {
                <Dialog title={tr("Conversion reference", "类型转换参考")} wide=true on_close={set_open(false)}>
                    <LazyPanel<ReferencePanel> input={protocol} />
                </Dialog>
            }
        </>
    }
}
