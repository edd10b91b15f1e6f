//! Variables of one name in different functions share a blank, so that a lock's release gets its key. Only the
//! program's callers know whether that is right, so it is noted.

use messages::t;

use super::Names;

/// Of the names in the note.
const MOST_NAMED: usize = 5;

#[derive(Default)]
pub struct SharedBlanks {
    /// By a blank's name, the first function that uses it.
    users: Names,
    shared: Vec<String>,
    /// The first place that uses another function's.
    at: Option<usize>,
}

impl SharedBlanks {
    /// `function` is any number that tells it from the others.
    pub fn add(&mut self, names: Vec<String>, function: usize, at: usize) {
        for name in names {
            if *self.users.entry(name.clone()).or_insert(function) != function && !self.shared.contains(&name)
            {
                self.at.get_or_insert(at);
                self.shared.extend((self.shared.len() <= MOST_NAMED).then_some(name));
            }
        }
    }

    pub fn note(&self) -> Option<(usize, String)> {
        let named = |(index, name)| if index < MOST_NAMED { format!("`{name}`") } else { "…".into() };
        let names: Vec<_> = self.shared.iter().enumerate().map(named).collect();
        Some((self.at?, t!("host-note-shared", names = names.join(", "))))
    }
}
