//! Makes the result of a reading.

use std::collections::BTreeMap;
use std::ops::Range;

use messages::t;
use pad::{Action, Pad};
use protocol::ServerVersion;

use super::{MOST_LISTED, PadBuilder, StepRole};
use crate::digests::arguments;
use crate::error::Loss;
use crate::host::outline::LuaOutline;
use crate::{
    Cause, Form, ImportError, ImportNote, LeftOut, MappedText, Origin, Places, Script, Scripts, StepLines,
    Understood, has_secret, is_among, lookalike, lua, session, shell,
};

/// Of the steps among which a page's mention of a command is looked for.
const MOST_COMPARED: usize = 500;

impl PadBuilder<'_> {
    /// `words` are keys and arguments for the one script that came with none.
    pub fn finish(mut self, form: Form, words: &[Vec<u8>]) -> Result<Understood, ImportError> {
        self.drop_needless_calls();
        self.drop_last_pauses(form);
        self.shelve_the_rest();
        self.choose_server(form);
        self.fill_call(words)?;
        if form != Form::Lua {
            self.note_foreign_lines();
            self.note_made_up_calls(form);
        }
        lookalike::place(self.text, &mut self.marks);
        let is_stored = self.stored.is_some();
        if !is_stored && (form.is_session() || form == Form::Markdown) {
            let is_played = |code: &str| {
                let is_it = |planned: &super::PlannedStep| matches!(&planned.step.action, Action::Command(line) if line == code);
                self.steps.iter().take(MOST_COMPARED).any(is_it)
            };
            self.ledger.review(self.text, |line, cause| session::is_overlooked(line, cause, &is_played));
            self.note_second_client();
        }
        // A script that sends nothing without arguments is meant to be given some.
        if self.assumes_no_arguments
            && self.progress() == 0
            && let Some(at) = sending_lines(self.text).next().and_then(|(_, line)| self.text.find(line))
        {
            self.place = at..at;
            self.ask_for("@");
        }
        protocol::sort::by_key(&mut self.notes, |note| note.line);
        let left_out = self.ledger.left_out();
        let asks = !self.blanks.is_empty() || !self.conditions.is_empty() || !self.missing.is_empty();
        if !is_stored && !asks && self.steps.is_empty() && self.shelf.scripts.is_empty() {
            return Err(ImportError { marks: self.marks, ..nothing_found(self.text, form, &left_out) });
        }
        let positions = |test: &dyn Fn(&super::PlannedStep) -> bool| -> Vec<usize> {
            (0..self.steps.len()).filter(|&at| test(&self.steps[at])).collect()
        };
        let made_up_calls = positions(&|planned| planned.role == StepRole::MadeUp);
        let mut waiting_steps = positions(&|planned| {
            let script =
                if let StepRole::Loads(script) = planned.role { Some(script) } else { planned.script };
            script.is_some_and(|script| self.shelf.scripts[script].is_request)
        });
        let has_empty_blank = self.blanks.iter().any(|blank| !blank.is_filled && blank.stand_in.is_none());
        let has_mistake =
            has_empty_blank || left_out.iter().any(|lines| lines.reason.loss() == Loss::Mistake);
        let lacks_command =
            (form.is_session() || form == Form::Resp) && (has_mistake || !self.missing.is_empty());
        let (pad, places) = match self.stored.take() {
            Some(pad) => {
                waiting_steps = self.calls_of_missing_scripts(&pad);
                let named = self.named_scripts.iter();
                let scripts =
                    named.filter_map(|it| Some((it.name.clone(), it.script.as_ref()?.text.clone())));
                (pad, Places { steps: Vec::new(), scripts: scripts.collect() })
            }
            None => self.take_pad(form),
        };
        Ok(Understood {
            form,
            pad,
            places,
            is_partial: lacks_command || self.named_scripts.iter().any(|named| !named.is_whole()),
            notes: self.notes,
            left_out,
            marks: self.marks,
            blanks: self.blanks,
            conditions: self.conditions,
            missing: self.missing,
            waiting_steps,
            neighbours: self.neighbours,
            missing_digests: self.missing_digests,
            made_up_calls,
            is_doubtful: false,
            is_stored,
        })
    }

    pub fn into_scripts(self, form: Form) -> Result<Scripts, Cause> {
        let shelved = self.shelf.scripts.into_iter().filter(|shelved| !shelved.is_request);
        let mut scripts: Vec<_> = shelved.map(|shelved| shelved.script).collect();
        if let Some(pad) = self.stored {
            let named = pad.scripts.iter().map(|(name, script)| (Some(name), script));
            for (name, script) in [(None, &pad.script)].into_iter().chain(named) {
                if let Some(file) = self.named_scripts.iter().find(|file| file.name.as_ref() == name) {
                    let missing = || Cause::InFile(file.path.clone(), Cause::FileMissing.into());
                    scripts.push(file.script.clone().ok_or_else(missing)?);
                    continue;
                }
                // A page shows the scripts that its link holds.
                let text = match self.text.find(script.trim_end()).filter(|_| form == Form::Markdown) {
                    Some(at) => MappedText::aligned(script, self.text, at),
                    None => MappedText::aligned(script, "", 0),
                };
                scripts.push(Script { name: name.cloned(), text, is_incomplete: false });
            }
        }
        let unreadable = self.ledger.left_out().into_iter().filter(LeftOut::is_loss).collect();
        Ok(Scripts { form, scripts, unreadable, notes: self.notes, missing: self.missing })
    }

    /// A page often shows a script, and then sends it on one line. That is one call.
    fn drop_needless_calls(&mut self) {
        let essence = |script: &Script| {
            script.text.as_str().replace(|c: char| c.is_whitespace() || "\"';".contains(c), "")
        };
        let mut played = BTreeMap::new();
        if self.steps.iter().any(|planned| planned.role == StepRole::MadeUp) {
            for (index, shelved) in
                self.shelf.scripts.iter().enumerate().filter(|(_, shelved)| shelved.is_sent())
            {
                played.insert(essence(&shelved.script), index);
            }
        }
        self.steps.retain(|planned| match (planned.role, planned.script) {
            (StepRole::MadeUp, Some(index)) => {
                let twin = played.insert(essence(&self.shelf.scripts[index].script), index);
                twin.is_none_or(|twin| twin == index && self.shelf.needs_loading(index))
            }
            (role, _) => role != StepRole::Dropped,
        });
    }

    /// On a page, or in a text that sends nothing, they are most likely those of another program.
    fn drop_last_pauses(&mut self, form: Form) {
        let kept = self
            .steps
            .iter()
            .rposition(|planned| !matches!(planned.step.action, Action::Wait(_)))
            .map_or(0, |last| last + 1);
        if (form == Form::Markdown || kept == 0)
            && let Some(first) = self.steps.split_off(kept).into_iter().next()
        {
            self.place = first.place;
            self.note(t!("import-note-last-pauses"));
        }
    }

    /// Pages write the comments and the calls of other languages in their Lua.
    fn note_foreign_lines(&mut self) {
        for index in 0..self.shelf.scripts.len() {
            let script = &self.shelf.scripts[index].script.text;
            let origin = |at: Option<usize>| at.map(|at| script.origin(at));
            let slashes = origin(lua::line_with_slashes(script.as_str()));
            let call = origin(lua::line_with_client_call(script.as_str()));
            for (origin, note) in [
                slashes.map(|origin| (origin, t!("import-note-slashes"))),
                call.map(|origin| (origin, t!("host-note-other-language"))),
            ]
            .into_iter()
            .flatten()
            {
                if let Origin { file: None, at } = origin {
                    self.place = at..at;
                    self.note_each_line(&note);
                }
            }
        }
    }

    /// The text may well have a call, in a form that isn't read.
    fn note_made_up_calls(&mut self, form: Form) {
        for planned in self.steps.iter().filter(|planned| planned.role == StepRole::MadeUp) {
            let script = planned.script.map_or("", |script| self.text_of(script));
            let text = match LuaOutline::of(script) {
                _ if self.notes.len() >= MOST_LISTED => return,
                _ if script.contains(".register_function") && pad::library_name(script).is_none() => {
                    t!("import-note-no-shebang")
                }
                LuaOutline { has_free_names: true, .. } if lua::line_with_slashes(script).is_none() => {
                    t!("import-note-fragment")
                }
                LuaOutline { reads_inputs: true, .. } => t!("import-note-no-call"),
                // A page shows a script to have it run, where a program may only load it.
                _ if matches!(form, Form::Program(_)) => t!("import-note-uncalled"),
                _ => continue,
            };
            self.notes.push(ImportNote {
                line: Some(self.ledger.line(planned.place.start)),
                text,
                fix: None,
            });
        }
    }

    /// It matters only where a command leaves its connection in another state, or waits.
    fn note_second_client(&mut self) {
        let holds_connection = |planned: &super::PlannedStep| {
            let Action::Command(line) = &planned.step.action else { return false };
            is_among(&shell::first_word(line).to_ascii_lowercase(), "multi subscribe psubscribe blpop brpop")
        };
        if self.steps.iter().any(holds_connection)
            && let Some(index) = self.text.lines().position(session::names_second_client)
        {
            self.notes.push(ImportNote {
                line: Some(index + 1),
                text: t!("import-note-second-client"),
                fix: None,
            });
        }
    }

    fn choose_server(&mut self, form: Form) {
        let mut scripts = self.shelf.scripts.iter().map(|shelved| shelved.script.text.as_str());
        // A script's own file says nothing of where it is to run.
        if form != Form::Lua
            && scripts.any(|text| text.contains("server.") && LuaOutline::of(text).needs_valkey)
        {
            self.settings.server = ServerVersion::Valkey91;
            let text = t!("import-note-valkey", server = self.settings.server.title());
            return self.notes.push(ImportNote { line: None, text, fix: None });
        }
        let Some((servers, line)) = self.servers.take() else { return };
        // Previews of Redis 7 had its commands, and still the older errors.
        let is_newer = |line: &str| is_among(shell::first_word(line), "EVAL_RO EVALSHA_RO");
        let has_newer_command = self
            .steps
            .iter()
            .any(|planned| matches!(&planned.step.action, Action::Command(line) if is_newer(line)));
        if servers == [ServerVersion::Redis62] && has_newer_command && !self.text.contains("unknown command")
        {
            return;
        }
        let text = match servers.first() {
            Some(&server) => {
                self.settings.server = server;
                t!("import-note-server", server = server.title())
            }
            None => t!("import-note-several-servers"),
        };
        self.notes.insert(0, ImportNote { line: Some(line), text, fix: None });
    }

    fn fill_call(&mut self, words: &[Vec<u8>]) -> Result<(), Cause> {
        if words.is_empty() {
            return Ok(());
        }
        let (keys, args) = self.keys_and_args(words, &[]);
        let mut calls = self.steps.iter_mut().filter(|planned| planned.script.is_some());
        match (calls.next(), calls.next()) {
            (Some(planned), None) if planned.role == StepRole::MadeUp => {
                planned.role = StepRole::Sent;
                if let Action::Call(call) = &mut planned.step.action {
                    call.keys = arguments(keys);
                    call.args = arguments(args);
                }
                Ok(())
            }
            // What the script lacks is the better thing to say.
            (None, _) if self.shelf.scripts.iter().any(|shelved| shelved.script.is_incomplete) => Ok(()),
            _ => Err(Cause::TakesNoWords),
        }
    }

    /// The first script is the main one, which has no name.
    pub(super) fn take_pad(&mut self, form: Form) -> (Pad, Places) {
        let mut pad = Pad { settings: self.settings, ..Pad::default() };
        let mut names = Vec::new();
        for (shelved, number) in self.shelf.scripts.iter().zip(1..) {
            let text = shelved.script.text.as_str().to_owned();
            let wanted = shelved.script.name.as_deref().filter(|name| !name.is_empty() && !has_secret(name));
            if number == 1 {
                pad.script = text;
                pad.title = wanted.filter(|_| matches!(form, Form::Program(_))).unwrap_or_default().into();
                names.push(None);
                continue;
            }
            let mut name = wanted.map_or_else(|| format!("script{number}"), String::from);
            while name == "main" || pad.scripts.contains_key(&name) {
                name += &number.to_string();
            }
            pad.scripts.insert(name.clone(), text);
            names.push(Some(name));
        }
        let texts = self.shelf.scripts.iter().map(|shelved| shelved.script.text.clone());
        let mut places = Places::default();
        places.scripts.extend(names.iter().cloned().zip(texts));
        let lines = |place: &Range<usize>| {
            self.ledger.line(place.start)..=self.ledger.line(place.end.saturating_sub(1).max(place.start))
        };
        for mut planned in std::mem::take(&mut self.steps) {
            places.steps.push(StepLines {
                command: lines(&planned.place),
                replies: planned.replies.iter().map(lines).collect(),
                takes_reply: planned.prints_reply && planned.role != StepRole::DescribesServer,
            });
            if let (Action::Call(call), Some(script)) = (&mut planned.step.action, planned.script) {
                call.script = names[script].clone();
            }
            pad.steps.push(planned.step);
        }
        (pad, places)
    }
}

fn nothing_found(text: &str, form: Form, left_out: &[LeftOut]) -> ImportError {
    // A page may show any number of such lines in passing.
    let is_telling = |lines: &&LeftOut| {
        lines.is_loss() || (form.is_session() && matches!(lines.reason, Cause::ClientOnly | Cause::Synopsis))
    };
    match (left_out.iter().find(is_telling), form) {
        (Some(lost), _) => ImportError::at(lost.lines.first(), lost.reason.clone()),
        (None, Form::Program(_)) => Cause::NoScript.into(),
        (None, _) => {
            let unreached = || left_out.iter().filter(|lines| lines.reason == Cause::NotReached);
            let is_unreached =
                |line: usize| unreached().flat_map(|it| &it.lines.0).any(|run| run.contains(&line));
            match sending_lines(text).take(MOST_LISTED).find(|&(number, _)| is_unreached(number)) {
                Some((number, _)) => ImportError::at(number, Cause::NothingReached),
                None => Cause::NoCommands.into(),
            }
        }
    }
}

/// Those that may run redis-cli, each with its number.
fn sending_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line)| shell::line_may_send(line))
}
