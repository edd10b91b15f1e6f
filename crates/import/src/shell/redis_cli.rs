//! One run of redis-cli, which is one connection.

use messages::t;
use pad::{Action, ProtocolSetting, limits};

use super::expand::{ShellValue, join};
use super::flow::{CommandOutcome, ShellRun};
use super::{Dialect, is_client};
use crate::builder::{StepRole, is_stand_in, names_count};
use crate::error::Loss;
use crate::session::words_of_line;
use crate::{Cause, Replacement, file_name, has_secret, is_among, resp};

pub const CONNECTION_OPTIONS: &str = "-h -p -s -a -u -t --user --pass --name --sni --cacert --cacertdir --cert --key \
                                      --tls-ciphers --tls-ciphersuites";
const IDLE_OPTIONS: &str = "-d -D --show-pushes --pipe-timeout";
const IDLE_FLAGS: &str =
    "-2 -4 -6 -c --tls --insecure --askpass --no-raw --verbose --no-auth-warning --ldb-sync-mode";
/// With these, replies aren't printed as at a terminal.
const FORMATS: &str = "--raw --csv --json --quoted-json --pipe";
/// With these, redis-cli sends no command of the user's.
const MODES: &str = "-v --version --help --stat --bigkeys --memkeys --hotkeys --keystats --latency \
                     --latency-history --latency-dist --rdb --replica --slave --intrinsic-latency --lru-test";
const INPUT_FILES: &str = "/dev/stdin /dev/fd/0";

#[derive(Default)]
struct ClientOptions {
    script_file: Option<ShellValue>,
    database: u32,
    protocol: Option<ProtocolSetting>,
    rounds: Option<u32>,
    every_ms: u64,
    /// Standard input is the last argument.
    appends_input: bool,
    /// Standard input takes the place of this argument.
    input_tag: Option<Vec<u8>>,
    roll_back: bool,
    quoted_input: bool,
    is_reformatted: bool,
    /// An error reply makes it fail.
    fails_on_error: bool,
    scans: bool,
    pattern: Option<ShellValue>,
    count: Option<ShellValue>,
}

impl ShellRun<'_, '_> {
    pub fn redis_cli(
        &mut self,
        mut words: &[ShellValue],
        mut input: Option<ShellValue>,
    ) -> Result<CommandOutcome, Cause> {
        if matches!(words, [only] if only.bytes == b"-h") {
            return Err(Cause::ClientOnly);
        }
        let options = self.options(&mut words)?;
        if options.scans {
            return self.scan(&options);
        }
        let is_input = |file: &ShellValue| is_among(&file.text(), INPUT_FILES);
        let reads_input = options
            .script_file
            .as_ref()
            .map_or(options.appends_input || options.input_tag.is_some() || words.is_empty(), is_input);
        // It takes the input of the loop, function or alias that it stands in.
        if input.is_none()
            && reads_input
            && let Some(outer) = &mut self.shell.loop_input
        {
            input = Some(outer.take_whole().ok_or(Cause::UnknownInput)?);
        }
        words = self.without_remark(words);
        if words.windows(2).any(|pair| pair[0].bytes.ends_with(b"$") && is_client(&pair[1].text())) {
            return Err(Cause::RunTogether);
        }
        // After the command, redis-cli would send the password as an argument.
        let is_login = |pair: &[ShellValue]| {
            pair[0].bytes.starts_with(b"-")
                && is_among(&pair[0].text(), CONNECTION_OPTIONS)
                && has_secret(&join(pair, b" ").text())
        };
        if words.windows(2).any(is_login) {
            return Err(Cause::MisplacedLogin);
        }
        let mut words = words.to_vec();
        if options.appends_input || options.input_tag.is_some() {
            let input = input.clone().ok_or(Cause::UnknownInput)?;
            match words.iter_mut().find(|word| Some(&word.bytes) == options.input_tag.as_ref()) {
                Some(word) => *word = input,
                None => words.push(input),
            }
        }
        if options.script_file.is_none() && words.is_empty() && input.is_none() {
            // The lines that are typed at it follow.
            self.shell.has_opened_client = true;
            self.builder.connect(options.database, options.protocol);
            self.builder.mark_used();
            return Ok(CommandOutcome::silent(Some(true)));
        }
        // After `--eval` the words are keys and arguments, and name no command.
        let name = words.first().filter(|_| options.script_file.is_none());
        let name = name.map(|word| word.text().to_ascii_lowercase()).unwrap_or_default();
        // A sentence that names redis-cli goes on in its own language.
        if name.starts_with(|c: char| c.is_alphabetic() && !c.is_ascii()) {
            return Err(Cause::Prose);
        }
        // Its banner, as in `redis-cli 7.2.4`.
        if name.starts_with(|c: char| c.is_ascii_digit()) && name.contains('.') {
            return Err(Cause::Output);
        }
        if is_among(&name, "multi watch select hello") {
            return Err(Cause::EndsWithConnection);
        }
        let is_ping = name == "ping" && words.len() == 1;
        let is_accepted = is_always_accepted(&name, &words);
        self.builder.connect(options.database, options.protocol);
        let mut replies = match (&options.script_file, words.is_empty(), input) {
            (None, true, Some(input)) => self.send_input(input)?,
            (file, _, input) => {
                let step = match file {
                    Some(file) => self.send_script(file, &words, input)?,
                    None => self.send(words, options.quoted_input)?,
                };
                if let Action::Call(call) = &mut self.builder.steps[step].step.action {
                    call.roll_back = options.roll_back;
                }
                self.builder.repeat(step, options.rounds.unwrap_or(1), options.every_ms)?
            }
        };
        if options.fails_on_error && !is_ping {
            self.builder.note(t!("import-note-no-error"));
        }
        self.builder.disconnect();
        self.builder.mark_used();
        let bytes = match replies[..] {
            [step] if let StepRole::Loads(script) = self.builder.steps[step].role => {
                self.builder.digest_of(script).into()
            }
            // Scripts ask it to learn whether the server is up, and the pad's is.
            [_] if is_ping && !options.is_reformatted => b"PONG\n".into(),
            [_] if is_accepted && !options.is_reformatted => b"OK\n".into(),
            _ => self.output_blank("reply"),
        };
        self.shell.mark_as_reply(&bytes);
        if options.is_reformatted {
            replies.clear();
        }
        Ok(CommandOutcome {
            replies,
            ..CommandOutcome::printing(ShellValue { bytes, at: self.builder.place.start })
        })
    }

