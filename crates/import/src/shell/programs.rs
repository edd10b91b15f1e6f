//! What the few known programs do.

use std::ops::Range;

use messages::t;

use super::expand::{MOST_NUMBERS, NUMBER_WORK, ShellValue, join};
use super::filters::{basename, selected, sorted, translated};
use super::flow::{CommandOutcome, Jump, ShellRun};
use super::launchers::{client_among, is_plain_for_xargs, stands_for_client};
use super::printing::{echo, printf, seq, with_escapes};
use super::redis_cli::precedes_command;
use super::unknown::known_end;
use super::words::ShellWord;
use super::{Dialect, Interpreter, LAUNCHERS, is_assignment, is_client, names_client};
use crate::session::is_synopsis;
use crate::{Cause, MappedText, file_name, is_among, lookalike};

impl ShellRun<'_, '_> {
    /// Follows a command that is no function. `words` and `range` are as it is written.
    pub fn program(
        &mut self,
        arguments: &[ShellValue],
        input: Option<ShellValue>,
        words: &[ShellWord],
        range: Range<usize>,
    ) -> Result<CommandOutcome, Cause> {
        let name = file_name(&arguments[0].text()).to_ascii_lowercase();
        let rest = &arguments[1..];
        let is_variable = !arguments[0].is_known() && !name.contains('.');
        let is_guessed =
            !is_variable && !is_among(&name, LAUNCHERS) && self.seems_to_launch(&name, arguments);
        if is_guessed {
            self.builder.note(t!("import-note-launcher", name));
        }
        // A variable with no value, such as `$COMPOSE`, may be one too.
        let is_launcher = is_variable || is_guessed || is_among(&name, LAUNCHERS);
        let client = match () {
            _ if is_client(&name) => Some((0, 1)),
            _ if is_launcher => client_among(arguments).filter(|&(_, next)| {
                arguments[0].is_known() || arguments.get(next).is_some_and(precedes_command)
            }),
            _ => None,
        };
        let replaces_shell =
            name == "exec" && !rest.is_empty() && (self.builder.is_shell_script || client.is_some());
        if replaces_shell {
            (self.jump, self.shell.exit_trap) = (Some(Jump::Exit), None);
        }
        if name == "xargs" && names_client(&join(rest, b" ").text()) {
            return self.xargs(rest, input, words, range);
        }
        if let Some((client, first_word)) = client {
            if name == "watch" {
                return Err(Cause::Endless);
            }
            if arguments[..client].iter().any(|word| word.bytes == b"xargs") {
                return Err(Cause::UnknownInput);
            }
            // `command -v redis-cli` only looks for it.
            if name != "command" || client == 1 {
                if is_synopsis(&lookalike::in_command(self.source, range, &mut self.builder.marks)?) {
                    return Err(Cause::Synopsis);
                }
                let words = &arguments[first_word..];
                let is_benchmark = file_name(&arguments[client].text()).contains("benchmark");
                return if is_benchmark {
                    self.benchmark(words, input)
                } else {
                    self.redis_cli(words, input)
                };
            }
        }
        if is_launcher && names_client(&self.source.as_str()[range.clone()]) {
            lookalike::in_command(self.source, range.clone(), &mut self.builder.marks)?;
        }
        if is_launcher && let Some(outcome) = self.other_shell(arguments, input.as_ref()) {
            return outcome;
        }
        let line = join(rest, b" ");
        if is_among(&name, "eval iex invoke-expression")
            && (self.may_send(&line.text(), 0) || is_assignment(&line.text()))
        {
            self.builder.mark_used();
            return self.nested(&MappedText::aligned(&line.text(), self.builder.text, line.at));
        }
        if name == "trap" {
            self.trap(rest)?;
        }
        if name == "getopts" {
            self.forget_assigned(&self.source.as_str()[range.clone()]);
        }
        let written = &self.source.as_str()[words[0].place.clone()];
        if is_variable && !written.starts_with('{') && stands_for_client(written, rest) {
            self.builder.note(t!("import-note-client-variable"));
            return self.redis_cli(rest, input);
        }
        if let Some(outcome) = self.other_script(&name, arguments) {
            self.jump = self.jump.or(replaces_shell.then_some(Jump::Exit));
            return outcome;
        }
        self.require_no_hidden_run(&name, written, arguments)?;
        self.builder.leave_out(Cause::NotRedis);
        self.read_files(rest);
        self.change_files(&name, rest);
        let builtin = if self.dialect == Dialect::Cmd { self.cmd_builtin(&name, words) } else { None };
        if let Some(outcome) = builtin.or_else(|| self.builtin(&name, rest, input.as_ref())) {
            return Ok(outcome);
        }
        if is_among(&name, "sleep start-sleep timeout")
            && !rest.is_empty()
            && (name != "timeout" || self.dialect != Dialect::Posix)
        {
            return self.sleep(rest);
        }
        let output = self.output_of(&name, rest, input);
        // Most programs are there to succeed. These are there to ask.
        let asks = is_among(&name, "grep egrep diff cmp pgrep nc which hash getopts awk bc");
        self.shell.guesses += 1;
        let output = output
            .unwrap_or_else(|| ShellValue { bytes: self.unknown_output(&name, rest), at: arguments[0].at });
        Ok(CommandOutcome { succeeded: Some(true).filter(|_| !asks), ..CommandOutcome::printing(output) })
    }

