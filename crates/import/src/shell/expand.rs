//! The values of words.

use std::rc::Rc;

use super::arrays::{ItemKey, ShellArray};
use super::braces::{self, BracedPart};
use super::flow::ShellRun;
use super::syntax::{CommandBody, PipelineList};
use super::unknown::UnknownPart;
use super::words::{ShellWord, WordPart};
use super::{Dialect, cmd, set};

/// Of the numbers that a range or `seq` counts.
pub const MOST_NUMBERS: usize = 10_000;
/// What one of them costs.
pub const NUMBER_WORK: usize = 16;
/// What `IFS` holds at first.
pub const USUAL_GAPS: &[u8] = b" \t\n";

#[derive(Clone, Default)]
pub struct ShellValue {
    pub bytes: Vec<u8>,
    /// Where its longest piece starts in the outermost text.
    pub at: usize,
}

impl ShellValue {
    pub fn append(&mut self, other: &Self) {
        if other.bytes.len() > self.bytes.len() {
            self.at = other.at;
        }
        self.bytes.extend(&other.bytes);
    }

    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    pub fn number(&self) -> Option<i64> {
        self.text().trim().parse().ok()
    }
}

/// What a part of a word gives. Each value but the first starts another word.
pub struct Piece {
    pub values: Vec<ShellValue>,
    /// Its values aren't split at spaces.
    pub is_quoted: bool,
}

impl ShellRun<'_, '_> {
    /// What the script has put in the variable.
    pub fn array(&mut self, name: &str) -> Option<Rc<ShellArray>> {
        self.shell.work += self.shell.variables.len();
        let (_, array) =
            self.shell.variables.iter().find(|(known, _)| self.dialect.is_same_name(known, name))?;
        Some(Rc::clone(array))
    }

    /// Counts a reply as read if one of the values has one.
    pub fn note_replies(&mut self, values: &[ShellValue]) {
        self.shell.work += values.len();
        self.shell.replies_read += usize::from(self.shell.has_reply(values));
    }

    /// The values of `$name`, be they the script's or the user's.
    pub fn variable(&mut self, name: &str) -> Option<Vec<ShellValue>> {
        let number = |number: usize| vec![ShellValue { bytes: number.to_string().into(), at: 0 }];
        let found = match (name, name.parse::<usize>()) {
            _ if self.dialect == Dialect::PowerShell => self.powershell_variable(name),
            (_, Ok(number @ 1..)) => self.argument(number).map(|value| vec![value.unwrap_or_default()]),
            ("?", _) if self.shell.has_succeeded => Some(number(0)),
            _ if self.dialect == Dialect::Cmd && name.eq_ignore_ascii_case(cmd::STATUS) => {
                self.shell.has_succeeded.then(|| number(0))
            }
            ("#", _) => self.argument_count().map(|count| vec![count]),
            ("*", _) => self.all_arguments().map(|all| vec![self.joined_by_gap(&all)]),
            ("@", _) => self.all_arguments().map(|all| all.to_vec()),
            _ => self
                .array(name)
                .map(|array| vec![array.item(&ItemKey::Number(0)).cloned().unwrap_or_default()]),
        };
        self.note_replies(found.as_deref().unwrap_or_default());
        let at = self.builder.place.start;
        found.or_else(|| {
            self.builder.context.value(name)?;
            let is_fleeting = crate::is_among(name, "RANDOM SRANDOM SECONDS EPOCHSECONDS EPOCHREALTIME");
            let bytes = if is_fleeting { self.fleeting_blank(name) } else { self.blank(name) };
            Some(vec![ShellValue { bytes, at }])
        })
    }

    pub fn assign(&mut self, name: &str, values: impl Into<ShellArray>) {
        self.shell.work += self.shell.variables.len();
        self.shell.variables.retain(|(known, _)| !self.dialect.is_same_name(known, name));
        self.shell.variables.push((name.into(), Rc::new(values.into())));
    }

