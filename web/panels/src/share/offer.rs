//! The ways to take a text away: look at it, copy it, download it.

use ui::tr;
use web_sys::{Blob, BlobPropertyBag, Url};
use yew::prelude::*;

/// Laying out megabytes would freeze the page.
const PREVIEW_BYTES: usize = 100_000;

pub fn preview(label: &'static str, text: &str, class: &'static str) -> Html {
    let shown = &text[..text.floor_char_boundary(PREVIEW_BYTES)];
    html! {
        <>
            <pre {class} role="region" aria-label={label} tabindex="0">{shown}</pre>
            if shown.len() < text.len() {
                <p class="hint">{tr("Only the start is shown. The buttons give all of it.", "这里只显示开头，按钮会给出全部内容。")}</p>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct CopyProps {
    pub text: AttrValue,
    /// Copies each new text without waiting for a click.
    #[prop_or_default]
    pub at_once: bool,
}

#[component]
pub fn CopyButton(props: &CopyProps) -> Html {
    let copied = use_state(|| None);
    let copy = {
        let set_copied = copied.setter();
        Callback::from(move |text: AttrValue| {
            let set_copied = set_copied.clone();
            ui::copy(&text.clone(), move || set_copied.set(Some(text)));
        })
    };
    let unasked = props.at_once.then(|| copy.clone());
    use_effect_with(props.text.clone(), move |text| unasked.iter().for_each(|copy| copy.emit(text.clone())));
    let text = props.text.clone();
    let is_copied = copied.as_ref() == Some(&text);
    html! {
        <>
            <button class="button" onclick={copy.reform(move |_| text.clone())}>{tr("Copy", "复制")}</button>
            <span role="status">{if is_copied { tr("Copied to the clipboard.", "已复制到剪贴板。") } else { "" }}</span>
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct DownloadProps {
    pub name: AttrValue,
    pub text: AttrValue,
}

#[component]
pub fn Download(props: &DownloadProps) -> Html {
    let url = use_memo(props.text.clone(), |text| FileUrl::of(text));
    let href = Option::as_ref(&url).map(|url| url.0.clone());
    html! { <a class="button" {href} download={&props.name}>{tr("Download ", "下载 ")}{&props.name}</a> }
}

/// The address of a text, for as long as this lives.
struct FileUrl(String);

impl FileUrl {
    fn of(text: &str) -> Option<Self> {
        // With a type of text, some browsers add `.txt` to the name.
        let options = BlobPropertyBag::new();
        options.set_type("application/octet-stream");
        let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(text.as_bytes()));
        let blob = Blob::new_with_u8_array_sequence_and_options(&parts, &options).ok()?;
        Url::create_object_url_with_blob(&blob).ok().map(Self)
    }
}

impl Drop for FileUrl {
    fn drop(&mut self) {
        // It never throws for a string.
        let _ = Url::revoke_object_url(&self.0);
    }
}
