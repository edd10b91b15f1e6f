//! Finds the marks that Lua and cjson leave in text: numbers with an exponent, and emptied arrays.

use super::words::find;

/// Longer text is not searched.
const LONGEST: usize = 1 << 16;

/// Numbers such as `1.2345678901235e+17`, as `%.14g` writes those from 10^14 on.
pub fn exponents(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = if text.len() > LONGEST { &[] } else { text };
    (0..text.len()).filter(|&at| text[at..].starts_with(b"e+")).filter_map(|at| {
        let digits_before =
            |end: usize| text[..end].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let digits = digits_before(at);
        let has_point = digits < at && text[at - digits - 1] == b'.' && digits_before(at - digits - 1) > 0;
        let length = if has_point { digits + 2 } else { 1 };
        let power = store::number::parse_integer(text.get(at + 2..at + 4)?)?;
        ((1..=13).contains(&digits) && power >= 14).then(|| &text[at - length..at + 4])
    })
}

pub fn is_json(text: &[u8]) -> bool {
    matches!(text, [b'{', b'"', .., b'}'] | [b'[', .., b']'])
}

/// The names of the fields in JSON text whose value is `empty`: `[]` or `{}`.
pub fn fields_holding<'t>(text: &'t [u8], empty: &'static [u8]) -> impl Iterator<Item = &'t [u8]> {
    let mut rest =
        if text.len() > LONGEST || !matches!(text.first(), Some(b'{' | b'[')) { &[] } else { text };
    std::iter::from_fn(move || {
        loop {
            let at = find(rest, empty)?;
            let before = rest[..at].trim_ascii_end().strip_suffix(b":");
            rest = &rest[at + empty.len()..];
            if let Some(name) = before.and_then(|before| before.trim_ascii_end().strip_suffix(b"\"")) {
                return name.rsplit(|&byte| byte == b'"').next();
            }
        }
    })
}
