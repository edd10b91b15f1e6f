//! Changes to the pad.

use std::rc::Rc;

use pad::{Action, Breakpoint, Call, LogLevel, Pad, Settings, Step};
use report::ScriptId;

use super::{Removal, State};

/// What the page calls the pad's `script`.
pub const MAIN_SCRIPT: &str = "main";

pub enum Edit {
    Title(String),
    Settings(Settings),
    /// Only filters the log, so the results stand.
    LogLevel(LogLevel),
    /// Replaces the text of the script in the editor.
    ScriptText(String),
    /// Replaces the breakpoints of the script in the editor.
    Breakpoints(Vec<Breakpoint>),
    AllBreakpoints(Vec<Breakpoint>),
    AddScript,
    /// Renames the script in the editor, and with it the calls and breakpoints that name it.
    RenameScript(String),
    RemoveScript,
    /// Adds a step at this position, and selects it.
    InsertStep(usize, Action),
    AppendStep(Action),
    CallAgain,
    SetAction(usize, Action),
    /// Pads a call with empty inputs, up to this many keys and arguments.
    AddInputs {
        step: usize,
        keys: usize,
        args: usize,
    },
    SetExpect(usize, Option<String>),
    DuplicateStep(usize),
    MoveStep {
        from: usize,
        to: usize,
    },
    DeleteStep(usize),
    /// Swaps in another pad, in the same place. The text says what happened, beside Undo.
    ReplacePad(Rc<Pad>, &'static str),
}

impl State {
    pub(super) fn edit(&mut self, edit: Edit) {
        match self.removal_by(&edit) {
            Some(removal) => self.removals.push(removal),
            // Undo goes back to a snapshot, which would now lose this edit.
            None => self.removals.clear(),
        }
        if !matches!(
            edit,
            Edit::Title(_) | Edit::LogLevel(_) | Edit::Breakpoints(_) | Edit::AllBreakpoints(_)
        ) {
            self.evaluation.restart();
        }
        self.edited = true;
        self.apply(edit);
    }

    fn removal_by(&self, edit: &Edit) -> Option<Removal> {
        let description = match edit {
            Edit::DeleteStep(step) => format!("Deleted step {}.", step + 1),
            Edit::RemoveScript => format!("Removed the script “{}”.", script_name(&self.script)?),
            Edit::ReplacePad(_, description) => (*description).to_owned(),
            _ => return None,
        };
        let (pad, script) = (self.pad.clone(), self.script.clone());
        Some(Removal { description, pad, selected: self.selected, script })
    }

    fn apply(&mut self, edit: Edit) {
        let steps = self.pad.steps.len();
        match edit {
            Edit::Title(title) => self.pad_mut().title = title,
            Edit::Settings(settings) => self.pad_mut().settings = settings,
            Edit::LogLevel(level) => self.pad_mut().settings.log_level = level,
            Edit::ScriptText(text) => self.set_script_text(text),
            Edit::Breakpoints(breakpoints) => self.set_breakpoints(breakpoints),
            Edit::AllBreakpoints(all) => {
                self.pad_mut().breakpoints = all;
                self.breakpoints_revision += 1;
            }
            Edit::AddScript => self.add_script(),
            Edit::RenameScript(name) => self.rename_script(name),
            Edit::RemoveScript => self.remove_script(),
            Edit::InsertStep(at, action) => self.insert_step(at.min(steps), action.into()),
            Edit::AppendStep(action) => self.insert_step(steps, action.into()),
            Edit::CallAgain => {
                if let Some(call) = self.call_to_repeat() {
                    self.insert_step(steps, Action::Call(call.clone()).into());
                }
            }
            Edit::SetAction(at, action) if at < steps => {
                self.pad_mut().steps[at].action = action;
                self.select(at);
            }
            Edit::AddInputs { step, keys, args } => self.add_inputs(step, keys, args),
            Edit::SetExpect(at, expect) if at < steps => self.pad_mut().steps[at].expect = expect,
            Edit::DuplicateStep(at) if at < steps => self.insert_step(at + 1, self.pad.steps[at].clone()),
            Edit::MoveStep { from, to } if from.max(to) < steps => self.move_step(from, to),
            Edit::DeleteStep(at) if at < steps => self.delete_step(at),
            // A second click can arrive before the page has redrawn without its step.
            Edit::SetAction(..)
            | Edit::SetExpect(..)
            | Edit::DuplicateStep(_)
            | Edit::MoveStep { .. }
            | Edit::DeleteStep(_) => {}
            Edit::ReplacePad(pad, _) => {
                self.evaluation.replace_steps(pad.steps.len());
                (self.pad, self.script) = (pad, ScriptId::Main);
                self.select(usize::MAX);
            }
        }
    }

