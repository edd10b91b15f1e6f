//! Controls that know nothing of pads.

mod choice;
mod dialog;
mod field;
mod icon;
mod split;

pub use choice::{Select, Tabs};
pub use dialog::Dialog;
pub use field::{Field, OnEdit, any_text, whole_number};
pub use icon::{Icon, icon_button};
pub use split::Split;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

/// Moves the focus to the first element under `parent` that matches `selector`.
pub fn focus_within(parent: &Element, selector: &str) {
    if let Ok(Some(element)) = parent.query_selector(selector) {
        // Focusing never throws for an HTML element.
        let _ = element.unchecked_ref::<HtmlElement>().focus();
    }
}
