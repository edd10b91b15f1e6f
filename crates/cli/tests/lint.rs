use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

/// Lints `files` in a folder of their own, and gives the exit status, standard output and standard error.
fn lint(folder: &str, files: &[(&str, &[u8])], more: &[&str]) -> (i32, String, String) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder);
    fs::create_dir_all(&folder).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_evalpad"));
    command.current_dir(&folder).arg("lint").args(more);
    for (name, bytes) in files {
        fs::write(folder.join(name), bytes).unwrap();
        command.arg(name);
    }
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

const UNEQUAL: (&str, &[u8]) = ("a.lua", "-- 注释\r\nreturn '中😀' != 1\r\n".as_bytes());
const MESSAGE: &str = "Lua has no `!=`. Write `~=`.";

#[test]
fn json_counts_lines_and_characters_from_one() {
    let (status, output, _) = lint("json", &[UNEQUAL], &["--json"]);
    let expected = json!([
        {"file": "a.lua", "rule": "syntax-error", "severity": "error", "line": 2, "column": 13, "message": MESSAGE}
    ]);
    assert_eq!((status, serde_json::from_str::<Value>(&output).unwrap()), (1, expected));
}

#[test]
fn the_mark_stands_under_the_fault_after_wide_characters() {
    let excerpt = "    2 | return '中😀' != 1\n      |               ^^";
    let expected = format!("a.lua:2:13: error[syntax-error]: {MESSAGE}\n{excerpt}\n\n1 error\n");
    assert_eq!(lint("text", &[UNEQUAL], &[]), (1, expected, String::new()));
}

#[test]
fn clean_files_and_hints_pass() {
    assert_eq!(lint("clean", &[("a.lua", b"return 1")], &["--json"]), (0, "[]\n".into(), String::new()));
    let (status, output, _) = lint("hint", &[("a.lua", b"return redis.call('GET', 'k')")], &[]);
    assert_eq!((status, output.lines().last()), (0, Some("1 hint")));
}

#[test]
fn unreadable_files_are_named_and_the_others_linted() {
    let long = vec![b' '; pad::limits::SCRIPT_BYTES + 1];
    let files = [("latin.lua", &b"\nreturn '\xe9'"[..]), ("long.lua", &long), UNEQUAL];
    let (status, output, complaints) = lint("trouble", &files, &["missing.lua"]);
    assert_eq!((status, output.lines().last()), (2, Some("1 error")));
    for words in [
        "can't read missing.lua",
        "latin.lua: line 2: the text is not UTF-8",
        "long.lua: a script may have 1 MiB",
    ] {
        assert!(complaints.contains(words), "{complaints}");
    }
}
