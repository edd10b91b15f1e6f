//! Variables of one name in different functions share a blank, so that a lock's release gets its key. Only the
//! program's callers know whether that is right, so it is noted.

use messages::t;

use super::Names;

/// Of the names in the note.
const MOST_NAMED: usize = 5;

/// A blank that stands for a function's own variable.
pub struct LocalBlank {
    pub name: String,
    /// Several functions each assign to a variable of that name.
    pub has_several_assigners: bool,
}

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
    pub fn add(&mut self, blanks: Vec<LocalBlank>, function: usize, at: usize) {
        for LocalBlank { name, has_several_assigners } in blanks {
            // The functions that one function calls have their own variables too.
            let user = if has_several_assigners { at } else { function };
            if *self.users.entry(name.clone()).or_insert(user) != user && !self.shared.contains(&name) {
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
