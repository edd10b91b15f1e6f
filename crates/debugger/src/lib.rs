//! Steps through a script, forwards and backwards, and looks at its variables.

pub mod indexer;
pub mod ldb;
pub mod look;
pub mod replay;
pub mod timeline;
pub mod waypoints;
