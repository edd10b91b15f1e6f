//! Programs that run another, such as `sudo` and `docker exec`.

use std::ops::Range;

use super::expand::{MOST_NUMBERS, ShellValue};
use super::flow::{COMMAND_WORK, CommandOutcome, Followed, ShellRun};
use super::options::Options;
use super::redis_cli::precedes_command;
use super::skipped::only_mentions;
use super::unknown::known_start;
use super::words::ShellWord;
use super::{Dialect, Interpreter, first_word, is_assignment, is_client, names_client};
use crate::{Cause, MappedText, file_name, is_among};

/// After these, `redis-cli` is a word, a file, a package or a container.
const HANDLERS: &str = "echo cp mv ln rm ls install add chmod chown which logs stop start kill inspect";

/// Where redis-cli is among a launcher's words, and where its own words start.
pub fn client_among(words: &[ShellValue]) -> Option<(usize, usize)> {
    let is = |at: usize, names| words.get(at).is_some_and(|word| is_among(&word.text(), names));
    let mut clients = (1..words.len())
        .take_while(|&at| {
            !is(at, HANDLERS) || is(at - 1, "run exec") || words[at - 1].bytes.starts_with(b"-")
        })
        .filter(|&at| is_client(&words[at].text()) && !is(at - 1, "--name"));
    let has_words = |&at: &usize| words.get(at + 1).is_some_and(precedes_command);
    let at = clients.clone().find(has_words).or_else(|| clients.by_ref().last())?;
    if !is(at - 1, "--entrypoint") {
        return Some((at, at + 1));
    }
    // The image stands between the two.
    let is_image = |&image: &usize| {
        !words[image].bytes.starts_with(b"-") && words.get(image + 1).is_none_or(precedes_command)
    };
    Some((at, (at + 1..words.len()).find(is_image)? + 1))
}

/// Whether a variable with no value is redis-cli, as in `$CLI EVAL …`.
pub fn stands_for_client(variable: &str, words: &[ShellValue]) -> bool {
    let written = variable.to_ascii_lowercase();
    let name = written.trim_start_matches(|c: char| !c.is_alphabetic());
    let is_of_redis = ["redis", "valkey", "keydb"].iter().any(|server| name.contains(server))
        || ["cli", "rcli"].iter().any(|start| name.starts_with(start));
    // Other programs have a `get` too, but not in capitals.
    let is_command = |word: &ShellValue| {
        word.bytes == b"--eval" || (word.bytes.iter().all(u8::is_ascii_uppercase) && precedes_command(word))
    };
    match name.contains("cli") {
        true => is_of_redis || words.iter().any(is_command),
        false => is_of_redis && words.first().is_some_and(is_command),
    }
}

/// Whether the command runs its input, as `docker exec -i box sh` and `ssh me@box` do. `sudo tee` only stores it.
fn starts_shell(arguments: &[ShellValue]) -> bool {
    let Some(last) = arguments.iter().rfind(|word| word.bytes != b"-s") else { return false };
    let is_host = arguments.len() == 2 || (!last.bytes.contains(&b' ') && last.bytes.contains(&b'@'));
    is_among(file_name(&last.text()), "sh bash zsh") || (arguments[0].bytes == b"ssh" && is_host)
}

/// It reads quotes of its own.
pub fn is_plain_for_xargs(input: &ShellValue) -> bool {
    input.is_known() && !input.text().contains(['"', '\'', '\\'])
}

impl ShellRun<'_, '_> {
    /// Whether a script gives a program that isn't known a whole run of redis-cli, as in `retry 3 redis-cli del a` or
    /// `su redis -c 'redis-cli del a'`.
    pub fn seems_to_launch(&self, program: &str, arguments: &[ShellValue]) -> bool {
        let has_command = |words: &[ShellValue]| {
            words.first().is_some_and(precedes_command)
                && words.iter().any(|word| {
                    word.bytes == b"--eval" || (!word.bytes.starts_with(b"-") && precedes_command(word))
                })
        };
        let gives_line =
            |pair: &[ShellValue]| pair[0].bytes == b"-c" && is_client(first_word(&pair[1].text()));
        self.builder.is_shell_script
            && !is_client(program)
            && !is_among(program, HANDLERS)
            && !is_among(
                program,
                "eval iex invoke-expression grep trap alias set find whereis warn error die fail",
            )
            && !only_mentions(program)
            && (client_among(arguments).is_some_and(|(_, next)| has_command(&arguments[next..]))
                || arguments.windows(2).any(gives_line))
    }

