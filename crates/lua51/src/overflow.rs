//! What a stack overflow leaves behind.

use std::ffi::c_int;

use mlua::ffi::lua_State;

use crate::Vm;

unsafe extern "C" {
    fn evalpad_hasoverflowed(state: *mut lua_State) -> c_int;
}

impl Vm {
    /// Whether an earlier overflow lets scripts recurse to another depth than in a new interpreter.
    pub fn has_overflowed(&self) -> bool {
        // SAFETY: it only reads a field of the state, which lives as long as `self`.
        unsafe { evalpad_hasoverflowed(self.state) != 0 }
    }
}
