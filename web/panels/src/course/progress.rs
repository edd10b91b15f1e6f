//! What the learner has done, kept in `localStorage` under each item's link.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ui::local_storage;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub done: bool,
    /// A quiz's answers, by step.
    pub answers: BTreeMap<usize, Answer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// Empty if the learner asked for the reply instead.
    pub prediction: String,
    pub reply: String,
}

impl Progress {
    pub fn load(link: &str) -> Self {
        let json = local_storage().and_then(|storage| storage.get_item(&key(link)).ok()?);
        json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
    }

    pub fn save(&self, link: &str) {
        if let (Some(storage), Ok(json)) = (local_storage(), serde_json::to_string(self)) {
            // The page reports full or blocked storage at the first edit.
            let _ = storage.set_item(&key(link), &json);
        }
    }
}

fn key(link: &str) -> String {
    format!("evalpad.progress{link}")
}
