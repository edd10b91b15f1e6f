//! The rules, one to a file.

// Values
mod nil_comparison;

// Commands and names

use super::Rule;

pub static RULES: &[&Rule] = &[
    // Values
    &nil_comparison::RULE,
    // Commands and names
];
