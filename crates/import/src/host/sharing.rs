//! Values that read alike share a blank, so that a lock's release gets its key and its token. Where the program may
//! give them different values, that is noted.

use messages::t;

use super::Names;

/// Of the names in the note.
const MOST_NAMED: usize = 5;

pub struct UsedBlank {
    pub name: String,
    /// It stands for a function's own variable.
    pub is_local: bool,
    /// It stands for values of different origins.
    pub may_differ: bool,
}

#[derive(Default)]
pub struct SharedBlanks {
    /// By a blank's name, the last function that used it.
    users: Names,
    shared: Vec<String>,
    /// The first place that uses one of them again.
    at: Option<usize>,
}

impl SharedBlanks {
    /// `function` is any number that tells it from the others.
    pub fn add(&mut self, blanks: Vec<UsedBlank>, function: usize, at: usize) {
        for UsedBlank { name, is_local, may_differ } in blanks {
            let last_user = self.users.insert(name.clone(), function);
            if last_user.is_some_and(|user| may_differ || (is_local && user != function))
                && !self.shared.contains(&name)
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
