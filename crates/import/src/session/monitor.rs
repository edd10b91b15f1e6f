//! MONITOR's lines: `1798735505.139086 [0 127.0.0.1:46578] "set" "name" "x"`.
//!
//! The time may be missing or be a time of day, and a log may put its own words in front. Old servers name no client.

use std::borrow::Cow;

use messages::t;
use pad::limits;
use protocol::cli_line::{self, SplitError};
use protocol::sha1_hex;

use crate::Cause;
use crate::builder::PadBuilder;

/// How far into a line its command may start.
const REACH: usize = 200;
/// A smaller time is one of the day.
const DAY_MS: u64 = 24 * 60 * 60 * 1000;
/// A line that goes further back in time starts another log.
const MOST_DISORDER_MS: u64 = 1000;
/// Of one command.
const MOST_LINES: usize = 1000;
/// Of the clients whose last command is remembered.
const MOST_CLIENTS: usize = 1000;

pub struct MonitorLine {
    time_ms: Option<u64>,
    database: u32,
    client: String,
    command: String,
}

type SplitCommand = Result<Vec<Vec<u8>>, SplitError>;

impl MonitorLine {
    /// A log may have a script's line breaks as they are, so this also gives the length of what in `rest` closes the
    /// command.
    pub fn split(&mut self, rest: &str) -> (SplitCommand, usize) {
        let words = cli_line::split(self.command.as_bytes());
        if words == Err(SplitError::UnclosedQuote)
            && let Some(length) = further_length(rest)
            && let whole = format!("{}{}", self.command, &rest[..length])
            && let words @ Ok(_) = cli_line::split(whole.as_bytes())
        {
            self.command = whole;
            return (words, length);
        }
        // A terminal or a page may wrap a long line between its words.
        let is_wrapped = |line: &&str| {
            line.trim_start().starts_with('"') && line.trim_end().ends_with('"') && parse(line).is_none()
        };
        let length =
            rest.split('\n').skip(1).take(MOST_LINES).take_while(is_wrapped).map(|line| 1 + line.len()).sum();
        if length > 0
            && let longer @ Ok(_) = cli_line::split(format!("{}{}", self.command, &rest[..length]).as_bytes())
        {
            return (longer, length);
        }
        (words, 0)
    }
}

/// Up to the end of the line on which a word ends and another starts, if no entry comes first.
fn further_length(rest: &str) -> Option<usize> {
    let mut length = 0;
    let mut lines = rest.split('\n').skip(1).take(MOST_LINES).take_while(|line| parse(line).is_none());
    lines.find_map(|line| {
        length += 1 + line.len();
        line.contains("\" \"").then_some(length)
    })
}

pub fn parse(line: &str) -> Option<MonitorLine> {
    let line = unquoted(line.trim());
    let (head, command) = line.split_at(line[..line.floor_char_boundary(REACH)].find('"')?);
    // MONITOR escapes every byte outside ASCII, so such a space was put in later.
    let head = head.replace('\u{a0}', " ");
    let origin = head.trim_end().strip_suffix(']').and_then(|head| {
        let mut openings = head.match_indices('[').rev();
        openings.find_map(|(at, _)| {
            let (database, client) = head[at + 1..].split_once(' ')?;
            Some((&head[..at], database.parse().ok()?, client))
        })
    });
    let old = head.trim_end().strip_suffix(')').and_then(|head| head.split_once("(db "));
    let old = old.and_then(|(before, database)| Some((before, database.parse().ok()?, "")));
    let (before, database, client) = origin.or(old).unwrap_or((&head, 0, ""));
    let time_ms = before.split_whitespace().next_back().and_then(time_ms);
    let is_entry = origin.is_some() || (time_ms > Some(DAY_MS) && before.split_whitespace().count() == 1);
    let is_comment = head.starts_with(['*', '/']) || head.starts_with("--");
    if !is_entry || is_comment {
        return None;
    }
    Some(MonitorLine { time_ms, database, client: client.into(), command: command.replace('\u{a0}', " ") })
}

/// `redis-cli --csv` quotes the whole line.
fn unquoted(line: &str) -> Cow<'_, str> {
    match line.as_bytes() {
        [b'"', b'0'..=b'9', ..] => {
            String::from_utf8_lossy(&cli_line::split(line.as_bytes()).unwrap_or_default().concat())
                .into_owned()
                .into()
        }
        _ => line.into(),
    }
}

