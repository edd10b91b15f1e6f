//! Lines that show how a command is written, and that nobody typed.

use messages::t;
use pad::Action;
use store::table::outline;

use super::prompt::{self, Prompted};
use super::typed;
use crate::builder::{PadBuilder, PlannedStep};
use crate::{is_among, line_at};

/// Commands whose word after the key must be a number.
const NUMBER_AFTER_KEY: &str = "expire pexpire expireat pexpireat setex psetex incrby decrby incrbyfloat lindex lset lrange \
                                ltrim lrem zrange zrevrange zincrby getrange setrange setbit getbit zadd zcount \
                                zrangebyscore zrevrangebyscore zremrangebyrank zremrangebyscore georadius move \
                                lpop rpop spop srandmember zpopmin zpopmax hscan sscan zscan";

/// What references call a key or a channel.
const KEY_NAMES: &str = "key Key KEY KEY_NAME key_name keyName channel channel_name channelName 键 键名 队列";

/// What they call its other words, also at the end of a name such as `random_value`.
const VALUE_NAMES: &str = "value field member element 值 字段 成员 元素";

/// Their names that are also common in examples, and so tell only where a command has no other words.
const OTHER_NAMES: &str = "pattern source destination src dst dest oldkey newkey message timeout seconds milliseconds score \
                           offset increment cursor count index start stop min max pivot";

/// How far above a command the line is looked for that it is indented under.
const MOST_BODY_LINES: usize = 20;

/// `SET key value` may be an example or the command's syntax. One with a reply was run.
pub fn note_parameter_names(builder: &mut PadBuilder) {
    let is_doubtful = |planned: &&PlannedStep| {
        planned.replies.is_empty()
            && matches!(&planned.step.action, Action::Command(line) if may_name_parameters(line))
    };
    if let Some(planned) = builder.steps.iter().find(is_doubtful) {
        builder.place = planned.place.clone();
        builder.note(t!("import-note-parameter-names"));
    }
}

/// Whether a command has a word that may be meant as it stands, or as the name of a parameter.
fn may_name_parameters(command: &str) -> bool {
    let command = outside_quotes(command);
    let is_name = |word: &str| {
        let last_part = word.rsplit(['_', '-']).next().unwrap_or(word);
        let is_variable = word.strip_prefix('$').is_some_and(|name| name.starts_with(char::is_alphabetic));
        is_variable || is_among(word, KEY_NAMES) || is_among(&last_part.to_ascii_lowercase(), VALUE_NAMES)
    };
    let mut words = command.split_whitespace().skip(1);
    // `GET count` is an example.
    let is_telling = words.clone().count() > 1 || command.ends_with(" pattern");
    (is_telling && words.clone().all(|word| is_among(&word.to_ascii_lowercase(), OTHER_NAMES)))
        || words.any(is_name)
}

/// Whether pseudocode opens or ends a body with the word. A sentence starts with one capital.
pub fn is_control_word(word: &str) -> bool {
    let is_capitals = !word.contains(char::is_lowercase);
    let word = if is_capitals { word.to_ascii_lowercase() } else { word.into() };
    is_among(&word, "if else elif end endif while for loop def")
}

/// Whether the line at `start` is in the body of a function, a branch or a loop, which redis-cli has none of.
pub fn is_in_pseudocode(text: &str, start: usize) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let own = indent(line_at(text, start));
    let mut above = text[..start].lines().rev().take(MOST_BODY_LINES).map(str::trim_end);
    above.find(|line| !line.is_empty() && indent(line) < own).is_some_and(|header| {
        let first = header.trim_start().split([' ', '(', ':']).next().unwrap_or_default();
        header.ends_with('{') || is_control_word(first)
    })
}

/// Whether a block is only commands with names such as `key` or `<count>` for their values, as a reference gives their
/// syntax.
pub fn is_bare_syntax(code: &str) -> bool {
    let mut lines = code.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    // Examples of several lines often call their key `key`.
    let is_example = lines.clone().count() > 1 && code.split_whitespace().any(|word| word == "key");
    // Beside a command that is surely syntax, one with nothing but names is too.
    let commands = lines.clone().filter(|line| !line.starts_with('#'));
    let is_reference = commands.clone().any(is_synopsis)
        && commands
            .into_iter()
            .all(|line| typed::is_command(line) && (is_synopsis(line) || has_only_names(line)));
    is_reference || (lines.peek().is_some() && !is_example && lines.all(is_syntax))
}

pub fn has_only_names(command: &str) -> bool {
    let mut words = command.split_whitespace().skip(1 + usize::from(typed::has_subcommand(command)));
    words.all(|word| is_among(word, KEY_NAMES) || is_among(word, VALUE_NAMES) || word == "script")
}

fn is_syntax(line: &str) -> bool {
    let command =
        if let Some(Prompted::Redis { command, .. }) = prompt::split(line) { command } else { line };
    let words: Vec<_> = command.split_whitespace().take(3).collect();
    let bytes: Vec<_> = words.iter().map(|word| word.as_bytes()).collect();
    let key = outline::find(&bytes).and_then(|command| words.get(command.name_words()));
    (key.is_some_and(|key| is_among(key, KEY_NAMES)) || command.ends_with('>'))
        && command.chars().all(|c| c.is_alphabetic() || " _-<>".contains(c))
        && !typed::is_certain(command)
        && typed::is_command(command)
}