    fn pad_mut(&mut self) -> &mut Pad {
        Rc::make_mut(&mut self.pad)
    }

    fn set_script_text(&mut self, text: String) {
        match self.script.clone() {
            ScriptId::Main => self.pad_mut().script = text,
            ScriptId::Named(name) => drop(self.pad_mut().scripts.insert(name, text)),
        }
    }

    fn set_breakpoints(&mut self, breakpoints: Vec<Breakpoint>) {
        let script = script_name(&self.script).map(str::to_owned);
        let all = &mut self.pad_mut().breakpoints;
        all.retain(|at| at.script != script);
        all.extend(breakpoints.into_iter().map(|at| Breakpoint { script: script.clone(), ..at }));
    }

    fn add_script(&mut self) {
        let mut names = (2..).map(|number| format!("script{number}"));
        let name = names.find(|name| !self.pad.scripts.contains_key(name)).expect("the names never end");
        self.script = ScriptId::Named(name);
        self.set_script_text(String::new());
    }

    fn rename_script(&mut self, new: String) {
        let (ScriptId::Named(old), Ok(())) = (self.script.clone(), check_script_name(&self.pad, &new)) else {
            return;
        };
        let pad = self.pad_mut();
        let text = pad.scripts.remove(&old).unwrap_or_default();
        for step in &mut pad.steps {
            if let Action::Call(Call { script: Some(name), .. }) = &mut step.action
                && *name == old
            {
                name.clone_from(&new);
            }
        }
        for breakpoint in pad.breakpoints.iter_mut().filter(|at| at.script.as_ref() == Some(&old)) {
            breakpoint.script = Some(new.clone());
        }
        self.script = ScriptId::Named(new);
        self.set_script_text(text);
    }

    /// Its calls stay, and say that their script is missing: running another would mislead.
    fn remove_script(&mut self) {
        if let ScriptId::Named(name) = std::mem::replace(&mut self.script, ScriptId::Main) {
            self.pad_mut().scripts.remove(&name);
            self.pad_mut().breakpoints.retain(|at| at.script.as_ref() != Some(&name));
        }
    }

    fn add_inputs(&mut self, step: usize, keys: usize, args: usize) {
        if let Some(Step { action: Action::Call(call), .. }) = self.pad_mut().steps.get_mut(step) {
            for (inputs, count) in [(&mut call.keys, keys), (&mut call.args, args)] {
                inputs.resize(count.max(inputs.len()), "".into());
            }
            self.select(step);
        }
    }

    fn insert_step(&mut self, at: usize, step: Step) {
        self.pad_mut().steps.insert(at, step);
        self.evaluation.insert_step(at);
        self.select(at);
    }

    fn move_step(&mut self, from: usize, to: usize) {
        let steps = &mut self.pad_mut().steps;
        let step = steps.remove(from);
        steps.insert(to, step);
        self.evaluation.move_step(from, to);
        self.select(to);
    }

    fn delete_step(&mut self, at: usize) {
        self.pad_mut().steps.remove(at);
        self.evaluation.remove_step(at);
        self.select(self.selected - usize::from(at < self.selected));
    }
}

/// Whether a script of `pad` can take the new name `name`.
pub fn check_script_name(pad: &Pad, name: &str) -> Result<(), &'static str> {
    if name.is_empty() {
        Err("A script needs a name.")
    } else if name == MAIN_SCRIPT || pad.scripts.contains_key(name) {
        Err("Another script has this name.")
    } else {
        Ok(())
    }
}

pub fn script_id(call: &Call) -> ScriptId {
    call.script.clone().map_or(ScriptId::Main, ScriptId::Named)
}

/// The script's key in the pad's `scripts`, which the main one doesn't have.
pub fn script_name(script: &ScriptId) -> Option<&str> {
    match script {
        ScriptId::Main => None,
        ScriptId::Named(name) => Some(name),
    }
}
