//! The syntax of `${…}`.

use super::Dialect;
use super::syntax::ShellParser;
use super::words::ShellWord;
use crate::Cause;

/// In bytes.
const LONGEST_SUBSCRIPT: usize = 200;

pub struct Parameter {
    pub name: String,
    pub selection: Selection,
    pub operation: Operation,
}

pub enum Selection {
    /// It has no subscript.
    Plain,
    /// `[@]`, or if it `is_joined`, `[*]`.
    All {
        is_joined: bool,
    },
    Item(ShellWord),
}

pub enum Operation {
    Value,
    /// `${#a}`.
    Length,
    /// `${!a}`, or the keys of `${!a[@]}`.
    Indirect,
    /// `${a:-word}`, or if it `assigns`, `${a:=word}`. Only with the colon does an empty value count as none.
    Default {
        word: ShellWord,
        has_colon: bool,
        assigns: bool,
    },
    /// `${a:+word}`.
    Alternative {
        word: ShellWord,
        has_colon: bool,
    },
    /// `${a/pattern/word}`. `${a%pattern}` and its kin replace with nothing.
    Replace {
        reach: Reach,
        pattern: ShellWord,
        word: ShellWord,
    },
    /// `${a:offset:length}`.
    Slice {
        offset: ShellWord,
        length: Option<ShellWord>,
    },
    /// `${a^^}` and its kin.
    Case {
        is_upper: bool,
        is_whole: bool,
    },
    Unknown,
}

/// Which matches of a pattern are replaced.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    First,
    Every,
    Start { is_greedy: bool },
    End { is_greedy: bool },
}

const REACHES: [(&str, Reach); 8] = [
    ("//", Reach::Every),
    ("/#", Reach::Start { is_greedy: true }),
    ("/%", Reach::End { is_greedy: true }),
    ("/", Reach::First),
    ("##", Reach::Start { is_greedy: true }),
    ("#", Reach::Start { is_greedy: false }),
    ("%%", Reach::End { is_greedy: true }),
    ("%", Reach::End { is_greedy: false }),
];

/// The length of the `[…]` that starts the text.
pub fn subscript_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |byte| {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        depth == 0
    };
    text.starts_with('[').then(|| text.bytes().take(LONGEST_SUBSCRIPT).position(closes))?.map(|end| end + 1)
}

impl ShellParser<'_> {
    /// Reads what follows `${`.
    pub fn parameter(&mut self, is_quoted: bool) -> Result<Parameter, Cause> {
        let _ = self.dialect == Dialect::PowerShell && self.eat_scope();
        let prefix = match () {
            _ if self.rest().get(1..2) == Some("}") => None,
            _ if self.eat("#") => Some(Operation::Length),
            _ => self.eat("!").then_some(Operation::Indirect),
        };
        let length =
            if self.rest().starts_with(['@', '*', '#', '?', '$', '!']) { 1 } else { self.name_length() };
        let name = &self.rest()[..length];
        self.at += length;
        let (name, selection) = match name {
            "@" | "*" if self.dialect == Dialect::Posix => ("@", Selection::All { is_joined: name == "*" }),
            _ if self.eat("[@]") => (name, Selection::All { is_joined: false }),
            _ if self.eat("[*]") => (name, Selection::All { is_joined: true }),
            _ => (name, self.subscript()?.map_or(Selection::Plain, Selection::Item)),
        };
        let operation = match (prefix, self.operation(is_quoted)?) {
            (None, operation) | (Some(operation), Operation::Value) if length > 0 => operation,
            _ => Operation::Unknown,
        };
        let operation = if self.eat("}") {
            operation
        } else {
            self.interpolated(&mut ShellWord::default(), "}", true)?;
            Operation::Unknown
        };
        Ok(Parameter { name: name.into(), selection, operation })
    }

    /// Reads any `[…]`.
    pub fn subscript(&mut self) -> Result<Option<ShellWord>, Cause> {
        let Some(length) = subscript_length(self.rest()) else { return Ok(None) };
        let word = self.narrowed(self.at + 1..self.at + length - 1).inner_word("", false)?;
        self.at += length;
        Ok(Some(word.unsplit()))
    }

    /// Reads up to the closing brace.
    fn operation(&mut self, is_quoted: bool) -> Result<Operation, Cause> {
        if let Some((sign, reach)) = REACHES.into_iter().find(|(sign, _)| self.eat(sign)) {
            let pattern = self.inner_word(if sign.starts_with('/') { "/}" } else { "}" }, false)?;
            let word = if self.eat("/") { self.inner_word("}", false)? } else { ShellWord::default() };
            return Ok(Operation::Replace { reach, pattern, word });
        }
        if let Some(sign) = ["^^", "^", ",,", ","].into_iter().find(|sign| self.eat(sign)) {
            return Ok(Operation::Case { is_upper: sign.starts_with('^'), is_whole: sign.len() == 2 });
        }
        let has_colon = self.eat(":");
        Ok(match ["-", "=", "+", "?"].into_iter().find(|sign| self.eat(sign)) {
            Some("+") => Operation::Alternative { word: self.inner_word("}", is_quoted)?, has_colon },
            Some("?") => self.inner_word("}", is_quoted).map(|_| Operation::Value)?,
            Some(sign) => {
                Operation::Default { word: self.inner_word("}", is_quoted)?, has_colon, assigns: sign == "=" }
            }
            None if has_colon => {
                let offset = self.inner_word(":}", true)?;
                let length = if self.eat(":") { Some(self.inner_word("}", true)?) } else { None };
                Operation::Slice { offset, length }
            }
            None => Operation::Value,
        })
    }
}
