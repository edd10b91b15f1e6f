//! Opens the pad that the address names, and saves it as it changes.

use gloo_events::EventListener;
use wasm_bindgen::JsValue;
use web_sys::Storage;
use yew::prelude::*;

use crate::state::{Message, Opening, Place, Store};
use crate::window;

pub fn opening() -> Opening {
    open(&window().location().hash().unwrap_or_default())
}

pub fn draft() -> Opening {
    open("")
}

fn open(fragment: &str) -> Opening {
    let load = |place: Place| {
        let (storage, key) = locate(place).ok()?;
        storage.get_item(&key).ok()?
    };
    Opening::choose(fragment, load)
}

/// Leaves an opened link for the draft. The browser's Back returns to the link and its edits.
pub fn open_draft() {
    // Setting the fragment fails only in a frame of another origin.
    let _ = window().location().set_hash("");
}

/// Saves each edit at once, and follows the address. Returns whether the last save failed.
#[hook]
pub fn use_storage(store: &Store) -> bool {
    let failed = use_state_eq(|| false);
    let set_failed = failed.setter();
    use_effect_with((store.pad.clone(), store.origin.clone(), store.edited), move |(pad, origin, edited)| {
        let save = || {
            let (storage, key) = locate(origin.place())?;
            if origin.is_start(pad) {
                storage.remove_item(&key)
            } else {
                storage.set_item(&key, &pad.to_json())
            }
        };
        set_failed.set(*edited && save().is_err());
    });
    use_effect_with(store.dispatcher(), |dispatcher| {
        let dispatcher = dispatcher.clone();
        let listener = EventListener::new(&window(), "hashchange", move |_| {
            dispatcher.dispatch(Message::Open(opening()))
        });
        move || drop(listener)
    });
    *failed
}

/// Edits to a link belong to the tab, so the same link opened anew shows what its author saw.
fn locate(place: Place) -> Result<(Storage, String), JsValue> {
    let (storage, key) = match place {
        Place::Draft => (window().local_storage(), "evalpad.draft".to_owned()),
        Place::SpareDraft => (window().local_storage(), "evalpad.spare-draft".to_owned()),
        Place::LinkEdits(fragment) => (window().session_storage(), format!("evalpad.link{fragment}")),
        Place::LessonEdits(link) => (window().local_storage(), format!("evalpad.edits{link}")),
    };
    Ok((storage?.ok_or(JsValue::NULL)?, key))
}
