use std::collections::VecDeque;
use std::ops::{Deref, Range};

use crate::number::parse_integer;
use crate::{Bytes, Config};

/// A listpack's header and terminator.
const EMPTY_LISTPACK: u64 = 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Left,
    Right,
}

/// A list value. It reads as a `VecDeque`.
#[derive(Debug, Clone, Default)]
pub struct List {
    items: VecDeque<Bytes>,
    /// What the elements would take in a listpack, which decides the encoding that Redis reports.
    packed_bytes: u64,
    is_quicklist: bool,
}

impl List {
    /// What an element costs beyond its bytes.
    pub(crate) const ELEMENT_OVERHEAD: u64 = 32;

    pub(crate) fn new(elements: impl Iterator<Item = Bytes>, config: &Config) -> Self {
        let mut list = Self::default();
        elements.for_each(|element| list.push(End::Right, element));
        let (max_bytes, max_len) = listpack_limits(config);
        list.is_quicklist = EMPTY_LISTPACK + list.packed_bytes > max_bytes || list.len() as u64 > max_len;
        list
    }

    pub fn encoding(&self) -> &'static str {
        if self.is_quicklist { "quicklist" } else { "listpack" }
    }

    pub fn memory(&self) -> u64 {
        self.packed_bytes + Self::ELEMENT_OVERHEAD * self.len() as u64
    }

    /// Changes encoding as Redis does before it adds elements: judging by their plain length.
    pub(crate) fn prepare_for(&mut self, elements: &[impl AsRef<[u8]>], config: &Config) {
        let bytes: u64 = elements.iter().map(|element| element.as_ref().len() as u64).sum();
        let (max_bytes, max_len) = listpack_limits(config);
        self.is_quicklist |= EMPTY_LISTPACK + self.packed_bytes + bytes > max_bytes
            || (self.len() + elements.len()) as u64 > max_len;
    }

    /// Changes encoding as Redis does after it removes elements: back to a listpack at half the limit.
    pub(crate) fn repack(&mut self, config: &Config) {
        let (max_bytes, max_len) = listpack_limits(config);
        self.is_quicklist &=
            EMPTY_LISTPACK + self.packed_bytes > max_bytes / 2 || self.len() as u64 > max_len / 2;
    }

    pub(crate) fn peek(&self, end: End) -> Option<&Bytes> {
        if end == End::Left { self.front() } else { self.back() }
    }

    pub(crate) fn push(&mut self, end: End, element: Bytes) {
        self.insert(if end == End::Left { 0 } else { self.len() }, element);
    }

    pub(crate) fn pop(&mut self, end: End) -> Option<Bytes> {
        let element = if end == End::Left { self.items.pop_front() } else { self.items.pop_back() }?;
        self.packed_bytes -= packed_size(&element);
        Some(element)
    }

    pub(crate) fn insert(&mut self, index: usize, element: Bytes) {
        self.packed_bytes += packed_size(&element);
        self.items.insert(index, element);
    }

    pub(crate) fn replace(&mut self, index: usize, element: Bytes) {
        self.packed_bytes += packed_size(&element);
        self.packed_bytes -= packed_size(&std::mem::replace(&mut self.items[index], element));
    }

    pub(crate) fn trim(&mut self, keep: Range<usize>) {
        for dropped in [keep.end..self.len(), 0..keep.start] {
            self.packed_bytes -= self.items.drain(dropped).map(|element| packed_size(&element)).sum::<u64>();
        }
    }

    /// Removes up to `limit` copies of `element`, those nearest to `from`, and says how many.
    pub(crate) fn remove_copies(&mut self, element: &[u8], from: End, limit: usize) -> usize {
        let (mut passed, mut removed) = (Vec::new(), 0);
        while removed < limit
            && let Some(item) = if from == End::Left { self.items.pop_front() } else { self.items.pop_back() }
        {
            if *item == *element { removed += 1 } else { passed.push(item) }
        }
        for item in passed.into_iter().rev() {
            if from == End::Left { self.items.push_front(item) } else { self.items.push_back(item) }
        }
        self.packed_bytes -= packed_size(element) * removed as u64;
        removed
    }
}

impl Deref for List {
    type Target = VecDeque<Bytes>;

    fn deref(&self) -> &Self::Target {
        &self.items
    }
}

/// The most bytes and the most elements that one listpack may hold.
fn listpack_limits(config: &Config) -> (u64, u64) {
    match config.list_max_listpack_size {
        count @ 0.. => (8192, count.max(1) as u64),
        class => (2048 << class.unsigned_abs().min(5), u64::MAX),
    }
}

/// An element's size in a listpack: a tag, the contents, and a length for reading backwards.
fn packed_size(element: &[u8]) -> u64 {
    let size = match (parse_integer(element), element.len() as u64) {
        (Some(0..128), _) => 1,
        (Some(-4096..4096), _) => 2,
        (Some(-0x8000..0x8000), _) => 3,
        (Some(-0x80_0000..0x80_0000), _) => 4,
        (Some(-0x8000_0000..0x8000_0000), _) => 5,
        (Some(_), _) => 9,
        (None, len @ ..64) => len + 1,
        (None, len @ ..4096) => len + 2,
        (None, len) => len + 5,
    };
    size + u64::from(size.ilog2() / 7 + 1)
}
