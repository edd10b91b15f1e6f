//! Reads the pad that a command-line argument names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use pad::{Pad, limits, link};

use crate::Error;

pub fn read(source: &str) -> Result<Pad, Error> {
    if (source.contains("://") || source.contains("#v")) && !Path::new(source).exists() {
        return Ok(link::decode(source)?);
    }
    let (path, bytes) = match source {
        "-" => ("standard input", read_to_limit(io::stdin())),
        path => (path, File::open(path).and_then(read_to_limit)),
    };
    let bytes = bytes.map_err(|cause| Error::Read { path: path.into(), cause })?;
    Pad::from_json(&bytes).map_err(|cause| Error::File { path: path.into(), cause })
}

/// Stops one byte past the limit, which is enough to refuse the pad.
fn read_to_limit(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limits::PAD_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
