//! What isn't known yet, such as `$1` or the content of a file, stands in a value as a marker: its number between two
//! characters that Unicode keeps for such use. So it passes through quotes, variables and pipes like any text, and
//! matters only if it reaches Redis. A password in `$PASSWORD` or in a file is never asked for.

use messages::t;

use super::Shell;
use super::expand::ShellValue;
use super::flow::ShellRun;
use super::words::{ShellWord, WordPart};
use crate::{Cause, file_name};

const MARKER_START: &str = "\u{fdd0}";
const MARKER_END: &str = "\u{fdd1}";

impl ShellValue {
    pub fn is_known(&self) -> bool {
        marker_in(&self.bytes).is_none()
    }

    /// The marker of the first thing in it that isn't known.
    pub fn lacking(&self) -> Option<Vec<u8>> {
        marker_in(&self.bytes).map(|(place, _)| self.bytes[place].into())
    }
}

#[derive(PartialEq)]
pub enum UnknownPart {
    /// With its name.
    Blank(String),
    File {
        path: String,
        is_trimmed: bool,
    },
    /// A range of more than `MOST_NUMBERS`.
    TooMany,
}

/// The place of the first marker, and its number.
fn marker_in(bytes: &[u8]) -> Option<(std::ops::Range<usize>, usize)> {
    let start = bytes.windows(MARKER_START.len()).position(|found| found == MARKER_START.as_bytes())?;
    let rest = &bytes[start + MARKER_START.len()..];
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let number = str::from_utf8(&rest[..digits]).ok()?.parse().ok()?;
    let end = start + MARKER_START.len() + digits + MARKER_END.len();
    Some((start..end, number)).filter(|_| rest[digits..].starts_with(MARKER_END.as_bytes()))
}

/// What comes before the first marker.
pub fn known_start(text: &str) -> &str {
    text.split(MARKER_START).next().unwrap_or(text)
}

/// What follows the last marker.
pub fn known_end(text: &str) -> &str {
    text.rsplit(MARKER_END).next().unwrap_or(text)
}

fn markers_in(mut bytes: &[u8]) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let (place, number) = marker_in(bytes)?;
        bytes = &bytes[place.end..];
        Some(number)
    })
}

impl Shell {
    pub(super) fn marker(&mut self, part: UnknownPart) -> Vec<u8> {
        self.work += self.unknown_parts.len();
        let number =
            self.unknown_parts.iter().position(|known| *known == part).unwrap_or(self.unknown_parts.len());
        if number == self.unknown_parts.len() {
            self.unknown_parts.push(part);
        }
        format!("{MARKER_START}{number}{MARKER_END}").into()
    }

    /// Takes what isn't known in the bytes to come from a reply.
    pub(super) fn mark_as_reply(&mut self, bytes: &[u8]) {
        for number in markers_in(bytes) {
            self.replies_read += 1;
            self.work += self.reply_markers.len();
            if !self.reply_markers.contains(&number) {
                self.reply_markers.push(number);
            }
        }
    }

    pub(super) fn has_reply(&self, values: &[ShellValue]) -> bool {
        values
            .iter()
            .flat_map(|value| markers_in(&value.bytes))
            .any(|number| self.reply_markers.contains(&number))
    }

    /// What the bytes stand for, if they are one marker.
    pub(super) fn sole_part(&self, bytes: &[u8]) -> Option<&UnknownPart> {
        let (_, number) = marker_in(bytes).filter(|(place, _)| place.len() == bytes.len())?;
        self.unknown_parts.get(number)
    }

    /// The path of the file whose content the bytes are, and whether its final line feeds are dropped.
    pub(super) fn file_in(&self, bytes: &[u8]) -> Option<(&str, bool)> {
        match self.sole_part(bytes)? {
            UnknownPart::File { path, is_trimmed } => Some((path, *is_trimmed)),
            _ => None,
        }
    }
}

