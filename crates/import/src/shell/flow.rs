//! Walks a statement: its lists, pipes and functions. A pipeline is left out from the first command that can't be followed.

use std::ops::Range;
use std::rc::Rc;

use messages::t;
use pad::Action;

use super::arrays::ShellArray;
use super::assignments::{Assignment, DECLARERS};
use super::expand::ShellValue;
use super::syntax::{CommandBody, Pipeline, Redirected, ShellCommand, ShellParser};
use super::words::ShellWord;
use super::{Dialect, Shell, set};
use crate::builder::{BuilderCheckpoint, PadBuilder, PlannedStep};
use crate::{Cause, MappedText, line_at};

/// Of functions and shells in each other.
const MOST_CALLS: usize = 8;
/// One statement's share of the work, so that an endless loop leaves some for the others.
const STATEMENT_WORK: usize = 4 << 20;
/// What a command costs besides its bytes.
pub const COMMAND_WORK: usize = 32;

pub struct ShellRun<'a, 'b> {
    pub shell: &'a mut Shell,
    pub builder: &'a mut PadBuilder<'b>,
    pub source: &'a MappedText,
    pub dialect: Dialect,
    pub jump: Option<Jump>,
    /// What the locals of the function hide.
    pub hidden: Vec<(String, Option<Rc<ShellArray>>)>,
    /// How many functions and shells it is in.
    pub calls: usize,
    most_work: usize,
    /// What stays of the pad when the last command is taken back. See [`Self::keeping_steps`].
    kept: Option<BuilderCheckpoint>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Jump {
    /// Each with the number of loops that it reaches through.
    Break(i64),
    Continue(i64),
    Return,
    /// PowerShell's, which ends the script unless it is caught.
    Throw,
    Exit,
}

#[derive(Default)]
pub struct CommandOutcome {
    /// None if it isn't known.
    pub succeeded: Option<bool>,
    pub output: ShellValue,
    /// The steps whose replies are in the output.
    pub replies: Vec<usize>,
}

impl CommandOutcome {
    pub fn printing(output: ShellValue) -> Self {
        Self { succeeded: Some(true), output, replies: Vec::new() }
    }

    pub fn silent(succeeded: Option<bool>) -> Self {
        Self { succeeded, ..Self::default() }
    }

    pub fn append(&mut self, next: Self) {
        self.succeeded = next.succeeded;
        self.output.append(&next.output);
        self.replies.extend(next.replies);
    }
}

pub type Followed = Result<CommandOutcome, Cause>;

impl<'a, 'b> ShellRun<'a, 'b> {
    pub fn new(
        shell: &'a mut Shell,
        source: &'a MappedText,
        dialect: Dialect,
        builder: &'a mut PadBuilder<'b>,
    ) -> Self {
        let most_work = shell.work + STATEMENT_WORK;
        Self {
            shell,
            builder,
            source,
            dialect,
            jump: None,
            hidden: Vec::new(),
            calls: 0,
            most_work,
            kept: None,
        }
    }

    pub fn has_exited(&self) -> bool {
        matches!(self.jump, Some(Jump::Exit | Jump::Throw))
    }

    pub fn check_work(&self) -> Result<(), Cause> {
        if self.shell.work > self.most_work { Err(Cause::TooMuch) } else { Ok(()) }
    }

    /// What follows the command that is being followed. A search of it counts as work.
    pub fn text_below(&mut self) -> &'b str {
        let below = self.builder.text.get(self.builder.place.end..).unwrap_or_default();
        self.shell.work += below.len() / 8;
        below
    }

    pub fn list(&mut self, list: &[Pipeline]) -> CommandOutcome {
        let mut outcome = CommandOutcome::silent(Some(true));
        // Of the pipelines that `&&` and `||` chain.
        let (mut first, mut replies_read) = (0, 0);
        for (index, pipeline) in list.iter().enumerate() {
            if self.jump.is_some() {
                break;
            }
            match (pipeline.runs_after, outcome.succeeded) {
                (None, _) => (first, replies_read) = (index, self.shell.replies_read),
                (Some(wanted), None) => {
                    let way = std::slice::from_ref(pipeline);
                    let ways = if wanted { [way, &[]] } else { [&[], way] };
                    match self.ask(
                        place_of(&list[first..index]),
                        ways,
                        self.shell.replies_read > replies_read,
                    ) {
                        Ok(holds) => outcome.succeeded = Some(holds),
                        Err(cause) => self.skip(pipeline.place.clone(), cause),
                    }
                }
                _ => {}
            }
            let is_tested =
                pipeline.is_negated || list.get(index + 1).is_some_and(|next| next.runs_after.is_some());
            match (pipeline.runs_after, outcome.succeeded) {
                (Some(wanted), succeeded) if succeeded != Some(wanted) => {}
                _ if is_tested => outcome.append(self.tested(|run| run.pipeline(pipeline))),
                _ => {
                    outcome.append(self.pipeline(pipeline));
                    if self.shell.exits_on_failure
                        && outcome.succeeded == Some(false)
                        && pipeline.commands.iter().any(fails_by_itself)
                    {
                        self.jump = self.jump.or(Some(Jump::Exit));
                    }
                }
            }
        }
        outcome
    }

