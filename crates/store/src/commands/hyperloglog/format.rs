//! The bytes of a HyperLogLog, which GET shows and SET can forge.
//!
//! The header is `HYLL`, 0 for dense or 1 for sparse, three spare bytes, and the last count in eight,
//! little-endian, whose top bit marks it stale. Dense registers follow in six bits each, sparse ones as [`Run`]s.

use super::HyperLogLogError::{self, Corrupt};

pub(super) const REGISTERS: usize = 1 << 14;
pub(super) type Registers = [u8; REGISTERS];

const ENCODING_AT: usize = 4;
const COUNT_AT: usize = 8;
const HEADER_LEN: usize = 16;
pub(super) const DENSE_LEN: usize = HEADER_LEN + REGISTERS * 6 / 8;
pub(super) const EMPTY: &[u8] = b"HYLL\x01\0\0\0\0\0\0\0\0\0\0\0\x7f\xff";

/// The other functions take only strings that pass this.
pub(super) fn has_header(text: &[u8]) -> bool {
    (text.starts_with(b"HYLL\0") && text.len() == DENSE_LEN)
        || (text.starts_with(b"HYLL\x01") && text.len() >= HEADER_LEN)
}

pub(super) fn is_dense(log: &[u8]) -> bool {
    log[ENCODING_AT] == 0
}

pub(super) fn cached_count(log: &[u8]) -> Option<i64> {
    Some(i64::from_le_bytes(*log[COUNT_AT..].first_chunk()?)).filter(|&count| count >= 0)
}

pub(super) fn cache_count(log: &mut [u8], count: i64) {
    log[COUNT_AT..HEADER_LEN].copy_from_slice(&count.to_le_bytes());
}

pub(super) fn mark_stale(log: &mut [u8]) {
    log[HEADER_LEN - 1] |= 0x80;
}

pub(super) fn merge_into(registers: &mut Registers, log: &[u8]) -> Result<(), HyperLogLogError> {
    if is_dense(log) {
        for (index, rank) in registers.iter_mut().enumerate() {
            *rank = dense_rank(log, index).max(*rank);
        }
        return Ok(());
    }
    let (mut rest, mut at) = (&mut registers[..], HEADER_LEN);
    while let Some((run, next)) = Run::read(log, at) {
        for rank in rest.split_off_mut(..run.len).ok_or(Corrupt)? {
            *rank = run.rank.max(*rank);
        }
        at = next;
    }
    if rest.is_empty() { Ok(()) } else { Err(Corrupt) }
}

pub(super) fn make_dense(log: &mut Vec<u8>) -> Result<(), HyperLogLogError> {
    let mut registers = [0; REGISTERS];
    merge_into(&mut registers, log)?;
    log.truncate(HEADER_LEN);
    log[ENCODING_AT] = 0;
    for four in registers.as_chunks::<4>().0 {
        let packed = four.iter().rfold(0, |packed, &rank| packed << 6 | u32::from(rank));
        log.extend_from_slice(&packed.to_le_bytes()[..3]);
    }
    Ok(())
}

/// Lifts a register to `rank`, and says whether it was lower.
pub(super) fn raise(
    log: &mut Vec<u8>,
    index: usize,
    rank: u8,
    sparse_limit: usize,
) -> Result<bool, HyperLogLogError> {
    if !is_dense(log) {
        if let Some(is_raised) = raise_sparse(log, index, rank, sparse_limit)? {
            return Ok(is_raised);
        }
        make_dense(log)?;
    }
    let (old, (at, shift)) = (dense_rank(log, index), dense_place(index));
    let flips = u16::from(old ^ rank.max(old)) << shift;
    for (byte, flips) in log[at..].iter_mut().zip(flips.to_le_bytes()) {
        *byte ^= flips;
    }
    Ok(rank > old)
}

/// The byte, and the bit in it, where a dense register starts.
fn dense_place(index: usize) -> (usize, usize) {
    (HEADER_LEN + index * 6 / 8, index * 6 % 8)
}

fn dense_rank(log: &[u8], index: usize) -> u8 {
    let (at, shift) = dense_place(index);
    (u16::from_le_bytes([log[at], log.get(at + 1).copied().unwrap_or(0)]) >> shift) as u8 & 0x3f
}

/// Splits the run that holds the register, or gives `None` if the result can't stay sparse.
fn raise_sparse(
    log: &mut Vec<u8>,
    index: usize,
    rank: u8,
    limit: usize,
) -> Result<Option<bool>, HyperLogLogError> {
    if rank > Run::MAX_RANK {
        return Ok(None);
    }
    let (mut previous, mut at, mut before) = (HEADER_LEN, HEADER_LEN, index);
    let (run, next) = loop {
        let (run, next) = Run::read(log, at).ok_or(Corrupt)?;
        if before < run.len {
            break (run, next);
        }
        (previous, at, before) = (at, next, before - run.len);
    };
    if run.rank >= rank {
        return Ok(Some(false));
    }
    let mut parts = Vec::new();
    for (rank, len) in [(run.rank, before), (rank, 1), (run.rank, run.len - before - 1)] {
        Run { rank, len }.write(&mut parts);
    }
    let growth = parts.len().saturating_sub(next - at);
    if growth > 0 && log.len() + growth > limit {
        return Ok(None);
    }
    // A last run that lacks its second byte leaves the result a byte short too.
    let missing = next.saturating_sub(log.len());
    log.splice(at..next - missing, parts);
    log.truncate(log.len() - missing);
    join_runs(log, previous);
    mark_stale(log);
    Ok(Some(true))
}

/// Redis takes just five steps to join equal neighbours, so the bytes depend on the order of additions.
fn join_runs(log: &mut Vec<u8>, mut at: usize) {
    for _ in 0..5 {
        let Some((run, next)) = Run::read(log, at) else { return };
        match Run::read(log, next) {
            Some((other, _)) if run.rank > 0 && run.rank == other.rank && run.len + other.len <= 4 => {
                log[at] += other.len as u8;
                log.remove(next);
            }
            _ => at = next,
        }
    }
}

/// Neighbouring registers of one rank: `00llllll` or `01llllll llllllll` for zeros, otherwise `1rrrrrll`.
/// Length and rank are stored less one.
struct Run {
    rank: u8,
    len: usize,
}

impl Run {
    const MAX_RANK: u8 = 32;

    /// The run at this byte, and where the next starts. Past the end, Redis reads its string's closing NUL.
    fn read(log: &[u8], at: usize) -> Option<(Self, usize)> {
        let (rank, stored_len, size) = match *log.get(at)? {
            byte @ 0x80.. => ((byte >> 2 & 0x1f) + 1, u16::from(byte & 3), 1),
            byte @ 0x40.. => (0, u16::from_be_bytes([byte & 0x3f, log.get(at + 1).copied().unwrap_or(0)]), 2),
            byte => (0, byte.into(), 1),
        };
        Some((Self { rank, len: usize::from(stored_len) + 1 }, at + size))
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        match (self.rank, self.len as u16) {
            (_, 0) => {}
            (0, len @ ..=64) => bytes.push(len as u8 - 1),
            (0, len) => bytes.extend_from_slice(&(0x4000 | (len - 1)).to_be_bytes()),
            (rank, len) => bytes.push(0x80 | (rank - 1) << 2 | (len as u8 - 1)),
        }
    }
}
