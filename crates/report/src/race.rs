//! The race view: a call's commands sent one by one, while another client gets between them.

use serde::{Deserialize, Serialize};

/// What the other client sends. As JSON: `{"command": "DECR stock"}` or `{"step": 2}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rival {
    /// One line as typed at redis-cli.
    Command(String),
    /// A call or a command of the pad, counted from 0. It may be the raced call itself.
    Step(usize),
}
