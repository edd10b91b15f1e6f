//! `if`, `&&` and `||`, and which way is taken where the condition isn't known.
//!
//! If that decides what is sent, the user is asked. Until then the pad has a guess, where the script suggests one.

use std::ops::Range;

use messages::t;

use super::assignments::DECLARERS;
use super::flow::{CommandOutcome, Followed, ShellRun, place_of};
use super::scope::words_of;
use super::syntax::{CommandBody, Pipeline, ShellCommand};
use super::words::ShellWord;
use super::{CONNECTION_OPTIONS, Dialect, names_client};
use crate::{Cause, is_among, lua};

/// How far below a branch that leaves the commands are looked for that it keeps from being sent.
const REACH_BELOW: usize = 4 << 10;

/// How a branch ends.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    GoesOn,
    /// It leaves the script, its function or its loop.
    Leaves,
    /// It does so with an error's status.
    Fails,
}

impl ShellRun<'_, '_> {
    pub fn branch(&mut self, condition: &[Pipeline], then: &[Pipeline], otherwise: &[Pipeline]) -> Followed {
        let (guesses, replies_read) = (self.shell.guesses, self.shell.replies_read);
        let steps = self.builder.steps.len();
        let mut outcome = self.tested(|run| run.list(condition));
        let reads_reply = self.shell.replies_read > replies_read;
        let code = |list| &self.source.as_str()[place_of(list)];
        // That another program succeeds is too weak a reason to end the script.
        let exits = |&holds: &bool| code(if holds { then } else { otherwise }).contains("exit");
        let are_alike = || without_connection(code(then)) == without_connection(code(otherwise));
        let holds = outcome.succeeded.filter(|holds| self.shell.guesses == guesses || !exits(holds));
        let holds = holds.or_else(|| self.is_main_guard(code(condition)));
        let holds = match holds.or_else(|| are_alike().then_some(true)) {
            None => self.ask(place_of(condition), [then, otherwise], reads_reply),
            Some(holds) => Ok(holds),
        };
        let mut ways = [then, otherwise].into_iter().filter(|way| !way.is_empty()).map(place_of);
        let first = ways.next().unwrap_or_default();
        let branches = first.start..ways.next().unwrap_or(first).end;
        match holds {
            Ok(holds) => outcome.append(self.list(if holds { then } else { otherwise })),
            Err(cause)
                if self.builder.steps.len() == steps
                    && self.may_send(&self.source.as_str()[branches.clone()], 0) =>
            {
                return Err(cause);
            }
            // The condition was followed, whatever came of it.
            Err(cause) => {
                self.skip(branches.clone(), cause);
                // What they may set hangs on the reply too.
                if reads_reply {
                    self.forget_assigned(&self.source.as_str()[place_of(condition).start..branches.end]);
                }
                outcome = CommandOutcome::silent(None);
            }
        }
        Ok(outcome)
    }

    /// Whether a condition that isn't known holds. `ways` are what follows if it does and if it doesn't.
    pub fn ask(
        &mut self,
        condition: Range<usize>,
        ways: [&[Pipeline]; 2],
        reads_reply: bool,
    ) -> Result<bool, Cause> {
        let text = self.source.as_str();
        let code = text[condition.clone()].trim();
        let only_assign = ways.iter().flat_map(|way| *way).all(|pipeline| self.only_assigns(pipeline));
        if only_assign && let Some(holds) = self.way_to_default(code, ways.map(|way| &text[place_of(way)])) {
            return Ok(holds);
        }
        let sends = ways.map(|way| self.may_send(&text[place_of(way)], 0));
        if sends == [false; 2] {
            return self.ask_about_leaving(condition, ways);
        }
        // A script's first argument often says what it is to do.
        let reads_argument = (code.contains("$1") || code.contains("${1")) && self.variable("1").is_none();
        let endings = ways.map(|way| self.ending(way));
        let (sender, other) = if sends[0] { (endings[0], endings[1]) } else { (endings[1], endings[0]) };
        let guess = match endings.map(|ending| ending == Ending::Fails) {
            [then, otherwise] if then != otherwise => Some(otherwise),
            // They only choose how redis-cli is started.
            _ if only_assign => Some(sends[0] && (sends[1] || !self.shell.has_client_variable(&|_| true))),
            // The pad's own server might show that a guess at its reply is wrong.
            _ if reads_reply || reads_argument || sends == [true; 2] => None,
            // The other way then leads to the rest of the script.
            _ if sender != Ending::GoesOn && other == Ending::GoesOn => None,
            _ => Some(sends[0]),
        };
        let holds = self.builder.condition(code, self.source.place(condition).start, guess)?;
        if holds.is_none() && reads_argument {
            self.builder.ask_for("1");
        } else if holds.is_none() && (code.contains("$#") || code.contains("$1")) && self.lacks_arguments() {
            self.builder.ask_for("@");
        }
        holds.ok_or(Cause::Undecided)
    }