    /// `--scan`, of which only the first command is certain.
    fn scan(&mut self, options: &ClientOptions) -> Result<CommandOutcome, Cause> {
        let word = |text: &str| ShellValue { bytes: text.into(), at: self.builder.place.start };
        let mut words = vec![word("SCAN"), word("0")];
        words.extend(options.pattern.iter().flat_map(|pattern| [word("MATCH"), pattern.clone()]));
        words.extend([word("COUNT"), options.count.clone().unwrap_or_else(|| word("10"))]);
        self.builder.connect(options.database, options.protocol);
        self.send(words, false)?;
        self.builder.disconnect();
        self.builder.mark_used();
        self.builder.note(t!("import-note-scan"));
        let bytes = self.output_blank("reply");
        self.shell.mark_as_reply(&bytes);
        Ok(CommandOutcome::printing(ShellValue { bytes, at: self.builder.place.start }))
    }

    /// Sends once the command that redis-benchmark is given, if any.
    pub fn benchmark(
        &mut self,
        mut words: &[ShellValue],
        input: Option<ShellValue>,
    ) -> Result<CommandOutcome, Cause> {
        let mut kept = Vec::new();
        while let [option, rest @ ..] = words
            && (option.bytes.starts_with(b"-") || !option.is_known())
        {
            let name = option.text();
            let has_value = is_among(&name, CONNECTION_OPTIONS)
                || rest.first().is_some_and(|next| name == "-t" || !precedes_command(next));
            let (value, rest) = rest.split_at(usize::from(has_value).min(rest.len()));
            if is_among(&name, "--help --version") {
                return Err(Cause::ClientOnly);
            }
            if name == "--dbnum" || name == "-x" {
                kept.push(ShellValue { bytes: name.replace("--dbnum", "-n").into(), at: option.at });
                kept.extend_from_slice(value);
            }
            words = rest;
        }
        let note = match words.first() {
            None => t!("import-note-benchmark-tests"),
            Some(name) if precedes_command(name) => {
                kept.extend_from_slice(words);
                self.redis_cli(&kept, input)?;
                t!("import-note-benchmark")
            }
            Some(_) if words.last().is_some_and(|last| last.bytes.ends_with(b".")) => {
                return Err(Cause::Prose);
            }
            Some(_) => return Err(Cause::Overlooked),
        };
        self.builder.mark_used();
        self.builder.note(note);
        Ok(CommandOutcome::printing(ShellValue { bytes: self.blank("output"), at: 0 }))
    }

