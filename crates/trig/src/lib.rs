//! Trigonometry whose last digit is the same natively and on wasm, and nearly always glibc's.
//!
//! glibc's results are almost always the correctly rounded ones, while those of wasm's C library often
//! aren't. These functions work to about 70 bits and round once.

mod wide;

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2, FRAC_PI_4};
use std::sync::LazyLock;

use wide::Wide;

const QUARTER_TURN: Wide = Wide(FRAC_PI_2, 6.123_233_995_736_766e-17);

const TABLED_PER_RADIAN: f64 = 256.0;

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

/// The sine of so many quarter turns and `rest`, from the nearest tabled angle and the small step to it.
fn sine(quarters: u32, rest: Wide) -> Wide {
    static TABLE: LazyLock<Vec<[Wide; 2]>> = LazyLock::new(|| {
        let angles = (0..).map(|index| f64::from(index) / TABLED_PER_RADIAN).take_while(|&angle| angle < 0.8);
        angles.map(|angle| [false, true].map(|is_cosine| series(Wide::of(angle), is_cosine))).collect()
    });
    let nearest = (rest.0 * TABLED_PER_RADIAN).round_ties_even();
    let [sin, cos] = TABLE[nearest.abs() as usize];
    let sin = if nearest < 0.0 { sin.negated() } else { sin };
    let (start, slope) = if quarters.is_multiple_of(2) { (sin, cos) } else { (cos, sin.negated()) };

    let step = Wide(rest.0 - nearest / TABLED_PER_RADIAN, rest.1);
    let (size, term) = (step.0 + step.1, |n: usize| TAYLOR[n].0);
    let square = size * size;
    let bend = |n: usize| square * (term(n) + square * (term(n + 2) + square * term(n + 4)));
    let Wide(high, low) = start.plus(slope.times(step));
    let value = Wide::rounded(high, low + (start.0 * bend(2) + slope.0 * size * bend(3)));
    if quarters % 4 < 2 { value } else { value.negated() }
}

fn series(angle: Wide, is_cosine: bool) -> Wide {
    let square = angle.times(angle);
    let term = |n: usize| TAYLOR[2 * n + usize::from(!is_cosine)];
    // The late terms are too small to need more than a double.
    let tail = (4..TAYLOR.len() / 2).rfold(0.0, |sum, n| sum * square.0 + term(n).0);
    let sum = (0..4).rfold(Wide::of(tail), |sum, n| sum.times(square).plus(term(n)));
    if is_cosine { sum } else { sum.times(angle) }
}

/// The nearest number of quarter turns, modulo 4, and the angle that is left.
fn reduce(x: f64) -> (u32, Wide) {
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
fn reduce_exactly(x: f64) -> (u32, Wide) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_and_the_short_reduction_agree_with_the_series() {
        for step in 1..20_000 {
            let scattered = (f64::from(step) * 0.618_033_988_749_895).fract() - 0.5;
            for x in [scattered * 8.0, scattered * 2e6, f64::from(step) * FRAC_PI_2] {
                let (quarters, rest) =
                    if x.abs() <= FRAC_PI_4 { (0, Wide::of(x)) } else { reduce_exactly(x) };
                let size = series(rest, quarters % 2 == 1);
                let expected = if quarters % 4 < 2 { size } else { size.negated() };
                let (quarters, rest) = reduce(x);
                let error = sine(quarters, rest).plus(expected.negated()).0 / expected.0;
                assert!(error.abs() < 2f64.powi(-67), "sin({x:e}) is off by {error:e}");
            }
        }
    }
}
