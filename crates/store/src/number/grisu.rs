//! Loitsch's Grisu2. Its digits always read back as the same double, but now and then they are
//! not the shortest or the closest, so the standard library's digits would differ from Redis's.

/// `digits × 10^exponent`.
pub(super) struct Decimal {
    pub digits: u64,
    pub exponent: i32,
}

impl Decimal {
    /// `value` must be finite and above zero.
    pub(super) fn of(value: f64) -> Self {
        let (low, middle, high) = neighbourhood(value);
        let (scale, decimal_exponent) = scale_for(high.exponent);
        let (low, middle, high) = (low.times(scale), middle.times(scale), high.times(scale));
        // Each product may be off by one, so stay that far inside the interval.
        let top = high.mantissa - 1;
        let width = top - (low.mantissa + 1);
        let mut decimal = shortest_below(top, width, top - middle.mantissa, -high.exponent as u32);
        decimal.exponent -= decimal_exponent;
        decimal
    }
}

/// `mantissa × 2^exponent`.
#[derive(Clone, Copy)]
struct Binary {
    mantissa: u64,
    exponent: i32,
}

impl Binary {
    fn times(self, other: Self) -> Self {
        let product = u128::from(self.mantissa) * u128::from(other.mantissa);
        Self { mantissa: ((product + (1 << 63)) >> 64) as u64, exponent: self.exponent + other.exponent + 64 }
    }
}

/// The value between the halfway points to its two neighbours, all with one exponent.
fn neighbourhood(value: f64) -> (Binary, Binary, Binary) {
    const HIDDEN_BIT: u64 = 1 << 52;
    let fraction = value.to_bits() % HIDDEN_BIT;
    let (mantissa, exponent) = match (value.to_bits() >> 52) as i32 {
        0 => (fraction, -1074),
        biased => (fraction | HIDDEN_BIT, biased - 1075),
    };
    let quarters = mantissa * 4;
    let shift = quarters.leading_zeros();
    let at = |quarters: u64| Binary { mantissa: quarters << shift, exponent: exponent - 2 - shift as i32 };
    // Below a power of two, doubles are twice as dense.
    let gap_below = if mantissa == HIDDEN_BIT { 1 } else { 2 };
    (at(quarters - gap_below), at(quarters), at(quarters + 2))
}

/// Takes digits from `top`, a number with `point` fractional bits, until what is left over is
/// within `width`; then lowers the last digit towards the value, `distance` below `top`.
fn shortest_below(top: u64, mut width: u64, mut distance: u64, point: u32) -> Decimal {
    let mut exponent = (top >> point).ilog10() as i32;
    let (mut rest, mut unit, mut digits) = (top, 10u64.pow(exponent as u32) << point, 0);
    loop {
        let digit = if exponent > 0 { rest / unit } else { rest >> point };
        (digits, rest) = (digits * 10 + digit, rest - digit * unit);
        if rest < width || (rest == width && exponent >= 0) {
            break;
        }
        if exponent > 0 {
            unit /= 10;
        } else {
            [rest, width, distance] = [rest * 10, width * 10, distance * 10];
        }
        exponent -= 1;
    }
    while width - rest >= unit && (rest + unit).abs_diff(distance) < rest.abs_diff(distance) {
        digits -= 1;
        rest += unit;
    }
    Decimal { digits, exponent }
}

const FIRST_POWER: i32 = -348;
const POWER_STEP: i32 = 8;
const POWER_COUNT: usize = 87;

/// A power of ten, and its exponent, that leaves a product with 32 to 60 fractional bits.
fn scale_for(exponent: i32) -> (Binary, i32) {
    // Two powers can fit. Which one Redis takes follows from where its search starts.
    let estimate = (f64::from(-exponent - POWER_COUNT as i32) * std::f64::consts::LOG10_2) as i32;
    let mut index = (estimate - FIRST_POWER) / POWER_STEP;
    loop {
        let power = POWERS_OF_TEN[index as usize];
        match exponent + power.exponent + 64 {
            ..-60 => index += 1,
            -31.. => index -= 1,
            _ => return (power, FIRST_POWER + index * POWER_STEP),
        }
    }
}

static POWERS_OF_TEN: [Binary; POWER_COUNT] = {
    let mut powers = [Binary { mantissa: 0, exponent: 0 }; POWER_COUNT];
    let mut index = 0;
    while index < POWER_COUNT {
        powers[index] = power_of_ten(FIRST_POWER + index as i32 * POWER_STEP);
        index += 1;
    }
    powers
};

/// Works with 120 bits, so that the steps' errors stay far below the 64 that are kept.
const fn power_of_ten(mut power: i32) -> Binary {
    let (mut mantissa, mut exponent) = (1u128 << 123, -123);
    while power != 0 {
        mantissa = if power > 0 { mantissa * 10 } else { mantissa / 10 };
        power -= power.signum();
        let spare = mantissa.leading_zeros();
        mantissa = mantissa << spare >> 4;
        exponent += 4 - spare as i32;
    }
    Binary { mantissa: ((mantissa + (1 << 59)) >> 60) as u64, exponent: exponent + 60 }
}
