//! The parts of a shell script that aren't followed, and whether the pad loses anything by them.

use std::ops::Range;
use std::rc::Rc;

use messages::t;

use super::expand::ShellValue;
use super::flow::ShellRun;
use super::scope::words_of;
use super::{Dialect, LAUNCHERS, Shell, is_assignment, names_client};
use crate::{Cause, is_among, line_at};

/// Words that may stand before a command.
const LEADS: &str = "then else do if elif while until !";

/// Of functions that call each other.
const DEEPEST: usize = 4;

impl ShellRun<'_, '_> {
    /// Leaves a part out. The variables that it may set aren't known from then on.
    pub fn skip(&mut self, range: Range<usize>, cause: Cause) {
        let text = &self.source.as_str()[range.clone()];
        self.forget_assigned(text);
        self.forget_appended(text);
        self.shell.guesses += usize::from(self.dialect == Dialect::Cmd);
        self.shell.skipped_jumps += usize::from(words_of(text).any(|word| is_among(word, "break shift")));
        self.shell.skipped_exits += usize::from(words_of(text).any(|word| is_among(word, "exit return")));
        let is_harmless = cause == Cause::Undecided && !self.may_send(text, 0);
        self.builder.place = self.source.place(range.clone());
        self.builder.leave_out(if is_harmless { Cause::NotRedis } else { cause });
        // A function such as `info` would later be taken for an overlooked command.
        let mut at = range.start;
        for line in text.split_inclusive('\n').filter(|_| is_harmless) {
            if self.shell.has_function(line) {
                self.builder.ledger.leave_out(&self.source.place(at..at + line.len()), Cause::NotReached);
            }
            at += line.len();
        }
    }

    /// Passes over a loop that reads the script's options, if those aren't known. The defaults hold, as with
    /// `${TTL:-60}`, unless the user gives other values.
    pub fn skip_options(&mut self, range: &Range<usize>) -> bool {
        let code = &self.source.as_str()[range.clone()];
        let takes_words = ["$#", "getopts ", "\"$@\""].iter().any(|sign| line_at(code, 0).contains(sign));
        let are_known =
            |run: &mut Self| run.variable("@").is_some_and(|all| all.iter().all(ShellValue::is_known));
        if !takes_words
            || !words_of(code).any(|word| word == "esac")
            || are_known(self)
            || self.may_send(code, 0)
        {
            return false;
        }
        let mut defaults = self.shell.variables.clone();
        defaults.retain(|(name, values)| {
            self.builder.context.value(name).is_none() && values.iter().any(|value| !value.bytes.is_empty())
        });
        let names: Vec<_> = self.shell.variables.iter().map(|(name, _)| name.clone()).collect();
        self.forget_assigned(code);
        self.shell.variables.retain(|(name, _)| names.contains(name));
        let mut kept = Vec::new();
        for (name, values) in defaults {
            if self.shell.variables.iter().any(|(known, now)| *known == name && !Rc::ptr_eq(now, &values)) {
                self.assign(&name, Rc::unwrap_or_clone(values));
                kept.push(name);
            }
        }
        self.builder.leave_out(Cause::NotRedis);
        self.builder.assumes_no_arguments = true;
        if !kept.is_empty() {
            self.builder.note(t!("import-note-option-defaults", names = kept.join(", ")));
        }
        true
    }

    /// Asks for what a `case` or a `for` at `place` hangs on, unless that sends nothing.
    pub fn require_subject(&mut self, subject: &ShellValue, place: &Range<usize>) -> Result<(), Cause> {
        if subject.is_known() {
            return Ok(());
        }
        let sends = self.may_send(&self.source.as_str()[place.clone()], 0);
        let is_endless = sends && self.require_known(&subject.bytes) == Err(Cause::Endless);
        Err(if is_endless { Cause::Endless } else { Cause::Undecided })
    }

