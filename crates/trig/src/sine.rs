//! The sine of a reduced angle.

use std::array;
use std::sync::LazyLock;

use crate::wide::{Wide, halves};

const TABLED_PER_RADIAN: f64 = 256.0;
/// Up to 0.8 radians, a little past the eighth of a turn that a reduced angle can reach.
const TABLED_ANGLES: usize = 205;

/// 1/n!, negative where the series of the sine and the cosine subtract it.
const TAYLOR: [Wide; 22] = {
    let (mut terms, mut n) = ([Wide::of(1.0); 22], 2);
    while n < terms.len() {
        terms[n] = terms[n - 2].over(Wide::of(-((n * (n - 1)) as f64)));
        n += 1;
    }
    terms
};

/// The sine of so many quarter turns and `rest`, from the nearest tabled angle and the small step to it.
#[inline(always)]
pub(crate) fn sine(quarters: u32, rest: Wide) -> Wide {
    static TABLE: LazyLock<[[Wide; 2]; TABLED_ANGLES]> = LazyLock::new(|| {
        let angle = |index| Wide::of(index as f64 / TABLED_PER_RADIAN);
        array::from_fn(|index| [false, true].map(|is_cosine| series(angle(index), is_cosine)))
    });
    let nearest = (rest.0 * TABLED_PER_RADIAN).round_ties_even();
    let [sin, cos] = TABLE[nearest.abs() as usize];
    let sin = if nearest < 0.0 { sin.negated() } else { sin };
    let (start, slope) = if quarters.is_multiple_of(2) { (sin, cos) } else { (cos, sin.negated()) };

    let step = rest.0 - nearest / TABLED_PER_RADIAN;
    let (size, term) = (step + rest.1, |n: usize| TAYLOR[n].0);
    let square = size * size;
    let bend = |n: usize| square * (term(n) + square * (term(n + 2) + square * term(n + 4)));
    // Only the product of the two upper halves is large enough for its rounding to matter, and it is exact.
    let ((slope_high, slope_low), (step_high, step_low)) = (halves(slope.0), halves(step));
    let Wide(high, lost) = Wide::rounded(start.0, slope_high * step_high);
    let rise = slope_high * (step_low + rest.1) + (slope_low + slope.1) * size;
    let value = Wide::rounded(high, (lost + start.1 + rise) + (start.0 * bend(2) + slope.0 * size * bend(3)));
    if quarters % 4 < 2 { value } else { value.negated() }
}

pub(crate) fn series(angle: Wide, is_cosine: bool) -> Wide {
    let square = angle.times(angle);
    let term = |n: usize| TAYLOR[2 * n + usize::from(!is_cosine)];
    // The late terms are too small to need more than a double.
    let tail = (4..TAYLOR.len() / 2).rfold(0.0, |sum, n| sum * square.0 + term(n).0);
    let sum = (0..4).rfold(Wide::of(tail), |sum, n| sum.times(square).plus(term(n)));
    if is_cosine { sum } else { sum.times(angle) }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

    use super::*;
    use crate::reduction::{reduce, reduce_exactly};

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
