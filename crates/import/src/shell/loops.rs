//! Loops. They are played for as long as it is known that they go on. Whether one starts at all may be asked.

use std::ops::Range;

use messages::t;

use super::Dialect;
use super::expand::{MOST_NUMBERS, ShellValue, join};
use super::flow::{COMMAND_WORK, CommandOutcome, Followed, Jump, ShellRun, place_of};
use super::syntax::{Pipeline, PipelineList};
use super::unknown::UnknownPart;
use super::words::ShellWord;
use crate::Cause;

/// Parts of the paths of devices, and of files that are likely to hold secrets.
const UNREAD_FILES: [&str; 7] = ["/dev/", ".env", ".conf", "secret", "cred", "passw", "token"];

impl ShellRun<'_, '_> {
    pub fn for_each(
        &mut self,
        name: &str,
        words: &[ShellWord],
        body: &PipelineList,
        place: &Range<usize>,
    ) -> Followed {
        let steps = self.builder.steps.len();
        let mut values = self.arguments(words);
        let has_pattern = words.iter().any(|word| word.has_unquoted(b'*'));
        if has_pattern && self.may_send(&self.source.as_str()[place.clone()], 0) {
            // The user names the files.
            values = vec![ShellValue { bytes: self.blank(name), at: 0 }];
            self.require_known(&values[0].bytes)?;
            values = self.split(values);
        } else if has_pattern {
            return Err(Cause::Undecided);
        }
        if values.len() == 1
            && self.shell.file_in(&values[0].bytes).is_some()
            && words.iter().all(ShellWord::may_split)
        {
            let content = self.looped_over(values.remove(0), place)?;
            values = self.split(vec![content]);
        }
        match self.require_subject(&join(&values, b" "), place) {
            // The command that gives the list is certain.
            Err(cause) if self.builder.steps.len() > steps => {
                self.forget(name);
                self.skip(place_of(body), cause);
                return Ok(CommandOutcome::silent(None));
            }
            required => required?,
        }
        self.rounds(body, &mut |run, round| {
            values.get(round).into_iter().for_each(|value| run.assign(name, vec![value.clone()]));
            Some(round < values.len())
        })
    }

    pub fn while_loop(
        &mut self,
        condition: &[Pipeline],
        goes_on_after: bool,
        body: &PipelineList,
    ) -> Followed {
        if goes_on_after && self.is_true(condition) {
            return self.forever(body);
        }
        self.rounds(body, &mut |run, round| {
            let (guesses, replies_read) = (run.shell.guesses, run.shell.replies_read);
            let holds = run.tested(|run| run.list(condition)).succeeded;
            // That another program succeeds is too weak a reason to go round.
            let holds = holds.filter(|&holds| holds != goes_on_after || run.shell.guesses == guesses);
            let asked = || {
                let ways = if goes_on_after { [&body[..], &[]] } else { [&[], &body[..]] };
                (round == 0 && run.dialect == Dialect::Posix)
                    .then(|| run.ask(place_of(condition), ways, run.shell.replies_read > replies_read).ok())?
            };
            Some(holds.or_else(asked)? == goes_on_after)
        })
    }

    /// The input of a loop at `place`. A file is read only for a loop that sends, as others may hold secrets.
    pub fn looped_over(&mut self, mut input: ShellValue, place: &Range<usize>) -> Result<ShellValue, Cause> {
        if input.is_known() || !self.may_send(&self.source.as_str()[place.clone()], 0) {
            return Ok(input);
        }
        if self.shell.sole_part(&input.bytes) == Some(&UnknownPart::TooMany) {
            return Err(Cause::Endless);
        }
        let is_data =
            |path: &String| !UNREAD_FILES.iter().any(|sign| path.to_ascii_lowercase().contains(sign));
        if let Some(path) = self.shell.file_in(&input.bytes).map(|(path, _)| path.to_owned()).filter(is_data)
        {
            let text = crate::decode(&self.builder.data_file(&path)?);
            input.bytes = text.map_err(|_| Cause::FileNotUtf8(crate::file_name(&path).into()))?.into();
            self.shell.work += input.bytes.len();
            self.builder.note(t!("import-note-file-read", file = crate::file_name(&path)));
        }
        Ok(input)
    }

