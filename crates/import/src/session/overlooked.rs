//! A second look at the lines that were set aside as harmless, so that no command goes missing without a word.

use super::{illustration, typed};
use crate::{Cause, lua, shell};

/// Whether a line that was left out for `cause` seems to send something to Redis all the same. One that only names a
/// command which `is_played` explains that.
pub fn is_overlooked(line: &str, cause: &Cause, is_played: &dyn Fn(&str) -> bool) -> bool {
    let is_quoted_script = line.starts_with([' ', '\t']) && line.contains("\"return redis.call(");
    let line = line.trim();
    match cause {
        Cause::Prose | Cause::OtherBlock if is_quoted_script || is_list_of_commands(line) => true,
        Cause::Prose | Cause::NotRedis => {
            // Few sentences are a command's name in capitals, or have a value's signs.
            let is_unlike_prose = !shell::first_word(line).contains(char::is_lowercase)
                || line.contains(|c: char| c.is_ascii_digit() || "\"_*#".contains(c))
                || typed::has_subcommand(line);
            let is_name = illustration::has_only_names;
            reaches_server(line)
                || is_of_script(line)
                || is_pseudocode(line)
                || leading_code(line)
                    .is_some_and(|code| is_whole_command(code) && !is_name(code) && !is_played(code))
                || lone_code(line).is_some_and(|code| is_sendable(code) && !is_played(code))
                || (is_unlike_prose
                    && line.split(" #").next().is_some_and(str::is_ascii)
                    && is_whole_command(line))
        }
        Cause::OtherBlock => {
            reaches_server(line)
                || super::runs_script(line)
                || is_whole_command(line)
                || is_of_script(line)
                || is_pseudocode(line)
        }
        _ => false,
    }
}

/// As `MULTI SET a 1 EXEC`. A sentence such as "GET and SET work alike" has no value's signs.
fn is_list_of_commands(line: &str) -> bool {
    line.is_ascii()
        && line.contains(|c: char| c.is_ascii_digit() || "\";".contains(c))
        && typed::may_be_several(line)
}

/// As `n = GET hits`.
fn is_pseudocode(line: &str) -> bool {
    line.split_once(" = ").is_some_and(|(name, command)| {
        name.chars().all(lua::is_in_name)
            && command.starts_with(char::is_uppercase)
            && is_whole_command(command)
    })
}

fn is_of_script(line: &str) -> bool {
    line.contains(".call(")
        && !line.contains(".call()")
        && lua::lines(line, 0).any(|line| line.shape() == lua::LineShape::Statement && line.uses_redis())
}

/// A command's name alone is a mention of it, one with `key` shows its syntax, and a semicolon ends a line of another
/// language. `SET name = 1` is SQL.
pub fn is_whole_command(text: &str) -> bool {
    text.split_whitespace().nth(1).is_some_and(|second| !second.eq_ignore_ascii_case("key"))
        && text.starts_with(char::is_alphanumeric)
        && !text.ends_with(';')
        && !text.contains('…')
        && text.split_whitespace().nth(2) != Some("=")
        && !text.ends_with(" key")
        && typed::is_command(text)
        && !illustration::is_synopsis(text)
        && !illustration::is_illustration(text)
        && !shell::is_shell_line(text)
}

/// Through a pipe, or at a prompt that the page made up.
fn reaches_server(line: &str) -> bool {
    let sends = |program: &str| match shell::first_word(program) {
        "nc" => program.contains("6379"),
        name => shell::is_client(name) && !line.starts_with('|'),
    };
    line.split('|').skip(1).any(sends) || line.split_once("-cli>").is_some_and(|(_, rest)| rest.contains(' '))
}

/// The inline code that is all of a line.
fn lone_code(line: &str) -> Option<&str> {
    line.strip_prefix('`')?.strip_suffix('`').filter(|code| !code.contains('`'))
}

/// Whether the code is a command of one word, or a call of a script that is mistyped.
fn is_sendable(code: &str) -> bool {
    let is_one_word = code.bytes().all(|byte| byte.is_ascii_uppercase()) && typed::fits_a_command(code);
    is_one_word || (code.starts_with("EVAL ") && code.contains("redis.call"))
}

/// The inline code that opens a line or a list's item.
fn leading_code(line: &str) -> Option<&str> {
    let item = line.trim_start_matches(|c: char| c.is_ascii_digit() || "-*+.) ".contains(c));
    Some(item.strip_prefix('`')?.split_once('`')?.0)
}

/// Whether the line says that some of the commands are another client's.
pub fn names_second_client(line: &str) -> bool {
    const ENGLISH: &str =
        "client 2,client2,client b,client-2,another client,second client,session 2,session b,terminal 2";
    const CHINESE: &str = "客户端2,客户端 2,客户端b,客户端 b,客户端二,另一个客户端,另一个终端";
    let line = line.to_ascii_lowercase();
    let has = |sign: &str| line.split(sign).skip(1).any(|after| !after.starts_with(lua::is_in_name));
    ENGLISH.split(',').chain(CHINESE.split(',')).any(has)
}
