//! `NAME=value`, its forms for arrays, and the builtins that declare and unset.

use super::Interpreter;
use super::arrays::ShellArray;
use super::expand::{ShellValue, USUAL_GAPS, join};
use super::flow::ShellRun;
use super::parameters::subscript_length;
use super::syntax::ShellParser;
use super::words::ShellWord;
use crate::{Cause, is_among};

/// Their words may be assignments.
pub const DECLARERS: &str = "export local readonly declare typeset";

#[derive(Default)]
pub struct Assignment {
    pub name: String,
    /// With `+=`.
    pub appends: bool,
    /// The items stand in brackets, and together are the array.
    pub is_list: bool,
    /// Each with any subscript.
    pub items: Vec<(Option<ShellWord>, ShellWord)>,
}

impl ShellParser<'_> {
    /// None if none is next.
    pub fn assignment(&mut self) -> Result<Option<Assignment>, Cause> {
        let (name, rest) = self.rest().split_at(self.name_length());
        if name.is_empty() || name.starts_with(|c: char| c.is_ascii_digit()) || !has_equals(rest) {
            return Ok(None);
        }
        self.at += name.len();
        let subscript = self.subscript()?;
        let appends = self.eat("+");
        self.eat("=");
        let (is_list, mut items) = (self.eat("("), Vec::new());
        if !is_list {
            items.push((subscript, self.word()?.unwrap_or_default().unsplit()));
        }
        while is_list && self.expect(")").is_err() {
            let subscript = if has_equals(self.rest()) { self.subscript()? } else { None };
            let word = if subscript.is_some() && self.eat("=") {
                self.word()?.unwrap_or_default().unsplit()
            } else {
                self.word()?.ok_or(Cause::ShellSyntax)?
            };
            items.push((subscript, word));
        }
        Ok(Some(Assignment { name: name.into(), appends, is_list, items }))
    }
}

/// Whether `=` or `+=` starts the text, after any subscript.
fn has_equals(text: &str) -> bool {
    let rest = &text[subscript_length(text).unwrap_or(0)..];
    rest.starts_with('=') || rest.starts_with("+=")
}

impl ShellRun<'_, '_> {
    /// Follows assignments that stand alone, or after a word such as `local`. That is then the first of `words`.
    pub fn declare(&mut self, words: &[ShellValue], assignments: &[Assignment]) {
        let has = |letters: &str| {
            words
                .iter()
                .any(|word| word.bytes.starts_with(b"-") && word.text().contains(|c| letters.contains(c)))
        };
        let is_local = self.calls > 0
            && !has("g")
            && words.first().is_some_and(|first| is_among(&first.text(), "local declare typeset"));
        let is_associative = has("A");
        // As in `export $(cat .env)`.
        if !words.iter().all(ShellValue::is_known) {
            self.note_unseen_assignments();
        }
        for name in words.iter().skip(1).map(ShellValue::text).filter(|name| !name.starts_with('-')) {
            let is_new = is_local || self.array(&name).is_none();
            if is_local {
                self.make_local(&name);
            }
            // In dash, a local starts with the outer value.
            if is_new && (has("aAi") || (is_local && self.shell.interpreter != Interpreter::Sh)) {
                let mut array = ShellArray::default();
                (array.is_associative, array.is_integer) = (is_associative, has("i"));
                self.assign(&name, array);
            }
        }
        // The words of `local a=1 b=$a` are all filled in before either is set, as those of any command are.
        let are_plain =
            !words.is_empty() && !has("i") && assignments.iter().all(|it| !it.is_list && !it.appends);
        for batch in assignments.chunks(if are_plain { assignments.len().max(1) } else { 1 }) {
            let mut arrays = Vec::new();
            for assignment in batch {
                // What a reference names may be set through it.
                for (_, target) in assignment.items.iter().filter(|_| has("n") && is_local) {
                    let target = self.joined(target);
                    self.forget(&target.text());
                }
                let was_integer = !is_local && self.array(&assignment.name).is_some_and(|old| old.is_integer);
                arrays.push(match has("i") || was_integer {
                    true => self.assigned_integer(assignment),
                    // These change the value in other ways.
                    false => self.assigned_array(assignment, is_associative).filter(|_| !has("lun")),
                });
            }
            for (Assignment { name, .. }, array) in batch.iter().zip(arrays) {
                if is_local {
                    self.make_local(name);
                }
                match array {
                    Some(array) => self.assign(name, array),
                    None => self.forget(name),
                }
            }
        }
    }

