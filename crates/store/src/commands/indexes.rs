//! Positions that count from the end when negative.

use std::ops::Range;

/// The part of `0..len` from `start` to `stop` inclusive, as LRANGE and ZRANGE read them.
pub(super) fn index_range(start: i64, stop: i64, len: usize) -> Range<usize> {
    let len = len as i64;
    let from_start = |index: i64| if index < 0 { index + len } else { index };
    let (start, stop) = (from_start(start).max(0), from_start(stop).min(len - 1));
    if start > stop { 0..0 } else { start as usize..stop as usize + 1 }
}
