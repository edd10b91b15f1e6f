//! Numbers as C's `strtod` reads them.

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
