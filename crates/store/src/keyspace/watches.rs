use crate::{Bytes, OrderedMap};

/// The keys that clients have sent WATCH for, and how often each was written since.
#[derive(Debug, Clone, Default)]
pub(super) struct Watches(OrderedMap<(usize, Bytes), Watched>);

#[derive(Debug, Clone, Default)]
struct Watched {
    watchers: usize,
    writes: u64,
}

/// One client's interest in one key.
#[derive(Debug, Clone)]
pub struct Watch {
    key: (usize, Bytes),
    writes: u64,
}

impl Watches {
    pub fn start(&mut self, db: usize, key: &[u8]) -> Watch {
        let key = (db, Bytes::from(key));
        let watched = self.0.entry(key.clone()).or_default();
        watched.watchers += 1;
        Watch { key, writes: watched.writes }
    }

    /// Tells whether the key was left alone.
    pub fn end(&mut self, watch: Watch) -> bool {
        let Some(watched) = self.0.get_mut(&watch.key) else { return true };
        let untouched = watched.writes == watch.writes;
        watched.watchers -= 1;
        if watched.watchers == 0 {
            self.0.swap_remove(&watch.key);
        }
        untouched
    }

    #[inline]
    pub fn touch(&mut self, db: usize, key: &[u8]) {
        if !self.0.is_empty()
            && let Some(watched) = self.0.get_mut(&(db, key.into()))
        {
            watched.writes += 1;
        }
    }

    pub fn touch_where(&mut self, is_written: impl Fn(usize, &[u8]) -> bool) {
        for ((db, key), watched) in &mut self.0 {
            watched.writes += u64::from(is_written(*db, key));
        }
    }
}
