//! Which files are tests. A broken test must be reported and not passed over, so this goes by what a file looks like,
//! and not by whether it can be read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use import::{Cause, Form, ImportError, Input, Understood};

use super::{other_output, pad_text};
use crate::Error;
use crate::input_files::{self, InputFile, identity};

/// Pages, settings and reports, which may quote a session but are none.
const OTHER_EXTENSIONS: [&str; 12] =
    ["rst", "adoc", "org", "html", "htm", "xml", "ipynb", "yml", "yaml", "toml", "orig", "bak"];

/// A pad, a link, a prompt or a reply has one of these. Most other files are passed over by this alone.
const SIGNS: [&str; 8] = ["\"steps\"", "#v", "redis", "valkey", ">", "(", "OK", "\n\""];

/// How much of a file is searched for the NUL bytes that show it to be binary.
const SNIFFED_BYTES: usize = 8 << 10;

/// The files to look into, each once.
pub fn candidates(paths: &[PathBuf]) -> Vec<Result<InputFile, Error>> {
    let mut files = input_files::under(paths, may_be_test);
    let mut seen = HashSet::new();
    files.retain(|file| file.as_ref().map_or(true, |file| seen.insert(identity(&file.location))));
    files
}

fn may_be_test(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let is_editors_copy = path.as_os_str().as_encoded_bytes().ends_with(b"~");
    match Form::named(&extension) {
        Some(form) => matches!(form, Form::PadFile | Form::Link | Form::Transcript | Form::Commands),
        None => !is_editors_copy && !OTHER_EXTENSIONS.contains(&&*extension),
    }
}

/// None if the file is no test.
pub fn read_if_test(file: &InputFile, input: &Input) -> Option<Result<Understood, ImportError>> {
    let read = || {
        let mut read = input.read()?;
        other_output::expect_it(&mut read, input);
        Ok(read)
    };
    if file.is_link() || (file.is_named && input.form.is_some()) {
        return Some(read());
    }
    let text = rough_text(input.bytes)?;
    let is_json = file.name.to_ascii_lowercase().ends_with(".json");
    if !is_json && !SIGNS.iter().any(|sign| text.contains(sign)) {
        return None;
    }
    match import::decide(&text, file.path())? {
        Form::PadFile if file.name.ends_with(".pad.json") || looks_like_pad(&text, is_json) => Some(read()),
        Form::Link if text.contains("#v") => Some(read()),
        Form::Transcript => Some(read()),
        Form::Commands | Form::Shell | Form::Cmd | Form::PowerShell | Form::Markdown => {
            // A session that can't be read whole is known by a reply that only redis-cli prints.
            let shows_reply = ["(integer) ", "(nil)", "(error) "].iter().any(|reply| text.contains(reply));
            Some(read()).filter(|read| match read {
                Ok(read) => has_checks(read) || (read.is_partial && shows_reply),
                Err(error) => {
                    shows_reply && !matches!(error.cause, Cause::NoCommands | Cause::NothingReached)
                }
            })
        }
        _ => None,
    }
}

fn has_checks(read: &Understood) -> bool {
    read.is_stored || read.pad.steps.iter().any(|step| step.expect.is_some())
}

/// The ASCII of a text in any encoding, UTF-16 included. None for a binary file.
fn rough_text(bytes: &[u8]) -> Option<String> {
    let start = &bytes[..bytes.len().min(SNIFFED_BYTES)];
    if start.windows(3).any(|three| three == [0; 3]) {
        return None;
    }
    Some(String::from_utf8_lossy(bytes).replace(['\0', '\u{feff}', '\u{fffd}'], "").replace("\r\n", "\n"))
}

/// Other JSON has `version`, `script` or `steps` too, but seldom two of them, and a slip spoils only one.
fn looks_like_pad(text: &str, is_json_file: bool) -> bool {
    let Ok(root) = pad_text::root(text) else {
        // What it was meant to be can't be told, unless it is no object or too large for a pad.
        let may_be_pad = text.trim_start().starts_with('{') || text.trim().is_empty();
        return text.contains("\"steps\"")
            || (is_json_file && may_be_pad && text.len() <= pad::limits::PAD_BYTES);
    };
    let Some(root) = root else { return text.trim().is_empty() };
    let has = |field| root.get(field).is_some();
    let has_pad_steps = has("steps") && ["\"expect\"", "\"call\""].iter().any(|field| text.contains(field));
    let signs = [root.get_number("version").is_some(), has("script"), has("steps"), has_pad_steps];
    has("script_file") || signs.iter().filter(|&&sign| sign).count() >= 2
}