/// Of `1798735505.139086` or `16:45:05.139`, after `+` or grep's `12:`.
fn time_ms(word: &str) -> Option<u64> {
    let mut parts = word.trim_start_matches('+').rsplit(':');
    let seconds = parts.next().filter(|seconds| seconds.contains('.')).and_then(crate::thousandths)?;
    let ms = match [parts.next(), parts.next()].map(|part| part?.parse::<u64>().ok()) {
        [Some(minutes @ 0..60), Some(hours @ 0..24)] if seconds < 60_000 => {
            (hours * 60 + minutes) * 60_000 + seconds
        }
        _ => seconds,
    };
    Some(ms.min(limits::CLOCK_MS))
}

/// Whether the line is the start or the end of one of MONITOR's.
pub fn is_cut_off(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit()) || (line.ends_with('"') && line.contains("\" \""))
}

#[derive(Default)]
pub struct Monitor {
    clock_ms: Option<u64>,
    /// Clients whose MULTI has been seen. The rest of a transaction is shown at its EXEC, and until
    /// then the pad's one connection must stay free for the other clients.
    queuing: Vec<String>,
    /// Clients whose last command was an EVALSHA, each with its digest and its step.
    by_digest: Vec<(String, Vec<u8>, usize)>,
}

impl Monitor {
    pub fn read(
        &mut self,
        line: MonitorLine,
        words: SplitCommand,
        builder: &mut PadBuilder,
    ) -> Result<(), Cause> {
        if line.client == "lua" {
            return Err(Cause::SentByScript);
        }
        if line.command.trim_end().ends_with(" ...") {
            return Err(Cause::CutOff);
        }
        let words = match words {
            Ok(words) => words,
            Err(_)
                if line.command.contains("] \"")
                    && line.command.contains(&format!(" [{} ", line.database)) =>
            {
                return Err(Cause::RunTogether);
            }
            // Some profilers print a value's quotes as they are.
            Err(error) => {
                let inside = line.command.strip_prefix('"').and_then(|command| command.strip_suffix('"'));
                let inside =
                    inside.filter(|inside| error != SplitError::UnclosedQuote && !inside.contains('\\'));
                let words = inside.ok_or(Cause::CutOff)?.split("\" \"").map(Vec::from).collect();
                builder.note(t!("import-note-unescaped"));
                words
            }
        };
        let is = |name: &str| words.first().is_some_and(|word| word.eq_ignore_ascii_case(name.as_bytes()));
        if is("multi") && self.queuing.len() < MOST_CLIENTS {
            self.queuing.push(line.client);
            builder.mark_used();
            return Ok(());
        }
        // Each line has its database, and a transaction that WATCH called off shows no commands.
        if ["select", "watch", "unwatch"].into_iter().any(is) {
            return Err(Cause::ShownByLog);
        }
        if is("command") || is("auth") {
            return Err(if is("auth") { Cause::Login } else { Cause::ClientOnly });
        }
        if let Some(now) = line.time_ms {
            match self.clock_ms {
                Some(before) => builder.wait(now.saturating_sub(before)),
                None if now > DAY_MS => builder.set_clock(now),
                None => {}
            }
            let is_same_log = |before: &u64| before.saturating_sub(now) < MOST_DISORDER_MS;
            self.clock_ms = self.clock_ms.filter(is_same_log).max(Some(now));
        }
        builder.select(line.database);
        if let Some(at) = self.queuing.iter().position(|client| *client == line.client) {
            self.queuing.swap_remove(at);
            builder.command(vec![b"MULTI".into()])?;
        }
        // A client that sends a script just after its digest was answered NOSCRIPT.
        if let Some(at) = self.by_digest.iter().position(|(client, ..)| *client == line.client) {
            let (_, digest, step) = self.by_digest.swap_remove(at);
            let script = if is("eval") { words.get(1) } else { words.get(2).filter(|_| is("script")) };
            if script.is_some_and(|script| digest.eq_ignore_ascii_case(sha1_hex(script).as_bytes())) {
                builder.fail_by_digest(step);
            }
        }
        let digest = words.get(1).filter(|_| is("evalsha") && self.by_digest.len() < MOST_CLIENTS).cloned();
        let step = builder.command(words)?;
        self.by_digest.extend(digest.map(|digest| (line.client, digest, step)));
        Ok(())
    }
}
