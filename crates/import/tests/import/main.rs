//! The importer's readers, but for that of programs.

mod cmd;
mod conditions;
mod elsewhere;
mod forms;
mod guesses;
mod logs;
mod markdown;
mod neighbours;
mod pages;
mod pasted;
mod powershell;
mod published;
mod real_shells;
mod robustness;
mod script_files;
mod secrets;
mod sessions;
mod shell;
mod shell_values;

use import::{Cause, Context, Form, ImportError, Input, Understood};
use messages::Language;
use pad::Action;

/// `f.lua`, `fill.sh`, `pairs.txt` and `commands.txt` are at hand.
fn input(text: &str) -> Input<'_> {
    let files = &|path: &str| match import::file_name(path) {
        "f.lua" => Some(b"return 1\r\n".into()),
        "fill.sh" => Some(b"#!/bin/sh\nLAST=$1\nredis-cli set $1 1\n".into()),
        "pairs.txt" => Some("\u{feff}a 1\r\nb 2\r\n".into()),
        "commands.txt" => Some(b"SET a 1\r\nAUTH secret\r\n2 INCR a\r\n".into()),
        _ => None,
    };
    Input { context: Context { files, ..Default::default() }, ..Input::new(text.as_bytes()) }
}

/// Also checks that Chinese changes what is said, and not the pad.
fn try_read(text: &str) -> Result<Understood, ImportError> {
    let english = input(text).read();
    Language::Chinese.during(|| {
        let chinese = input(text).read();
        assert_eq!(chinese.as_ref().ok().map(|it| &it.pad), english.as_ref().ok().map(|it| &it.pad));
        let (mut said, marks): (Vec<_>, _) = match chinese {
            Ok(read) => {
                let reasons = read.left_out.iter().map(|lines| lines.reason.to_string());
                (read.notes.into_iter().map(|note| note.text).chain(reasons).collect(), read.marks)
            }
            Err(error) => (vec![error.cause.to_string()], error.marks),
        };
        said.extend(marks.iter().map(import::LookalikeMark::describe));
        assert!(said.iter().all(|sentence| !sentence.is_ascii()), "{said:?}");
    });
    english
}

/// Also checks that a byte order mark and CRLF change nothing.
#[track_caller]
fn read(text: &str) -> Understood {
    let read = try_read(text).expect(text);
    if read.form != Form::Lua {
        let from_windows = try_read(&format!("\u{feff}{}", text.replace("\r\n", "\n").replace('\n', "\r\n")));
        assert_eq!(from_windows.as_ref(), Ok(&read));
    }
    read
}

/// With a value for one blank or condition.
fn answered(text: &str, name: &str, answer: &str) -> Understood {
    let (values, given) = ([(name.into(), answer.into())], input(text));
    Input { context: Context { values: &values, ..given.context }, ..given }.read().unwrap()
}

/// A line for each step. A call shows its script without the edges, then its keys and arguments.
fn steps_of(read: &Understood) -> Vec<String> {
    let words = |all: &[pad::Argument]| {
        all.iter().map(|it| protocol::cli_line::word(&it.bytes(0))).collect::<Vec<_>>().join(" ")
    };
    let line = |step: &pad::Step| {
        let action = match &step.action {
            Action::Command(line) => line.clone(),
            Action::Call(call) => {
                let script = call.function.as_deref().unwrap_or(read.pad.script_of(call).unwrap().trim());
                let sent = if call.by_sha { " by SHA1" } else { "" };
                format!("{script} [{}] [{}]{sent}", words(&call.keys), words(&call.args))
            }
            Action::Wait(ms) => format!("wait {ms}"),
        };
        step.expect.iter().fold(action, |action, expect| format!("{action} → {expect}"))
    };
    read.pad.steps.iter().map(line).collect()
}

#[track_caller]
fn steps(text: &str) -> Vec<String> {
    steps_of(&read(text))
}

/// Reports every row that fails.
#[track_caller]
fn assert_steps(rows: &[(&str, &[&str])]) {
    let failure = |&(text, expected): &(&str, &[&str])| match try_read(text) {
        Ok(_) if steps(text) == expected => None,
        Ok(read) => Some(format!(
            "{text}\n  gave {:?}\n  not  {expected:?}\n  {:?} {:?}",
            steps(text),
            read.form,
            read.left_out
        )),
        Err(error) => Some(format!("{text}\n  gave {error:?}")),
    };
    let failures: Vec<_> = rows.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n\n"));
}

/// The lines that are left out, with their reasons.
#[track_caller]
fn left_out(text: &str) -> Vec<(String, Cause)> {
    read(text).left_out.into_iter().map(|left_out| (left_out.lines.to_string(), left_out.reason)).collect()
}

/// The lines of the notes that have `words`.
#[track_caller]
fn noted(text: &str, words: &str) -> Vec<usize> {
    read(text).notes.iter().filter(|note| note.text.contains(words)).filter_map(|note| note.line).collect()
}

fn mended(text: &str) -> String {
    let reading = try_read(text);
    let text = input(text).text_of(&reading);
    let marks = reading.map_or_else(|error| error.marks, |read| read.marks);
    import::apply(&text, marks.iter().map(|mark| &mark.mend))
}
