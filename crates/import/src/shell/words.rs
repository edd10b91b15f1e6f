//! The words of a POSIX shell, with bash's `$'…'`. `tests/shell.rs` compares them with dash's and bash's.

use std::ops::Range;

use protocol::lookalike::plain;

use super::Dialect;
use super::parameters::{Parameter, Selection};
use super::syntax::{PipelineList, ShellParser};
use crate::{Cause, lua};

/// Of strings and substitutions in each other, with the statements that they stand in.
const DEEPEST_WORD: usize = 32;

#[derive(Default)]
pub struct ShellWord {
    pub parts: Vec<WordPart>,
    pub place: Range<usize>,
}

/// Unless a part is quoted, its value is split into words at spaces.
pub enum WordPart {
    Text {
        bytes: Vec<u8>,
        is_quoted: bool,
    },
    Variable {
        name: String,
        is_quoted: bool,
    },
    /// `${…}`.
    Parameter {
        parameter: Box<Parameter>,
        is_quoted: bool,
    },
    Output {
        list: PipelineList,
        is_quoted: bool,
    },
    /// `<(…)`: the name of a file that holds the output.
    OutputFile(PipelineList),
    Arithmetic(ShellWord),
    /// The name of a blank.
    Unknown(String),
    /// The place of a bracket of PowerShell that isn't read.
    Skipped(Range<usize>),
    /// The name of a blank that is made of the parts' values, as `$reply.Trim()` is.
    Derived(String, Vec<WordPart>),
    /// PowerShell's `1..3`.
    Range(Box<[ShellWord; 2]>),
}

impl WordPart {
    pub fn text(text: &str) -> Self {
        Self::Text { bytes: text.into(), is_quoted: true }
    }
}

impl From<WordPart> for ShellWord {
    fn from(part: WordPart) -> Self {
        Self { parts: vec![part], place: 0..0 }
    }
}

impl ShellWord {
    pub fn push_text(&mut self, text: &[u8], quoted: bool) {
        match self.parts.last_mut() {
            Some(WordPart::Text { bytes, is_quoted }) if *is_quoted == quoted => bytes.extend(text),
            _ => self.parts.push(WordPart::Text { bytes: text.into(), is_quoted: quoted }),
        }
    }

    pub fn has_unquoted(&self, byte: u8) -> bool {
        self.parts
            .iter()
            .any(|part| matches!(part, WordPart::Text { bytes, is_quoted: false } if bytes.contains(&byte)))
    }

    /// Whether the number of its values hangs on what it is filled with.
    pub fn may_split(&self) -> bool {
        self.parts.iter().any(|part| match part {
            WordPart::Variable { name, is_quoted } => !is_quoted || name == "@",
            WordPart::Parameter { parameter, is_quoted } => {
                !is_quoted || matches!(parameter.selection, Selection::All { .. })
            }
            WordPart::Output { is_quoted, .. } => !is_quoted,
            _ => false,
        })
    }

    /// The word as an assignment has it: one value, whatever spaces it holds.
    pub fn unsplit(mut self) -> Self {
        for part in &mut self.parts {
            if let WordPart::Text { is_quoted, .. }
            | WordPart::Variable { is_quoted, .. }
            | WordPart::Parameter { is_quoted, .. }
            | WordPart::Output { is_quoted, .. } = part
            {
                *is_quoted = true;
            }
        }
        self.push_text(b"", true);
        self
    }
}

impl<'a> ShellParser<'a> {
    /// None if no word is next.
    pub fn word(&mut self) -> Result<Option<ShellWord>, Cause> {
        if self.dialect == Dialect::Cmd {
            return Ok(self.cmd_word(false));
        }
        let mut word = ShellWord { parts: Vec::new(), place: self.at..self.at };
        // In PowerShell, a word that starts with a string ends with it.
        let is_string = self.dialect == Dialect::PowerShell && self.rest().starts_with(['"', '\'']);
        while let Some(c) = self.rest().chars().next().filter(|_| !is_string || self.at == word.place.start) {
            match c {
                '<' if let Some(name) = self.placeholder() => {
                    word.parts.push(WordPart::Unknown(name.into()));
                    self.at += name.len() + 2;
                }
                _ if self.dialect == Dialect::PowerShell && self.powershell_part(&mut word)? => {}
                '<' if self.eat("<(") => word.parts.push(WordPart::OutputFile(self.closed_list(")")?)),
                '|' | '&' | ';' | '<' | '>' | '(' | ')' => break,
                '}' if self.dialect == Dialect::PowerShell
                    && !self.text[word.place.start..self.at].contains('{') =>
                {
                    break;
                }
                _ if self.is_in_expression && (",{".contains(c) || self.rest().starts_with("..")) => break,
                '~' if self.dialect == Dialect::Posix
                    && word.parts.is_empty()
                    && self.keyword().split('/').next() == Some("~") =>
                {
                    word.parts.push(WordPart::Variable { name: "HOME".into(), is_quoted: true });
                    self.at += 1;
                }
                _ if plain(c).is_some_and(char::is_whitespace) => break,
                _ if plain(c).is_none() => self.at += c.len_utf8(),
                _ => self.unquoted_part(&mut word)?,
            }
        }
        word.place.end = self.at;
        Ok(Some(word).filter(|word| !word.place.is_empty()))
    }

