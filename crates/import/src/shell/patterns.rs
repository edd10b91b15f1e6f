//! What a shell does with its patterns: `case`, `[[ … ]]`, and `${NAME/pattern/word}` with its kin.

use std::ops::Range;

use messages::t;
use store::glob;

use super::expand::{Piece, ShellValue, join};
use super::flow::{CommandOutcome, ShellRun, place_of};
use super::parameters::Reach;
use super::regex;
use super::syntax::CaseArm;
use super::words::ShellWord;
use crate::Cause;

/// Each part of a value is tried as a match, so a long value stays unknown.
const MOST_MATCHING_WORK: usize = 1 << 18;

/// Of the arms of a `case` that a note names.
const MOST_CHOICES: usize = 30;

impl ShellRun<'_, '_> {
    pub fn case(
        &mut self,
        subject: &ShellWord,
        arms: &[CaseArm],
        place: &Range<usize>,
    ) -> Result<CommandOutcome, Cause> {
        let (steps, subject) = (self.builder.steps.len(), self.joined(subject));
        if !subject.is_known() {
            self.note_choices(arms);
        }
        match self.require_subject(&subject, place) {
            // The command that gives the subject is certain.
            Err(cause) if self.builder.steps.len() > steps => {
                let first = arms.first().and_then(|arm| arm.patterns.first());
                self.skip(first.map_or(place.end, |first| first.place.start)..place.end, cause);
                return Ok(CommandOutcome::silent(None));
            }
            required => required?,
        }
        for arm in arms {
            for pattern in &arm.patterns {
                if matches(&self.glob(pattern, &subject).ok_or(Cause::Undecided)?, &subject.bytes) {
                    self.builder.ledger.mark_used(&self.source.place(pattern.place.clone()));
                    return Ok(self.list(&arm.body));
                }
            }
        }
        Ok(CommandOutcome::silent(Some(true)))
    }

    /// Says which values of a subject that isn't known are worth giving.
    fn note_choices(&mut self, arms: &[CaseArm]) {
        let (text, mut choices) = (self.source.as_str(), Vec::new());
        for arm in arms.iter().take(MOST_CHOICES) {
            if self.may_send(&text[place_of(&arm.body)], 0) {
                choices.extend(arm.patterns.first().map(|first| format!("`{}`", &text[first.place.clone()])));
            }
        }
        if !choices.is_empty() {
            self.builder.note(t!("import-note-choices", choices = choices.join(", ")));
        }
    }

    /// None if it isn't known.
    pub fn is_match(&mut self, subject: &ShellWord, pattern: &ShellWord) -> Option<bool> {
        let subject = self.joined(subject);
        let pattern = self.glob(pattern, &subject).filter(|_| subject.is_known())?;
        Some(matches(&pattern, &subject.bytes))
    }

    /// None if it isn't known.
    pub fn is_found(&mut self, subject: &ShellWord, expression: &ShellWord) -> Option<bool> {
        let (subject, mut escaped) = (self.joined(subject), Vec::new());
        for Piece { values, is_quoted } in self.inner_pieces(expression, false, 0) {
            for byte in join(&values, b" ").bytes {
                escaped.extend((is_quoted && byte.is_ascii_punctuation()).then_some(b'\\'));
                escaped.push(byte);
            }
        }
        self.shell.work += subject.bytes.len() * escaped.len() / 4;
        self.check_work().ok().and_then(|()| regex::is_found(&escaped, &subject.bytes))
    }

    /// The value with `new` for the pattern's matches. None if it isn't known.
    pub fn replaced(
        &mut self,
        value: &ShellValue,
        reach: Reach,
        pattern: &ShellWord,
        new: &[u8],
    ) -> Option<Vec<u8>> {
        let (pattern, bytes) = (self.glob(pattern, value)?, &value.bytes[..]);
        // With no `*`, a match is no longer than the pattern.
        let longest = if pattern.contains(&b'*') { bytes.len() } else { pattern.len().min(bytes.len()) };
        let is_anchored = matches!(reach, Reach::Start { .. } | Reach::End { .. });
        let tries = longest.saturating_mul(if is_anchored { 1 } else { bytes.len() });
        let work = tries.saturating_mul(longest + pattern.len()) / 8;
        (work <= MOST_MATCHING_WORK).then(|| self.shell.work += work)?;
        let length = |is_greedy: bool, is_match: &dyn Fn(usize) -> bool| {
            (0..=longest).map(|step| if is_greedy { longest - step } else { step }).find(|&it| is_match(it))
        };
        let (mut result, mut rest) = (Vec::new(), bytes);
        match reach {
            Reach::Start { is_greedy } => {
                if let Some(length) = length(is_greedy, &|it| matches(&pattern, &bytes[..it])) {
                    (result, rest) = (new.into(), &bytes[length..]);
                }
            }
            Reach::End { is_greedy } => {
                if let Some(length) = length(is_greedy, &|it| matches(&pattern, &bytes[bytes.len() - it..])) {
                    (result, rest) = (bytes[..bytes.len() - length].into(), new);
                }
            }
            Reach::First | Reach::Every => {
                while let [first, after @ ..] = rest {
                    let is_match =
                        |it| it > 0 && rest.get(..it).is_some_and(|start| matches(&pattern, start));
                    let Some(length) = length(true, &is_match) else {
                        result.push(*first);
                        rest = after;
                        continue;
                    };
                    self.shell.work += new.len();
                    self.check_work().ok()?;
                    result.extend(new);
                    rest = &rest[length..];
                    if reach == Reach::First {
                        break;
                    }
                }
            }
        }
        Some([&result, rest].concat())
    }

    /// The pattern as Redis spells it. None if it isn't known, or the two might match `subject` differently.
    fn glob(&mut self, word: &ShellWord, subject: &ShellValue) -> Option<Vec<u8>> {
        let mut pattern = String::new();
        for Piece { values, is_quoted } in self.inner_pieces(word, false, 0) {
            let value = join(&values, b" ");
            let text = str::from_utf8(&value.bytes).ok().filter(|_| value.is_known())?;
            if is_quoted {
                pattern.extend(text.chars().flat_map(|c| ['\\', c]));
                continue;
            }
            let is_plain = !text.contains(['\\', '\''])
                && !["[:", "[]", "[!]", "-]", "+(", "*(", "?(", "@(", "!("]
                    .iter()
                    .any(|rare| text.contains(rare))
                && text.matches('[').count() == text.matches(']').count()
                && (subject.bytes.is_ascii() || !text.contains(['?', '[']));
            pattern += &is_plain.then(|| text.replace("[!", "[^"))?;
        }
        self.shell.work += pattern.len() * (1 + subject.bytes.len() / 8);
        self.check_work().ok().map(|()| pattern.into())
    }
}

/// Redis's `*` doesn't match an empty text, so both get one more byte.
pub fn matches(pattern: &[u8], text: &[u8]) -> bool {
    glob::matches(&[b".", pattern].concat(), &[b".", text].concat())
}
