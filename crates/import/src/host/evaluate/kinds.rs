//! Texts that aren't plain strings: characters, and Python's bytes and members of an `Enum`.

use super::{Evaluator, Item, Value};
use crate::host::texts::{TextId, TextKind};

impl<'a> Evaluator<'a> {
    /// The item as a template or `str` prints it.
    pub(super) fn printed(&mut self, item: &Item<'a>) -> TextId {
        match item.value {
            Value::Text(text) if self.texts[text].kind == TextKind::Wrapped => {
                self.text_of(&Item { value: Value::Unknown, ..item.clone() })
            }
            _ => self.text_of(item),
        }
    }

    /// The same text as another kind. A script stays as it is, so that it is still known for one.
    pub(super) fn recast(&mut self, value: Value<'a>, kind: TextKind) -> Value<'a> {
        match value {
            Value::Text(text) if self.texts[text].kind != kind && !self.texts[text].has_hint => {
                let copy = self.texts.changed(text, text);
                self.texts[copy].kind = kind;
                Value::Text(copy)
            }
            _ => value,
        }
    }
}
