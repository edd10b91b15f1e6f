//! The 80-bit floats in which INCRBYFLOAT and HINCRBYFLOAT count on x86.

use std::fmt;

use rustc_apfloat::ieee::X87DoubleExtended;
use rustc_apfloat::{Float, Round};

use super::parse::{Literal, parse_integer};

/// Redis copies the text into a buffer of this size, terminator included.
const TEXT_LIMIT: usize = 5 * 1024;
const DECIMALS: u32 = 17;

/// A C `long double`, never NaN. It is displayed with up to 17 decimals and no exponent.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct LongDouble(X87DoubleExtended);

impl LongDouble {
    pub const ZERO: Self = Self(X87DoubleExtended::ZERO);

    pub fn largest() -> Self {
        Self(X87DoubleExtended::largest())
    }

    /// Takes the same forms as a score, over the wider range.
    pub fn parse(text: &[u8]) -> Option<Self> {
        if let Some(integer) = parse_integer(text) {
            return Some(Self(X87DoubleExtended::from_i128(integer.into()).value));
        }
        if let Some(value) = Self::parse_plain_decimal(text) {
            return Some(value);
        }
        if text.len() >= TEXT_LIMIT {
            return None;
        }
        let literal = Literal::scan(text)?;
        let value: X87DoubleExtended = literal.to_float()?;
        literal.survives(value.is_zero(), value.is_infinite()).then_some(Self(value))
    }

    /// Such as `-12.5`, in one division. The general reader takes most of a command's time.
    fn parse_plain_decimal(text: &[u8]) -> Option<Self> {
        let unsigned = text.strip_prefix(b"-").unwrap_or(text);
        let point = unsigned.iter().position(|byte| *byte == b'.')?;
        let (whole, fraction) = (&unsigned[..point], &unsigned[point + 1..]);
        // The digits must fit 128 bits, and the quotient must have more bits than are kept.
        if unsigned.len() > 39 || fraction.len() > 26 {
            return None;
        }
        let add = |sum, byte: &u8| byte.is_ascii_digit().then(|| sum * 10 + u128::from(byte - b'0'));
        let digits = whole.iter().chain(fraction).try_fold(0u128, add).filter(|digits| *digits > 0)?;
        let (shift, decimals) = (digits.leading_zeros(), fraction.len() as u32);
        let (dividend, divisor) = (digits << shift, u128::from(5u64.pow(decimals)));
        let quotient = dividend / divisor;
        // A remainder keeps the rounding from seeing a tie.
        let size = X87DoubleExtended::from_u128(quotient | u128::from(quotient * divisor != dividend)).value;
        let size = size.scalbn(-((shift + decimals) as i32));
        Some(Self(if unsigned.len() < text.len() { -size } else { size }))
    }

    pub fn is_finite(self) -> bool {
        self.0.is_finite()
    }

    /// The sum, unless it is NaN or infinite.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let sum = (self.0 + other.0).value;
        sum.is_finite().then_some(Self(sum))
    }

    /// Seconds as whole milliseconds. Values out of range saturate.
    pub fn thousandths_rounded_up(self) -> i128 {
        let thousandths = (self.0 * X87DoubleExtended::from_u128(1000).value).value;
        thousandths.to_i128_r(128, Round::TowardPositive, &mut false).value
    }

    /// The magnitude, rounded to 17 decimals, as whole units and units of 10^-17.
    fn split(self) -> Option<(u128, u128)> {
        let bits = self.0.to_bits();
        let mantissa = u128::from(bits as u64);
        let shift = u32::try_from(-self.exponent()).ok().filter(|shift| *shift > 0)?.min(127);
        let unit = 10u128.pow(DECIMALS);
        let scaled = mantissa * unit;
        let (kept, dropped, half) = (scaled >> shift, scaled % (1 << shift), 1 << (shift - 1));
        let rounded = kept + u128::from(dropped > half || (dropped == half && kept % 2 == 1));
        Some((rounded / unit, rounded % unit))
    }

    /// The power of two by which the 64-bit mantissa is multiplied.
    fn exponent(self) -> i32 {
        ((self.0.to_bits() >> 64) & 0x7fff) as i32 - 16383 - 63
    }
}

impl std::ops::Neg for LongDouble {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for LongDouble {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let parts = self.split();
        if self.0.is_negative() && parts != Some((0, 0)) {
            out.write_str("-")?;
        }
        match parts {
            _ if !self.is_finite() => out.write_str("inf"),
            None => write_huge(out, self.0.to_bits() as u64, self.exponent() as u32),
            Some((whole, 0)) => write!(out, "{whole}"),
            Some((whole, fraction)) => {
                let fraction = format!("{fraction:0width$}", width = DECIMALS as usize);
                write!(out, "{whole}.{}", fraction.trim_end_matches('0'))
            }
        }
    }
}

/// Writes every digit of `mantissa × 2^exponent`.
fn write_huge(out: &mut fmt::Formatter, mantissa: u64, mut exponent: u32) -> fmt::Result {
    const BASE: u64 = 1_000_000_000;
    let mut groups = vec![mantissa % BASE, mantissa / BASE % BASE, mantissa / BASE / BASE];
    while exponent > 0 {
        let shift = exponent.min(29);
        let mut carry = 0;
        for group in &mut groups {
            let shifted = (*group << shift) + carry;
            (carry, *group) = (shifted / BASE, shifted % BASE);
        }
        groups.extend((carry > 0).then_some(carry));
        exponent -= shift;
    }
    let mut width = 0;
    for group in groups.iter().rev() {
        write!(out, "{group:0width$}")?;
        width = 9;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sum(left: &str, right: &str) -> Option<String> {
        let (left, right) = (LongDouble::parse(left.as_bytes())?, LongDouble::parse(right.as_bytes())?);
        Some(left.checked_add(right)?.to_string())
    }

    #[test]
    fn sums_show_the_noise_of_64_bits() {
        assert_eq!(sum("100", "0.1").unwrap(), "100.1");
        assert_eq!(sum("5000", "0.1").unwrap(), "5000.10000000000000009");
        assert_eq!(sum("0", "-1e-20").unwrap(), "0");
        assert!(sum("0", "1e4932").unwrap().starts_with("10000000000000000000060189493879638913"));
    }

    #[test]
    fn plain_decimals_are_read_as_the_general_reader_does() {
        let digits =
            |seed: u128| format!("{:039}", seed.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835));
        let scattered = (1..20_000).map(|seed| {
            let (digits, whole, decimals) = (digits(seed as u128), seed % 13, seed % 27);
            format!("{}7{}.{}", ["", "-"][seed % 2], &digits[39 - whole.min(11)..], &digits[1..=decimals])
        });
        // Ties go to the even neighbour, and anything above them goes up.
        let ties =
            ["18446744073709551617.0", "18446744073709551619.0", "18446744073709551617.000000000000000001"];
        for text in scattered.chain(ties.map(String::from)).chain([format!("0.{}1", "0".repeat(25))]) {
            let expected = LongDouble(text.parse().unwrap());
            assert_eq!(LongDouble::parse_plain_decimal(text.as_bytes()), Some(expected), "{text}");
        }
    }

    #[test]
    fn values_out_of_range_are_refused() {
        for text in ["inf", "nan", "1e4933", "1e-4960"] {
            assert_eq!(sum("0", text), None, "{text}");
        }
    }
}