    /// Reads a word inside `${…}`, up to one of `stops`. Spaces are part of it.
    pub fn inner_word(&mut self, stops: &str, is_quoted: bool) -> Result<ShellWord, Cause> {
        self.depth += 1;
        let mut word = ShellWord { parts: Vec::new(), place: self.at..self.at };
        while let Some(c) = self.rest().chars().next().filter(|&c| !stops.contains(c)) {
            match c {
                _ if self.depth > DEEPEST_WORD => return Err(Cause::TooMuch),
                '\\' if self.rest()[1..].starts_with(['"', '}']) => self.unquoted_part(&mut word)?,
                _ if is_quoted && c != '"' && !self.rest().starts_with("$'") => {
                    self.plain_part(&mut word, true)?
                }
                _ => self.unquoted_part(&mut word)?,
            }
        }
        self.depth -= 1;
        Ok(word)
    }

    /// Reads one string, substitution, escape or character that stands in no quotes.
    fn unquoted_part(&mut self, word: &mut ShellWord) -> Result<(), Cause> {
        match self.rest().chars().next().unwrap_or_default() {
            '\'' => {
                let (inside, _) = self.rest()[1..].split_once('\'').ok_or(Cause::UnclosedQuote)?;
                word.push_text(inside.as_bytes(), true);
                self.at += inside.len() + 2;
            }
            '"' => {
                self.at += 1;
                self.interpolated(word, "\"", true)?;
            }
            // It would be translated.
            '$' if self.dialect == Dialect::Posix && self.eat("$\"") => {
                self.interpolated(word, "\"", true)?
            }
            '$' if self.dialect == Dialect::Posix && self.eat("$'") => {
                let mut bytes = Vec::new();
                self.at += unescape(self.rest().as_bytes(), b'\'', &mut bytes)?;
                word.push_text(&bytes, true);
            }
            '\\' if self.dialect == Dialect::Posix => {
                self.at += 1;
                if !self.eat("\n") {
                    self.copy_character(word, true);
                }
            }
            _ => self.plain_part(word, false)?,
        }
        Ok(())
    }

