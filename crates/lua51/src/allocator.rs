//! The allocator for wasm. Memory comes from libc, as two allocators can't share one linear memory.
//!
//! Lua makes and frees small blocks all the time, so those are cut from pages that each hold one size.
//! A page goes back to libc once it is empty.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr::null_mut;

/// Small blocks have sizes, and addresses, that are multiples of this.
const GRAIN: usize = 8;
const SIZE_CLASSES: usize = 64;
/// Pages are aligned to this, which is how a block finds its page.
const PAGE_SPACING: usize = 16 << 10;
/// Leaves room for libc's own header, so that one page can follow another.
const PAGE_SIZE: usize = PAGE_SPACING - MALLOC_ALIGNMENT;
const MALLOC_ALIGNMENT: usize = 16;

unsafe extern "C" {
    fn posix_memalign(block: *mut *mut u8, alignment: usize, size: usize) -> i32;
    fn realloc(block: *mut u8, size: usize) -> *mut u8;
    fn free(block: *mut u8);
}

/// For each size class, the first of its pages that have room.
struct Pages([Cell<*mut Page>; SIZE_CLASSES]);

/// The start of a page. Its blocks follow.
#[repr(C, align(8))]
struct Page {
    /// A free block starts with the address of the next. Null when the page is full, and so in no list.
    free: *mut u8,
    used: usize,
    previous: *mut Page,
    next: *mut Page,
}

// SAFETY: without atomics, wasm has one thread.
#[cfg(all(target_arch = "wasm32", not(target_feature = "atomics")))]
unsafe impl Sync for Pages {}

#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: Pages = Pages::new();

/// `None` for a block that libc has to make.
fn size_class(size: usize, alignment: usize) -> Option<usize> {
    Some(size.wrapping_sub(1) / GRAIN).filter(|&class| class < SIZE_CLASSES && alignment <= GRAIN)
}

#[inline(never)]
fn from_libc(size: usize, alignment: usize) -> *mut u8 {
    let mut block = null_mut();
    // SAFETY: the alignment is a power of two and no less than a pointer's. A failure leaves `block` null.
    unsafe { posix_memalign(&mut block, alignment.max(MALLOC_ALIGNMENT), size) };
    block
}

impl Pages {
    const fn new() -> Self {
        Self([const { Cell::new(null_mut()) }; SIZE_CLASSES])
    }

    /// Null if memory has run out.
    #[cold]
    fn add_page(&self, class: usize) -> *mut Page {
        let (start, size) = (from_libc(PAGE_SIZE, PAGE_SPACING), (class + 1) * GRAIN);
        if !start.is_null() {
            // SAFETY: the page is new, and the header and every block lie within it.
            unsafe {
                let mut free = null_mut();
                for index in (0..(PAGE_SIZE - size_of::<Page>()) / size).rev() {
                    let block = start.add(size_of::<Page>() + index * size);
                    block.cast::<*mut u8>().write(free);
                    free = block;
                }
                start.cast::<Page>().write(Page { free, used: 0, previous: null_mut(), next: null_mut() });
                self.list(class, start.cast());
            }
        }
        start.cast()
    }

    /// # Safety
    /// The page must be of this class, and in no list.
    #[cold]
    unsafe fn list(&self, class: usize, page: *mut Page) {
        let next = self.0[class].replace(page);
        // SAFETY: listed pages are alive.
        unsafe {
            ((*page).previous, (*page).next) = (null_mut(), next);
            if let Some(next) = next.as_mut() {
                next.previous = page;
            }
        }
    }

    /// # Safety
    /// The page must be in this class's list.
    #[cold]
    unsafe fn unlist(&self, class: usize, page: *mut Page) {
        // SAFETY: listed pages are alive.
        unsafe {
            let Page { previous, next, .. } = *page;
            match previous.as_mut() {
                Some(previous) => previous.next = next,
                None => self.0[class].set(next),
            }
            if let Some(next) = next.as_mut() {
                next.previous = previous;
            }
        }
    }

