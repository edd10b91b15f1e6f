//! On wasm, Rust allocates through libc: two allocators can't share one linear memory.
//! Lua makes and frees small blocks all the time, so some freed ones are kept at hand, by size.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr;

/// What `malloc` guarantees.
const MALLOC_ALIGNMENT: usize = 16;
/// What `malloc` adds to a block before rounding it up to the alignment.
const MALLOC_OVERHEAD: usize = 4;
const SIZE_CLASSES: usize = 32;
/// Of each class, which makes about 4 MiB in all.
const MOST_SPARE_BLOCKS: usize = 512;

unsafe extern "C" {
    fn malloc(size: usize) -> *mut u8;
    fn aligned_alloc(alignment: usize, size: usize) -> *mut u8;
    fn realloc(block: *mut u8, size: usize) -> *mut u8;
    fn free(block: *mut u8);
}

struct Libc([Spares; SIZE_CLASSES]);

/// Freed blocks of one size class. Each starts with the address of the next.
struct Spares {
    first: Cell<*mut u8>,
    count: Cell<usize>,
}

// SAFETY: without atomics, wasm has one thread.
#[cfg(not(target_feature = "atomics"))]
unsafe impl Sync for Libc {}

#[global_allocator]
static ALLOCATOR: Libc =
    Libc([const { Spares { first: Cell::new(ptr::null_mut()), count: Cell::new(0) } }; SIZE_CLASSES]);

fn size_class(size: usize) -> usize {
    (size + MALLOC_OVERHEAD - 1) / MALLOC_ALIGNMENT
}

/// The largest size of the same class. Every block is this large, and so can serve any other of its class.
fn rounded_up(size: usize) -> usize {
    (size_class(size) + 1) * MALLOC_ALIGNMENT - MALLOC_OVERHEAD
}

// SAFETY: a block is null, or from libc with at least the size and alignment asked for, and has one owner.
unsafe impl GlobalAlloc for Libc {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let size = rounded_up(layout.size());
        // SAFETY: libc accepts any size, a layout's alignment is a power of two, and `dealloc` links the spares.
        unsafe {
            if layout.align() > MALLOC_ALIGNMENT {
                return aligned_alloc(layout.align(), size);
            }
            match self.0.get(size_class(size)) {
                Some(spares) if spares.count.get() > 0 => {
                    spares.count.update(|count| count - 1);
                    spares.first.replace(spares.first.get().cast::<*mut u8>().read())
                }
                _ => malloc(size),
            }
        }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller got `block` from this allocator, so it has room for an address.
        unsafe {
            match self.0.get(size_class(layout.size())) {
                Some(spares) if spares.count.get() < MOST_SPARE_BLOCKS => {
                    spares.count.update(|count| count + 1);
                    block.cast::<*mut u8>().write(spares.first.replace(block));
                }
                _ => free(block),
            }
        }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if size_class(size) == size_class(layout.size()) {
            return block;
        }
        // SAFETY: the caller got `block` from this allocator with `layout`, and a new block can't overlap it.
        unsafe {
            if layout.align() <= MALLOC_ALIGNMENT && size_class(size) >= SIZE_CLASSES {
                return realloc(block, rounded_up(size));
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
