//! Tells what a line is by how it starts.

use crate::monitor;

const LUA_WORDS: &str = "local return if for while do repeat function end";
const PROGRAM_WORDS: &str = "import from package public private protected static final const let var def class \
                             async await func export new with try string";

/// What follows redis-cli's prompt, and the database that the prompt shows.
pub fn after_redis_prompt(line: &str) -> Option<(&str, Option<u32>)> {
    let line = line.trim_start();
    let line = line.strip_prefix("redis ").or(line.strip_prefix("not ")).unwrap_or(line);
    let (prompt, rest) = line.split_once('>')?;
    let prompt = prompt.trim_end_matches("(subscribed mode)").trim_end_matches("(TX)");
    let (address, database) = prompt
        .strip_suffix(']')
        .and_then(|prompt| prompt.rsplit_once('['))
        .and_then(|(address, number)| Some((address, number.parse().ok()?)))
        .unwrap_or((prompt, 0));
    if !address.chars().all(|c| c.is_alphanumeric() || ".:-_/[]@".contains(c)) {
        return None;
    }
    let has_port = address.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    if has_port || address.starts_with('/') {
        Some((rest, Some(database)))
    } else {
        matches!(address, "" | "redis" | "valkey" | "connected")
            .then_some((rest, (database > 0).then_some(database)))
    }
}

/// What follows `$ `, `me@box:~$ `, `[root@box ~]# ` and the like.
pub fn after_shell_prompt(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let (prompt, rest) = line.split_at(line.find(['$', '#', '%', '>', '❯'])?);
    let rest = rest.strip_prefix(['$', '#', '%', '>', '❯'])?;
    let is_prompt = match prompt.split(' ').next()? {
        "" => !line.starts_with(['#', '>']) || line.starts_with("# redis-cli "),
        first => {
            first.contains(['@', '~', '\\']) || first == "PS" || first == "/data" || first.contains("sh-")
        }
    };
    (is_prompt && !prompt.contains(['"', '\'', '(']) && rest.chars().next().is_none_or(char::is_whitespace))
        .then_some(rest)
}

pub fn is_redis_cli(word: &str) -> bool {
    let name = word.rsplit(['/', '\\']).next().unwrap_or(word).trim_end_matches(".exe");
    name.eq_ignore_ascii_case("redis-cli") || name == "valkey-cli"
}

/// Whether the line starts redis-cli, be it through docker, sudo or a pipe.
pub fn runs_redis_cli(line: &str) -> bool {
    let mut words = line.split_whitespace().map(|word| word.replace(['\u{2011}', '–', '\u{200b}'], "-"));
    let Some(first) = words.next() else { return false };
    let is_launcher = first.contains('=')
        || [
            "sudo",
            "docker",
            "docker-compose",
            "podman",
            "kubectl",
            "cat",
            "echo",
            "time",
            "env",
            "exec",
            "ssh",
        ]
        .contains(&first.as_str());
    is_redis_cli(&first) || (is_launcher && words.any(|word| is_redis_cli(&word)))
}

pub fn is_of_a_session(line: &str) -> bool {
    after_redis_prompt(line).is_some_and(|(_, database)| database.is_some() || line.starts_with("redis>"))
        || monitor::entry(line).is_some()
        || (line.trim_start().get(..5).is_some_and(|start| start.eq_ignore_ascii_case("auth "))
            && is_command(line))
        || runs_redis_cli(after_shell_prompt(line).unwrap_or(line))
}

pub fn opens_as_lua(text: &str) -> bool {
    ["--", "#!lua", "local ", "–", "—"].iter().any(|start| text.starts_with(start))
}

pub fn opens_as_session(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.is_some_and(|line| is_of_a_session(line) || after_redis_prompt(line).is_some() || is_command(line))
}

/// Whether a line with no prompt reads as a command, rather than as Lua or another language.
fn is_command(line: &str) -> bool {
    let words: Vec<_> = line.split_whitespace().take(3).map(str::to_ascii_lowercase).collect();
    let [name, second, third] = [0, 1, 2].map(|at| words.get(at).map_or("", String::as_str));
    match name {
        _ if second.starts_with(['=', '(', ',']) || second == ":=" || second == "+=" => false,
        "eval" | "eval_ro" | "evalsha" | "set" | "auth" => true,
        "function" => ["load", "flush", "list", "delete"].contains(&second),
        _ => {
            name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
                && !LUA_WORDS.split(' ').chain(PROGRAM_WORDS.split(' ')).any(|word| word == name)
                && third != "="
                && !line.ends_with([';', '{', '(', ':'])
        }
    }
}
