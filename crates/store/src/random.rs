use std::cell::Cell;

/// The seeded generator (SplitMix64) behind commands that pick at random.
///
/// It works through a shared reference, so a handler can draw while it edits a value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Random(Cell<u64>);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Cell::new(seed))
    }

    /// A number in `0..bound`, the same on every platform.
    pub fn below(&self, bound: usize) -> usize {
        let mut bits = self.0.get().wrapping_add(0x9e37_79b9_7f4a_7c15);
        self.0.set(bits);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(bits ^ (bits >> 31)) * bound as u128) >> 64) as usize
    }
}
