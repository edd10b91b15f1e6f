//! How long an assignment lasts, and which variables a part that isn't followed may change.

use std::rc::Rc;

use super::expand::ShellValue;
use super::flow::ShellRun;
use super::{Dialect, Interpreter};
use crate::{is_among, lua};

/// Of the new variables of one part that isn't followed.
const MOST_NEW: usize = 200;
/// In bytes, with the rest of its line.
const LONGEST_MESSAGE: usize = 200;

impl ShellRun<'_, '_> {
    /// What a subshell assigns ends with it, and so does its `exit`.
    pub fn in_subshell<T>(&mut self, follow: impl FnOnce(&mut Self) -> T) -> T {
        self.shell.work += self.shell.variables.len();
        let outer = (self.dialect == Dialect::Posix).then(|| self.shell.variables.clone());
        let modes = (self.shell.exits_on_failure, self.shell.fails_with_any_part, self.shell.interpreter);
        let exit_trap = self.shell.exit_trap.take();
        let result = follow(self);
        self.leave();
        self.shell.exit_trap = exit_trap;
        (self.shell.exits_on_failure, self.shell.fails_with_any_part, self.shell.interpreter) = modes;
        if let Some(outer) = outer {
            self.shell.variables = outer;
        }
        self.jump = None;
        result
    }

    /// Makes a subshell into a new shell, which has none of this one's options.
    pub fn start_shell(&mut self, interpreter: Interpreter, arguments: Vec<ShellValue>) {
        (self.shell.exits_on_failure, self.shell.fails_with_any_part) = (false, false);
        self.shell.interpreter = interpreter;
        self.assign("@", arguments);
    }

    /// Has the variable get its present value back when the function ends.
    pub fn make_local(&mut self, name: &str) {
        self.shell.work += self.shell.variables.len();
        let outer = self.shell.variables.iter().find(|(known, _)| self.dialect.is_same_name(known, name));
        self.hidden.push((name.into(), outer.map(|(_, values)| Rc::clone(values))));
    }

    pub fn end_locals(&mut self) {
        while let Some((name, outer)) = self.hidden.pop() {
            self.shell.work += self.shell.variables.len();
            self.shell.variables.retain(|(known, _)| !self.dialect.is_same_name(known, &name));
            self.shell.variables.extend(outer.map(|values| (name, values)));
        }
    }

    pub fn forget(&mut self, name: &str) {
        self.forget_as(name, false);
    }

    /// Makes a blank of the variable, which may count as a reply.
    pub fn forget_as(&mut self, name: &str, is_reply: bool) {
        let value = ShellValue { bytes: self.blank(name), at: 0 };
        if is_reply {
            self.shell.mark_as_reply(&value.bytes);
        }
        self.assign(name, vec![value]);
    }

    /// Makes a blank of each variable that the code may set. If the code reads a reply, they count as replies.
    pub fn forget_assigned(&mut self, code: &str) {
        self.shell.work += code.len() * (1 + self.shell.variables.len() / 8);
        let is_powershell = self.dialect == Dialect::PowerShell;
        let spelt = |text: &str| if is_powershell { text.to_ascii_lowercase() } else { text.into() };
        let code = spelt(code);
        let fills_names = words_of(&code).any(|word| is_among(word, "read mapfile readarray getopts"));
        let is_changed = |name: &&String| {
            code.match_indices(&spelt(name)).any(|(at, _)| {
                let (before, after) = (&code[..at], &code[at + name.len()..]);
                // In the other shells, `$a = b` compares.
                let next = if is_powershell { after.trim_start_matches(' ') } else { after };
                let starts_name = !before.ends_with(lua::is_in_name);
                let is_bare =
                    starts_name && !before.ends_with(['$', '{']) && !after.starts_with(lua::is_in_name);
                let sets_item =
                    || after.split_once(']').is_some_and(|(_, rest)| rest.trim_start().starts_with('='));
                let is_assigned = starts_name
                    && ["=", "+=", "-=", "*=", "++", "--"].iter().any(|sign| next.starts_with(sign));
                (is_assigned && !(self.dialect == Dialect::Posix && ends_in_message(before)))
                    || (is_powershell
                        && (after.starts_with(" in ") || (after.starts_with('[') && sets_item())))
                    || (is_bare
                        && (fills_names
                            || before.ends_with("++")
                            || (before.ends_with("--") && !before.ends_with(" --"))
                            || after.starts_with('[')
                            || before.ends_with("for ")
                            || before.ends_with("printf -v ")))
            })
        };
        let mut changed: Vec<_> =
            self.shell.variables.iter().map(|(name, _)| name).filter(is_changed).cloned().collect();
        // A new one is no longer unset, so it doesn't get its default.
        changed.extend(
            assigned_names(&code).filter(|_| self.dialect == Dialect::Posix).take(MOST_NEW).map(String::from),
        );
        let reads_reply = super::names_client(&code)
            || self.shell.variables.iter().any(|(name, values)| {
                self.shell.has_reply(values)
                    && words_of(&code).any(|word| self.dialect.is_same_name(word, name))
            });
        self.shell.replies_read += usize::from(reads_reply);
        changed.iter().for_each(|name| self.forget_as(name, reads_reply));
    }
}

/// Whether the code ends after the first words of a string, as `echo "wrong ` does.
fn ends_in_message(code: &str) -> bool {
    let near = &code[code.floor_char_boundary(code.len().saturating_sub(LONGEST_MESSAGE))..];
    let line = near.rsplit('\n').next().unwrap_or(near);
    let Some((before, inside)) = line.rsplit_once('"').filter(|_| line.len() < LONGEST_MESSAGE) else {
        return false;
    };
    before.matches('"').count() % 2 == 0
        && inside.contains(' ')
        && !inside.contains('(')
        && !before.contains("eval")
}

/// The variables that the code's statements start by setting.
fn assigned_names(code: &str) -> impl Iterator<Item = &str> {
    code.split(['\n', ';', '&', '|', ')']).filter_map(|statement| {
        let mut words = statement.split_whitespace();
        let first = words.find(|word| !is_among(word, "then else do { export readonly"))?;
        let name = first.split_once('=')?.0.split(['+', '[']).next()?;
        Some(name).filter(|_| !name.is_empty() && name.chars().all(lua::is_in_name))
    })
}

pub fn words_of(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c| !lua::is_in_name(c))
}
