//! Trigonometry whose last digit is the same natively and on wasm, and nearly always glibc's.
//!
//! glibc's results are almost always the correctly rounded ones, while those of wasm's C library often
//! aren't. These functions work to about 70 bits and round once.
//!
//! A NaN is handed back as it came: arithmetic would leave its sign, which shows when printed, to the compiler.

mod angle;
mod reduction;
mod sine;
mod wide;

use angle::angle;
use reduction::reduce;
use sine::sine;
use wide::Wide;

pub fn sin(x: f64) -> f64 {
    let (quarters, rest) = reduce(x);
    if x == 0.0 || x.is_nan() { x } else { sine(quarters, rest).0 }
}

pub fn cos(x: f64) -> f64 {
    let (quarters, rest) = reduce(x);
    if x.is_nan() { x } else { sine(quarters + 1, rest).0 }
}

pub fn tan(x: f64) -> f64 {
    let (quarters, rest) = reduce(x);
    if x == 0.0 || x.is_nan() { x } else { sine(quarters, rest).over(sine(quarters + 1, rest)).0 }
}

pub fn asin(x: f64) -> f64 {
    if x.is_nan() { x } else { angle(Wide::of(x), other_leg(x)) }
}

pub fn acos(x: f64) -> f64 {
    if x.is_nan() { x } else { angle(other_leg(x), Wide::of(x)) }
}

pub fn atan(x: f64) -> f64 {
    atan2(x, 1.0)
}

pub fn atan2(y: f64, x: f64) -> f64 {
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
    let Wide(square, lost) = Wide::product(x, x);
    Wide::rounded(1.0, -square).plus(Wide::of(-lost)).sqrt()
}