    /// Follows a condition, whose failure ends no script.
    pub fn tested(&mut self, follow: impl FnOnce(&mut Self) -> CommandOutcome) -> CommandOutcome {
        let exits_on_failure = std::mem::take(&mut self.shell.exits_on_failure);
        let outcome = follow(self);
        self.shell.exits_on_failure |= exits_on_failure;
        outcome
    }

    /// Follows text that is a function's body or another shell's command.
    pub fn nested(&mut self, source: &MappedText) -> Followed {
        self.shell.work += source.as_str().len();
        if self.calls == MOST_CALLS {
            return Err(Cause::TooMuch);
        }
        let (calls, most_work) = (self.calls + 1, self.most_work);
        let mut run =
            ShellRun { calls, most_work, ..ShellRun::new(self.shell, source, self.dialect, self.builder) };
        let mut parser = ShellParser::new(source.as_str(), 0, self.dialect);
        let mut outcome = CommandOutcome::silent(Some(true));
        while !parser.rest().is_empty() && run.jump.is_none() {
            outcome.append(run.list(&parser.statement()?));
            parser.eat("\n");
        }
        run.end_locals();
        self.jump = run.jump.filter(|_| run.has_exited());
        Ok(outcome)
    }

    fn pipeline(&mut self, pipeline: &Pipeline) -> CommandOutcome {
        let (guesses, checkpoint) = (self.shell.guesses, self.builder.checkpoint());
        let outcome = self.commands(pipeline);
        let is_pause = |planned: &PlannedStep| matches!(planned.step.action, Action::Wait(_));
        let steps = self.builder.steps.get(checkpoint.steps..).filter(|_| pipeline.is_background);
        if steps.is_some_and(|steps| steps.iter().any(is_pause)) {
            self.builder.place = self.source.place(pipeline.place.clone());
            self.builder.note(t!("import-note-background"));
        }
        let has_succeeded = match self.dialect {
            // Its `echo`, `set` and `if` leave the status as it is.
            Dialect::Cmd => self.shell.has_succeeded || self.builder.steps.len() > checkpoint.steps,
            _ => outcome.succeeded == Some(true),
        };
        self.shell.has_succeeded = has_succeeded && self.shell.guesses == guesses;
        outcome
    }

    fn commands(&mut self, pipeline: &Pipeline) -> CommandOutcome {
        let mut checkpoint = self.builder.checkpoint();
        let (steps, mut outcome) = (checkpoint.steps, Ok(CommandOutcome::default()));
        for (index, command) in pipeline.commands.iter().enumerate() {
            outcome = outcome.and_then(|before| match pipeline.commands.len() {
                1 => self.command(command, None),
                _ => {
                    checkpoint = self.builder.checkpoint();
                    self.part_of_pipe(
                        command,
                        Some(before).filter(|_| index > 0),
                        pipeline.commands.get(index + 1),
                    )
                }
            });
        }
        match outcome {
            Ok(outcome) => {
                if self.builder.steps.len() > steps && pipeline.commands.len() > 1 {
                    self.builder.ledger.mark_used(&self.source.place(pipeline.place.clone()));
                }
                CommandOutcome { succeeded: outcome.succeeded.map(|it| it != pipeline.is_negated), ..outcome }
            }
            Err(cause) => {
                self.builder.roll_back(&self.kept.take().unwrap_or(checkpoint));
                // Until the blank that it lacks is filled, nothing else is asked for.
                let bytes = match &cause {
                    Cause::Blank(name) => self.blank(name),
                    _ => self.output_blank("output"),
                };
                self.skip(pipeline.place.clone(), cause);
                let output = ShellValue { bytes, at: 0 };
                CommandOutcome { succeeded: Some(!pipeline.is_negated), ..CommandOutcome::printing(output) }
            }
        }
    }

