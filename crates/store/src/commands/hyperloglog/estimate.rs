//! From elements to registers, and from registers to a count.

use std::f64::consts::LOG2_E;

use super::format::{REGISTERS, Registers};

/// The bits of a hash that are left once the register is chosen.
const RANK_BITS: usize = 50;

/// The element's register, and its rank: the place of the lowest 1 in the rest of its hash.
pub(super) fn observe(element: &[u8]) -> (usize, u8) {
    let (hash, registers) = (murmur_hash_64a(element, 0xadc8_3b19), REGISTERS as u64);
    ((hash % registers) as usize, ((hash / registers) | (1 << RANK_BITS)).trailing_zeros() as u8 + 1)
}

fn murmur_hash_64a(bytes: &[u8], seed: u64) -> u64 {
    let spread = |word: u64| word.wrapping_mul(0xc6a4_a793_5bd1_e995);
    let fold = |word: u64| word ^ word >> 47;
    let mut hash = seed ^ spread(bytes.len() as u64);
    for chunk in bytes.chunks(8) {
        let word = chunk.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        hash = spread(hash ^ if chunk.len() == 8 { spread(fold(spread(word))) } else { word });
    }
    fold(spread(fold(hash)))
}

/// Otmar Ertl's improved raw estimator.
pub(super) fn estimate(registers: &Registers) -> i64 {
    let mut histogram = [0.0; 64];
    for &rank in registers {
        histogram[usize::from(rank)] += 1.0;
    }
    let m = REGISTERS as f64;
    let saturated = m * tau((m - histogram[RANK_BITS + 1]) / m);
    let sum = histogram[1..=RANK_BITS].iter().rfold(saturated, |sum, count| (sum + count) * 0.5);
    let count = (LOG2_E / 2.0 * m * m / (sum + m * sigma(histogram[0] / m))).round();
    // Only forged registers count this high, and then x86 converts to the lowest integer.
    if count < i64::MAX as f64 { count as i64 } else { i64::MIN }
}

/// Corrects for the share `x` of registers that are still zero.
fn sigma(mut x: f64) -> f64 {
    if x == 1.0 {
        return f64::INFINITY;
    }
    let (mut sum, mut before, mut weight) = (x, f64::NAN, 1.0);
    while sum != before {
        x *= x;
        (before, sum, weight) = (sum, sum + x * weight, weight * 2.0);
    }
    sum
}

/// Corrects for the share `1 - x` of registers that are at their highest.
fn tau(mut x: f64) -> f64 {
    if x == 0.0 {
        return 0.0;
    }
    let (mut sum, mut before, mut weight) = (1.0 - x, f64::NAN, 0.5);
    while sum != before {
        x = x.sqrt();
        (before, sum, weight) = (sum, sum - (1.0 - x) * (1.0 - x) * weight, weight / 2.0);
    }
    sum / 3.0
}
