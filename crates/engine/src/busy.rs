//! What other clients are told while a script runs past `lua-time-limit`.

use std::cell::Cell;
use std::rc::Rc;

use store::table::{Command, Flags};
use store::{LogLevel, Reply};

use crate::error::{EngineError, EngineResult};
use crate::host::Host;
use crate::{Client, Halt, functions};

/// The part of a server that is usable from [`Observer::tick`](crate::Observer::tick).
#[derive(Clone)]
pub struct Busy {
    pub(crate) host: Rc<Host>,
}

impl Busy {
    /// How long a script runs before others get answers. With 0, they wait for its end.
    pub fn threshold_ms(&self) -> i64 {
        // A loading library has a deadline of its own, and can't be killed.
        if self.host.run.load_deadline.get().is_some() {
            return 0;
        }
        self.host.store.borrow().config.lua_time_limit
    }

    pub fn log_level(&self) -> LogLevel {
        self.host.store.borrow().config.log_level
    }

    pub fn connect(&self) -> Client {
        Client::connect(&self.host)
    }

    pub fn disconnect(&self, client: Client) {
        client.disconnect(&self.host);
    }

    pub fn wants_shutdown(&self) -> bool {
        self.host.shutdown.as_ref().is_some_and(Cell::get)
    }

    /// Answers a client other than the one whose script has been running for `elapsed_ms`.
    pub fn answer(&self, client: &mut Client, words: &[&[u8]], elapsed_ms: i64) -> Reply {
        let check = |_: &Client, command: &Command| {
            let saves =
                command.name == "shutdown" && !words.iter().any(|word| word.eq_ignore_ascii_case(b"nosave"));
            if command.flags.contains(Flags::ALLOW_BUSY) && !saves { Ok(()) } else { Err(self.refusal()) }
        };
        let command = match client.admit(&self.host, words, check) {
            Ok(command) => command,
            Err(reply) => return reply,
        };
        let running = self.host.run.function_call.borrow();
        let result = match (command.name, &*running) {
            ("script|kill", _) => self.kill(running.is_none()),
            ("function|kill", _) => self.kill(running.is_some()),
            ("function|stats", Some(call)) => Ok(functions::stats(&self.host, Some((call, elapsed_ms)))),
            ("function|stats", None) => Err(self.refusal()),
            _ => client.execute(&self.host, command, words),
        };
        self.host.counted(command, result.unwrap_or_else(|error| error.reply(command.name)))
    }

    fn kill(&self, is_right_kind: bool) -> EngineResult {
        if self.host.run.wrote.get() {
            return Err(EngineError::Unkillable);
        }
        if !is_right_kind {
            return Err(self.refusal());
        }
        self.host.run.halted.set(Some(Halt::Observer));
        Ok(Reply::ok())
    }

    fn refusal(&self) -> EngineError {
        EngineError::Busy(if self.host.run.function_call.borrow().is_some() { "FUNCTION" } else { "SCRIPT" })
    }
}
