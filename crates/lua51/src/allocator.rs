//! On wasm, Rust allocates through libc: two allocators can't share one linear memory.

use std::alloc::{GlobalAlloc, Layout};

/// What `malloc` guarantees.
const MALLOC_ALIGNMENT: usize = 16;

unsafe extern "C" {
    fn malloc(size: usize) -> *mut u8;
    fn aligned_alloc(alignment: usize, size: usize) -> *mut u8;
    fn realloc(block: *mut u8, size: usize) -> *mut u8;
    fn free(block: *mut u8);
}

struct Libc;

#[global_allocator]
static ALLOCATOR: Libc = Libc;

// SAFETY: libc returns null or a block of the size and alignment asked for.
unsafe impl GlobalAlloc for Libc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: both accept any size, and a layout's alignment is a power of two.
        unsafe {
            if layout.align() <= MALLOC_ALIGNMENT {
                malloc(layout.size())
            } else {
                aligned_alloc(layout.align(), layout.size())
            }
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        // SAFETY: the caller got `block` from this allocator.
        unsafe { free(block) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller got `block` from this allocator with `layout`, and a new block can't overlap it.
        unsafe {
            if layout.align() <= MALLOC_ALIGNMENT {
                return realloc(block, size);
            }
            let moved = aligned_alloc(layout.align(), size);
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                free(block);
            }
            moved
        }
    }
}
