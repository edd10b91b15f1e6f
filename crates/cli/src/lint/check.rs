//! Lints the scripts of one file, and places each finding where its code was written.

use std::collections::HashMap;
use std::ops::Range;

use analysis::syntax;
use api::{Diagnostic, Severity, Span};
use import::{Cause, Form, Input, MappedText, Script, Scripts, host, include, template};
use messages::t;
use protocol::ServerVersion;

use super::report::{Report, SourceFile};
use crate::input_files::InputFile;
use crate::{Error, source};

/// What these rules report may be declared or returned by code that isn't at hand.
const RULES_OF_THE_WHOLE: [&str; 3] = ["unknown-global", "global-assignment", "missing-return"];

pub fn file(
    file: &InputFile,
    input: &Input,
    server: Option<ServerVersion>,
    report: &mut Report,
) -> Result<(), Error> {
    let found = match input.scripts() {
        Err(error) if error.cause == Cause::Empty => return Ok(()),
        found => found.map_err(|cause| Error::Import { path: file.name.clone(), cause: cause.into() })?,
    };
    let own = SourceFile::new(if file.is_link() { "link" } else { &file.name }, input.text(found.form));
    let is_stored = matches!(found.form, Form::PadFile | Form::Link);
    let server =
        server.or_else(|| is_stored.then(|| input.read().ok())?.map(|read| read.pad.settings.server));

    if found.form == Form::Lua
        && let Some(tag) = template::tags(&own.text).first()
    {
        let message = t!("cli-lint-template", tag = &own.text[tag.clone()]);
        report.add(&own, finding("template", Severity::Hint, tag.clone(), message));
    }
    // Of a Lua file only an include can be unreadable, and that is reported on its own line.
    for part in found.unreadable.iter().filter(|_| found.form != Form::Lua) {
        let is_script = matches!(part.reason, Cause::Unreadable(_) | Cause::ScriptTooLong);
        if is_script || file.is_named {
            let severity = if is_script { Severity::Warning } else { Severity::Hint };
            report.add(
                &own,
                finding("unreadable", severity, own.code_on_line(part.lines.first()), part.to_string()),
            );
        }
    }
    let strings = json_strings(if is_stored { &own.text } else { "" });
    for script in &found.scripts {
        let findings = findings(script, &found, server.unwrap_or_default());
        if findings.is_empty() {
            continue;
        }
        let is_in_pad = is_stored && script.text.origin(0).file.is_none();
        match is_in_pad.then(|| in_json(script.text.as_str(), &strings)) {
            None => place(findings, &script.text, &own, report),
            Some(Some(text)) => place(findings, &text, &own, report),
            // It is spelt out nowhere, so its own lines are counted.
            Some(None) => {
                let name = format!("{}#{}", own.name, script.name.as_deref().unwrap_or("main"));
                let alone = SourceFile::new(&name, script.text.as_str().into());
                findings.into_iter().for_each(|finding| report.add(&alone, finding));
            }
        }
    }
    Ok(())
}

fn finding(rule: &str, severity: Severity, place: Range<usize>, message: String) -> Diagnostic {
    Diagnostic {
        rule: rule.into(),
        severity,
        span: Span { start: place.start, end: place.end },
        message,
        fix: None,
    }
}

fn findings(script: &Script, found: &Scripts, server: ServerVersion) -> Vec<Diagnostic> {
    let text = script.text.as_str();
    if !script.is_incomplete {
        return analysis::lint(text, server);
    }
    let mut findings = failed_includes(text, found);
    let stand_ins = host::stand_ins(&script.text);
    // A blank may be a value, a statement, or a piece that the script can do without.
    let readings = [text.into(), respelt(text, &stand_ins, as_call), respelt(text, &stand_ins, as_spaces)];
    let Some(reading) = readings.iter().position(|reading| syntax::check(reading, server).is_none()) else {
        // An error that has a fix is a known slip, whatever the blanks hold.
        let slip = analysis::lint(&readings[1], server)
            .into_iter()
            .find(|it| it.rule == syntax::RULE && it.fix.is_some());
        let first = stand_ins.first().cloned().unwrap_or_default();
        findings.push(
            slip.unwrap_or_else(|| finding("unreadable", Severity::Hint, first, t!("cli-lint-incomplete"))),
        );
        return findings;
    };
    let lacks_code = reading > 0 || !findings.is_empty();
    for found in analysis::lint(&readings[reading], server) {
        let next = stand_ins.partition_point(|stand_in| stand_in.end <= found.span.start);
        let is_about_blank = stand_ins.get(next).is_some_and(|stand_in| stand_in.start < found.span.end);
        let is_about_missing_code = lacks_code && RULES_OF_THE_WHOLE.contains(&&*found.rule);
        if !is_about_blank && !is_about_missing_code {
            findings.push(found);
        }
    }
    findings
}