    /// The name in the `<name>` that is next, which pages write for a value of the reader's own.
    pub fn placeholder(&self) -> Option<&'a str> {
        let inside = self.rest().strip_prefix('<')?;
        let name = &inside[..inside.find(|c: char| !c.is_alphanumeric() && !"-_".contains(c))?];
        Some(name).filter(|_| !name.is_empty() && inside[name.len()..].starts_with('>'))
    }

    pub fn copy_character(&mut self, word: &mut ShellWord, is_quoted: bool) {
        let length = self.rest().chars().next().map_or(0, char::len_utf8);
        word.push_text(&self.rest().as_bytes()[..length], is_quoted);
        self.at += length;
    }

    /// Reads what double quotes hold, and then `closer`.
    pub fn interpolated(&mut self, word: &mut ShellWord, closer: &str, is_quoted: bool) -> Result<(), Cause> {
        self.depth += 1;
        // `"$@"` with no arguments is no word, but `""` is one.
        if self.rest().starts_with(closer) || self.dialect == Dialect::PowerShell {
            word.push_text(b"", is_quoted);
        }
        loop {
            match self.rest().as_bytes() {
                _ if self.depth > DEEPEST_WORD => return Err(Cause::TooMuch),
                [] => return Err(Cause::UnclosedQuote),
                _ if self.dialect == Dialect::PowerShell && self.powershell_escape(word, closer) => {}
                _ if self.eat(closer) => break,
                [b'"', ..] if closer == "}" => {
                    self.at += 1;
                    self.interpolated(word, "\"", true)?;
                }
                [b'\\', b'"', ..] if self.dialect == Dialect::Posix => {
                    self.at += 1;
                    self.copy_character(word, true);
                }
                _ => self.plain_part(word, is_quoted)?,
            }
        }
        self.depth -= 1;
        Ok(())
    }

    /// Reads the rest of the text as a here-document.
    pub fn document(&mut self, word: &mut ShellWord, expands: bool, drops_tabs: bool) -> Result<(), Cause> {
        word.push_text(b"", true);
        while !self.rest().is_empty() {
            while drops_tabs && self.text[..self.at].ends_with('\n') && self.rest().starts_with('\t') {
                self.at = self.text.len() - self.rest().trim_start_matches('\t').len();
            }
            if expands { self.plain_part(word, true)? } else { self.copy_character(word, true) }
        }
        Ok(())
    }

    /// Reads one substitution, escape or character.
    fn plain_part(&mut self, word: &mut ShellWord, is_quoted: bool) -> Result<(), Cause> {
        let is_posix = self.dialect == Dialect::Posix;
        let part = match self.rest().as_bytes() {
            [b'\\', b'\n', ..] if is_posix => {
                self.at += 2;
                return Ok(());
            }
            [b'\\', b'\\' | b'$' | b'`', ..] if is_posix => {
                self.at += 1;
                self.copy_character(word, true);
                return Ok(());
            }
            _ if is_posix && self.eat("$((") => WordPart::Arithmetic(self.arithmetic("))")?),
            _ if is_posix && self.eat("$[") => WordPart::Arithmetic(self.arithmetic("]")?),
            _ if self.eat("$(") => {
                WordPart::Output { list: self.closed_list(")")?, is_quoted: is_quoted || !is_posix }
            }
            _ if self.eat("${") => WordPart::Parameter {
                parameter: self.parameter(is_quoted)?.into(),
                is_quoted: is_quoted || !is_posix,
            },
            [b'`', ..] if is_posix => {
                let end = self.at + 1 + self.rest()[1..].find('`').ok_or(Cause::UnclosedQuote)?;
                let mut inside = self.narrowed(self.at + 1..end);
                self.at = end + 1;
                let mut list = Vec::new();
                while !inside.rest().is_empty() {
                    list.extend(inside.statement()?);
                    inside.eat("\n");
                }
                WordPart::Output { list, is_quoted }
            }
            [b'$', next, ..] if next.is_ascii_alphanumeric() || *next == b'_' || b"@*#?$!".contains(next) => {
                self.at += 1;
                let is_scoped = !is_posix && self.eat_scope();
                let is_named = next.is_ascii_alphabetic() || *next == b'_' || is_scoped;
                let length = if is_named { self.name_length() } else { 1 };
                let start = self.at;
                self.at += length;
                // PowerShell takes `$id:name` for the variable `name` of a drive.
                if !is_posix
                    && self.rest().strip_prefix(':').is_some_and(|rest| rest.starts_with(lua::is_in_name))
                {
                    self.at += 1;
                    self.at += self.name_length();
                }
                let name = self.text[start..self.at].into();
                WordPart::Variable { name, is_quoted: is_quoted || !is_posix }
            }
            _ => {
                self.copy_character(word, is_quoted);
                return Ok(());
            }
        };
        word.parts.push(part);
        Ok(())
    }

    pub fn name_length(&self) -> usize {
        self.rest().len() - self.rest().trim_start_matches(lua::is_in_name).len()
    }

    /// Reads an expression, and then `closer`.
    pub fn arithmetic(&mut self, closer: &str) -> Result<ShellWord, Cause> {
        let mut depth = 0usize;
        let is_end = |&(at, byte): &(usize, u8)| {
            let is_end = depth == 0 && self.rest().as_bytes()[at..].starts_with(closer.as_bytes());
            depth = (depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
            is_end
        };
        let (length, _) = self
            .rest()
            .bytes()
            .take_while(|&byte| byte != b'\n')
            .enumerate()
            .find(is_end)
            .ok_or(Cause::ShellSyntax)?;
        let mut word = ShellWord { parts: Vec::new(), place: self.at..self.at + length };
        let mut inside = self.narrowed(word.place.clone());
        inside.depth += 1;
        if inside.depth > DEEPEST_WORD {
            return Err(Cause::TooMuch);
        }
        inside.document(&mut word, true, false)?;
        self.at += length + closer.len();
        Ok(word)
    }
}

/// Reads a string with C's escapes into `value`, up to `closer`, and gives its length with the closer.
pub fn unescape(text: &[u8], closer: u8, value: &mut Vec<u8>) -> Result<usize, Cause> {
    let mut at = 0;
    loop {
        at += match &text[at..] {
            [] => return Err(Cause::UnclosedQuote),
            [byte, ..] if *byte == closer => return Ok(at + 1),
            [b'\\', rest @ ..] => 1 + escape(rest, value),
            [byte, ..] => {
                value.push(*byte);
                1
            }
        };
    }
}

/// Reads what follows a backslash into `value`, and gives its length.
pub fn escape(text: &[u8], value: &mut Vec<u8>) -> usize {
    let number = |skipped: usize, most: usize, radix: u32| {
        let digits = text[skipped..].iter().take(most).map_while(|&digit| char::from(digit).to_digit(radix));
        let (number, count) =
            digits.fold((0, 0), |(number, count), digit| (number * radix + digit, count + 1));
        Some((number, skipped + count)).filter(|_| count > 0)
    };
    let (byte, length) = match text {
        [b'x', ..] if let Some(found) = number(1, 2, 16) => found,
        [b'0'..=b'7', ..] if let Some(found) = number(0, 3, 8) => found,
        [b'u', ..] if let Some((code, length)) = number(1, 4, 16) => {
            let character = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
            value.extend(character.encode_utf8(&mut [0; 4]).bytes());
            return length;
        }
        [letter, ..] if let Some(at) = b"ntrabfve\\\"'".iter().position(|known| known == letter) => {
            (b"\n\t\r\x07\x08\x0c\x0b\x1b\\\"'"[at].into(), 1)
        }
        // The backslash of an unknown escape stays.
        _ => (b'\\'.into(), 0),
    };
    value.push(byte as u8);
    length
}
