//! Makes the pad's link and copies it.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::state::use_store;
use crate::window;
use ui::{Dialog, Icon, tr};

/// Chromium opens no longer address.
const LONGEST_LINK: usize = 2 << 20;

#[component]
pub fn ShareButton() -> Html {
    let store = use_store();
    let link = use_state(|| None);
    let copied = use_state(|| false);
    let share = {
        let (set_link, set_copied) = (link.setter(), copied.setter());
        move |_| {
            let made = make_link(&store.pad);
            set_copied.set(false);
            if let Ok(text) = &made {
                let set_copied = set_copied.clone();
                ui::copy(text, move || set_copied.set(true));
            }
            set_link.set(Some(made));
        }
    };
    let set_link = link.setter();
    html! {
        <>
            <button class="button primary" onclick={share}>{Icon::Link}<span class="wide-only">{tr("Share", "分享")}</span></button>
            if let Some(link) = &*link {
                <Dialog title={tr("Share this pad", "分享")} on_close={move |()| set_link.set(None)}>
                    {match link {
                        Ok(link) => link_view(link, *copied),
                        Err(problem) => html! { <p role="alert">{"No link can be made: "}{problem}{"."}</p> },
                    }}
                </Dialog>
            }
        </>
    }
}

fn make_link(pad: &pad::Pad) -> Result<String, String> {
    let page = window().location().href().unwrap_or_default();
    let link = pad::link::encode(pad, &page).map_err(|error| error.to_string())?;
    if link.len() > LONGEST_LINK {
        return Err("it would be over 2 MiB long, more than browsers open".to_owned());
    }
    Ok(link)
}

fn link_view(link: &str, copied: bool) -> Html {
    let select_all = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <>
            <input class="input code" aria-label={tr("Link", "链接")} readonly=true value={link.to_owned()} onfocus={select_all} />
            <p role="status">{if copied { tr("Copied to the clipboard.", "已复制到剪贴板。") } else { tr("Copy this link.", "请复制这个链接。") }}</p>
            <p class="hint">{tr("The link holds the whole pad as it is now. Nothing is uploaded.", "链接包含当前的全部内容，不会上传任何数据。")}</p>
        </>
    }
}