    /// Keeps a class's last page, which the next block would need again.
    ///
    /// # Safety
    /// The page must be in this class's list, and empty.
    #[cold]
    unsafe fn retire(&self, class: usize, page: *mut Page) {
        // SAFETY: once unlisted, nothing refers to an empty page.
        unsafe {
            if !(*page).previous.is_null() || !(*page).next.is_null() {
                self.unlist(class, page);
                free(page.cast());
            }
        }
    }
}

// SAFETY: a block is null, or has at least the size and alignment asked for, and has one owner.
unsafe impl GlobalAlloc for Pages {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(class) = size_class(layout.size(), layout.align()) else {
            return from_libc(layout.size(), layout.align());
        };
        let mut page = self.0[class].get();
        if page.is_null() {
            page = self.add_page(class);
            if page.is_null() {
                return null_mut();
            }
        }
        // SAFETY: a listed page has a free block.
        unsafe {
            let block = (*page).free;
            (*page).free = block.cast::<*mut u8>().read();
            (*page).used += 1;
            if (*page).free.is_null() {
                self.unlist(class, page);
            }
            block
        }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller got `block` from this allocator with `layout`, which tells where it came from.
        unsafe {
            let Some(class) = size_class(layout.size(), layout.align()) else { return free(block) };
            let page = block.map_addr(|address| address & !(PAGE_SPACING - 1)).cast::<Page>();
            let next = std::mem::replace(&mut (*page).free, block);
            block.cast::<*mut u8>().write(next);
            (*page).used -= 1;
            if next.is_null() {
                self.list(class, page);
            } else if (*page).used == 0 {
                self.retire(class, page);
            }
        }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let alignment = layout.align();
        // SAFETY: the caller got `block` from this allocator with `layout`, and a new block can't overlap it.
        unsafe {
            match (size_class(layout.size(), alignment), size_class(size, alignment)) {
                (None, None) if alignment <= MALLOC_ALIGNMENT => return realloc(block, size),
                (Some(old), Some(new)) if old == new => return block,
                _ => {}
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, alignment));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    use std::slice;

    use super::*;

    #[test]
    fn blocks_keep_their_bytes_and_empty_pages_are_given_back() {
        let (pages, mut held) = (Pages::new(), Vec::<(*mut u8, Layout, u8)>::new());
        let mut state = 1u64;
        let mut below = |limit: usize| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
            (state >> 33) as usize % limit
        };
        // SAFETY: each block is used with its own layout, until it is freed.
        unsafe {
            for step in 0.. {
                let size = 1 + [below(24), below(700)][below(2)];
                if step < 30_000 && (held.is_empty() || below(3) > 0) {
                    let layout = Layout::from_size_align(size, 1 << below(6)).unwrap();
                    held.push((pages.alloc(layout), layout, step as u8));
                } else if held.is_empty() {
                    break;
                } else {
                    let (block, layout, byte) = held.swap_remove(below(held.len()));
                    assert_eq!(slice::from_raw_parts(block, layout.size()), vec![byte; layout.size()]);
                    if below(4) > 0 {
                        pages.dealloc(block, layout);
                        continue;
                    }
                    let (block, kept) = (pages.realloc(block, layout, size), size.min(layout.size()));
                    assert_eq!(slice::from_raw_parts(block, kept), vec![byte; kept]);
                    held.push((block, Layout::from_size_align(size, layout.align()).unwrap(), byte));
                }
                let (block, layout, byte) = held[held.len() - 1];
                assert_eq!(block.addr() % layout.align(), 0);
                block.write_bytes(byte, layout.size());
            }
            for page in pages.0.iter().filter_map(|first| first.get().as_ref()) {
                assert_eq!((page.used, page.next), (0, null_mut()));
            }
        }
    }
}
