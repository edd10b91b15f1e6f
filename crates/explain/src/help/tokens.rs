//! Cuts any text into tokens. Help is wanted mid-word, when the script seldom parses.

use report::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name or a keyword.
    Word,
    Number,
    String { closed: bool },
    Comment,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Token<'a> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Span {
        Span { start: self.start, end: self.end() }
    }

    pub fn is_name(&self) -> bool {
        const KEYWORDS: &str = "and break do else elseif end false for function if in local nil not or repeat \
            return then true until while";
        self.kind == Kind::Word && !KEYWORDS.split(' ').any(|keyword| keyword == self.text)
    }

    /// What stands between a string's quotes.
    pub fn quoted(&self) -> Option<&'a str> {
        let quotes = ['"', '\''];
        self.text.strip_prefix(quotes).map(|rest| rest.trim_end_matches(quotes))
    }
}

/// The tokens without the comments.
pub fn code(script: &str) -> Vec<Token<'_>> {
    all(script).filter(|token| token.kind != Kind::Comment).collect()
}

pub fn all(script: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = script;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let start = script.len() - rest.len();
        let (kind, length) = first(rest)?;
        let text;
        (text, rest) = rest.split_at(length);
        Some(Token { kind, text, start })
    })
}

fn first(text: &str) -> Option<(Kind, usize)> {
    let until = |ends: fn(char) -> bool| text.find(ends).unwrap_or(text.len());
    Some(match text.chars().next()? {
        '0'..='9' => (Kind::Number, until(|next| !is_word_part(next) && next != '.')),
        next if is_word_part(next) => (Kind::Word, until(|next| !is_word_part(next))),
        '"' | '\'' => quoted_string(text.as_bytes()),
        '-' | '#' if text.starts_with("--") || text.starts_with("#!") => {
            let long = long_string(&text[2..]).map(|(_, length)| length + 2);
            (Kind::Comment, long.unwrap_or_else(|| until(|next| next == '\n')))
        }
        _ if ["..", "==", "~="].iter().any(|pair| text.starts_with(pair)) => (Kind::Symbol, 2),
        next => long_string(text).unwrap_or((Kind::Symbol, next.len_utf8())),
    })
}

fn is_word_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn quoted_string(bytes: &[u8]) -> (Kind, usize) {
    let mut escaped = false;
    for (at, &byte) in bytes.iter().enumerate().skip(1) {
        if !escaped && byte == bytes[0] {
            return (Kind::String { closed: true }, at + 1);
        } else if !escaped && byte == b'\n' {
            return (Kind::String { closed: false }, at);
        }
        escaped = if escaped { byte == b'\r' } else { byte == b'\\' };
    }
    (Kind::String { closed: false }, bytes.len())
}

fn long_string(text: &str) -> Option<(Kind, usize)> {
    let body = text.strip_prefix('[')?.trim_start_matches('=').strip_prefix('[')?;
    let opening = text.len() - body.len();
    let end = body.find(&text[..opening].replace('[', "]"));
    Some((Kind::String { closed: end.is_some() }, end.map_or(text.len(), |end| end + 2 * opening)))
}
