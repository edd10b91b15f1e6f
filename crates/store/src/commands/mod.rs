//! The commands, one family to a file. Each file opens with its rows of the command table.
//!
//! A handler reads its arguments in the order in which Redis checks them, then acts, then replies.

mod connection;
mod hash;
mod indexes;
mod popping;
mod sampling;
mod scan;
mod scripting;
mod set;
mod sorted_set;

use crate::table::Command;

#[rustfmt::skip]
pub(crate) const FAMILIES: &[&[Command]] = &[
    connection::COMMANDS,
    scripting::COMMANDS,
    hash::COMMANDS,
    hash::expiry::COMMANDS,
    set::COMMANDS,
    set::algebra::COMMANDS,
    sorted_set::COMMANDS,
    sorted_set::algebra::COMMANDS,
    sorted_set::pop::COMMANDS,
    sorted_set::range::COMMANDS,
];