    /// Follows a `.sh` file that the command runs or sources, if it is at hand. Other files, such as `.env`, may hold
    /// secrets.
    fn other_script(
        &mut self,
        name: &str,
        arguments: &[ShellValue],
    ) -> Option<Result<CommandOutcome, Cause>> {
        let is_sourced = is_among(name, "source .");
        let (file, words) = arguments
            [arguments.iter().take_while(|word| super::leads_to_file(&word.text())).count()..]
            .split_first()?;
        (file.bytes.ends_with(b".sh") && self.builder.reads_calls).then_some(())?;
        // A page's scripts mostly install something, or are among its blocks.
        if !self.builder.is_shell_script {
            self.builder.note(t!("import-note-shell-file"));
            return None;
        }
        let written = file.text();
        // A folder that isn't known is most often the script's own.
        let path = known_end(&written).strip_prefix('/').filter(|_| !file.is_known()).unwrap_or(&written);
        let Some(text) = self.builder.find_file(path).and_then(|(_, bytes)| crate::decode(&bytes).ok())
        else {
            self.builder.leave_out(if is_sourced { Cause::NotRedis } else { Cause::OtherScript });
            return None;
        };
        let mut script = MappedText::default();
        script.push_value(&text, self.builder.place.start);
        self.builder.mark_used();
        self.builder.note(t!("import-note-file-read", file = file_name(path)));
        let outcome = if is_sourced {
            self.nested(&script)
        } else {
            self.in_subshell(|run| {
                run.start_shell(Interpreter::of(&text), words.into());
                run.nested(&script)
            })
        };
        Some(outcome.map_err(|_| Cause::OtherScript))
    }

    fn sleep(&mut self, rest: &[ShellValue]) -> Result<CommandOutcome, Cause> {
        let mut divisor = 1;
        for argument in rest {
            self.require_known(&argument.bytes)?;
            let text = argument.text().to_ascii_lowercase();
            let factor = match text.as_bytes() {
                [b'-', b'm', ..] => {
                    divisor = 1000;
                    continue;
                }
                [b'-' | b'/', ..] => continue,
                [.., b'm'] => 60,
                [.., b'h'] => 3600,
                [.., b'd'] => 86400,
                _ => 1,
            };
            let ms = crate::thousandths(text.strip_suffix(['s', 'm', 'h', 'd']).unwrap_or(&text))
                .ok_or(Cause::Undecided)?;
            self.builder.wait(ms.saturating_mul(factor) / divisor);
        }
        self.builder.mark_used();
        Ok(CommandOutcome::silent(Some(true)))
    }