    pub fn may_send(&mut self, code: &str, depth: usize) -> bool {
        self.shell.work += code.len() * (1 + (self.shell.functions.len() + self.shell.variables.len()) / 8);
        if self.shell.feeds_client
            && words_of(code).any(|word| is_among(word, "echo printf cat"))
            && !code.contains(">&2")
        {
            return true;
        }
        // What starts a sum is a variable, and no program.
        let code = code.replace("${", "$").replace("$((", "$((: ");
        // A function of the script's own may send, though it is named as one that prints.
        let kept = |part| match only_mentions(part) {
            true => [
                Some(program_of(part)).filter(|name| self.shell.has_function(name)).unwrap_or_default(),
                "\n",
            ],
            false => [part, ""],
        };
        let code: String = code.split_inclusive(['\n', ';', '{']).flat_map(kept).collect();
        let has = |name: &str| match name {
            "@" => ["$@", "$*", "$1"].iter().any(|words| code.contains(words)),
            _ => words_of(&code).any(|word| self.dialect.is_same_name(word, name)),
        };
        let holds_client = self.shell.has_client_variable(&has);
        // Another shell is given its commands in quotes.
        let unquoted = code.replace("-c '", " ").replace("-c \"", " ");
        let words = unquoted.split(|c: char| c.is_whitespace() || "(;`{}".contains(c));
        let words: Vec<_> =
            words.map(|word| word.trim_end_matches(['"', '\''])).filter(|word| !word.is_empty()).collect();
        let is_called = |name: &str| words.iter().any(|word| self.dialect.is_same_name(word, name));
        let called = self.shell.functions.iter().filter(|(name, _)| is_called(name));
        let bodies: Vec<_> = called.map(|(_, body)| body.clone()).collect();
        // PowerShell runs a value only after `&`.
        let runs_values = self.dialect != Dialect::PowerShell || code.replace(">&", "").contains('&');
        let is_run =
            |command: &&str| runs_values || !command.trim_start().starts_with(['$', '"', '\'', '[', '-']);
        names_client(&code)
            || code.split(['\n', ';', '|', '&', '(', '`', '{']).filter(is_run).any(may_reach_server)
            || holds_client
            || bodies.iter().any(|body| {
                depth == DEEPEST || self.check_work().is_err() || self.may_send(body.as_str(), depth + 1)
            })
    }
}

impl Shell {
    /// Whether one of the variables that `is_meant` picks names redis-cli.
    pub(super) fn has_client_variable(&self, is_meant: &dyn Fn(&str) -> bool) -> bool {
        self.variables
            .iter()
            .any(|(name, values)| is_meant(name) && values.iter().any(|value| names_client(&value.text())))
    }
}

/// As far as the line alone shows.
pub fn line_may_send(line: &str) -> bool {
    let sends =
        |command: &str| !only_mentions(command) && (names_client(command) || may_reach_server(command));
    !line.trim_start().starts_with('#') && line.split(';').any(sends)
}

fn program_of(command: &str) -> &str {
    let is_lead = |word: &&str| is_among(word, LEADS) || is_among(word, LAUNCHERS) || is_assignment(word);
    command.split_whitespace().find(|word| !is_lead(word)).unwrap_or_default().trim_matches('"')
}

/// Whether the program may be redis-cli under another name, or another way to the server.
fn may_reach_server(command: &str) -> bool {
    let program = program_of(command);
    let is_variable = |word: &str| word.trim_start_matches('"').starts_with(['$', '%']);
    let names_cli = |word: &str| {
        word.to_ascii_lowercase().split(|c: char| !c.is_alphabetic()).any(|part| part.ends_with("cli"))
    };
    (mentions_redis(crate::file_name(program)) && !program.contains("-server"))
        || command.split_whitespace().any(|word| is_variable(word) && names_cli(word))
        // The shell has an `eval` of its own.
        || (program != "eval"
            && command.split_whitespace().any(|word| is_among(&word.to_ascii_lowercase(), "eval evalsha --eval")))
        || ((is_among(program, "nc telnet") || program.ends_with(".sh")) && mentions_redis(command))
}

fn mentions_redis(command: &str) -> bool {
    command.contains("6379") || command.to_ascii_lowercase().contains("redis")
}

/// Whether the command is a comment, a message, a test or a search for a program, in which Redis may be mentioned.
pub fn only_mentions(command: &str) -> bool {
    let mut words = command.split_whitespace().skip_while(|word| is_among(word, LEADS));
    let first = words.next().unwrap_or_default().to_ascii_lowercase();
    let prints = is_among(
        &first,
        "echo @echo printf write-host write-output write-warning write-error throw rem [ [[ test (-not",
    ) || ["log", "print_"].iter().any(|start| first.starts_with(start));
    let looks_up = is_among(&first, "which where hash get-command")
        || (first == "command" && words.next() == Some("-v"));
    let command = command.replace(">&", ">").replace("&>", ">");
    let goes_on = command.split('"').step_by(2).any(|unquoted| unquoted.contains(['|', '&']));
    // In PowerShell's test, any bracket may run a command.
    let (opener, own) = if first == "(-not" { ("(", 2) } else { ("$(", 1) };
    first.starts_with('#')
        || ((prints || looks_up)
            && !goes_on
            && !command.contains('`')
            && command.split(opener).skip(own).all(only_mentions))
}