    /// Follows a command in a subshell, between the outcome of the one before it and the `next`.
    fn part_of_pipe(
        &mut self,
        command: &ShellCommand,
        before: Option<CommandOutcome>,
        next: Option<&ShellCommand>,
    ) -> Followed {
        let status_before = before.as_ref().map_or(Some(true), |before| before.succeeded);
        let outer = self.shell.feeds_client;
        self.shell.feeds_client |=
            next.is_some_and(|next| self.may_send(&self.source.as_str()[next.place.clone()], 0));
        let outcome = self.in_subshell(|run| run.piped(command, before.map(|before| before.output)));
        self.shell.feeds_client = outer;
        let mut outcome = outcome?;
        if self.shell.fails_with_any_part && outcome.succeeded == Some(true) {
            outcome.succeeded = status_before;
        }
        Ok(outcome)
    }

    /// A part of a pipeline that sends nothing may stay unknown, as a loop that prints a reply's lines does.
    fn piped(&mut self, command: &ShellCommand, input: Option<ShellValue>) -> Followed {
        match self.command(command, input) {
            Err(Cause::Undecided) if !self.may_send(&self.source.as_str()[command.place.clone()], 0) => {
                self.kept = None;
                self.skip(command.place.clone(), Cause::Undecided);
                let output = ShellValue { bytes: self.output_blank("output"), at: 0 };
                Ok(CommandOutcome { output, ..CommandOutcome::silent(None) })
            }
            followed => followed,
        }
    }

    pub fn input_of(&mut self, command: &ShellCommand) -> Option<ShellValue> {
        Some(match command.input.as_ref()? {
            Redirected::File(word) => {
                let file = self.joined(word);
                self.content(&file)
            }
            Redirected::Text(word) => {
                self.builder.ledger.mark_used(&self.source.place(word.place.clone()));
                self.joined(word)
            }
        })
    }

    fn command(&mut self, command: &ShellCommand, piped: Option<ShellValue>) -> Followed {
        self.shell.work += COMMAND_WORK;
        self.check_work()?;
        let place = self.source.place(command.place.clone());
        self.builder.place = place.clone();
        let input = self.input_of(command).or(piped);
        let first_line = line_at(&self.source.as_str()[command.place.clone()], 0).len();
        let header = self.source.place(command.place.start..command.place.start + first_line);
        let outcome = match &command.body {
            CommandBody::Simple { assignments, words } => {
                self.simple(assignments, words, input, &command.place)?
            }
            body => {
                let is_loop = matches!(body, CommandBody::While { .. });
                let input = match input {
                    Some(input) if is_loop => Some(self.looped_over(input, &command.place)?),
                    input => input,
                };
                let outcome =
                    self.keeping_steps(|run| run.fed(input, &mut |run| run.compound(body, &command.place)))?;
                self.builder.ledger.mark_used(&header);
                self.builder.ledger.mark_used(&(place.end.saturating_sub(1)..place.end));
                outcome
            }
        };
        self.check_work()?;
        let Some((file, appends)) = &command.output else { return Ok(outcome) };
        let file = self.joined(file);
        if file.bytes == b"/dev/stdout" {
            return Ok(outcome);
        }
        self.write(&file, outcome.output, *appends);
        Ok(CommandOutcome::silent(outcome.succeeded))
    }

    /// Follows a command whose words are filled in. If it can't be followed, what their `$(…)` sent stays in the pad.
    fn keeping_steps(&mut self, follow: impl FnOnce(&mut Self) -> Followed) -> Followed {
        let kept = self.builder.checkpoint();
        let outcome = follow(self);
        self.kept = outcome.is_err().then_some(kept);
        outcome
    }

    fn simple(
        &mut self,
        assignments: &[Assignment],
        words: &[ShellWord],
        input: Option<ShellValue>,
        range: &Range<usize>,
    ) -> Followed {
        let arguments =
            if self.names_function(words) { self.function_arguments(words) } else { self.arguments(words) };
        if arguments.first().is_some_and(|first| !crate::is_among(&first.text(), DECLARERS)) {
            return self.keeping_steps(|run| {
                run.with_assignments(assignments, |run| run.call(&arguments, words, input, range))
            });
        }
        self.shell.substitution_succeeded = Some(true);
        self.declare(&arguments, assignments);
        if !assignments.is_empty() {
            self.builder.mark_used();
        }
        // `local` and its like hide the status of `$(…)`.
        Ok(CommandOutcome::silent(if arguments.is_empty() {
            self.shell.substitution_succeeded
        } else {
            Some(true)
        }))
    }

