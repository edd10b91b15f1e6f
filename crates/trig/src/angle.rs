//! The angle of a point, from which all the inverse functions follow.

use std::array;
use std::sync::LazyLock;

use crate::reduction::QUARTER_TURN;
use crate::sine::series;
use crate::wide::{Wide, halves};

const TABLED_SLOPES: usize = 256;

/// The coordinates must be far enough from overflow and underflow for `Wide`.
pub(crate) fn angle(y: Wide, x: Wide) -> f64 {
    let (rise, run) = (y.abs(), x.abs());
    let is_steep = rise.0 > run.0;
    let (short, long) = if is_steep { (run, rise) } else { (rise, run) };
    let slope = short.0 / long.0;
    // At zeros, infinities and next to an axis, the platform's answer is right.
    if slope.is_nan() || slope < 1e-150 {
        return y.0.atan2(x.0);
    }
    let from_axis = flat_angle(short, long, slope);
    let size = match (is_steep, x.0 < 0.0) {
        (false, false) => from_axis,
        (true, false) => QUARTER_TURN.plus(from_axis.negated()),
        (true, true) => QUARTER_TURN.plus(from_axis),
        (false, true) => QUARTER_TURN.plus(QUARTER_TURN).plus(from_axis.negated()),
    };
    size.0.copysign(y.0)
}

/// Up to 45°. Turns the point back by the nearest tabled angle, which leaves so little that four terms do.
fn flat_angle(y: Wide, x: Wide, slope: f64) -> Wide {
    static TABLE: LazyLock<[Wide; TABLED_SLOPES + 1]> =
        LazyLock::new(|| array::from_fn(|index| slow_angle(index as f64 / TABLED_SLOPES as f64)));
    let nearest = (slope * TABLED_SLOPES as f64).round_ties_even();
    let tabled = nearest / TABLED_SLOPES as f64;
    // A tabled slope has few bits, so its product with half a double is exact.
    let ((x_high, x_low), (y_high, y_low)) = (halves(x.0), halves(y.0));
    let rise = Wide::sum(y.0 - tabled * x_high, y.1 - tabled * (x_low + x.1));
    let Wide(run, lost) = Wide::rounded(x.0, tabled * y_high);
    let run = Wide::rounded(run, lost + x.1 + tabled * (y_low + y.1));

    let left = rise.over(run);
    let square = left.0 * left.0;
    let bend = left.0 * square * (-1.0 / 3.0 + square * (1.0 / 5.0 - square * (1.0 / 7.0)));
    let start = TABLE[nearest as usize];
    let Wide(high, lost) = Wide::rounded(start.0, left.0);
    Wide::rounded(high, lost + start.1 + left.1 + bend)
}

/// Takes the platform's answer, turns the point back by it, and adds the tiny angle that is left.
fn slow_angle(slope: f64) -> Wide {
    let guess = slope.atan();
    let [sin, cos] = [false, true].map(|is_cosine| series(Wide::of(guess), is_cosine));
    Wide::rounded(guess, Wide::of(slope).times(cos).plus(sin.negated()).0 / (cos.0 + slope * sin.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_the_series() {
        for step in 1..20_000 {
            let scattered = (f64::from(step) * 0.618_033_988_749_895).fract();
            let run = Wide::of(f64::from(step)).sqrt();
            for slope in [scattered, scattered / 100.0, f64::from(step % 512 + 1) / 512.0] {
                let (found, expected) =
                    (flat_angle(run.times(Wide::of(slope)), run, slope), slow_angle(slope));
                let error = found.plus(expected.negated()).0 / expected.0;
                assert!(error.abs() < 2f64.powi(-67), "atan({slope:e}) is off by {error:e}");
            }
        }
    }
}