/// An `@include` line is still in the script only if its file couldn't be put in.
fn failed_includes(text: &str, found: &Scripts) -> Vec<Diagnostic> {
    let (mut findings, mut at) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        if let Some(name) = include::reference(line) {
            let reason = found
                .unreadable
                .iter()
                .map(|part| part.reason.to_string())
                .find(|reason| reason.contains(name));
            let message = reason.unwrap_or_else(|| t!("cli-lint-include-missing", name));
            findings.push(finding("include", Severity::Error, at..at + line.trim_end().len(), message));
        }
        at += line.len();
    }
    findings
}

/// The text with each stand-in spelt another way, in as many bytes.
fn respelt(text: &str, stand_ins: &[Range<usize>], spell: fn(&str) -> String) -> String {
    let mut respelt = text.to_owned();
    for stand_in in stand_ins {
        respelt.replace_range(stand_in.clone(), &spell(&text[stand_in.clone()]));
    }
    respelt
}

fn as_call(stand_in: &str) -> String {
    format!(" {}()", &stand_in[1..stand_in.len() - 2])
}

fn as_spaces(stand_in: &str) -> String {
    " ".repeat(stand_in.len())
}

/// Each string of a JSON text as it is spelt, with where it first starts.
fn json_strings(json: &str) -> HashMap<&str, usize> {
    let (mut strings, mut open) = (HashMap::new(), None);
    let mut bytes = json.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (byte, open) {
            (b'\\', _) => _ = bytes.next(),
            (b'"', None) => open = Some(at),
            (b'"', Some(start)) => {
                strings.entry(&json[start..=at]).or_insert(start);
                open = None;
            }
            _ => {}
        }
    }
    strings
}

/// The script with its places in a pad file, if that spells it as evalpad does.
fn in_json(script: &str, strings: &HashMap<&str, usize>) -> Option<MappedText> {
    let mut at = strings.get(serde_json::to_string(script).ok()?.as_str())? + 1;
    let mut text = MappedText::default();
    for character in script.chars() {
        text.push_value(&character.to_string(), at);
        at += serde_json::to_string(&character).ok()?.len() - 2;
    }
    Some(text)
}

fn place(findings: Vec<Diagnostic>, script: &MappedText, own: &SourceFile, report: &mut Report) {
    let mut included: Option<SourceFile> = None;
    for finding in findings {
        let (first, last) =
            (script.origin(finding.span.start), script.origin(finding.span.end.saturating_sub(1)));
        let is_one_piece = last.file == first.file && finding.span.start < finding.span.end;
        let span = Span { start: first.at, end: if is_one_piece { last.at + 1 } else { first.at } };
        let file = match first.file.as_deref() {
            None => own,
            Some(path) => {
                let text = || String::from_utf8_lossy(&source::files(path).unwrap_or_default()).into();
                let file = included.take().filter(|file| file.name == path);
                included.insert(file.unwrap_or_else(|| SourceFile::new(path, text())))
            }
        };
        // StackExchange.Redis sends a key that is written `@name` in KEYS as well as in ARGV.
        let is_parameter = file.text.get(span.start..).is_some_and(|code| code.starts_with('@'));
        if !(is_parameter && finding.rule == "undeclared-key") {
            report.add(file, Diagnostic { span, ..finding });
        }
    }
}
