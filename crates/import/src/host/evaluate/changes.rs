//! Changes to a value that other code may also read: through another name, in another function, or by reflection. That
//! code must not take the old value for the only one.

use super::mutation::changes_list;
use super::variables::{first_name, is_own_field, last_name};
use super::{Evaluator, Item, Value};
use crate::host::Language::{CSharp, Java, Kotlin};
use crate::host::lex::{HostToken, word_at};
use crate::host::mentions;

/// Of the pairs of names for one list.
const MOST_ALIASES: usize = 64;

/// Whether the program sets fields whose names it doesn't spell out.
pub fn sets_any_field(program: &str) -> bool {
    mentions(program, "assign(this setattr(self __dict__.update instance_variable_set")
}

/// Whether the code may change the list that has the name.
pub fn may_change(tokens: &[HostToken], name: &str) -> bool {
    tokens.iter().enumerate().any(|(at, token)| {
        let changes = match word_at(tokens, at + 1) {
            "[" => word_at(tokens, at + 2).ends_with('='),
            "." => changes_list(word_at(tokens, at + 2)) || word_at(tokens, at + 2) == "setdefault",
            sign => matches!(sign, "+=" | "*="),
        };
        (token.word == name && changes) || may_change(token.inside(), name)
    })
}

impl<'a> Evaluator<'a> {
    /// Takes note that the variable or the field at `place` is assigned to.
    pub(super) fn note_write(&mut self, place: &str) {
        let name = last_name(place);
        let is_member = place.contains(['.', '>', '@']);
        let is_own = is_own_field(place) && place.matches(['.', '>']).count() < 2;
        // These languages may read a field by its name alone.
        if is_own && matches!(self.language, Java | CSharp | Kotlin) {
            self.variables.facts(name).is_rewritten = true;
        }
        if is_member || matches!(self.language, Java | CSharp) {
            self.variables.count_write(name);
        }
        self.variables.facts(name).is_set_from_outside |= is_member && !is_own;
        let is_data = |value| !matches!(value, Value::Unknown | Value::Null | Value::Script(_));
        if self.variables.is_outside_function(place) && self.variables.bound(place).is_some_and(is_data) {
            self.variables.facts(name).is_unsteady = true;
        }
    }

    /// Takes note that the value at `place` gives way to one that is made from it.
    pub(super) fn note_change(&mut self, place: &'a str) {
        self.note_write(place);
        if !self.functions.open.is_empty() && !self.variables.is_local(place) {
            self.variables.facts(last_name(place)).is_unsteady = true;
        }
        let others = self.aliases.iter().filter_map(|&(one, other)| match first_name(place) {
            name if name == one => Some(other),
            name => Some(one).filter(|_| name == other),
        });
        for other in others.collect::<Vec<_>>() {
            let list = self.variables.bound(other).filter(|list| matches!(list, Value::List(..)));
            if list.is_some() && list == self.variables.bound(place) {
                self.variables.set(other, Value::Unknown, false);
            }
        }
    }

    pub(super) fn note_alias(&mut self, name: &'a str, of: &Item<'a>) {
        if let (Value::List(..), Some(other)) = (of.value, of.place)
            && self.aliases.len() < MOST_ALIASES
            && !self.aliases.contains(&(name, other))
        {
            self.aliases.push((name, other));
        }
    }

    /// What a change starts from. Other readers may not trust an outer variable, but the change must reach it.
    pub(super) fn changed_value(&self, target: &Item<'a>) -> Item<'a> {
        match target.place.and_then(|place| self.variables.bound(place)) {
            Some(value @ (Value::List(..) | Value::Text(_))) => Item { value, ..target.clone() },
            _ => target.clone(),
        }
    }

    /// The item of a map, unless other code may set it.
    pub(super) fn steady_field(&mut self, map: Value<'a>, name: &str) -> Option<Item<'a>> {
        let field = self.field(map, name)?;
        let mut later = self.items_of(map).iter().rev().take_while(|item| item.label != Some(name));
        let may_differ = later.any(|item| item.is_spread) || self.variables.facts(name).is_set_from_outside;
        let is_script = self.script_in(field.value).is_some();
        Some(if may_differ && !is_script { Item::default() } else { field })
    }
}