    /// `for ((start; condition; step))`.
    pub fn counting_loop(&mut self, header: &ShellWord, body: &PipelineList) -> Followed {
        self.rounds(body, &mut |run, round| {
            let header = run.joined(header);
            run.require_known(&header.bytes).ok()?;
            let parts: Vec<_> = header.bytes.split(|&byte| byte == b';').collect();
            let [start, condition, step] = parts[..] else { return None };
            run.calculate(if round == 0 { start } else { step })?;
            run.calculate(condition).map(|value| value != 0)
        })
    }

    fn is_true(&self, condition: &[Pipeline]) -> bool {
        ["true", ":", "[ 1 ]", "[ true ]", "$true"]
            .contains(&self.source.as_str()[place_of(condition)].trim())
    }

    /// `while true`.
    fn forever(&mut self, body: &PipelineList) -> Followed {
        let code = &self.source.as_str()[place_of(body)];
        if ["break", "exit", "return"].iter().any(|jump| code.contains(jump)) {
            let skipped_exits = self.shell.skipped_exits;
            return self
                .rounds(body, &mut |run, _| (run.shell.skipped_exits == skipped_exits).then_some(true));
        }
        let (steps, place) = (self.builder.steps.len(), self.builder.place.clone());
        let outcome = self.rounds(body, &mut |_, round| Some(round == 0));
        if self.builder.steps.len() > steps {
            self.builder.place = place;
            self.builder.note(t!("import-note-endless"));
        }
        outcome
    }

    /// `starts_round` prepares the round with this number, and says whether there is one.
    fn rounds(
        &mut self,
        body: &PipelineList,
        starts_round: &mut dyn FnMut(&mut Self, usize) -> Option<bool>,
    ) -> Followed {
        let skipped_jumps = self.shell.skipped_jumps;
        let outcome = self.certain_rounds(body, starts_round);
        // A `break` that wasn't followed casts no doubt on the loops around this one.
        let code = &self.source.as_str()[place_of(body)];
        let reaches_out =
            || code.split("break ").skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        if self.shell.skipped_jumps > skipped_jumps && !reaches_out() && !code.contains("shift") {
            self.shell.skipped_jumps = skipped_jumps;
        }
        outcome
    }

    fn certain_rounds(
        &mut self,
        body: &PipelineList,
        starts_round: &mut dyn FnMut(&mut Self, usize) -> Option<bool>,
    ) -> Followed {
        let mut outcome = CommandOutcome::silent(Some(true));
        let (progress, place) = (self.builder.progress(), self.builder.place.clone());
        let skipped_jumps = self.shell.skipped_jumps;
        for round in 0..=MOST_NUMBERS {
            self.shell.work += COMMAND_WORK;
            self.check_work().map_err(|_| Cause::Endless)?;
            // The last round may have left the loop.
            let is_certain = self.shell.skipped_jumps == skipped_jumps;
            match if is_certain { starts_round(self, round) } else { None } {
                Some(true) => {}
                Some(false) => return Ok(outcome),
                None if self.builder.progress() == progress => return Err(Cause::Undecided),
                // As in a loop over SCAN's cursor.
                None => {
                    self.forget_assigned(&self.source.as_str()[place_of(body)]);
                    self.builder.place = place;
                    self.builder.note_each_line(&t!("import-note-further-rounds"));
                    return Ok(CommandOutcome::silent(None));
                }
            }
            outcome.append(self.list(body));
            self.jump = match self.jump.take() {
                None | Some(Jump::Continue(..=1)) => continue,
                Some(Jump::Break(..=1)) => None,
                Some(Jump::Break(loops)) => Some(Jump::Break(loops - 1)),
                Some(Jump::Continue(loops)) => Some(Jump::Continue(loops - 1)),
                further => further,
            };
            return Ok(outcome);
        }
        Err(Cause::Endless)
    }
}
