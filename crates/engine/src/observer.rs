//! What the engine tells its user about a script, while it runs and afterwards.

use store::{LogLevel, Reply};

/// Lines are those of the script or library. There is none when the call came from `loadstring` code alone.
pub trait Observer {
    /// Every `redis.log`, whatever the server's log level.
    fn log(&self, _level: LogLevel, _line: Option<u32>, _message: &[u8]) {}

    /// Every `redis.call` and `redis.pcall` that had valid arguments.
    fn command(&self, _line: Option<u32>, _args: &[&[u8]], _reply: &Reply) {}

    /// Saying no saves looking up the line of each command.
    fn wants_commands(&self) -> bool {
        true
    }

    /// Every PUBLISH, from a script or not.
    fn publish(&self, _line: Option<u32>, _channel: &[u8], _message: &[u8]) {}

    /// The script is about to run its first write command. From then on Redis refuses SCRIPT KILL.
    fn first_write(&self) {}

    /// In cluster mode: the script is about to use a key outside the slot of its KEYS, of which `declared` is
    /// the first. On a cluster of several nodes, that key may be another node's.
    fn stray_key(&self, _declared: Option<&[u8]>, _key: &[u8]) {}

    /// Called every few microseconds of Lua code, but not inside one long library call.
    fn tick(&self) -> Flow {
        Flow::Continue
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Continue,
    /// Ends the script as SCRIPT KILL does: `pcall` can't catch it.
    Halt,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    Observer,
    /// Lua's data, or the reply made from it, passed [`LUA_MEMORY_LIMIT`](crate::LUA_MEMORY_LIMIT).
    LuaMemory,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ScriptOutcome {
    /// Where it failed to compile, raised its error or was halted.
    pub failed_line: Option<u32>,
    /// Whether it ran a write command, even one that changed nothing.
    pub wrote: bool,
    pub halted: Option<Halt>,
}
