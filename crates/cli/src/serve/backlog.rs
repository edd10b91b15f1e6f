//! Counts the bytes that one thread has handed to another, which hasn't dealt with them yet.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

pub struct Backlog {
    limit: usize,
    bytes: Mutex<usize>,
    has_room: Condvar,
}

/// Part of a backlog until it is dropped.
pub struct Share {
    backlog: Arc<Backlog>,
    bytes: usize,
}

impl Backlog {
    pub fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self { limit, bytes: Mutex::new(0), has_room: Condvar::new() })
    }

    pub fn add(self: &Arc<Self>, bytes: usize) -> Share {
        *self.bytes() += bytes;
        Share { backlog: Arc::clone(self), bytes }
    }

    pub fn is_full(&self) -> bool {
        *self.bytes() > self.limit
    }

    /// Once full, waits until it is empty, so that the two threads don't take turns at every item.
    pub fn wait_for_room(&self) {
        if self.is_full() {
            drop(self.has_room.wait_while(self.bytes(), |bytes| *bytes > 0));
        }
    }

    fn bytes(&self) -> MutexGuard<'_, usize> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut bytes = self.backlog.bytes();
        *bytes -= self.bytes;
        if *bytes == 0 {
            self.backlog.has_room.notify_one();
        }
    }
}