    /// The words of a command, as its program gets them.
    pub fn arguments(&mut self, words: &[ShellWord]) -> Vec<ShellValue> {
        let values: Vec<_> = words.iter().flat_map(|word| self.expand(word)).collect();
        if self.dialect != Dialect::Cmd {
            return values;
        }
        let split = |line: &ShellValue| {
            let (at, words) = (line.at, cmd::arguments(&line.bytes));
            words.into_iter().map(move |(start, bytes)| ShellValue { bytes, at: at + start })
        };
        values.iter().flat_map(split).collect()
    }

    /// The word as one value.
    pub fn joined(&mut self, word: &ShellWord) -> ShellValue {
        join(&self.expand(word), b" ")
    }

    pub fn expand(&mut self, word: &ShellWord) -> Vec<ShellValue> {
        let at = self.source.origin(word.place.start).at;
        let Some(words) = (self.dialect == Dialect::Posix && self.check_work().is_ok())
            .then(|| braces::expand(word))
            .flatten()
        else {
            let pieces: Vec<_> = word.parts.iter().flat_map(|part| self.pieces(part, at)).collect();
            return self.fields(pieces, at);
        };
        self.shell.work += words.len() * word.place.len().max(NUMBER_WORK);
        if words.len() > MOST_NUMBERS {
            return vec![self.too_many()];
        }
        let mut fields = Vec::new();
        for parts in words {
            let pieces = parts.into_iter().flat_map(|part| match part {
                BracedPart::Text(text) => self.pieces(&WordPart::text(&text), at),
                BracedPart::Original(part) => self.pieces(part, at),
            });
            let pieces = pieces.collect();
            fields.extend(self.fields(pieces, at));
        }
        fields
    }

    /// The words in values that stand in no quotes.
    pub fn split(&mut self, values: Vec<ShellValue>) -> Vec<ShellValue> {
        self.fields(vec![Piece { values, is_quoted: false }], self.builder.place.start)
    }

    /// The words that the pieces of one word make.
    fn fields(&mut self, pieces: Vec<Piece>, at: usize) -> Vec<ShellValue> {
        let (mut fields, mut open) = (Vec::new(), None::<ShellValue>);
        let (has_several, mut has_just_ended) = (pieces.len() > 1, false);
        for Piece { mut values, is_quoted } in pieces {
            // In a string, PowerShell parts a list's items with spaces.
            if self.dialect == Dialect::PowerShell && has_several {
                values = vec![join(&values, b" ")];
            }
            let gaps = if is_quoted { Vec::new() } else { self.gaps() };
            for (index, value) in values.iter().enumerate() {
                fields.extend(open.take_if(|_| index > 0));
                for bytes in value.bytes.split_inclusive(|byte| gaps.contains(byte)).chain([&b""[..]]) {
                    let gap = bytes.last().filter(|byte| gaps.contains(byte));
                    let bytes = &bytes[..bytes.len() - usize::from(gap.is_some())];
                    // A gap that is no space ends a field even if that is empty, together with the spaces before it.
                    let is_hard = gap.is_some_and(|gap| !USUAL_GAPS.contains(gap));
                    if is_quoted || !bytes.is_empty() || (is_hard && !has_just_ended) {
                        let piece = ShellValue { bytes: bytes.into(), at: value.at };
                        open.get_or_insert(ShellValue { bytes: Vec::new(), at }).append(&piece);
                    }
                    if gap.is_some() {
                        has_just_ended = !is_hard && (has_just_ended || open.is_some());
                        fields.extend(open.take());
                    }
                }
            }
        }
        fields.extend(open);
        fields
    }

    /// The bytes at which a value is split. An `IFS` that isn't known is taken to be the usual one, put back.
    pub fn gaps(&mut self) -> Vec<u8> {
        let chosen = self.variable("IFS").map(|values| join(&values, b""));
        chosen.filter(ShellValue::is_known).map_or(USUAL_GAPS.into(), |gaps| gaps.bytes)
    }

    pub fn pieces(&mut self, part: &WordPart, at: usize) -> Vec<Piece> {
        // A value may double with each word.
        let pieces = if self.check_work().is_ok() { self.filled_in(part, at) } else { Vec::new() };
        let values = pieces.iter().flat_map(|piece| &piece.values);
        self.shell.work += values.map(|value| value.bytes.len() + 1).sum::<usize>();
        pieces
    }

