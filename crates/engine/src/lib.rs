//! A Redis server without the network. It adds scripting and clients to the `store` crate.

mod cjson;
mod client;
mod convert;
mod digest;
mod error;
mod eval;
mod functions;
mod host;
mod observer;
mod random;
mod redis_table;
mod sandbox;
mod script;
mod server;

pub use client::Client;
pub use digest::sha1_hex;
pub use observer::{Flow, Halt, Observer, ScriptOutcome};
pub use server::{Options, Server};

/// For each of the two interpreters: EVAL's and FUNCTION's.
pub const LUA_MEMORY_LIMIT: usize = 256 << 20;
