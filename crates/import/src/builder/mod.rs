//! The pad as it grows, and all that is said about it.
//!
//! `commands` turns commands into steps, and drops secrets. `scripts` and `files` find the script that a command names,
//! on the `shelf` or elsewhere, and `programs` the one that a client's call names. `finish` makes the result.
//! `recording` feeds it from a live server in place of a text.

mod commands;
mod files;
mod finish;
mod pad_file;
mod programs;
mod recording;
mod scripts;
mod shelf;

use std::ops::Range;

use messages::t;
use pad::{Action, Pad, ProtocolSetting, Settings, Step, limits};
use protocol::ServerVersion;

use crate::ledger::Ledger;
use crate::{Cause, Context, ImportNote, LookalikeMark, NamedBlank, OpenCondition, Replacement, wording};
pub use commands::names_count;
pub use recording::{Recording, RecordingIsFull, SentCommand, SentRequest};
pub use scripts::is_stand_in;
use shelf::ScriptShelf;

/// Of notes, of blanks and of missing files.
const MOST_LISTED: usize = 50;

pub struct PadBuilder<'a> {
    /// The outermost text. Every place here is in it.
    pub text: &'a str,
    pub context: Context<'a>,
    /// What is being read.
    pub place: Range<usize>,
    pub ledger: Ledger,
    pub marks: Vec<LookalikeMark>,
    pub settings: Settings,
    pub steps: Vec<PlannedStep>,
    /// The text is a page, whose scripts are examples, so a file that it names is more likely meant than they are.
    pub is_page: bool,
    /// All of it is for a shell.
    pub is_shell_script: bool,
    /// A shell script was followed as if it had none, since it provides for that.
    pub assumes_no_arguments: bool,
    /// False if only the text's own scripts are wanted, so that a script elsewhere is neither looked for nor missed.
    pub reads_calls: bool,
    /// The program being read is of .NET, whose readers drop a file's byte order mark.
    drops_byte_order_marks: bool,
    earlier: Option<programs::EarlierBlocks>,
    connection: ConnectionState,
    shelf: ScriptShelf,
    stored: Option<Pad>,
    named_scripts: Vec<pad_file::NamedScript>,
    notes: Vec<ImportNote>,
    blanks: Vec<NamedBlank>,
    conditions: Vec<OpenCondition>,
    missing: Vec<String>,
    missing_digests: Vec<String>,
    neighbours: Vec<String>,
    /// The servers whose wording every error so far has, and the line of the first such error.
    servers: Option<(Vec<ServerVersion>, usize)>,
}

pub struct PlannedStep {
    pub step: Step,
    pub place: Range<usize>,
    pub role: StepRole,
    /// A call's script, by its place on the shelf.
    pub script: Option<usize>,
    /// A session would show its reply.
    pub prints_reply: bool,
    /// The places of those that it does show.
    pub replies: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum StepRole {
    Sent,
    /// A call that was sent as EVALSHA.
    SentByDigest,
    /// SCRIPT LOAD of this script.
    Loads(usize),
    /// Its reply would be another here.
    DescribesServer,
    /// A call for a script that stands alone. It stays only if no command turns out to run the script.
    MadeUp,
    Dropped,
}

/// The pad's one connection, after the steps so far.
#[derive(Clone, Copy, Default)]
struct ConnectionState {
    database: u32,
    /// What the last HELLO chose.
    protocol: Option<ProtocolSetting>,
    is_queuing: bool,
    /// A command since the last MULTI describes its server, so the reply to EXEC does too.
    has_described_server: bool,
}

pub struct BuilderCheckpoint {
    pub steps: usize,
    connection: ConnectionState,
}

impl<'a> PadBuilder<'a> {
    /// `lines` is the text's bytes, even if they are no text.
    pub fn new(text: &'a str, lines: &[u8], context: Context<'a>) -> Self {
        Self {
            text,
            context,
            place: 0..0,
            ledger: Ledger::new(lines),
            marks: Vec::new(),
            settings: Settings::default(),
            steps: Vec::new(),
            is_page: false,
            is_shell_script: false,
            assumes_no_arguments: false,
            reads_calls: true,
            drops_byte_order_marks: false,
            earlier: None,
            connection: ConnectionState::default(),
            shelf: ScriptShelf::default(),
            stored: None,
            named_scripts: Vec::new(),
            notes: Vec::new(),
            blanks: Vec::new(),
            conditions: Vec::new(),
            missing: Vec::new(),
            missing_digests: Vec::new(),
            neighbours: Vec::new(),
            servers: None,
        }
    }

    /// A builder for a second reading, which knows every script from the start, if a command lacked its own.
    pub fn start_over(&self, lines: &[u8]) -> Option<Self> {
        let mut shelf = self.shelf.foreseen()?;
        // A reply may have given a script a digest that isn't its own.
        for (digest, &index) in &self.shelf.by_digest {
            if let Some(&offer) = shelf.by_spelling.get(&self.digest_of(index)) {
                shelf.by_spelling.entry(digest.clone()).or_insert(offer);
            }
        }
        Some(Self { shelf, reads_calls: self.reads_calls, ..Self::new(self.text, lines, self.context) })
    }

    /// The text holds a pad, which is the whole result.
    pub fn take_stored(&mut self, pad: Pad) {
        self.ledger.mark_used(&(0..self.text.len()));
        self.stored = Some(pad);
    }

