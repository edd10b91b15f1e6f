//! Going back to an earlier state of the server. The data is shared; the interpreters are rebuilt.

use store::Bytes;

use crate::eval::SavedScripts;
use crate::host::SavedHost;

/// What [`Server::resume`](crate::Server::resume) goes back to. Clients are not in it: clone them.
#[derive(Clone)]
pub struct Checkpoint {
    pub(crate) host: SavedHost,
    pub(crate) scripts: SavedScripts,
    pub(crate) library_commands: Vec<Vec<Bytes>>,
}

impl Checkpoint {
    /// Whether a script that the server had not seen yet will run after resuming just as it would have.
    pub fn suits(&self, script: &[u8]) -> bool {
        self.scripts.is_unstarted() || !watches_collector(script)
    }
}

/// A rebuilt interpreter lacks the old one's garbage, which a script can tell by these means.
pub fn watches_collector(script: &[u8]) -> bool {
    let mentions = |name: &str| script.windows(name.len()).any(|window| window == name.as_bytes());
    ["collectgarbage", "gcinfo", "__mode"].into_iter().any(mentions)
}

/// The commands that made the libraries' interpreter what it is, for as long as repeating them would too.
pub struct LibraryHistory(pub Option<Vec<Vec<Bytes>>>);

impl LibraryHistory {
    const LONGEST: usize = 16;

    pub fn new() -> Self {
        Self(Some(Vec::new()))
    }

    /// Notes a scripting command that has run. `is_unstarted` tells that it left no interpreter.
    pub fn note(&mut self, name: &str, words: &[&[u8]], is_unstarted: bool, was_halted: bool) {
        match (name, &mut self.0) {
            _ if is_unstarted => *self = Self::new(),
            // A function may change its library's upvalues.
            ("fcall" | "fcall_ro", _) => self.0 = None,
            ("function|load" | "function|delete" | "function|restore", Some(commands)) => {
                commands.push(words.iter().map(|&word| word.into()).collect());
                if was_halted || commands.len() > Self::LONGEST {
                    self.0 = None;
                }
            }
            _ => {}
        }
    }
}
