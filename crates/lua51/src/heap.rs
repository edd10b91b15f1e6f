//! Lua's blocks come straight from Rust's allocator, which is quicker than through a `lua_Alloc`.

use std::alloc::{self, Layout};

/// Enough for a double, and for a pointer.
const ALIGNMENT: usize = 8;

/// What `lua_Alloc` is to do: it makes, resizes or frees a block, and gives null if it can't.
///
/// # Safety
/// `block` must be from this function with the size `old`, or null if that is 0. No other symbol has this name.
#[unsafe(no_mangle)]
unsafe extern "C" fn evalpad_reallocate(block: *mut u8, old: usize, new: usize) -> *mut u8 {
    // SAFETY: the caller promises the block and its size, and each layout that is used has a size above 0.
    unsafe {
        let held = Layout::from_size_align_unchecked(old, ALIGNMENT);
        match (old, Layout::from_size_align(new, ALIGNMENT)) {
            (1.., _) if new == 0 => {
                alloc::dealloc(block, held);
                std::ptr::null_mut()
            }
            (0, Ok(wanted)) if new > 0 => alloc::alloc(wanted),
            (1.., Ok(_)) => alloc::realloc(block, held, new),
            _ => std::ptr::null_mut(),
        }
    }
}
