//! Lets another client in between two of a script's commands, which Redis never does.
//!
//! The script's interpreter is in use then, so the other client needs a second server, which borrows the data.

use std::rc::Rc;

use store::Random;

use crate::Server;
use crate::host::Host;
use crate::random::Rand48;

/// A server's data, usable from [`Observer::command`](crate::Observer::command).
pub struct Handover(Rc<Host>);

impl Handover {
    /// Exchanges data and settings with `other`. Doing it again takes them back.
    pub fn swap(&self, other: &Server) {
        self.0.store.swap(&other.host.store);
    }
}

/// What decides a server's next draws.
#[derive(Clone)]
pub struct Luck {
    /// For commands such as SPOP.
    pub commands: Random,
    lua: Rand48,
}

impl Luck {
    pub fn new(seed: u32) -> Self {
        Self { commands: Random::new(seed.into()), lua: Rand48::starting_from(seed) }
    }
}

impl Server {
    pub fn handover(&self) -> Handover {
        Handover(Rc::clone(&self.host))
    }

    pub fn luck(&self) -> Luck {
        Luck { commands: self.store().random.clone(), lua: self.host.random.get() }
    }

    pub fn set_luck(&mut self, luck: Luck) {
        self.host.store.borrow_mut().random = luck.commands;
        self.host.random.set(luck.lua);
    }
}