/// Whether the line has a name where the server takes only a number or an option, as `EXPIRE session seconds` has.
pub fn names_a_number(line: &str) -> bool {
    let words: Vec<_> = line.split_whitespace().take(8).map(str::to_ascii_lowercase).collect();
    let at = match words.first().map_or("", String::as_str) {
        "set" if words.get(3).is_some_and(|word| is_among(word, "ttl seconds timeout expire expiry")) => {
            Some(3)
        }
        "set" => words.iter().skip(3).position(|word| is_among(word, "ex px")).map(|option| option + 4),
        "hincrby" | "hincrbyfloat" => Some(3),
        "scan" => Some(1),
        name => is_among(name, NUMBER_AFTER_KEY).then_some(2),
    };
    let is_name = |word: &String| {
        word.starts_with(char::is_alphabetic) && !is_among(word, "inf infinity nan nx xx gt lt ch incr")
    };
    // A quoted value may have spaces.
    at.and_then(|at| words.get(at)).is_some_and(is_name) && !line.contains(['"', '\''])
}

/// The line without what stands in quotes.
pub fn outside_quotes(line: &str) -> String {
    let (mut quote, mut is_escaped) = (None, false);
    let outside = |&c: &char| {
        if matches!(c, '"' | '\'') && !is_escaped && quote.is_none_or(|open| open == c) {
            quote = quote.xor(Some(c));
        }
        is_escaped = c == '\\' && !is_escaped;
        quote.is_none()
    };
    line.chars().filter(outside).collect()
}

/// Whether an ellipsis stands for some of the values. In the script's place it stands for the script.
pub fn is_shortened(line: &str) -> bool {
    line.contains(" ... ")
        && outside_quotes(line)
            .split_whitespace()
            .skip(2)
            .take_while(|word| !word.starts_with(['#', '/']))
            .any(|word| word == "...")
}

/// Whether an ellipsis stands for the rest of a quoted script. Lua's own `...` is returned, or ends a list.
pub fn has_shortened_script(line: &str) -> bool {
    let Some((start, _)) = line.split_once(" ...\"").filter(|_| typed::is_certain(line)) else {
        return false;
    };
    start.matches('"').count() == 1 && !start.ends_with(',') && !start.ends_with("return")
}

/// Whether the line shows how a command is written, as `EVAL script numkeys [key ...]` does.
pub fn is_synopsis(line: &str) -> bool {
    let line = outside_quotes(line);
    ["...]", "]...", "…]", "...)", " numkeys ", ">] [-"].iter().any(|sign| line.contains(sign))
        || line.trim_end().ends_with(" ...")
        || line
            .split_whitespace()
            .skip(2)
            .last()
            .is_some_and(|last| last.starts_with("...") && last.ends_with('N'))
        || has_optional_part(&line)
}

/// As in `XTRIM key MAXLEN n [LIMIT count]`. Brackets may also be a value's or a pattern's, so the key must be `key`,
/// or the part a subcommand's choice.
fn has_optional_part(line: &str) -> bool {
    let is_option = |part: &str| {
        let name = part.split([' ', ']', '|']).next().unwrap_or_default();
        name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_uppercase())
    };
    let has_key = line.split_whitespace().nth(1) == Some("key");
    line.split('[')
        .skip(1)
        .any(|part| is_option(part) && (has_key || (part.contains('|') && typed::has_subcommand(line))))
}

/// Whether a page's line was never typed so: it has `<key>`, ends in `[optional]` or `<TAB>`, or is an aside.
pub fn is_illustration(line: &str) -> bool {
    let line = line.trim();
    let optional = line.strip_suffix(']').and_then(|line| line.rsplit_once(" ["));
    optional.is_some_and(|(_, name)| !name.is_empty() && name.chars().all(char::is_alphabetic))
        || ["<TAB>", "<ENTER>"].iter().any(|key| line.to_ascii_uppercase().ends_with(key))
        || line.starts_with('(')
        || (!names_script(line)
            && outside_quotes(line)
                .split_whitespace()
                .enumerate()
                .any(|(at, word)| placeholder(word, at).is_some()))
        || line.split_whitespace().nth(1).is_some_and(|key| key.starts_with("<key"))
}

/// Whether a `<name>` in the command may stand for a script of the page, or for one of its inputs.
fn names_script(line: &str) -> bool {
    let second = line.split_whitespace().nth(1).unwrap_or_default().to_ascii_lowercase();
    typed::is_certain(line) && (!typed::has_subcommand(line) || is_among(&second, "load exists"))
}

/// The name in `<name>` or `{name}`. As the key, at 1, `{user}` is a hash tag.
pub fn placeholder(word: &str, at: usize) -> Option<&str> {
    let between = |open, close| word.strip_prefix(open)?.strip_suffix(close);
    let name = between('<', '>').or(between('{', '}').filter(|_| at > 1));
    name.filter(|name| name.len() > 1 && name.chars().all(|c| c.is_alphabetic() || "-_".contains(c)))
}
