//! Numbers as C's `strtod` reads them and as `%.14g` writes them.

use store::number::parse_double_leniently;

/// Whether the text starts with a kind of number that `strtod` reads but JSON forbids.
pub fn is_irregular(text: &[u8]) -> bool {
    let body = text.strip_prefix(b"-").unwrap_or(text);
    text.starts_with(b"+")
        || matches!(body, [b'0', b'x' | b'X' | b'0'..=b'9', ..])
        || starts_with_word(body, "inf")
        || starts_with_word(body, "nan")
}

/// The number at the start of the text, and its length.
pub fn read(text: &[u8]) -> Option<(f64, usize)> {
    let sign = usize::from(matches!(text, [b'+' | b'-', ..]));
    let body = &text[sign..];
    let (size, length) = match body {
        [b'0', b'x' | b'X', ..] => read_hexadecimal(body).or(Some((0.0, 1)))?,
        [b'0'..=b'9' | b'.', ..] => read_decimal(body)?,
        _ if starts_with_word(body, "infinity") => (f64::INFINITY, 8),
        _ if starts_with_word(body, "inf") => (f64::INFINITY, 3),
        _ if starts_with_word(body, "nan") => (f64::NAN, 3 + nan_tag_length(&body[3..])),
        _ => return None,
    };
    Some((if text[0] == b'-' { -size } else { size }, sign + length))
}

fn read_decimal(text: &[u8]) -> Option<(f64, usize)> {
    let whole = &text[..count(text, u8::is_ascii_digit)];
    if whole.len() <= 18 && !matches!(text.get(whole.len()), Some(b'.' | b'e' | b'E')) {
        let value = whole.iter().fold(0, |value, digit| value * 10 + i64::from(digit - b'0'));
        return Some((value as f64, whole.len()));
    }
    let length = literal_length(text, u8::is_ascii_digit, "e");
    Some((str::from_utf8(&text[..length]).ok()?.parse().ok()?, length))
}

fn read_hexadecimal(text: &[u8]) -> Option<(f64, usize)> {
    let length = 2 + literal_length(&text[2..], u8::is_ascii_hexdigit, "p");
    Some((parse_double_leniently(&text[..length])?, length))
}

/// The length of digits, a point, more digits and an exponent, any of which may be missing.
fn literal_length(text: &[u8], is_digit: impl Fn(&u8) -> bool, exponent_mark: &str) -> usize {
    let mut length = count(text, &is_digit);
    if text.get(length) == Some(&b'.') {
        length += 1 + count(&text[length + 1..], &is_digit);
    }
    if !starts_with_word(&text[length..], exponent_mark) {
        return length;
    }
    let exponent = length + 1 + usize::from(matches!(text.get(length + 1), Some(b'+' | b'-')));
    match count(&text[exponent..], u8::is_ascii_digit) {
        0 => length,
        digits => exponent + digits,
    }
}

/// `nan` may go on with a word in brackets.
fn nan_tag_length(text: &[u8]) -> usize {
    let Some(inside) = text.strip_prefix(b"(") else { return 0 };
    let length = count(inside, |byte| byte.is_ascii_alphanumeric() || *byte == b'_');
    if inside.get(length) == Some(&b')') { length + 2 } else { 0 }
}

fn count(text: &[u8], belongs: impl Fn(&u8) -> bool) -> usize {
    text.iter().take_while(|byte| belongs(byte)).count()
}

fn starts_with_word(text: &[u8], word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
}

