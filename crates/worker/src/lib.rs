//! The first engine: built for size, and trimmed by xtask's `first_engine`. `tools` is the whole one.

pub use bindings::Playground;
