//! `$1`, `$#` and `$@`. A function's are known. The script's own are blanks: each by its number, or all of them as `@`.

use std::rc::Rc;

use messages::t;

use super::arrays::ShellArray;
use super::expand::ShellValue;
use super::flow::ShellRun;
use super::unknown::UnknownPart;

const ALL: &str = "@";

/// Of a function's arguments, among which the script's own are looked for.
const MOST_SEARCHED: usize = 32;

impl ShellRun<'_, '_> {
    /// None if they are the script's own, and the user hasn't given them.
    pub fn all_arguments(&mut self) -> Option<Rc<ShellArray>> {
        if self.array(ALL).is_none() {
            self.builder.context.value(ALL)?;
            let (line, at) = (self.blank(ALL), self.builder.place.start);
            let words = protocol::cli_line::split(&line).unwrap_or_else(|_| {
                self.builder.note(t!("import-note-unsplit-arguments"));
                vec![line]
            });
            self.assign(ALL, words.into_iter().map(|bytes| ShellValue { bytes, at }).collect::<Vec<_>>());
        }
        self.array(ALL)
    }

    /// The place of the value that stands for all of the script's own, which may be any number.
    pub fn open_end(&self, all: &[ShellValue]) -> Option<usize> {
        let is_open = |part: &UnknownPart| matches!(part, UnknownPart::Blank(name) if name == ALL);
        all.iter()
            .take(MOST_SEARCHED)
            .position(|value| self.shell.sole_part(&value.bytes).is_some_and(is_open))
    }

    /// Counted from 1. The inner None if there are fewer.
    pub fn argument(&mut self, number: usize) -> Option<Option<ShellValue>> {
        let all = self.all_arguments()?;
        let index = self.open_end(&all).map_or(number - 1, |end| end.min(number - 1));
        Some(all.get(index).cloned())
    }

    pub fn argument_count(&mut self) -> Option<ShellValue> {
        let all = self.all_arguments()?;
        let count = ShellValue { bytes: all.len().to_string().into(), at: 0 };
        Some(self.open_end(&all).map_or(count, |end| all[end].clone()))
    }

    pub fn lacks_arguments(&mut self) -> bool {
        self.argument_count().is_none_or(|count| !count.is_known())
    }

    pub fn shift(&mut self, count: usize) {
        let mut all = match self.all_arguments() {
            Some(all) => all.to_vec(),
            None => vec![ShellValue { bytes: self.blank(ALL), at: 0 }],
        };
        // With too few, it fails and leaves them.
        let most = self.open_end(&all).unwrap_or(if count > all.len() { 0 } else { count });
        all.drain(..count.min(most));
        self.assign(ALL, all);
    }
}
