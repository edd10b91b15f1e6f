use wasm_bindgen_futures::{JsFuture, spawn_local};

/// Puts the text on the clipboard, and calls `on_copied` if the browser allows it.
pub fn copy(text: &str, on_copied: impl FnOnce() + 'static) {
    let clipboard = web_sys::window().map(|window| window.navigator().clipboard());
    // A page served over plain HTTP has no clipboard.
    let Some(clipboard) = clipboard.filter(|clipboard| !clipboard.is_undefined()) else { return };
    let written = JsFuture::from(clipboard.write_text(text));
    spawn_local(async move {
        if written.await.is_ok() {
            on_copied();
        }
    });
}
