//! The commands, one family to a file. Each file opens with its rows of the command table.
//!
//! A handler reads its arguments in the order in which Redis checks them, then acts, then replies.

mod connection;
mod counter;
mod expiry;
mod generic;
mod hash;
mod indexes;
mod lcs;
mod list;
mod popping;
mod sampling;
mod scan;
mod scripting;
mod server;
mod set;
mod sort;
mod sorted_set;
mod string;
mod string_set;

use crate::table::Command;

#[rustfmt::skip]
pub(crate) const FAMILIES: &[&[Command]] = &[
    connection::COMMANDS,
    server::COMMANDS,
    generic::COMMANDS,
    expiry::COMMANDS,
    string::COMMANDS,
    list::COMMANDS,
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
