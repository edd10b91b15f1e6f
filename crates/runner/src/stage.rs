//! Brings a server to the start of one round of a step, as often as asked.

use std::num::NonZeroU32;
use std::rc::Rc;

use engine::{Debugger, Flow, Observer};
use pad::{Action, Call, Pad, Step, limits};
use report::debug::DebugError;

use crate::Host;
use crate::history::Unwatched;
use crate::play::{Bookmark, Player, Record};

/// A replay does less than the run that was recorded within the limit, unless LDB is given an endless loop.
const REPLAY_MS: f64 = 1.5 * limits::CALL_MS as f64;

pub struct Stage {
    host: Rc<dyn Host>,
    /// Its last step is the round, alone.
    pad: Rc<Pad>,
    /// The latest place to replay from. Without one, it is the start of the pad.
    bookmark: Option<Bookmark>,
    /// What the steps before the round left.
    pub before: Rc<Record>,
}

impl Stage {
    /// `pad` comes from [`cut`].
    pub fn new(pad: Pad, host: Rc<dyn Host>) -> Result<Self, DebugError> {
        let mut stage = Self { host, pad: Rc::new(pad), bookmark: None, before: Rc::default() };
        let watcher = texts(&stage.pad).find(|text| engine::watches_collector(text.as_bytes()));
        let can_keep_keyspaces = stage.can_keep_keyspaces();
        let bookmark = |player: &Player| {
            if !can_keep_keyspaces {
                return None;
            }
            player.bookmark().filter(|mark| watcher.is_none_or(|text| mark.checkpoint.suits(text.as_bytes())))
        };

        // Holding a bookmark or a record would make each step copy the keyspace, so only the last are kept.
        let mut player = Player::new(stage.pad.clone(), stage.host.clone());
        let (round_step, mut latest) = (stage.pad.steps.len() - 1, 0);
        for step in 1..=round_step {
            let (result, record) = player.play_next();
            if result.halt.is_some() {
                return Err(DebugError::NotReached);
            }
            if step == round_step {
                stage.before = Rc::new(record);
            }
            if bookmark(&player).is_some() {
                latest = step;
            }
        }
        if latest < round_step {
            player = stage.player_at(latest, Rc::new(Unwatched));
        }
        stage.bookmark = bookmark(&player);
        Ok(stage)
    }

    /// A read resets a key's idle time even in snapshots, so one replay would leave it to the next.
    pub fn can_keep_keyspaces(&self) -> bool {
        !texts(&self.pad).any(|text| text.to_ascii_lowercase().contains("idletime"))
    }

    pub fn is_for(&self, pad: &Pad) -> bool {
        *self.pad == *pad
    }

    pub fn host(&self) -> Rc<dyn Host> {
        self.host.clone()
    }

    /// A player whose next step is the round, under the usual time limits.
    pub fn cue(&self) -> Player {
        self.player_at(self.pad.steps.len() - 1, self.host())
    }

    pub fn replay(&self, debugger: Rc<dyn Debugger>) {
        let mut player = self.player_at(self.pad.steps.len() - 1, Rc::new(Unwatched));
        let deadline = Deadline { at_ms: self.host.elapsed_ms() + REPLAY_MS, host: self.host() };
        player.server().observe(Rc::new(deadline));
        player.server().debug(Some(debugger));
        player.play_next();
    }

    /// Steps that finished once will finish again, so on the way nothing is recorded or timed.
    fn player_at(&self, step: usize, host: Rc<dyn Host>) -> Player {
        let mut player = Player::new(self.pad.clone(), host);
        player.server().observe(Rc::new(Nobody));
        if let Some(bookmark) = &self.bookmark {
            player.resume(bookmark);
        }
        while player.played() < step {
            player.play_next();
        }
        player
    }
}

/// All that decides how a round of a step runs: a pad that ends with that round, as a step of its own.
pub fn cut(pad: &Pad, step: usize, round: u32) -> Result<Pad, DebugError> {
    let action = &pad.steps.get(step).ok_or(DebugError::NoSuchRound)?.action;
    let mut actions: Vec<_> = pad.steps[..step].iter().map(|step| step.action.clone()).collect();
    match action {
        Action::Call(call) if (1..=call.repeat.get()).contains(&round) => {
            let rounds = |repeat| Action::Call(Call { repeat, ..call.clone() });
            if let Some(earlier) = NonZeroU32::new(round - 1) {
                actions.extend([rounds(earlier), Action::Wait(call.every_ms)]);
            }
            actions.push(rounds(NonZeroU32::MIN));
        }
        _ if round == 1 => actions.push(action.clone()),
        _ => return Err(DebugError::NoSuchRound),
    }
    Ok(Pad {
        script: pad.script.clone(),
        scripts: pad.scripts.clone(),
        steps: actions.into_iter().map(Step::from).collect(),
        settings: pad.settings,
        ..Pad::default()
    })
}

/// Wherever a pad can hold Lua.
fn texts(pad: &Pad) -> impl Iterator<Item = &String> {
    let typed = pad.steps.iter().filter_map(|step| match &step.action {
        Action::Command(line) => Some(line),
        Action::Call(_) | Action::Wait(_) => None,
    });
    [&pad.script].into_iter().chain(pad.scripts.values()).chain(typed)
}

struct Nobody;

impl Observer for Nobody {
    fn wants_commands(&self) -> bool {
        false
    }
}

struct Deadline {
    host: Rc<dyn Host>,
    at_ms: f64,
}

impl Observer for Deadline {
    fn wants_commands(&self) -> bool {
        false
    }

    fn tick(&self) -> Flow {
        if self.host.elapsed_ms() < self.at_ms { Flow::Continue } else { Flow::Halt }
    }
}