    /// Follows a function or a program.
    fn call(
        &mut self,
        arguments: &[ShellValue],
        words: &[ShellWord],
        input: Option<ShellValue>,
        range: &Range<usize>,
    ) -> Followed {
        let name = arguments[0].text();
        if crate::is_among(&name, "read mapfile readarray") {
            self.builder.mark_used();
            return Ok(CommandOutcome::silent(self.read(arguments, input)));
        }
        // `\redis-cli` passes over an alias.
        let is_escaped = super::is_client(&name) && self.source.as_str()[range.clone()].starts_with('\\');
        let is_powershell = self.dialect == Dialect::PowerShell;
        let is_it = |known: &str| self.dialect.is_same_name(known, &name) && !is_escaped;
        let Some((_, body)) = self.shell.functions.iter().find(|(known, _)| is_it(known)) else {
            return self.program(arguments, input, words, range.clone());
        };
        // A list that commas make isn't read here.
        if is_powershell && words.iter().any(|word| word.has_unquoted(b',')) {
            return Err(Cause::Undecided);
        }
        let body = Rc::clone(body);
        // Where a value names the function, its lists have been flattened.
        if is_powershell && arguments.len() != words.len() && !self.names_function(words) {
            let sends = self.may_send(body.as_str(), 0);
            return Err(if sends { Cause::ShellSyntax } else { Cause::Undecided });
        }
        self.builder.mark_used();
        let outer = self.shell.variables.iter().find(|(name, _)| name == "@").cloned();
        self.assign("@", arguments[1..].to_vec());
        let outcome = self.fed(input, &mut |run| run.nested(&body));
        self.shell.variables.retain(|(name, _)| name != "@");
        self.shell.variables.extend(outer);
        outcome
    }

    pub fn compound(&mut self, body: &CommandBody, place: &Range<usize>) -> Followed {
        match body {
            CommandBody::While { .. } | CommandBody::For { .. } if self.skip_options(place) => {
                Ok(CommandOutcome::silent(Some(true)))
            }
            CommandBody::Group(list) => Ok(self.list(list)),
            CommandBody::Subshell(list) => Ok(self.in_subshell(|run| run.list(list))),
            CommandBody::If { condition, then, otherwise } => self.branch(condition, then, otherwise),
            CommandBody::Case { subject, arms } => self.case(subject, arms, place),
            CommandBody::For { name, words, body } => self.for_each(name, words, body, place),
            CommandBody::While { condition, goes_on_after, body } => {
                self.while_loop(condition, *goes_on_after, body)
            }
            CommandBody::Count { header, body } => self.counting_loop(header, body),
            CommandBody::Function { name, body } => {
                set(&mut self.shell.functions, name, Rc::new(self.source.part(body.clone())));
                self.shell.work += body.len() + self.shell.functions.len();
                Ok(CommandOutcome::silent(Some(true)))
            }
            CommandBody::Arithmetic(expression) => {
                let expression = self.joined(expression);
                Ok(CommandOutcome::silent(self.calculate(&expression.bytes).map(|value| value != 0)))
            }
            CommandBody::Matches { subject, pattern, holds } => {
                Ok(CommandOutcome::silent(self.is_match(subject, pattern).map(|is_match| is_match == *holds)))
            }
            CommandBody::Finds { subject, expression } => {
                Ok(CommandOutcome::silent(self.is_found(subject, expression)))
            }
            CommandBody::PowerShell(body) => self.powershell(body, place),
            CommandBody::Simple { .. } | CommandBody::Opaque => Err(Cause::Undecided),
        }
    }
}

pub fn place_of(list: &[Pipeline]) -> Range<usize> {
    list.first().zip(list.last()).map_or(0..0, |(first, last)| first.place.start..last.place.end)
}

/// A branch or a loop fails only by a command of its own, which `set -e` has judged already.
fn fails_by_itself(command: &ShellCommand) -> bool {
    matches!(command.body, CommandBody::Simple { .. } | CommandBody::Arithmetic(_) | CommandBody::Subshell(_))
}
