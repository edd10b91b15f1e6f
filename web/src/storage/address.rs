//! The fragment of the page's address, and what is noted with its entry in the history.

use std::cell::RefCell;

use wasm_bindgen::JsValue;

use crate::window;

thread_local! {
    /// What the page last opened or wrote. The browser announces any other fragment only in a later task.
    static KNOWN: RefCell<String> = RefCell::default();
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// Says that the page now shows what the address names.
pub fn accept() {
    KNOWN.set(fragment());
}

/// Changes the address without opening anything.
pub fn set_fragment(fragment: &str, as_new_entry: bool) {
    write(&JsValue::NULL, Some(if fragment.is_empty() { "#" } else { fragment }), as_new_entry);
}

pub fn note() -> JsValue {
    window().history().and_then(|history| history.state()).unwrap_or_default()
}

pub fn set_note(note: &JsValue) {
    write(note, None, false);
}

fn write(note: &JsValue, url: Option<&str>, as_new_entry: bool) {
    // The user has just gone elsewhere, and that entry is not the open pad's.
    if KNOWN.with_borrow(|known| *known != fragment()) {
        return;
    }
    // Browsers refuse only a flood of changes, and the next edit tries again.
    let _ = window().history().and_then(|history| match as_new_entry {
        true => history.push_state_with_url(note, "", url),
        false => history.replace_state_with_url(note, "", url),
    });
    accept();
}