    /// Pages write `// a remark` after a command line, which no shell takes for a comment.
    fn without_remark<'w>(&mut self, words: &'w [ShellValue]) -> &'w [ShellValue] {
        let is_unquoted =
            |word: &ShellValue| self.builder.text.get(word.at..).is_some_and(|it| it.starts_with("//"));
        let Some(at) = words.iter().position(|word| word.bytes.starts_with(b"//") && is_unquoted(word))
        else {
            return words;
        };
        let has_words = words[at].bytes == b"//" && words.len() > at + 2;
        if !has_words && words[at..].iter().all(|word| word.bytes.is_ascii() || !word.is_known()) {
            return words;
        }
        self.builder.note(t!("import-note-remark"));
        &words[..at]
    }

    /// Takes the options off the front of `words`.
    fn options(&mut self, words: &mut &[ShellValue]) -> Result<ClientOptions, Cause> {
        let mut options = ClientOptions::default();
        let leads_to_command = |words: &[ShellValue]| {
            words.iter().take(8).find(|word| word.is_known()).is_some_and(precedes_command)
        };
        // A variable that stands before the command, such as `$REDIS_OPTS`, holds options too.
        while let Some(word) = words.first().filter(|word| {
            word.bytes.starts_with(b"-")
                || (!word.is_known() && options.script_file.is_none() && leads_to_command(words))
        }) {
            *words = &words[1..];
            let name = word.text();
            let needs_number = || Cause::OptionNeedsNumber(name.to_string());
            let mut value =
                || words.split_off_first().ok_or_else(|| Cause::OptionNeedsValue(name.to_string()));
            let mut thousandths = |value: &ShellValue| match &*value.text() {
                "-1" if name == "-r" => Err(Cause::Endless),
                text => {
                    self.require_known(&value.bytes).and(crate::thousandths(text).ok_or_else(needs_number))
                }
            };
            let whole = |thousandths: u64| u32::try_from(thousandths / 1000).map_err(|_| needs_number());
            match &*name {
                "--eval" => options.script_file = Some(value()?.clone()),
                "-n" => options.database = whole(thousandths(value()?)?)?,
                "-r" => options.rounds = Some(whole(thousandths(value()?)?)?),
                "-i" => options.every_ms = thousandths(value()?)?.min(limits::CLOCK_MS),
                "-3" => options.protocol = Some(ProtocolSetting::Resp3),
                "-x" => options.appends_input = true,
                "-X" => options.input_tag = Some(value()?.bytes.clone()),
                "-e" => options.fails_on_error = true,
                "--scan" => options.scans = true,
                "--pattern" => options.pattern = Some(value()?.clone()),
                "--count" => options.count = Some(value()?.clone()),
                "--ldb" => options.roll_back = true,
                "--quoted-input" => options.quoted_input = true,
                _ if is_among(&name, CONNECTION_OPTIONS) => {
                    let value = value()?.text();
                    let database = value.rsplit_once('/').and_then(|(_, number)| number.parse().ok());
                    options.database = database.filter(|_| name == "-u").unwrap_or(options.database);
                    if name != "-p" {
                        self.builder.note(t!("import-note-login-left-out"));
                    }
                }
                _ if is_among(&name, FORMATS) => options.is_reformatted = true,
                _ if is_among(&name, IDLE_OPTIONS) => drop(value()?),
                _ if is_among(&name, IDLE_FLAGS) => {}
                _ if !word.is_known() && !name.starts_with('-') => {
                    self.builder.note(t!("import-note-login-left-out"))
                }
                _ if is_among(&name, MODES) || name.starts_with("--cluster") => {
                    return Err(Cause::ClientOnly);
                }
                _ => return Err(Cause::UnknownOption),
            }
        }
        Ok(options)
    }

    /// `--eval FILE KEYS , ARGS`.
    fn send_script(
        &mut self,
        file: &ShellValue,
        words: &[ShellValue],
        input: Option<ShellValue>,
    ) -> Result<usize, Cause> {
        let path = self.path(file)?;
        let is_input = is_among(&path, INPUT_FILES);
        let is_written = self.shell.files.iter().any(|(name, _)| name == file_name(&path));
        let script = match input.filter(|_| is_input) {
            Some(input) => self.script(&input)?,
            None if is_written => {
                let content = self.content(file);
                self.script(&content)?
            }
            None => self.builder.script_file(&path)?,
        };
        self.require_all_known(words)?;
        let is_bare_comma = |word: &&ShellValue| {
            word.bytes == b"," && self.builder.text.get(word.at..).is_some_and(|it| it.starts_with(','))
        };
        if self.dialect == Dialect::PowerShell
            && let Some(comma) = words.iter().find(is_bare_comma)
        {
            let fix = Replacement { bytes: comma.at..comma.at + 1, replacement: "','".into() };
            self.builder.note_with_fix(t!("import-note-bare-comma"), Some(fix));
        }
        let (bytes, places): (Vec<_>, Vec<_>) =
            words.iter().map(|word| (word.bytes.clone(), word.at)).unzip();
        Ok(self.builder.call_with_words(script, &bytes, &places))
    }

    /// Puts in the pad the script that a value is, even if the command lacks another value.
    fn script(&mut self, value: &ShellValue) -> Result<usize, Cause> {
        let Some((path, is_trimmed)) = self.shell.file_in(&value.bytes) else {
            self.require_known(&value.bytes)?;
            let text = str::from_utf8(&value.bytes).map_err(|_| Cause::NotUtf8)?;
            return self.builder.script_at(text, value.at);
        };
        let script = self.builder.script_file(path)?;
        self.shell.work += self.builder.text_of(script).len() / 4;
        if is_trimmed { self.builder.without_final_line_feeds(script) } else { Ok(script) }
    }

    fn require_all_known(&mut self, words: &[ShellValue]) -> Result<(), Cause> {
        self.require_known(&join(words, b" ").bytes)
    }

    fn send(&mut self, mut words: Vec<ShellValue>, is_quoted: bool) -> Result<usize, Cause> {
        let is = |at: usize, names: &str| {
            words.get(at).is_some_and(|word| is_among(&word.text().to_ascii_lowercase(), names))
        };
        let script = match () {
            _ if is(0, "eval") && words.get(2).is_some_and(|count| names_count(&count.bytes)) => {
                return Err(Cause::Synopsis);
            }
            _ if is(0, "eval eval_ro") => Some(1),
            _ if is(0, "script function") && is(1, "load") && words.len() > 2 => Some(words.len() - 1),
            _ => None,
        };
        // What is dropped needs no value.
        let is_login = is(0, "auth acl migrate hello")
            || (is(0, "config") && is(1, "set") && is(2, "requirepass masterauth"));
        if let Some(word) =
            script.and_then(|at| words.get_mut(at)).filter(|word| !is_quoted && !is_stand_in(&word.text()))
        {
            let script = self.script(word)?;
            word.bytes = self.builder.text_of(script).into();
        }
        if !is_login {
            self.require_all_known(&words)?;
        }
        let bytes = |word: ShellValue| {
            Ok(if is_quoted { protocol::cli_line::split(&word.bytes)?.concat() } else { word.bytes })
        };
        self.builder.command(words.into_iter().map(bytes).collect::<Result<_, Cause>>()?)
    }

    /// Sends each line of standard input, or each command if it is RESP.
    fn send_input(&mut self, mut input: ShellValue) -> Result<Vec<usize>, Cause> {
        if let Some((path, _)) = self.shell.file_in(&input.bytes) {
            input.bytes = self.builder.data_file(path)?;
            self.shell.work += input.bytes.len();
        }
        let is_sent = |line: &&[u8]| !line.trim_ascii().is_empty();
        let commands: Vec<_> = if resp::is_resp(&input.bytes) {
            resp::commands(&input.bytes).map(|(_, words)| Ok((words?, 1))).collect()
        } else {
            input.bytes.split(|&byte| byte == b'\n').filter(is_sent).map(words_of_line).collect()
        };
        let mut replies = Vec::new();
        let quits = |(words, _): &(Vec<Vec<u8>>, u32)| {
            words
                .first()
                .is_some_and(|name| name.eq_ignore_ascii_case(b"quit") || name.eq_ignore_ascii_case(b"exit"))
        };
        for command in commands.into_iter().take_while(|command| !command.as_ref().is_ok_and(quits)) {
            let sent = command.and_then(|(words, rounds)| {
                let words: Vec<_> =
                    words.into_iter().map(|bytes| ShellValue { bytes, at: input.at }).collect();
                if words.first().is_some_and(|name| !name.is_known()) {
                    return Err(Cause::UnknownInput);
                }
                let step = self.send(words, false)?;
                self.builder.repeat(step, rounds, 0)
            });
            match sent {
                Ok(steps) => replies.extend(steps),
                Err(Cause::UnknownInput) => return Err(Cause::UnknownInput),
                Err(Cause::Login) => self.builder.note(t!("import-note-login-left-out")),
                Err(cause) if cause.loss() == Loss::Nothing => {}
                Err(cause) => self.builder.leave_out(cause),
            }
        }
        Ok(replies)
    }
}

/// Whether the word is an option or the name of a command, so that the one before it can't be the command.
pub fn precedes_command(next: &ShellValue) -> bool {
    next.bytes.starts_with(b"-") || store::table::outline::find(&[&next.bytes]).is_some()
}

/// Whether the command answers `OK` whatever the keys hold.
fn is_always_accepted(name: &str, words: &[ShellValue]) -> bool {
    let is_time = |word: &ShellValue| word.number().is_some_and(|time| (1..1 << 40).contains(&time));
    match (name, words) {
        ("set", [_, _, _]) | ("flushdb" | "flushall", [_]) => true,
        ("set", [_, _, _, unit, time]) => is_among(&unit.text(), "EX PX ex px") && is_time(time),
        ("setex" | "psetex", [_, _, time, _]) => is_time(time),
        _ => false,
    }
}