    /// None if it isn't known.
    fn assigned_integer(&mut self, assignment: &Assignment) -> Option<ShellArray> {
        let ([(None, word)], false) = (&assignment.items[..], assignment.is_list) else { return None };
        let old = if assignment.appends { &assignment.name } else { "0" };
        let sum = [old.as_bytes(), b"+(", &self.joined(word).bytes, b")"].concat();
        Some(ShellArray::of_number(self.calculate(&sum)?, 0, true))
    }

    /// Follows a command for which alone the assignments before it hold.
    pub fn with_assignments<T>(
        &mut self,
        assignments: &[Assignment],
        follow: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::take(&mut self.hidden);
        assignments.iter().for_each(|assignment| self.make_local(&assignment.name));
        self.declare(&[], assignments);
        let result = follow(self);
        self.end_locals();
        self.hidden = outer;
        result
    }

    /// None if it isn't known.
    fn assigned_array(&mut self, assignment: &Assignment, is_associative: bool) -> Option<ShellArray> {
        let Assignment { name, appends, is_list, items } = assignment;
        let old = self.array(name).unwrap_or_default();
        let changes_old =
            if *is_list { *appends } else { items.iter().any(|(subscript, _)| subscript.is_some()) };
        let mut array = if changes_old { ShellArray::clone(&old) } else { ShellArray::default() };
        array.is_associative = (is_associative || old.is_associative) && (*is_list || changes_old);
        self.shell.work += array.copying_work();
        for (subscript, word) in items {
            let appended = |old: Option<&ShellValue>, new: &[ShellValue]| {
                let mut value = old.filter(|_| *appends && !is_list).cloned().unwrap_or_default();
                value.append(&join(new, b" "));
                value
            };
            match subscript {
                Some(subscript) => {
                    let (subscript, values) = (self.joined(subscript), self.expand(word));
                    let key = self.key_in(&array, &subscript.bytes).filter(|_| !array.is_open)?;
                    self.shell.work += array.len() / 4;
                    array.set(key.clone(), appended(array.item(&key), &values));
                }
                None if array.is_associative || word.has_unquoted(b'*') => return None,
                None if *is_list => {
                    let values = self.assigned(name, std::slice::from_ref(word));
                    let may_be_several = word.may_split() || word.has_unquoted(b'{');
                    array.is_open |= may_be_several && !values.iter().all(ShellValue::is_known);
                    values.into_iter().for_each(|value| array.push(value));
                }
                None => {
                    let values = self.assigned(name, std::slice::from_ref(word));
                    array = vec![appended(old.first(), &values)].into();
                }
            }
        }
        Some(array)
    }

    /// Of a variable, or of an item as in `a[1]`.
    pub fn unset(&mut self, target: &str) {
        let Some((name, subscript)) = target.strip_suffix(']').and_then(|target| target.split_once('['))
        else {
            let usual = (target == "IFS").then(|| ShellValue { bytes: USUAL_GAPS.into(), at: 0 });
            return self.assign(target, Vec::from_iter(usual));
        };
        let mut array = ShellArray::clone(&self.array(name).unwrap_or_default());
        self.shell.work += array.copying_work();
        let key = self.key_in(&array, subscript.as_bytes()).filter(|_| !array.is_open);
        let Some(key) = key else { return self.forget(name) };
        array.remove(&key);
        self.assign(name, array);
    }
}
