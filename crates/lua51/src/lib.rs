//! Lua 5.1.5, adjusted to behave as it does inside Redis.