/// Writes a finite number with at most `precision` significant digits, from 1 to 14.
pub fn write(value: f64, precision: i32, text: &mut Vec<u8>) {
    if value.is_sign_negative() {
        text.push(b'-');
    }
    let (size, mut buffer) = (value.abs(), [0; 20]);
    let whole = size as u64;
    if whole as f64 == size && whole < 10u64.pow(precision as u32) {
        return text.extend_from_slice(digits_of(whole, &mut buffer));
    }
    let (rounded, exponent) = round_quickly(size, precision).unwrap_or_else(|| round_slowly(size, precision));
    let mut digits = digits_of(rounded, &mut buffer);
    while let [rest @ .., b'0'] = digits {
        digits = rest;
    }
    match exponent {
        -4..0 => {
            text.extend_from_slice(&b"0.000"[..(1 - exponent) as usize]);
            text.extend_from_slice(digits);
        }
        0.. if exponent < precision => write_with_point(digits, exponent as usize + 1, text),
        _ => {
            write_with_point(digits, 1, text);
            text.extend_from_slice(if exponent < 0 { b"e-" } else { b"e+" });
            if exponent.abs() < 10 {
                text.push(b'0');
            }
            text.extend_from_slice(digits_of(exponent.unsigned_abs().into(), &mut buffer));
        }
    }
}

fn write_with_point(digits: &[u8], before_point: usize, text: &mut Vec<u8>) {
    let (whole, fraction) = digits.split_at(before_point.min(digits.len()));
    text.extend_from_slice(whole);
    text.resize(text.len() + before_point - whole.len(), b'0');
    if !fraction.is_empty() {
        text.push(b'.');
        text.extend_from_slice(fraction);
    }
}

fn digits_of(mut number: u64, buffer: &mut [u8; 20]) -> &[u8] {
    let mut start = buffer.len();
    loop {
        start -= 1;
        buffer[start] = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            return &buffer[start..];
        }
    }
}

/// The first `precision` digits of a positive number, ties to even, and the first one's power of ten.
/// Gives nothing where 128 bits can't hold the exact product that it takes.
fn round_quickly(size: f64, precision: i32) -> Option<(u64, i32)> {
    let mantissa = size.to_bits() & ((1 << 52) - 1) | 1 << 52;
    let binary_exponent = (size.to_bits() >> 52) as i32 - 1023;
    let limit = 10u64.pow(precision as u32);
    // The factor is log10(2), so this is the exponent or one less.
    let mut exponent = (binary_exponent * 78913) >> 18;
    loop {
        let scale = precision - 1 - exponent;
        let product = u128::from(mantissa) * u128::from(5u64.checked_pow(scale.try_into().ok()?)?);
        let point = 52 - binary_exponent - scale;
        let digits = (product >> point) as u64;
        if digits < limit {
            let (rest, half) = (product & ((1 << point) - 1), 1 << (point - 1));
            let rounded = digits + u64::from(rest > half || (rest == half && digits % 2 == 1));
            return Some(if rounded == limit { (limit / 10, exponent + 1) } else { (rounded, exponent) });
        }
        exponent += 1;
    }
}

fn round_slowly(size: f64, precision: i32) -> (u64, i32) {
    let text = format!("{size:.*e}", precision as usize - 1);
    let (mantissa, exponent) = text.split_once('e').expect("the format has an exponent");
    let digits = mantissa.bytes().filter(u8::is_ascii_digit);
    let rounded = digits.fold(0, |number, digit| number * 10 + u64::from(digit - b'0'));
    (rounded, exponent.parse().expect("the exponent is an integer"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quick_rounding_agrees_with_the_standard_library() {
        let mut compared = 0;
        for step in 1..3000u64 {
            let scattered = (step.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 11) as f64;
            let power = 10f64.powi(step as i32 % 40 - 20);
            let tie = step as f64 / 64.0;
            for size in [scattered * power / 1e16, power, power.next_down(), tie] {
                for precision in [1, 2, 5, 13, 14] {
                    if let Some(rounded) = round_quickly(size, precision) {
                        assert_eq!(rounded, round_slowly(size, precision), "{size:e} to {precision} digits");
                        compared += 1;
                    }
                }
            }
        }
        assert!(compared > 30_000, "only {compared} numbers took the quick way");
    }
}
