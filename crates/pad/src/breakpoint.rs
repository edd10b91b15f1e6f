//! Where the debugger stops.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use crate::is_default;

/// It changes no result. One whose script or line doesn't exist is kept, and never reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Breakpoint {
    /// The name of one of the pad's `scripts`, or `None` for the main one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub script: Option<String>,
    pub line: NonZeroU32,
    /// A Lua expression that must be true for the debugger to stop. Empty if it always stops.
    #[serde(default, skip_serializing_if = "is_default")]
    pub condition: String,
}
