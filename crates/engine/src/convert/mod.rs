//! Values crossing between Lua and Redis. Each rule is written once, here.

mod arguments;
mod listener;
mod to_lua;
mod to_reply;

pub use arguments::Words;
pub use listener::ConversionListener;
use listener::Listener;
pub use to_lua::{push_error_table, push_list, push_reply, raise};
pub use to_reply::to_reply;
