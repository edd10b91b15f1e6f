//! The commands that change the shell itself, or only succeed or fail.

use messages::t;

use super::expand::{ShellValue, join};
use super::filters::grep;
use super::flow::{CommandOutcome, Jump, ShellRun};
use super::printing::printf;
use super::test::test;
use super::words::ShellWord;
use super::{Dialect, Interpreter, is_client};
use crate::{MappedText, is_among};

impl ShellRun<'_, '_> {
    /// None for any other command.
    pub fn builtin(
        &mut self,
        name: &str,
        rest: &[ShellValue],
        input: Option<&ShellValue>,
    ) -> Option<CommandOutcome> {
        let succeeded = match name {
            "true" | ":" | "cd" => Some(true),
            "set" => {
                self.set_options(rest);
                Some(true)
            }
            "source" | "." => {
                self.note_unseen_assignments();
                return None;
            }
            "write-host" | "write-warning" | "write-verbose" | "out-null" => {
                return Some(CommandOutcome::silent(Some(true)));
            }
            "write-error" if self.stops_at_error(rest) => {
                self.jump = Some(Jump::Throw);
                Some(false)
            }
            "set-alias" | "new-alias" => {
                let mut plain = rest.iter().filter(|word| !word.bytes.starts_with(b"-"));
                let (alias, program) = (plain.next()?, plain.next()?);
                let body = MappedText::aligned(
                    &format!("& '{}' @args", program.text()),
                    self.builder.text,
                    program.at,
                );
                if !is_client(&alias.text()) {
                    super::set(&mut self.shell.functions, &alias.text(), body.into());
                }
                Some(true)
            }
            "throw" if self.dialect == Dialect::PowerShell => {
                self.jump = Some(Jump::Throw);
                Some(false)
            }
            "goto" if self.dialect == Dialect::Cmd => {
                self.shell.label = Some(rest.first()?.text().into());
                Some(true)
            }
            "false" => Some(false),
            "printf"
                if let [option, name, words @ ..] = rest
                    && option.bytes == b"-v" =>
            {
                match printf(words) {
                    Some(value) => self.assign(&name.text(), vec![value]),
                    None => self.forget(&name.text()),
                }
                Some(true)
            }
            // The script is written for a machine that has redis-cli.
            "which" | "command" | "hash" | "type" | "where"
                if let Some(client) = rest.last().filter(|word| is_client(&word.text())) =>
            {
                let path = ShellValue { bytes: [&client.bytes[..], b"\n"].concat(), at: client.at };
                return Some(CommandOutcome::printing(path));
            }
            "grep" => {
                self.shell.work += input?.bytes.len() * (1 + join(rest, b"").bytes.len().min(100) / 4);
                return self.check_work().ok().and_then(|()| grep(rest, input?));
            }
            "test" | "[" => test(&rest[..rest.len().saturating_sub(usize::from(name == "["))]),
            "let" => rest
                .iter()
                .fold(None, |_, expression| self.calculate(&expression.bytes))
                .map(|value| value != 0),
            "break" | "continue" | "return" | "exit" => {
                let loops = rest.first().and_then(ShellValue::number).unwrap_or(1);
                self.jump = Some(match name {
                    "break" => Jump::Break(loops),
                    "continue" => Jump::Continue(loops),
                    "return" => Jump::Return,
                    _ => Jump::Exit,
                });
                // With no status, a function has that of its last command.
                let last = Some(0).filter(|_| {
                    name != "return" || self.shell.has_succeeded || self.dialect != Dialect::Posix
                });
                rest.first().map_or(last, ShellValue::number).map(|status| status == 0)
            }
            "shift" => {
                self.shift(rest.first().map_or(Some(1), ShellValue::number)?.try_into().ok()?);
                Some(true)
            }
            "alias" => {
                let text = rest.first()?.text();
                let (alias, command) = text.split_once('=')?;
                // An alias may have the name of its own program.
                let is_own = alias == super::first_word(command);
                let body = format!("{}{command} \"$@\"", if is_own { "command " } else { "" });
                let holds =
                    if is_client(alias) { self.shell.interpreter != Interpreter::Bash } else { !is_own };
                if holds {
                    let body = MappedText::aligned(&body, self.builder.text, rest[0].at);
                    super::set(&mut self.shell.functions, alias, body.into());
                }
                Some(true)
            }
            "unalias" => {
                self.shell.functions.retain(|(name, _)| rest.iter().all(|word| word.text() != **name));
                Some(true)
            }
            "unset" => {
                for name in rest.iter().filter(|word| !word.bytes.starts_with(b"-")) {
                    self.unset(&name.text());
                }
                Some(true)
            }
            "set-content" | "out-file" | "tee" => {
                let mut plain = rest.iter().filter(|word| !word.bytes.starts_with(b"-"));
                let file = plain.next()?;
                let content = input.or(plain.next())?.clone();
                self.write(
                    file,
                    content.clone(),
                    rest.iter().any(|option| is_among(&option.text(), "-a --append -Append")),
                );
                return Some(CommandOutcome::printing(content));
            }
            _ => return None,
        };
        if !is_among(name, "cd set") {
            self.builder.mark_used();
        }
        Some(CommandOutcome::silent(succeeded))
    }

    /// For a command that may set any variable, as `source` does. That matters to those that are set, or have a default.
    pub fn note_unseen_assignments(&mut self) {
        let below = self.text_below();
        if !self.shell.variables.is_empty()
            || [":-", ":=", "[ -z ", "[ -n "].iter().any(|sign| below.contains(sign))
        {
            self.builder.note(t!("import-note-sourced"));
        }
    }

    /// Follows `set -e`, `set -o pipefail`, and `set -- a b`, which gives the script its arguments.
    fn set_options(&mut self, words: &[ShellValue]) {
        for (at, word) in words.iter().enumerate() {
            let names_errexit = words.get(at + 1).is_some_and(|next| next.bytes == b"errexit");
            if words.get(at + 1).is_some_and(|next| next.bytes == b"pipefail") {
                self.shell.fails_with_any_part = word.bytes.starts_with(b"-");
            }
            match &word.bytes[..] {
                b"--" => return self.assign("@", words[at + 1..].to_vec()),
                [sign @ (b'-' | b'+'), letters @ ..] if letters.contains(&b'e') || names_errexit => {
                    self.shell.exits_on_failure = *sign == b'-';
                }
                _ => {}
            }
        }
    }

    /// These take the rest of their line as it is, quotes and all.
    pub fn cmd_builtin(&mut self, name: &str, words: &[ShellWord]) -> Option<CommandOutcome> {
        if !is_among(name, "set echo") {
            return None;
        }
        let line = self.joined(words.first()?);
        let rest = line.bytes.get(name.len() + 1..).unwrap_or_default();
        if name == "echo" {
            return Some(CommandOutcome::printing(ShellValue { bytes: [rest, b"\n"].concat(), at: line.at }));
        }
        let text = String::from_utf8_lossy(rest);
        let quoted = text.trim().strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        let (variable, value) = quoted.unwrap_or(&text).split_once('=')?;
        let (variable, bytes) = match variable.split_once(' ') {
            Some((_, variable)) => (variable, self.blank(variable)),
            None => (variable, value.into()),
        };
        self.assign(variable, vec![ShellValue { bytes, at: line.at }]);
        self.builder.mark_used();
        Some(CommandOutcome::silent(Some(true)))
    }
}
