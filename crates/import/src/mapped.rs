//! Text that was put together from pieces of other texts, and that remembers where each piece stood.

use std::ops::Range;
use std::rc::Rc;

/// A place in the text that was read, or in a file that it names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// The path by which the file was asked for. None is the text itself.
    pub file: Option<Rc<str>>,
    /// In bytes: of a file as it is, or of the text as [`crate::Input::text`] gives it.
    pub at: usize,
}

impl From<usize> for Origin {
    fn from(at: usize) -> Self {
        Self { file: None, at }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MappedText {
    text: String,
    /// In the order of the text. Each reaches to the next.
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Piece {
    start: usize,
    origin: Origin,
    /// The origin has the same bytes. Otherwise the whole piece stands for one place, as an escape's value does.
    is_copy: bool,
}

impl MappedText {
    /// Text that stands at `origin`, byte for byte.
    pub fn copied(text: &str, origin: impl Into<Origin>) -> Self {
        let mut copy = Self::default();
        copy.push_copy(text, origin);
        copy
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Adds text that stands at `origin`, byte for byte.
    pub fn push_copy(&mut self, text: &str, origin: impl Into<Origin>) {
        self.push(text, origin.into(), true);
    }

    /// Adds the value of what stands at `origin`, such as an escape or a blank.
    pub fn push_value(&mut self, text: &str, origin: impl Into<Origin>) {
        self.push(text, origin.into(), false);
    }

    pub fn append(&mut self, other: &Self) {
        self.append_part(other, 0..other.text.len());
    }

    /// Adds a range of `other`, which must start and end between characters.
    pub fn append_part(&mut self, other: &Self, range: Range<usize>) {
        let mut at = range.start;
        while at < range.end {
            let index = other.piece_index(at);
            let end = other.pieces.get(index + 1).map_or(range.end, |next| next.start.min(range.end));
            self.push(&other.text[at..end], other.origin(at), other.pieces[index].is_copy);
            at = end;
        }
    }

    /// Without the `>` by which Markdown and mail quote a line.
    pub(crate) fn unquoted(&self) -> Self {
        let (mut inside, mut end) = (Self::default(), 0);
        for line in self.text.split_inclusive('\n') {
            end += line.len();
            let quoted = line.trim_start_matches(' ').strip_prefix('>');
            let rest = quoted.map_or(line, |rest| rest.strip_prefix(' ').unwrap_or(rest));
            inside.append_part(self, end - rest.len()..end);
        }
        inside
    }

    /// Where the byte at `offset` came from.
    pub fn origin(&self, offset: usize) -> Origin {
        let Some(piece) = self.pieces.get(self.piece_index(offset)) else { return Origin::default() };
        let within = if piece.is_copy { offset.min(self.text.len()) - piece.start } else { 0 };
        Origin { file: piece.origin.file.clone(), at: piece.origin.at + within }
    }

    /// The same text with its places in what `outer` came from, given that its own places are in `outer`.
    pub fn through(&self, outer: &Self) -> Self {
        let mut mapped = Self::default();
        for (index, piece) in self.pieces.iter().enumerate() {
            let end = self.pieces.get(index + 1).map_or(self.text.len(), |next| next.start);
            let text = &self.text[piece.start..end];
            let range = piece.origin.at..piece.origin.at + text.len();
            if piece.origin.file.is_some() {
                mapped.push(text, piece.origin.clone(), piece.is_copy);
            } else if piece.is_copy && outer.text.get(range.clone()) == Some(text) {
                mapped.append_part(outer, range);
            } else {
                mapped.push_value(text, outer.origin(range.start));
            }
        }
        mapped
    }

    /// Where a range of the text came from, given that it all came from one text, in order.
    pub(crate) fn place(&self, range: Range<usize>) -> Range<usize> {
        let start = self.origin(range.start).at;
        start..(self.origin(range.end.saturating_sub(1)).at + 1).max(start)
    }

    pub(crate) fn part(&self, range: Range<usize>) -> Self {
        let mut part = Self::default();
        part.append_part(self, range);
        part
    }

    /// `text` with its places in `source`, where it is spelt with quotes and escapes from about `start` on.
    pub(crate) fn aligned(text: &str, source: &str, start: usize) -> Self {
        /// How far the source may run ahead: an indentation, a variable's name, the end of one quote and the next.
        const REACH: usize = 40;
        /// How far the text may start after `start`, behind a prompt and a command's name.
        const LEAD: usize = 400;

        let find = |at: usize, reach: usize, wanted: &[u8]| {
            let rest = source.as_bytes().get(at..)?;
            rest.windows(wanted.len().max(1)).take(reach).position(|found| found == wanted)
        };
        let is_spelt_as_is = |byte: &u8| matches!(byte, b' '..=b'~') && !b"\"'\\$`".contains(byte);
        let opening = text.bytes().take(12).take_while(is_spelt_as_is).count();
        let mut at = start + find(start, LEAD, &text.as_bytes()[..opening]).unwrap_or(0);
        let mut mapped = Self::default();
        for character in text.split_inclusive(|_| true) {
            let escape = match (source.as_bytes().get(at..).unwrap_or_default(), character) {
                ([b'\\', b'x', ..], _) if character != "\\" => 4 * character.len(),
                ([b'\\' | b'`', b'n' | b'r' | b't', ..], "\n" | "\r" | "\t") | ([b'\\', b'\\', ..], "\\") => {
                    2
                }
                _ => 0,
            };
            match find(at, REACH, character.as_bytes()).filter(|_| escape == 0) {
                Some(skipped) => {
                    mapped.push_copy(character, at + skipped);
                    at += skipped + character.len();
                }
                None => {
                    mapped.push_value(character, source.floor_char_boundary(at));
                    at += escape;
                }
            }
        }
        mapped
    }

    fn piece_index(&self, offset: usize) -> usize {
        self.pieces.partition_point(|piece| piece.start <= offset).saturating_sub(1)
    }

    fn push(&mut self, text: &str, origin: Origin, is_copy: bool) {
        let start = self.text.len();
        let continues =
            is_copy && self.pieces.last().is_some_and(|last| last.is_copy) && self.origin(start) == origin;
        if !continues && !text.is_empty() {
            self.pieces.push(Piece { start, origin, is_copy });
        }
        self.text.push_str(text);
    }
}