    fn filled_in(&mut self, part: &WordPart, at: usize) -> Vec<Piece> {
        let piece = |values, is_quoted| vec![Piece { values, is_quoted }];
        let (bytes, is_quoted) = match part {
            WordPart::Parameter { parameter, is_quoted } => return self.parameter(parameter, *is_quoted, at),
            WordPart::Text { bytes, .. } => (bytes.clone(), true),
            WordPart::Unknown(name) => (self.blank(name), true),
            WordPart::Skipped(place) => (self.skipped_bracket(place), true),
            WordPart::Range(ends) => return piece(self.range(ends), true),
            WordPart::Derived(name, parts) => {
                let replies_read = self.shell.replies_read;
                parts.iter().for_each(|part| drop(self.pieces(part, at)));
                let bytes = self.blank(name);
                if self.shell.replies_read > replies_read {
                    self.shell.mark_as_reply(&bytes);
                }
                (bytes, true)
            }
            WordPart::Variable { name, is_quoted } => match self.variable(name) {
                Some(values) => return piece(values, *is_quoted),
                None => (self.blank(name), true),
            },
            WordPart::Arithmetic(expression) => {
                let expression = self.joined(expression);
                // What it lacks is asked for, and not the result.
                let bytes = match self.evaluate(&expression.bytes) {
                    Ok(value) => value.to_string().into(),
                    Err(lacking) => {
                        expression.lacking().or(lacking).unwrap_or_else(|| self.blank("arithmetic"))
                    }
                };
                (bytes, true)
            }
            WordPart::Output { list, is_quoted } => {
                let outer = std::mem::take(&mut self.shell.printed_values);
                let mut output = self.substitute(list);
                let printed = std::mem::replace(&mut self.shell.printed_values, outer);
                match self.shell.file_in(&output.bytes) {
                    Some(_) if self.dialect != Dialect::Posix => {}
                    Some((path, _)) => {
                        let file = UnknownPart::File { path: path.into(), is_trimmed: true };
                        output.bytes = self.shell.marker(file);
                    }
                    None if self.dialect != Dialect::Posix => {
                        output.bytes.pop_if(|byte| *byte == b'\n');
                    }
                    None => while output.bytes.pop_if(|byte| *byte == b'\n').is_some() {},
                }
                return piece(self.printed_list(output, printed), *is_quoted);
            }
            WordPart::OutputFile(list) => {
                let output = self.substitute(list);
                set(&mut self.shell.files, "63", output);
                (b"/dev/fd/63".into(), true)
            }
        };
        piece(vec![ShellValue { bytes, at }], is_quoted)
    }

    fn substitute(&mut self, list: &PipelineList) -> ShellValue {
        // `$(< FILE)` is `$(cat FILE)`.
        if let [pipeline] = &list[..]
            && let [command] = &pipeline.commands[..]
            && matches!(&command.body, CommandBody::Simple { words, assignments } if words.is_empty() && assignments.is_empty())
        {
            return self.input_of(command).unwrap_or_default();
        }
        let place = self.builder.place.clone();
        let outcome = self.in_subshell(|run| run.tested(|run| run.list(list)));
        self.builder.place = place;
        self.shell.substitution_succeeded = outcome.succeeded;
        outcome.output
    }
}

pub fn join(values: &[ShellValue], gap: &[u8]) -> ShellValue {
    let mut joined = ShellValue::default();
    for (index, value) in values.iter().enumerate() {
        joined.bytes.extend(if index > 0 { gap } else { b"" });
        joined.append(value);
    }
    joined
}

/// One number more than [`MOST_NUMBERS`] shows that there are too many.
pub fn count(first: i64, step: i64, last: i64) -> Option<impl Iterator<Item = i64>> {
    let length = last
        .checked_sub(first)?
        .checked_mul(step.signum())?
        .checked_div_euclid(step.checked_abs()?.max(1))?
        .checked_add(1)?;
    Some(
        (0..length.min(MOST_NUMBERS as i64 + 1))
            .map(move |index| first.wrapping_add(index.wrapping_mul(step))),
    )
}