impl ShellRun<'_, '_> {
    /// The user's value for a blank, or its marker.
    pub fn blank(&mut self, name: &str) -> Vec<u8> {
        if self.builder.context.value(name).is_some() {
            return self.builder.blank(name, None).unwrap_or_default().into();
        }
        self.shell.marker(UnknownPart::Blank(name.into()))
    }

    /// The blank for a value that may be another each time, as a program's output.
    pub fn fleeting_blank(&mut self, name: &str) -> Vec<u8> {
        if self.builder.context.value(name).is_some() {
            if self.shell.fleeting_blanks.iter().any(|known| known == name) {
                self.builder.note(t!("import-note-same-value", name));
            } else {
                self.shell.fleeting_blanks.push(name.into());
            }
        }
        self.blank(name)
    }

    /// The blank for what a command of this line gives.
    pub fn output_blank(&mut self, name: &str) -> Vec<u8> {
        self.fleeting_blank(&format!("{name}_line_{}", self.builder.ledger.line(self.builder.place.start)))
    }

    /// Stands for a range that is too long to spell out.
    pub fn too_many(&mut self) -> ShellValue {
        ShellValue { bytes: self.shell.marker(UnknownPart::TooMany), at: self.builder.place.start }
    }

    /// Lists the blanks in bytes that must be known by now.
    pub fn require_known(&mut self, bytes: &[u8]) -> Result<(), Cause> {
        let mut first = None;
        for number in markers_in(bytes) {
            let name = match self.shell.unknown_parts.get(number) {
                Some(UnknownPart::Blank(name)) => name,
                Some(UnknownPart::File { path, .. }) => file_name(path),
                Some(UnknownPart::TooMany) => return Err(Cause::Endless),
                None => return Err(Cause::UnknownInput),
            };
            self.builder.ask_for(name);
            first.get_or_insert_with(|| name.to_owned());
        }
        first.map_or(Ok(()), |name| Err(Cause::Blank(name)))
    }

    /// A path without the folders that aren't known, as in `"$(dirname "$0")/a.lua"`.
    pub fn path(&mut self, value: &ShellValue) -> Result<String, Cause> {
        let text = value.text();
        let path = if value.is_known() { text.trim_matches('"') } else { file_name(&text) };
        self.require_known(path.as_bytes()).map(|()| path.into())
    }

    /// What a file holds, or its marker.
    pub fn content(&mut self, file: &ShellValue) -> ShellValue {
        let text = file.text();
        let (name, at) = (file_name(text.trim_matches('"')), file.at);
        if let Some((_, content)) = self.shell.files.iter().find(|(known, _)| known == name) {
            self.shell.work += content.bytes.len();
            return content.clone();
        }
        let bytes = match marker_in(name.as_bytes()) {
            Some(_) => name.into(),
            None if self.builder.context.value(name).is_some() => self.blank(name),
            None => {
                let path = if file.is_known() { text.trim_matches('"') } else { name };
                self.shell.marker(UnknownPart::File { path: path.into(), is_trimmed: false })
            }
        };
        ShellValue { bytes, at }
    }

    /// `NAME=$(…)` names the blank for an output that isn't known.
    pub fn assigned(&mut self, name: &str, words: &[ShellWord]) -> Vec<ShellValue> {
        let replies_read = self.shell.replies_read;
        let mut values: Vec<_> = words.iter().flat_map(|word| self.expand(word)).collect();
        // Of any other blank, the rest is worked out.
        let is_computed = |part: &WordPart| {
            matches!(
                part,
                WordPart::Output { .. } | WordPart::Unknown(_) | WordPart::Skipped(_) | WordPart::Derived(..)
            )
        };
        if let ([word], [value]) = (words, &mut values[..])
            && let Some(UnknownPart::Blank(old)) = self.shell.sole_part(&value.bytes)
            && (word.parts.iter().any(is_computed) || old == "arithmetic" || old.ends_with("_part"))
        {
            value.bytes = self.fleeting_blank(name);
        }
        if self.shell.replies_read > replies_read {
            values.iter().for_each(|value| self.shell.mark_as_reply(&value.bytes));
        }
        values
    }
}
