//! The commands, one family to a file. Each file opens with its rows of the command table.
//!
//! A handler reads its arguments in the order in which Redis checks them, then acts, then replies.

mod connection;
mod indexes;
mod scan;
mod scripting;

use crate::table::Command;

#[rustfmt::skip]
pub(crate) const FAMILIES: &[&[Command]] = &[
    connection::COMMANDS,
    scripting::COMMANDS,
];
