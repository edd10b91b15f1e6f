//! The values of `${…}`.

use messages::t;

use super::arrays::{ItemKey, ShellArray};
use super::expand::{Piece, ShellValue, join};
use super::flow::ShellRun;
use super::parameters::{Operation, Parameter, Selection};
use super::words::{ShellWord, WordPart};

/// The value isn't known. It has the blank to ask for.
type Lacking = Vec<u8>;

impl ShellRun<'_, '_> {
    pub fn parameter(&mut self, parameter: &Parameter, is_quoted: bool, at: usize) -> Vec<Piece> {
        let Parameter { name, selection, operation } = parameter;
        let replies_read = self.shell.replies_read;
        let mut selected = self.selected(parameter);
        // As in a function that is handed the script's own arguments.
        if let (Operation::Default { .. }, Ok(Some(values))) = (operation, &selected)
            && self.open_end(values) == Some(0)
        {
            selected = Ok(None);
        }
        // What the script doesn't set is taken to be unset, where the script provides for that.
        let is_set = |has_colon: bool| match &selected {
            Ok(Some(values)) => values.iter().any(|value| !has_colon || !value.bytes.is_empty()),
            Ok(None) => false,
            Err(_) => true,
        };
        let values = match operation {
            Operation::Default { word, has_colon, assigns } if !is_set(*has_colon) => {
                self.builder.assumes_no_arguments |= name == "1" && matches!(selected, Ok(None));
                if !assigns {
                    return self.inner_pieces(word, is_quoted, at);
                }
                let value = self.inner_value(word, at);
                match selection {
                    Selection::Plain => self.assign(name, vec![value.clone()]),
                    _ => self.forget(name),
                }
                Ok(vec![value])
            }
            Operation::Alternative { has_colon, .. } if !is_set(*has_colon) => {
                if matches!(selected, Ok(None)) {
                    self.builder.note(t!("import-note-unset", name));
                }
                Ok(Vec::new())
            }
            _ => match (operation, selected.and_then(|values| values.ok_or_else(|| self.blank(name)))) {
                (Operation::Alternative { word, has_colon }, Ok(values))
                    if !has_colon || values.iter().all(ShellValue::is_known) =>
                {
                    return self.inner_pieces(word, is_quoted, at);
                }
                (_, values) => values.and_then(|values| self.operate(parameter, values, at)),
            },
        };
        let values = match (values, selection) {
            (Ok(values), Selection::All { is_joined: false }) => values,
            (Ok(values), _) if is_quoted => vec![self.joined_by_gap(&values)],
            (Ok(values), _) => values,
            (Err(bytes), _) => {
                if self.shell.replies_read > replies_read {
                    self.shell.mark_as_reply(&bytes);
                }
                return vec![Piece { values: vec![ShellValue { bytes, at }], is_quoted: true }];
            }
        };
        vec![Piece { values, is_quoted }]
    }

    /// The key that a subscript names.
    pub fn key_in(&mut self, array: &ShellArray, subscript: &[u8]) -> Option<ItemKey> {
        if array.is_associative {
            let name = ShellValue { bytes: subscript.into(), at: 0 };
            return name.is_known().then_some(ItemKey::Name(name.bytes));
        }
        let number = self.calculate(subscript)?;
        Some(ItemKey::Number(if number < 0 { number.saturating_add(array.end()) } else { number }))
    }

    /// None if the script doesn't set the variable, and no values if it is unset.
    fn selected(&mut self, parameter: &Parameter) -> Result<Option<Vec<ShellValue>>, Lacking> {
        let name = &parameter.name;
        let array = self.array(name);
        match (&parameter.selection, array) {
            (Selection::Plain, Some(array)) if array.is_empty() => Ok(Some(Vec::new())),
            (Selection::Plain, _) => {
                let is_beyond = name
                    .parse()
                    .is_ok_and(|number: usize| number > 0 && matches!(self.argument(number), Some(None)));
                Ok(if is_beyond { Some(Vec::new()) } else { self.variable(name) })
            }
            (Selection::All { .. }, Some(array)) => {
                if array.is_associative
                    && array.len() > 1
                    && !matches!(parameter.operation, Operation::Length)
                {
                    self.builder.note(t!("import-note-array-order"));
                }
                self.note_replies(&array);
                Ok(Some(array.to_vec()))
            }
            (Selection::All { .. }, None) => Ok(self.variable(name)),
            (Selection::Item(subscript), array) => {
                let subscript = self.joined(subscript);
                let array = array.unwrap_or_default();
                self.shell.work += array.len() / 16;
                self.note_replies(if array.is_open { &array } else { &[] });
                match self.key_in(&array, &subscript.bytes) {
                    Some(key) if self.has_known_places(name) => {
                        let item = Vec::from_iter(array.item(&key).cloned());
                        self.note_replies(&item);
                        Ok(Some(item))
                    }
                    Some(key) => {
                        self.given(&format!("{name}_{}", String::from_utf8_lossy(&key.bytes()))).map(Some)
                    }
                    None => self.require_whole(&subscript, name).and_then(|()| self.part_of(name)).map(Some),
                }
            }
        }
    }

