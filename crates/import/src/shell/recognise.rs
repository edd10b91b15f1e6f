//! Tells a shell's lines from prose and other code, before any is followed.

use protocol::lookalike::plain;

use super::syntax::ShellParser;
use super::{Dialect, LAUNCHERS};
use crate::{file_name, is_among, line_at, lua};

/// Other words that open a line of a shell, and no sentence.
const OPENERS: &str = "cat echo printf sleep export readonly declare alias unset cd seq tee yes rm cp mv \
                       @echo rem REM Get-Content Start-Sleep Set-Content Write-Output foreach";

pub fn first_word(line: &str) -> &str {
    line.split(|c| plain(c).is_none_or(char::is_whitespace)).find(|word| !word.is_empty()).unwrap_or_default()
}

pub fn is_client(word: &str) -> bool {
    let name: String = file_name(word.trim_matches('"')).chars().take(20).filter_map(plain).collect();
    is_among(
        name.to_ascii_lowercase().trim_end_matches(".exe"),
        "redis-cli redis6-cli redis7-cli valkey-cli keydb-cli redis-benchmark valkey-benchmark",
    )
}

pub fn names_client(line: &str) -> bool {
    (line.contains("cli") || line.contains("CLI") || line.contains("-benchmark"))
        && line.split(|c: char| c.is_whitespace() || "\"'“”‘’`()|;={}".contains(c)).any(is_client)
}

/// Whether the line starts with `NAME=`.
pub fn is_assignment(line: &str) -> bool {
    let line = line.trim_start();
    let rest = line.trim_start_matches(lua::is_in_name);
    rest.len() < line.len() && rest.starts_with('=') && !line.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether the line starts as one of a shell does, rather than as prose or Lua.
pub fn is_shell_line(line: &str) -> bool {
    let first = first_word(line);
    let rest = line.split_once(first).map_or("", |(_, rest)| rest.trim_start());
    let has = |signs: &[&str]| signs.iter().any(|sign| rest.contains(sign));
    match first {
        "if" | "while" | "until" => {
            rest.starts_with(['[', '!', ':']) || has(&["; then", "; do", ";do", "-cli "]) || rest == "true"
        }
        "for" | "FOR" => {
            rest.starts_with("((") || has(&["%", " in $", " in {", " in `", "; do", ";do", "($", " in 1"])
        }
        "case" => rest.contains('$') && rest.contains(" in"),
        "function" => rest.ends_with('{'),
        "read" => rest.starts_with('-'),
        "set" | "SET" => rest.starts_with("-e") || is_assignment(rest.trim_start_matches('"')),
        _ if handles_file(line) => true,
        "type" => rest.contains('|'),
        "(" | "{" => names_client(rest),
        _ => {
            let is_variable = first
                .trim_start_matches('"')
                .strip_prefix(['$', '%'])
                .is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic() || "{_(".contains(c)));
            let is_function = (first.ends_with("()") && rest.starts_with('{')) || rest.starts_with("() {");
            let is_quoted_client =
                line.trim_start().strip_prefix('"').and_then(|path| path.split('"').next());
            is_client(first)
                || is_quoted_client.is_some_and(is_client)
                || is_among(first, LAUNCHERS)
                || is_among(first, OPENERS)
                || is_assignment(line)
                || is_variable
                || is_function
        }
    }
}

/// Whether the line is a command that cmd and Redis both have, with a file where Redis would have a key.
pub fn handles_file(line: &str) -> bool {
    let is_file = |word: &str| {
        let extension = word.trim_end_matches('"').rsplit_once('.').map_or("", |(_, extension)| extension);
        is_among(extension, "rdb aof conf lua txt log bak tmp exe")
            || (word.len() > 1
                && word.as_bytes().chunks(2).all(|switch| matches!(switch, [b'/', b'A'..=b'z'])))
            || word.trim_start_matches('"').get(1..3) == Some(":\\")
    };
    is_among(first_word(line), "del copy move rename type DEL COPY MOVE RENAME TYPE")
        && line.split_whitespace().any(is_file)
}

/// Whether the line starts redis-cli, be it through docker, a pipe or a variable.
pub fn runs_client(line: &str) -> bool {
    if !line.contains(['$', '%']) && !names_client(line) {
        return false;
    }
    let first = first_word(line);
    let mut words = line.split_whitespace().skip(1).take(8);
    let by_variable = first.trim_start_matches('"').starts_with(['$', '%'])
        && words.any(|word| is_among(&word.to_ascii_lowercase(), "--eval eval evalsha fcall"));
    // `cli='redis-cli'` runs nothing.
    let only_sets =
        is_assignment(line) && !line.contains("$(") && !line.contains('`') && first.contains(['"', '\'']);
    let only_sets =
        (only_sets && !first.ends_with(['"', '\''])) || (is_assignment(line) && first == line.trim());
    let is_piped = line.rsplit_once("| ").is_some_and(|(_, last)| {
        is_client(first_word(last)) || (first_word(last) == "xargs" && names_client(last))
    });
    let is_in_block =
        !line.contains('`') && line.split("{ ").skip(1).any(|block| is_client(first_word(block)));
    (is_shell_line(line) && (by_variable || (names_client(line) && !only_sets))) || is_piped || is_in_block
}

/// Whether the word may stand before the name of a shell script that is run.
pub fn leads_to_file(word: &str) -> bool {
    is_among(file_name(word), "sudo nohup time exec sh bash source . -e -x -ex")
}

/// Whether the line runs a `.sh` file. Its name alone may be a label.
pub fn runs_shell_file(line: &str) -> bool {
    let is_lead = |word: &&str| *word == "$" || leads_to_file(word) || is_assignment(word);
    let runs = |command: &str| {
        let file = command.split_whitespace().find(|word| !is_lead(word)).unwrap_or_default();
        file.ends_with(".sh") && (file != first_word(command) || file.starts_with(['.', '/', '~']))
    };
    line.contains(".sh") && line.split("&&").any(runs)
}

/// Whether a loop or a branch starts at `at`, whose lines must not be read one by one.
pub fn opens_block(text: &str, at: usize, dialect: Dialect) -> bool {
    const REACH: usize = 16 << 10;
    let (line, text) = (line_at(text, at).trim(), &text[..text.floor_char_boundary(at + REACH)]);
    match dialect {
        Dialect::Posix => {
            is_among(first_word(line), "if for while until")
                && ShellParser::new(text, at, dialect).statement().is_ok()
        }
        _ => {
            line.ends_with(['(', '{'])
                || is_among(&first_word(line).to_ascii_lowercase(), "if for foreach goto")
        }
    }
}

/// Whether the line is a statement that needs no further lines.
pub fn is_whole(line: &str, dialect: Dialect) -> bool {
    !line.ends_with(['\\', '^', '`'])
        && !line.contains("<<")
        && ShellParser::new(line, 0, dialect).statement().is_ok()
}
