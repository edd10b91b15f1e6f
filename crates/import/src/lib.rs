//! Makes a pad from text that people already have. It links no Lua, so the page can use it.

mod draft;
mod error;
mod literal;
mod lookalike;
mod monitor;
mod prompt;
mod redis_cli;
mod resp;
mod session;
mod shell;
mod source;

use pad::{Pad, limits};

use draft::Draft;
pub use error::{Cause, Error};
pub use lookalike::{Edit, Mark, apply};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Understood {
    pub kind: Kind,
    pub pad: Pad,
    pub notes: Vec<Note>,
    /// The pad has these characters as they were given.
    pub marks: Vec<Mark>,
    /// Script files that the text names and that weren't at hand. A comment stands in for each.
    pub missing: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Lua,
    PadFile,
    Link,
    Commands,
    Shell,
    Transcript,
    Monitor,
    Resp,
    Source,
}

/// Something that was left out, or that may not be what its author meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub line: Option<usize>,
    pub text: String,
    pub fix: Option<Edit>,
}

/// Gives the bytes of a script file that a command line names.
pub type Files<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// Reads any form. Marks and fixes are placed in the text that [`decode`] gives.
pub fn read(bytes: &[u8], files: Files) -> Result<Understood, Error> {
    if bytes.len() > limits::PAD_BYTES {
        return Err(Cause::TooLarge.into());
    }
    let mut draft = Draft::new(files);
    if let Some(frames) = resp::frames(bytes) {
        let kind = resp::read(frames, &mut draft).map(|()| Kind::Resp);
        return draft.finish("", kind);
    }
    let text = decode(bytes)?;
    let kind = match fenced(&text) {
        // Spaces stand in for the fence, so that every character keeps its place.
        Some((fence, body)) => {
            let blank: String = fence.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
            read_text(&(blank + body), body, &mut draft)
        }
        None => read_text(&text, &text, &mut draft),
    };
    draft.finish(&text, kind)
}

/// Reads a script and the words that follow `redis-cli --eval FILE`.
pub fn eval(script: &[u8], words: &[Vec<u8>]) -> Result<Understood, Error> {
    if script.len() > limits::PAD_BYTES {
        return Err(Cause::ScriptTooLong.into());
    }
    let text = decode(script)?;
    if text.trim().is_empty() {
        return Err(Cause::Empty.into());
    }
    let mut draft = Draft::new(&|_| None);
    draft.marks = lookalike::in_lua(&text);
    if let Some((_, note)) = redis_cli::comma_note(words) {
        draft.note(note);
    }
    let (keys, args) = redis_cli::keys_and_args(words);
    draft.call(&text, keys, args);
    draft.finish(&text, Ok(Kind::Lua))
}

/// The text of a file, without a BOM, and with `\n` ending its lines.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let fail = |at: usize| Error::at(bytes[..at].split(|&byte| byte == b'\n').count(), Cause::NotUtf8);
    let text = str::from_utf8(bytes).map_err(|error| fail(error.valid_up_to()))?;
    // UTF-16 without a BOM is valid UTF-8, but no text has a NUL among its first characters.
    if text.bytes().take(2).any(|byte| byte == 0) {
        return Err(fail(0));
    }
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The opening line and the content of a text that is one Markdown code block.
fn fenced(text: &str) -> Option<(&str, &str)> {
    let (_, rest) = text.trim_start().strip_prefix("```")?.split_once('\n')?;
    Some((&text[..text.len() - rest.len()], rest.trim_end().strip_suffix("```")?))
}

/// `body` is the part of the text that is the script, should it be Lua.
fn read_text(text: &str, body: &str, draft: &mut Draft) -> Result<Kind, Cause> {
    let trimmed = text.trim();
    if trimmed.is_empty() {
        return Err(Cause::Empty);
    }
    let first_line =
        trimmed.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(['/', '#']));
    if first_line.is_some_and(|line| line.starts_with('{')) {
        draft.pad = Pad::from_json(text.as_bytes())?;
        return Ok(Kind::PadFile);
    }
    if ["http://", "https://", "file://", "#v1."].iter().any(|start| trimmed.starts_with(start)) {
        draft.pad = pad::link::decode(trimmed)?;
        return Ok(Kind::Link);
    }
    if !prompt::opens_as_lua(trimmed) {
        let is_session = prompt::opens_as_session(trimmed);
        if !is_session && source::read(text, draft)? {
            return Ok(Kind::Source);
        }
        if is_session || text.lines().any(prompt::is_of_a_session) {
            return session::read(text, draft);
        }
    }
    draft.marks = lookalike::in_lua(text);
    draft.script_alone(body);
    Ok(Kind::Lua)
}