    fn operate(
        &mut self,
        parameter: &Parameter,
        values: Vec<ShellValue>,
        at: usize,
    ) -> Result<Vec<ShellValue>, Lacking> {
        let name = &parameter.name;
        let new = |bytes: Vec<u8>| ShellValue { bytes, at };
        let is_list = matches!(parameter.selection, Selection::All { .. });
        match &parameter.operation {
            Operation::Value | Operation::Default { .. } => Ok(values),
            Operation::Length | Operation::Indirect | Operation::Slice { .. }
                if is_list && !self.has_known_places(name) =>
            {
                let is_length = matches!(parameter.operation, Operation::Length);
                if is_length { self.given(&format!("{name}_count")) } else { self.part_of(name) }
            }
            Operation::Length if is_list => Ok(vec![new(values.len().to_string().into())]),
            Operation::Indirect if is_list => {
                Ok(self.array(name).unwrap_or_default().keys().iter().map(|key| new(key.bytes())).collect())
            }
            Operation::Slice { offset, length } if is_list => {
                // A script's arguments are counted from 1, and another array may have gaps.
                let first = usize::from(name == "@");
                let has_gaps = self.array(name).is_some_and(|array| array.end() != array.len() as i64);
                match self.slice(offset, length.as_ref(), first + values.len()) {
                    Some(range) if range.start >= first && !has_gaps => {
                        Ok(values[range.start - first..range.end - first].into())
                    }
                    _ => self.part_of(name),
                }
            }
            operation => {
                let mut results = Vec::new();
                for value in if is_list { values } else { vec![join(&values, b"")] } {
                    self.require_whole(&value, name)?;
                    self.shell.work += value.bytes.len();
                    match self.changed(operation, &value) {
                        Some(bytes) => results.push(ShellValue { bytes, at: value.at }),
                        None => return self.part_of(name),
                    }
                }
                Ok(results)
            }
        }
    }

    /// What the operation makes of one known value.
    fn changed(&mut self, operation: &Operation, value: &ShellValue) -> Option<Vec<u8>> {
        let text = str::from_utf8(&value.bytes).ok()?;
        Some(match operation {
            Operation::Length => text.chars().count().to_string().into(),
            Operation::Indirect => join(&self.variable(text)?, b" ").bytes,
            Operation::Slice { offset, length } => {
                let range = self.slice(offset, length.as_ref(), text.chars().count())?;
                text.chars().take(range.end).skip(range.start).collect::<String>().into()
            }
            Operation::Case { is_upper, is_whole } if text.is_ascii() => {
                let mut bytes = value.bytes.clone();
                let changed = &mut bytes[..if *is_whole { text.len() } else { text.len().min(1) }];
                if *is_upper {
                    changed.make_ascii_uppercase()
                } else {
                    changed.make_ascii_lowercase()
                }
                bytes
            }
            Operation::Replace { reach, pattern, word } => {
                let new = self.inner_value(word, 0).bytes;
                // Versions of bash differ over it.
                (!new.contains(&b'&')).then(|| self.replaced(value, *reach, pattern, &new))??
            }
            _ => return None,
        })
    }

    /// The part of `count` things that `:offset:length` takes. A negative number counts from the end.
    fn slice(
        &mut self,
        offset: &ShellWord,
        length: Option<&ShellWord>,
        count: usize,
    ) -> Option<std::ops::Range<usize>> {
        let count = count as i64;
        let mut number = |word| {
            let expression = self.joined(word).bytes;
            if expression.is_empty() { Some(0) } else { self.calculate(&expression) }
        };
        let start = match number(offset)? {
            offset @ 0.. => offset.min(count),
            offset if offset < -count => count,
            offset => count + offset,
        };
        let end = match length.map_or(Some(count), number)? {
            length @ 0.. => start.saturating_add(length).min(count),
            length => count + length,
        };
        (start <= end).then_some(start as usize..end as usize)
    }

    /// The pieces of a pattern or of the word in `${a:-word}`, where text too may be quoted or not.
    pub fn inner_pieces(&mut self, word: &ShellWord, is_quoted: bool, at: usize) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for part in &word.parts {
            let is_bare = matches!(part, WordPart::Text { is_quoted: false, .. });
            for piece in self.pieces(part, at) {
                pieces.push(Piece { is_quoted: is_quoted || (piece.is_quoted && !is_bare), ..piece });
            }
        }
        if pieces.is_empty() {
            pieces.push(Piece { values: vec![ShellValue { bytes: Vec::new(), at }], is_quoted });
        }
        pieces
    }

    fn inner_value(&mut self, word: &ShellWord, at: usize) -> ShellValue {
        let pieces = self.inner_pieces(word, true, at);
        join(&pieces.iter().map(|piece| join(&piece.values, b" ")).collect::<Vec<_>>(), b"")
    }

    /// As `"$*"` is, by the first byte of `IFS`.
    pub fn joined_by_gap(&mut self, values: &[ShellValue]) -> ShellValue {
        let gaps = if values.len() > 1 { self.gaps() } else { Vec::new() };
        join(values, &gaps[..gaps.len().min(1)])
    }

    /// A value that the user gave for a whole array isn't parted into items.
    pub fn has_known_places(&mut self, name: &str) -> bool {
        if name == "@" {
            return !self.lacks_arguments();
        }
        self.builder.context.value(name).is_none() && self.array(name).is_some_and(|array| !array.is_open)
    }

    /// Asks for what the value lacks, so that the rest can be worked out from it.
    fn require_whole(&mut self, value: &ShellValue, name: &str) -> Result<(), Lacking> {
        match value.lacking() {
            None => Ok(()),
            // A file's marker would be taken for the file as it is.
            Some(marker) if self.shell.file_in(&marker).is_some() => Err(self.blank(&format!("{name}_part"))),
            Some(marker) => Err(marker),
        }
    }

    fn part_of(&mut self, name: &str) -> Result<Vec<ShellValue>, Lacking> {
        self.given(&format!("{}_part", if name == "@" { "arguments" } else { name }))
    }

    /// The user's value for a blank.
    fn given(&mut self, blank: &str) -> Result<Vec<ShellValue>, Lacking> {
        let value = ShellValue { bytes: self.blank(blank), at: self.builder.place.start };
        if value.is_known() { Ok(vec![value]) } else { Err(value.bytes) }
    }
}
