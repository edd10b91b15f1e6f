//! The loaded libraries. Library names are case-sensitive; function names are not.

use std::collections::BTreeMap;

use lua51::Handle;
use store::Bytes;

use crate::script::Flags;

#[derive(Default)]
pub struct Catalog(BTreeMap<Vec<u8>, Library>);

pub struct Library {
    pub name: Vec<u8>,
    pub code: Bytes,
    /// In the order in which they were registered.
    pub functions: Vec<Function>,
}

pub struct Function {
    pub name: Vec<u8>,
    pub description: Option<Bytes>,
    pub flags: Flags,
    pub callback: Handle,
}

impl Catalog {
    pub fn libraries(&self) -> impl Iterator<Item = &Library> {
        self.0.values()
    }

    pub fn has_library(&self, name: &[u8]) -> bool {
        self.0.contains_key(name)
    }

    pub fn function(&self, name: &[u8]) -> Option<&Function> {
        self.libraries().find_map(|library| library.function(name))
    }

    /// The name of a function that `added` would share with a library that they don't replace.
    pub fn first_clash(&self, added: &[Library]) -> Option<Vec<u8>> {
        let staying = || self.libraries().filter(|library| added.iter().all(|new| new.name != library.name));
        let mut names = added.iter().flat_map(|library| &library.functions).map(|function| &function.name);
        names.find(|name| staying().any(|library| library.function(name).is_some())).cloned()
    }

    /// Gives back the library that it replaces.
    pub fn insert(&mut self, library: Library) -> Option<Library> {
        self.0.insert(library.name.clone(), library)
    }

    pub fn remove(&mut self, name: &[u8]) -> Option<Library> {
        self.0.remove(name)
    }
}

impl Library {
    fn function(&self, name: &[u8]) -> Option<&Function> {
        self.functions.iter().find(|function| function.name.eq_ignore_ascii_case(name))
    }
}