    pub fn mark_used(&mut self) {
        self.ledger.mark_used(&self.place);
    }

    pub fn leave_out(&mut self, cause: Cause) {
        self.ledger.leave_out(&self.place, cause);
    }

    pub fn note(&mut self, text: String) {
        self.note_with_fix(text, None);
    }

    pub fn note_with_fix(&mut self, text: String, fix: Option<Replacement>) {
        if self.notes.len() < MOST_LISTED && self.notes.iter().all(|note| note.text != text) {
            self.notes.push(ImportNote { line: Some(self.ledger.line(self.place.start)), text, fix });
        }
    }

    /// For what holds of one line alone, so that a note on another line doesn't say it.
    pub fn note_each_line(&mut self, text: &str) {
        let note =
            ImportNote { line: Some(self.ledger.line(self.place.start)), text: text.into(), fix: None };
        if self.notes.len() < MOST_LISTED && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Lists a blank, and gives the user's value for it.
    pub fn blank(&mut self, name: &str, stand_in: Option<String>) -> Option<&'a str> {
        let value = self.context.value(name);
        if self.blanks.len() < MOST_LISTED && self.blanks.iter().all(|blank| blank.name != name) {
            let line = self.ledger.line(self.place.start);
            self.blanks.push(NamedBlank { name: name.into(), line, stand_in, is_filled: value.is_some() });
        }
        value
    }

    /// Lists a shell's blank that has no value yet.
    pub fn ask_for(&mut self, name: &str) {
        self.blank(name, None);
        if name == "@" {
            self.note(t!("import-note-all-arguments"));
        }
    }

    /// Lists the condition at `at`, and gives the user's answer or else the guess. A guess that can't be listed isn't made.
    pub fn condition(&mut self, code: &str, at: usize, guess: Option<bool>) -> Result<Option<bool>, Cause> {
        let line = self.ledger.line(at);
        let on_line = || self.conditions.iter().filter(|listed| listed.line == line);
        let number = on_line().take_while(|listed| listed.code != code).count();
        let listed_guess = on_line().nth(number).map(|listed| listed.guess);
        if listed_guess.is_none() && self.conditions.len() >= MOST_LISTED {
            return Ok(None);
        }
        let name = match number {
            0 => format!("if_line_{line}"),
            earlier => format!("if_line_{line}_{}", earlier + 1),
        };
        let given = self.context.value(&name);
        let answer = given.and_then(|answer| answer.parse().ok());
        if listed_guess.is_none() {
            self.conditions.push(OpenCondition {
                name: name.clone(),
                line,
                code: code.into(),
                guess,
                answer,
            });
        }
        match given {
            Some(_) => answer.map(Some).ok_or(Cause::NoAnswer(name)),
            // A function's condition may read a reply in only some of its runs.
            None => Ok(guess.filter(|_| listed_guess.is_none_or(|listed| listed == guess))),
        }
    }

    /// Grows with each step, and with each thing that the user is asked for.
    pub fn progress(&self) -> usize {
        self.steps.len() + self.blanks.len() + self.missing.len()
    }

    pub fn wait(&mut self, ms: u64) {
        if ms > 0 {
            self.push(Action::Wait(ms.min(limits::CLOCK_MS)), StepRole::Sent, None);
        }
    }

    /// Starts the clock so that it reads `ms` after the steps so far.
    pub fn set_clock(&mut self, ms: u64) {
        let waited = |planned: &PlannedStep| match &planned.step.action {
            Action::Wait(ms) => *ms,
            Action::Call(call) => call.every_ms.saturating_mul((call.repeat.get() - 1).into()),
            Action::Command(_) => 0,
        };
        self.settings.clock_start_ms = self.steps.iter().map(waited).fold(ms, u64::saturating_sub);
    }

    /// Takes note of the server that an error in the line must have come from.
    pub fn hear(&mut self, line: &str) {
        if let Some(servers) = wording::servers(line) {
            let number = self.ledger.line(self.place.start);
            let (possible, _) = self.servers.get_or_insert_with(|| (servers.to_vec(), number));
            possible.retain(|server| servers.contains(server));
        }
    }

    /// A reply shows that the connection spoke RESP3.
    pub fn infer_resp3(&mut self) {
        if self.connection.protocol.is_none() && self.settings.protocol != ProtocolSetting::Resp3 {
            self.settings.protocol = ProtocolSetting::Resp3;
            self.note(t!("import-note-resp3"));
        }
    }

    pub fn checkpoint(&self) -> BuilderCheckpoint {
        BuilderCheckpoint { steps: self.steps.len(), connection: self.connection }
    }

    /// Takes back the steps since the checkpoint. Their scripts stay.
    pub fn roll_back(&mut self, checkpoint: &BuilderCheckpoint) {
        self.steps.truncate(checkpoint.steps);
        self.connection = checkpoint.connection;
    }

    fn push(&mut self, action: Action, role: StepRole, script: Option<usize>) -> usize {
        let (step, place) = (action.into(), self.place.clone());
        self.steps.push(PlannedStep { step, place, role, script, prints_reply: false, replies: Vec::new() });
        self.steps.len() - 1
    }
}

fn list_once(list: &mut Vec<String>, item: &str) -> bool {
    let is_new = list.len() < MOST_LISTED && list.iter().all(|known| known != item);
    if is_new {
        list.push(item.into());
    }
    is_new
}
