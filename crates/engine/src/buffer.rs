//! The codecs' output.

/// On wasm, a copy of unknown length leaves for the browser's own code, which costs more than this many pushes.
const SHORT: usize = 16;

#[inline]
pub fn append(buffer: &mut Vec<u8>, bytes: &[u8]) {
    if bytes.len() > SHORT {
        return buffer.extend_from_slice(bytes);
    }
    for &byte in bytes {
        buffer.push(byte);
    }
}