    /// For ways that send nothing themselves. One that leaves quietly, as `continue` does, keeps the code below from
    /// sending. Unless the user chooses it or it ends a wait, the branch is passed over.
    fn ask_about_leaving(&mut self, condition: Range<usize>, ways: [&[Pipeline]; 2]) -> Result<bool, Cause> {
        let text = self.source.as_str();
        let leaving = match ways.map(|way| self.ending(way)) {
            [Ending::Leaves, Ending::GoesOn] => true,
            [Ending::GoesOn, Ending::Leaves] => false,
            _ => return Err(Cause::Undecided),
        };
        let way = place_of(ways[usize::from(!leaving)]);
        let below = &text[way.end..text.floor_char_boundary(way.end + REACH_BELOW)];
        let is_poll = words_of(&text[way.clone()]).any(|word| word == "return") && self.only_waits(below);
        let is_of_round = text[way.clone()].contains("continue");
        let below = below.split_once("done").filter(|_| is_of_round).map_or(below, |(rest, _)| rest);
        // A `break` that isn't followed ends the loop's rounds, with a note.
        if self.dialect == Dialect::Cmd
            || text[way].contains("break")
            || !(is_poll || self.may_send(below, 0))
        {
            return Err(Cause::Undecided);
        }
        let at = self.source.place(condition.clone()).start;
        let holds = self.builder.condition(text[condition].trim(), at, Some(leaving == is_poll))?;
        holds.filter(|&holds| holds == leaving).ok_or(Cause::Undecided)
    }

    /// Whether the code sleeps, and comes to the end of its loop without sending. Such a loop is there to find something.
    fn only_waits(&mut self, code: &str) -> bool {
        let ends_command =
            |&(at, _): &(usize, &str)| code[..at].trim_end_matches([' ', '\t']).ends_with(['\n', ';']);
        let round = &code[..code.match_indices("done").find(ends_command).map_or(0, |(at, _)| at)];
        round.contains("sleep ") && words_of(round).all(|word| word != "do") && !self.may_send(round, 0)
    }

    /// Whether it does no more than set variables and print.
    fn only_assigns(&self, pipeline: &Pipeline) -> bool {
        let text = self.source.as_str();
        let code = &text[pipeline.place.clone()];
        let is_idle = |word: &ShellWord| {
            is_among(&text[word.place.clone()], DECLARERS)
                || (is_among(&text[word.place.clone()], "echo printf") && !self.shell.feeds_client)
        };
        match &pipeline.commands[..] {
            [ShellCommand { body: CommandBody::Simple { words, .. }, output: None, .. }] => {
                self.dialect == Dialect::Posix
                    && words.first().is_none_or(is_idle)
                    && !code.contains("$(")
                    && !code.contains('`')
            }
            _ => false,
        }
    }

    /// The answer, if `[ -z "$TTL" ]` or its like spells out `${TTL:-60}`. The variable is then taken to be unset.
    fn way_to_default(&mut self, condition: &str, ways: [&str; 2]) -> Option<bool> {
        let words = condition.replace(|c| "\"{}[];".contains(c), "");
        let [sign @ ("-z" | "-n"), variable] = words.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let name = variable.strip_prefix('$')?;
        let is_used =
            |way: &&str| way.contains(&format!("{name}=")) || way.replace("${", "$").contains(variable);
        (name.chars().all(lua::is_in_name) && ways.iter().any(is_used) && self.variable(name).is_none())
            .then_some(())?;
        self.builder.note(t!("import-note-unset", name));
        Some(sign == "-z")
    }

    fn ending(&self, way: &[Pipeline]) -> Ending {
        let Some(last) = way.last().filter(|last| way.len() == 1 || last.runs_after.is_none()) else {
            return Ending::GoesOn;
        };
        if let [command] = &last.commands[..]
            && let CommandBody::Group(inside) = &command.body
            && !inside.is_empty()
            && self.source.as_str()[last.place.clone()].starts_with('{')
        {
            return self.ending(inside);
        }
        let mut words = self.source.as_str()[last.place.clone()]
            .split_whitespace()
            .filter(|word| !is_among(word, "/b /B"));
        let (name, status) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        match name {
            "throw" => Ending::Fails,
            "exit" | "return" if status.parse::<i32>().is_ok_and(|status| status != 0) => Ending::Fails,
            "exit" | "return" | "break" | "continue" | "goto" => Ending::Leaves,
            _ => Ending::GoesOn,
        }
    }

    /// The answer, if the condition asks whether the text's own file was run and not sourced.
    fn is_main_guard(&self, condition: &str) -> Option<bool> {
        let words = condition.replace(|c| "\"{}[];".contains(c), "").replace("SOURCE0", "SOURCE");
        let mut words: Vec<_> = words.split_whitespace().collect();
        words.retain(|word| !is_among(word, "$BASH_SOURCE $0"));
        let is_own_file = self.source.as_str().len() == self.builder.text.len();
        let asks = is_own_file && condition.contains("BASH_SOURCE") && condition.matches('$').count() == 2;
        match words[..] {
            [sign @ ("=" | "==" | "!=")] if asks => Some(sign != "!="),
            _ => None,
        }
    }
}

/// The words of the code, but for those that say how redis-cli connects. The pad leaves them out.
fn without_connection(code: &str) -> Vec<&str> {
    let mut words = code.lines().flat_map(|line| line.trim().split(' '));
    let (mut kept, mut is_among_options) = (Vec::new(), false);
    while let Some(word) = words.next() {
        match word {
            "--no-auth-warning" => {}
            _ if is_among_options && is_among(word, CONNECTION_OPTIONS) => drop(words.next()),
            _ => {
                is_among_options = names_client(word);
                kept.push(word);
            }
        }
    }
    kept
}
