//! What the page says about the pad as a whole: where it came from, trouble, and the offer to undo.

use yew::prelude::*;

use crate::state::{Edit, Message, Origin, Store, edit, send, use_store};
use crate::storage;
use ui::{Icon, icon_button, tr};

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Whether the browser refused to save the last edit.
    pub unsaved: bool,
}

#[component]
pub fn Notices(props: &Props) -> Html {
    let store = use_store();
    let dispatcher = store.dispatcher();
    html! {
        <aside aria-label="Notices">
            if let Some(problem) = &store.problem {
                <div class="notice problem" role="alert">
                    <p>{problem}</p>
                    {icon_button(Icon::Close, tr("Dismiss", "关闭"), send(&dispatcher, |_| Message::DismissProblem))}
                </div>
            }
            if props.unsaved {
                <div class="notice problem" role="alert">
                    <p>{"Your edits are not being saved: this browser’s storage is full or blocked. \
                         Use Share to keep them in a link."}</p>
                </div>
            }
            {link_notice(&store)}
            if let Some(removal) = store.removals.last() {
                <div class="notice toast" role="status">
                    <p>{&removal.description}</p>
                    <button class="button" onclick={send(&dispatcher, |_| Message::Undo)}>{tr("Undo", "撤销")}</button>
                    {icon_button(Icon::Close, tr("Dismiss", "关闭"), send(&dispatcher, |_| Message::ForgetRemovals))}
                </div>
            }
        </aside>
    }
}

fn link_notice(store: &Store) -> Html {
    let Origin::Link { shared, .. } = &store.origin else { return Html::default() };
    let changed = *shared != store.pad;
    let shared = shared.clone();
    let discard =
        edit(&store.dispatcher(), move |_| Edit::ReplacePad(shared.clone(), "Discarded your edits."));
    html! {
        <div class="notice">
            if changed {
                <p>{tr("Edits stay in this tab. Share to keep them.", "修改只保存在这个标签页。分享链接即可保留。")}</p>
                <button class="button quiet" onclick={discard}>{tr("Discard edits", "放弃修改")}</button>
            } else {
                <p>{tr("A shared pad. Edit it freely: your own draft is kept apart.", "这是别人分享的内容。可以随意修改，你的草稿不受影响。")}</p>
            }
            <button class="button quiet" onclick={|_| storage::open_draft()}>{tr("Open my draft", "打开我的草稿")}</button>
        </div>
    }
}
