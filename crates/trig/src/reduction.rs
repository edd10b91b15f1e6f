//! Takes whole quarter turns off an angle.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2, FRAC_PI_4};

use crate::wide::Wide;

pub(crate) const QUARTER_TURN: Wide = Wide(FRAC_PI_2, 6.123_233_995_736_766e-17);

/// The bits of 2/π, starting 64 places before the point.
const TWO_OVER_PI: [u64; 21] = [
    0,
    0xa2f9836e4e441529,
    0xfc2757d1f534ddc0,
    0xdb6295993c439041,
    0xfe5163abdebbc561,
    0xb7246e3a424dd2e0,
    0x06492eea09d1921c,
    0xfe1deb1cb129a73e,
    0xe88235f52ebb4484,
    0xe99c7026b45f7e41,
    0x3991d639835339f4,
    0x9c845f8bbdf9283b,
    0x1ff897ffde05980f,
    0xef2f118b5a0a6d1f,
    0x6d367ecf27cb09b7,
    0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b,
    0x3d0739f78a5292ea,
    0x6bfb5fb11f8d5d08,
    0x56033046fc7b6bab,
    0xf0cfbc209af4361d,
];

/// The nearest number of quarter turns, modulo 4, and the angle that is left.
pub(crate) fn reduce(x: f64) -> (u32, Wide) {
    if !x.is_finite() {
        return (0, Wide::of(x * 0.0));
    }
    if x.abs() <= FRAC_PI_4 {
        return (0, Wide::of(x));
    }
    if x.abs() < 1e6 {
        // The quarter turn is cut into pieces whose products are exact.
        let quarters = (x * FRAC_2_PI).round_ties_even();
        let high = f64::from_bits(FRAC_PI_2.to_bits() >> 20 << 20);
        let rest = Wide::of(x - quarters * high)
            .plus(Wide(-quarters * (FRAC_PI_2 - high), -quarters * QUARTER_TURN.1));
        // Otherwise too few of its bits are right.
        if rest.0.abs() > 1e-9 * x.abs() {
            return (quarters as i32 as u32 % 4, rest);
        }
    }
    reduce_exactly(x)
}

/// By Payne and Hanek's method.
pub(crate) fn reduce_exactly(x: f64) -> (u32, Wide) {
    let (exponent, mantissa) = (x.abs().to_bits() >> 52, x.to_bits() & ((1 << 52) - 1) | 1 << 52);
    // Earlier bits of 2/π would add only whole turns.
    let first_bit = exponent as usize - 1013;
    let product = |word: usize| {
        let at = first_bit / 64 + word;
        let bits = TWO_OVER_PI[at] << (first_bit % 64) | TWO_OVER_PI[at + 1] >> 1 >> (63 - first_bit % 64);
        u128::from(bits) * u128::from(mantissa)
    };
    // In quarter turns, with two bits before the point.
    let turns = (product(0) << 64).wrapping_add(product(1)).wrapping_add(product(2) >> 64);
    let turns = if x < 0.0 { turns.wrapping_neg() } else { turns };
    let fraction = (turns << 2).cast_signed();
    // Three pieces that doubles hold exactly.
    let piece = |bits: i128, scale: u64| Wide::of(bits as i64 as f64 * f64::from_bits((1023 - scale) << 52));
    let low = (1 << 43) - 1;
    let rest =
        piece(fraction >> 86, 42).plus(piece(fraction >> 43 & low, 85)).plus(piece(fraction & low, 128));
    ((turns >> 126) as u32 + u32::from(fraction < 0), rest.times(QUARTER_TURN))
}
