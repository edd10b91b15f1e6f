//! Trigonometry whose last digit is the same natively and on wasm, and nearly always glibc's.
//!
//! glibc's results are almost always the correctly rounded ones, while those of wasm's C library often
//! aren't. These functions work to about 70 bits and round once.

mod wide;

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use wide::Wide;

const QUARTER_TURN: Wide = Wide(FRAC_PI_2, 6.123_233_995_736_766e-17);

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

/// 1/n!, negative where the series of the sine and the cosine subtract it.
const TAYLOR: [Wide; 22] = {
    let (mut terms, mut n) = ([Wide::of(1.0); 22], 2);
    while n < terms.len() {
        terms[n] = terms[n - 2].over(Wide::of(-((n * (n - 1)) as f64)));
        n += 1;
    }
    terms
};

pub fn sin(x: f64) -> f64 {
    let (quarters, rest) = reduce(x);
    if x == 0.0 { x } else { sine(quarters, rest).0 }
}

pub fn cos(x: f64) -> f64 {
    let (quarters, rest) = reduce(x);
    sine(quarters + 1, rest).0
}

pub fn tan(x: f64) -> f64 {
    let (quarters, rest) = reduce(x);
    if x == 0.0 { x } else { sine(quarters, rest).over(sine(quarters + 1, rest)).0 }
}

pub fn asin(x: f64) -> f64 {
    angle(Wide::of(x), other_leg(x))
}

pub fn acos(x: f64) -> f64 {
    angle(other_leg(x), Wide::of(x))
}

pub fn atan(x: f64) -> f64 {
    atan2(x, 1.0)
}

pub fn atan2(y: f64, x: f64) -> f64 {
    // Arithmetic would leave it to the target which NaN comes out, and its sign shows when printed.
    if x.is_nan() || y.is_nan() {
        return if x.is_nan() { x } else { y };
    }
    // Scaling by a power of two is exact, and keeps `Wide` from overflow and underflow.
    let scale = match y.abs().max(x.abs()) {
        ..1e-100 => f64::from_bits((1023 + 600) << 52),
        1e100.. if y.abs().min(x.abs()) > 1e-100 => f64::from_bits((1023 - 300) << 52),
        _ => 1.0,
    };
    angle(Wide::of(y * scale), Wide::of(x * scale))
}

/// √(1 − x²)
fn other_leg(x: f64) -> Wide {
    Wide::of(1.0).plus(Wide::of(x)).times(Wide::of(1.0).plus(Wide::of(-x))).sqrt()
}

/// Takes the platform's answer, turns the point back by it, and adds the tiny angle that is left.
fn angle(y: Wide, x: Wide) -> f64 {
    let guess = y.0.atan2(x.0);
    let (quarters, rest) = reduce(guess);
    let (sin, cos) = (sine(quarters, rest), sine(quarters + 1, rest));
    let left = y.times(cos).plus(x.times(sin).negated()).0 / (x.0 * cos.0 + y.0 * sin.0);
    // At zeros, infinities and the ends of the range, the guess is right already.
    if left.is_finite() && guess.abs() > 1e-150 { guess + left } else { guess }
}

/// The sine of so many quarter turns and `rest`.
fn sine(quarters: u32, rest: Wide) -> Wide {
    let (square, is_cosine) = (rest.times(rest), quarters % 2 == 1);
    let term = |n: usize| TAYLOR[2 * n + usize::from(!is_cosine)];
    // The late terms are too small to need more than a double.
    let tail = (4..TAYLOR.len() / 2).rfold(0.0, |sum, n| sum * square.0 + term(n).0);
    let sum = (0..4).rfold(Wide::of(tail), |sum, n| sum.times(square).plus(term(n)));
    let value = if is_cosine { sum } else { sum.times(rest) };
    if quarters % 4 < 2 { value } else { value.negated() }
}

/// The nearest number of quarter turns, modulo 4, and the angle that is left, by Payne and Hanek's method.
fn reduce(x: f64) -> (u32, Wide) {
    if !x.is_finite() {
        return (0, Wide::of(x * 0.0));
    }
    if x.abs() <= FRAC_PI_4 {
        return (0, Wide::of(x));
    }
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
