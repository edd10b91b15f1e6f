//! The sizes of tables, and digests that tell when a value has changed.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use lua51::{Stack, Type};

/// How many levels of tables a change shows through.
const DEPTH: u8 = 4;
/// A longer string is hashed once, however often it is met.
const SHORT_STRING: usize = 256;

#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub digest: u64,
    /// A table's entries, and its metatable if it has one.
    pub rows: usize,
}

/// Valid within one look, during which nothing is freed.
#[derive(Default)]
pub struct Summaries {
    /// By serial number and depth.
    tables: HashMap<(u32, u8), Summary>,
    /// By address.
    strings: HashMap<*const u8, u64>,
}

impl Summaries {
    pub fn of(&mut self, stack: &mut Stack, index: i32) -> Summary {
        self.within(stack, index, DEPTH)
    }

    fn within(&mut self, stack: &mut Stack, index: i32, depth: u8) -> Summary {
        let kind = stack.type_of(index);
        let content = match kind {
            Type::Table if depth > 0 => return self.table(stack, stack.absolute(index), depth),
            Type::Table | Type::Function | Type::Thread => identity(stack, index),
            Type::Number => stack.number(index).unwrap_or_default().to_bits(),
            Type::String => match stack.bytes(index).unwrap_or_default() {
                short if short.len() <= SHORT_STRING => hash(short),
                long => *self.strings.entry(long.as_ptr()).or_insert_with(|| hash(long)),
            },
            _ => stack.is_truthy(index).into(),
        };
        Summary { digest: hash((kind as u8, content)), rows: 0 }
    }

    fn table(&mut self, stack: &mut Stack, table: i32, depth: u8) -> Summary {
        let key = (stack.serial(table), depth);
        if let Some(known) = self.tables.get(&key) {
            return *known;
        }
        let mut summary = Summary { digest: hash(identity(stack, table)), rows: 0 };
        stack.push_nil();
        while stack.next(table) {
            let entry = (self.within(stack, -2, 0).digest, self.within(stack, -1, depth - 1).digest);
            // A sum, because a table that grows reorders its entries.
            summary = Summary { digest: summary.digest.wrapping_add(hash(entry)), rows: summary.rows + 1 };
            stack.pop(1);
        }
        if stack.push_metatable(table) {
            summary = Summary { digest: hash((summary.digest, identity(stack, -1))), rows: summary.rows + 1 };
            stack.pop(1);
        }
        self.tables.insert(key, summary);
        summary
    }
}

/// An object that the look itself made has another serial number at each moment.
fn identity(stack: &Stack, index: i32) -> u64 {
    let serial = stack.serial(index);
    if stack.is_frozen(serial) { serial.into() } else { 0 }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