    /// None if it isn't known.
    fn output_of(
        &mut self,
        name: &str,
        rest: &[ShellValue],
        input: Option<ShellValue>,
    ) -> Option<ShellValue> {
        let at = self.builder.place.start;
        match name {
            "echo" | "write-output" if self.dialect == Dialect::PowerShell => {
                self.shell.printed_values += rest.len();
                let lines: Vec<_> =
                    rest.chunks(1).map(|value| echo(value, false, Interpreter::Bash)).collect();
                Some(join(&lines, b""))
            }
            "echo" | "write-output" => {
                let printed = |interpreter| echo(rest, self.dialect == Dialect::Posix, interpreter);
                let (output, rival) = match self.shell.interpreter {
                    _ if self.dialect != Dialect::Posix => return Some(printed(Interpreter::Bash)),
                    Interpreter::Sh => (printed(Interpreter::Sh), Interpreter::Bash),
                    Interpreter::Unnamed => (printed(Interpreter::Bash), Interpreter::Zsh),
                    named => return Some(printed(named)),
                };
                if output.bytes != printed(rival).bytes {
                    self.shell.guessed_echo = Some(self.shell.interpreter);
                }
                Some(output)
            }
            "printf" => printf(rest),
            "cat" if rest.iter().any(|option| is_among(&option.text(), "-n -b")) => None,
            "cat" | "get-content" | "gc" | "type" if name != "type" || self.dialect != Dialect::Posix => {
                let files: Vec<_> = rest.iter().filter(|word| !word.bytes.starts_with(b"-")).collect();
                let contents: Vec<_> = files.iter().map(|file| self.content(file)).collect();
                if files.is_empty() { input } else { Some(join(&contents, b"")) }
            }
            "out-string" => {
                self.shell.printed_values = 0;
                input
            }
            "seq" | "expr" if let Some(unknown) = rest.iter().find(|word| !word.is_known()) => {
                Some(unknown.clone())
            }
            "seq" => {
                self.check_work().ok()?;
                let (bytes, count) = seq(rest)?;
                self.shell.work += bytes.len() + count * NUMBER_WORK;
                Some(if count > MOST_NUMBERS { self.too_many() } else { ShellValue { bytes, at } })
            }
            // The usual way to trim a value.
            "xargs" if rest.is_empty() => {
                let input = input.filter(is_plain_for_xargs)?;
                let words = input.text().split_ascii_whitespace().collect::<Vec<_>>().join(" ");
                Some(ShellValue { bytes: (words + "\n").into(), at: input.at })
            }
            "basename" => Some(ShellValue { bytes: basename(rest)?, at }),
            "expr" => {
                Some(ShellValue { bytes: self.calculate(&join(rest, b" ").bytes)?.to_string().into(), at })
            }
            "tr" if let Some((path, _)) = self.shell.file_in(&input.as_ref()?.bytes) => {
                // Any file is as good with its carriage returns, and a script with its line feeds.
                let removed: &[u8] = if path.ends_with(".lua") { b"\r\n" } else { b"\r" };
                let set = with_escapes(&rest.iter().find(|word| !word.bytes.starts_with(b"-"))?.bytes);
                input.filter(|_| set.iter().all(|byte| removed.contains(byte)))
            }
            "tr" | "sort" | "head" | "tail" | "cut" => {
                let input = input?;
                self.shell.work += input.bytes.len();
                let bytes = match name {
                    "tr" => translated(rest, &input),
                    "sort" => sorted(rest, &input),
                    _ => selected(name, rest, &input),
                };
                Some(ShellValue { bytes: bytes?, at: input.at })
            }
            _ => None,
        }
    }

    /// The blank for a program's output.
    fn unknown_output(&mut self, program: &str, words: &[ShellValue]) -> Vec<u8> {
        if program != "date" {
            let is_plain = program.len() <= 20
                && program.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
            return self.output_blank(if is_plain { program } else { "output" });
        }
        // One script often has the time on many lines, and in several formats.
        let format: String =
            join(words, b"").text().chars().filter(char::is_ascii_alphanumeric).take(20).collect();
        self.fleeting_blank(&match words {
            [seconds] if seconds.bytes == b"+%s" => "date".into(),
            _ => format!("date_{}", if format.is_empty() { "text" } else { &format }),
        })
    }
}
