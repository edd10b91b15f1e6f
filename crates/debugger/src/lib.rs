//! Steps through a script, forwards and backwards, and looks at its variables.

pub mod look;