    /// Fails for a command that may send in a way that isn't followed: through a function that another program or a
    /// blank names, or from the code of another language. `written` is its first word before that is filled in.
    pub fn require_no_hidden_run(
        &mut self,
        program: &str,
        written: &str,
        arguments: &[ShellValue],
    ) -> Result<(), Cause> {
        let name = arguments[0].text();
        let start = known_start(&name);
        let is_argument = is_among(&written.replace(['"', '{', '}'], ""), "$1 $@");
        let may_be_named = |function: &str| is_argument || (!start.is_empty() && function.starts_with(start));
        if self.shell.functions.iter().any(|(function, _)| may_be_named(function)) {
            self.require_known(name.as_bytes())?;
        }
        let mut words = arguments[1..].iter().map(ShellValue::text);
        let may_send = match program {
            "find"
                if arguments
                    .windows(2)
                    .any(|pair| pair[0].bytes == b"-exec" && is_client(&pair[1].text())) =>
            {
                true
            }
            _ if is_among(program, "xargs parallel find timeout sh bash") => {
                words.any(|word| self.shell.has_function(&word) && self.may_send(&word, 0))
            }
            _ => {
                is_among(program, "awk perl python python3 ruby node start-process")
                    && words.any(|word| names_client(&word))
            }
        };
        if may_send && (self.builder.is_shell_script || self.dialect != Dialect::Posix) {
            Err(Cause::Undecided)
        } else {
            Ok(())
        }
    }

    /// Follows `xargs`, after which `arguments` stand. `words` and `range` are as the whole command is written.
    pub fn xargs(
        &mut self,
        arguments: &[ShellValue],
        input: Option<ShellValue>,
        words: &[ShellWord],
        range: Range<usize>,
    ) -> Followed {
        let options = Options::of(arguments, "ILnP");
        let input = input.filter(|input| {
            is_plain_for_xargs(input)
                && options.are_among("InPrt")
                && options.operands.iter().all(|word| word.bytes != b"xargs")
                && !options.operands.is_empty()
        });
        let input = input.ok_or(Cause::UnknownInput)?;
        let (text, slot) = (input.text(), options.value('I').map(String::from_utf8_lossy));
        let items: Vec<_> = match slot {
            Some(_) => text.lines().map(str::trim_ascii_start).filter(|line| !line.is_empty()).collect(),
            None => text.split_ascii_whitespace().collect(),
        };
        let batch = match options.value('n') {
            _ if slot.is_some() => Some(1),
            Some(count) => String::from_utf8_lossy(count).parse().ok().filter(|&count| count > 0),
            None => Some(items.len()),
        };
        let batch = batch.filter(|_| (1..=MOST_NUMBERS).contains(&items.len())).ok_or(Cause::UnknownInput)?;
        let mut outcome = CommandOutcome::silent(Some(true));
        for items in items.chunks(batch) {
            let mut command = options.operands.to_vec();
            match &slot {
                Some(slot) => {
                    for word in &mut command {
                        self.shell.work +=
                            word.bytes.len() + word.text().matches(&**slot).count() * items[0].len();
                        self.check_work()?;
                        word.bytes = word.text().replace(&**slot, items[0]).into();
                    }
                }
                None => {
                    command.extend(items.iter().map(|&item| ShellValue { bytes: item.into(), at: input.at }))
                }
            }
            self.shell.work += COMMAND_WORK + range.len();
            self.check_work()?;
            outcome.append(self.program(&command, None, words, range.clone())?);
        }
        Ok(outcome)
    }

    /// Follows another shell, which gets its commands as a word or as its input. None if they don't run redis-cli.
    pub fn other_shell(
        &mut self,
        arguments: &[ShellValue],
        input: Option<&ShellValue>,
    ) -> Option<Result<CommandOutcome, Cause>> {
        let mut texts = arguments[1..].iter().chain(input.filter(|_| starts_shell(arguments)));
        let command =
            texts.find(|text| text.text().contains([' ', '\u{a0}']) && names_client(&text.text()))?;
        self.builder.mark_used();
        Some(self.in_subshell(|run| {
            let named = arguments.iter().find_map(|word| Interpreter::named(&word.text(), &command.text()));
            // The word after the commands is their `$0`.
            let given = arguments.iter().skip_while(|word| word.bytes != command.bytes).skip(2);
            run.start_shell(named.unwrap_or_default(), given.cloned().collect());
            // As docker's `-e KEY=a`.
            for word in
                arguments.iter().filter(|word| is_assignment(&word.text()) && word.bytes != command.bytes)
            {
                if let Some((name, value)) = word.text().split_once('=') {
                    run.assign(name, vec![ShellValue { bytes: value.into(), at: word.at }]);
                }
            }
            // It has none of this shell's functions and aliases.
            let functions = std::mem::take(&mut run.shell.functions);
            let outcome = run.nested(&MappedText::aligned(&command.text(), run.builder.text, command.at));
            run.shell.functions = functions;
            outcome
        }))
    }
}
