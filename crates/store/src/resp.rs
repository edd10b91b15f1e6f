//! Replies as they travel on the wire.

use crate::number::format_double;
use crate::{Protocol, Reply};

/// Appends the reply's bytes to `out`.
pub fn encode(reply: &Reply, protocol: Protocol, out: &mut Vec<u8>) {
    // A reply can nest 8,000 deep, more than a browser's stack allows, so this doesn't recurse.
    let mut later = Vec::new();
    let mut next = Some(reply);
    while let Some(reply) = next {
        encode_head(reply, protocol, out);
        match reply {
            Reply::Array(items) | Reply::Set(items) => later.extend(items.iter().rev()),
            Reply::Map(pairs) => later.extend(pairs.iter().rev().flat_map(|(key, value)| [value, key])),
            _ => {}
        }
        next = later.pop();
    }
}

/// Appends all of a simple reply, and of a collection the line that announces its elements.
pub fn encode_head(reply: &Reply, protocol: Protocol, out: &mut Vec<u8>) {
    let resp3 = protocol == Protocol::Resp3;
    match reply {
        Reply::Status(text) => line(b'+', text, out),
        Reply::Error(text) => line(b'-', text, out),
        Reply::Integer(number) => number_line(b':', *number, out),
        Reply::Null | Reply::NullArray if resp3 => line(b'_', b"", out),
        Reply::Null => number_line(b'$', -1, out),
        Reply::NullArray => number_line(b'*', -1, out),
        Reply::Double(number) if resp3 => line(b',', format_double(*number).as_bytes(), out),
        Reply::Double(number) => blob(b'$', format_double(*number).as_bytes(), out),
        Reply::Boolean(truth) if resp3 => line(b'#', if *truth { b"t" } else { b"f" }, out),
        Reply::Boolean(truth) => number_line(b':', (*truth).into(), out),
        Reply::LongDouble(digits) if resp3 => line(b',', digits, out),
        Reply::BigNumber(digits) if resp3 => line(b'(', digits, out),
        Reply::Verbatim { format, text } if resp3 => blob(b'=', &[&format[..], b":", text].concat(), out),
        Reply::Bulk(text)
        | Reply::LongDouble(text)
        | Reply::BigNumber(text)
        | Reply::Verbatim { text, .. } => blob(b'$', text, out),
        Reply::Array(items) | Reply::Set(items) => {
            let marker = if resp3 && matches!(reply, Reply::Set(_)) { b'~' } else { b'*' };
            number_line(marker, items.len() as i64, out);
        }
        Reply::Map(pairs) => {
            let (marker, count) = if resp3 { (b'%', pairs.len()) } else { (b'*', pairs.len() * 2) };
            number_line(marker, count as i64, out);
        }
    }
}

fn line(marker: u8, text: &[u8], out: &mut Vec<u8>) {
    out.push(marker);
    out.extend_from_slice(text);
    out.extend_from_slice(b"\r\n");
}

fn number_line(marker: u8, number: i64, out: &mut Vec<u8>) {
    line(marker, itoa::Buffer::new().format(number).as_bytes(), out);
}

fn blob(marker: u8, bytes: &[u8], out: &mut Vec<u8>) {
    number_line(marker, bytes.len() as i64, out);
    out.extend_from_slice(bytes);
    out.extend_from_slice(b"\r\n");
}
