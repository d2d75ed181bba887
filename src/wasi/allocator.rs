//! Keeps a few freed blocks of each small size for the next allocation. A short call makes hundreds,
//! and the C library's allocator is a tenth of its work.
//!
//! No other allocator can take that one's place: the C library frees blocks that the host has asked
//! of Rust. So every block here still comes from the C library, and can go back to it.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::{self, NonNull};

/// The C library's blocks are aligned to this, and with their header they are a multiple of it.
const STEP_BYTES: usize = 16;
const HEADER_BYTES: usize = 4;
/// These cover blocks of up to 508 bytes, which nearly all are.
const SIZE_CLASSES: usize = 32;
/// Enough for a short call. All lists together hold under 300 kB.
const MAX_KEPT_BLOCKS: usize = 32;

#[global_allocator]
static ALLOCATOR: Recycler = Recycler;

thread_local! {
    static FREE_LISTS: [FreeList; SIZE_CLASSES] = const { [const { FreeList::new() }; SIZE_CLASSES] };
}

struct Recycler;

// SAFETY: each block is `System`'s and at least as large as was asked, and is in a list only while
// nobody uses it.
unsafe impl GlobalAlloc for Recycler {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let kept = size_class(layout).and_then(|class| FREE_LISTS.with(|lists| lists[class].pop()));
        kept.map_or_else(|| unsafe { System.alloc(rounded(layout)) }, NonNull::as_ptr)
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let keep = |class: usize| FREE_LISTS.with(|lists| unsafe { lists[class].push(block) });
        if !size_class(layout).is_some_and(keep) {
            unsafe { System.dealloc(block, rounded(layout)) }
        }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        let new_layout = unsafe { Layout::from_size_align_unchecked(new_size, layout.align()) };
        if size_class(new_layout).is_none() {
            return unsafe { System.realloc(block, rounded(layout), new_size) };
        }
        let moved = unsafe { self.alloc(new_layout) };
        if !moved.is_null() {
            unsafe { ptr::copy_nonoverlapping(block, moved, layout.size().min(new_size)) };
            unsafe { self.dealloc(block, layout) };
        }
        moved
    }
}

/// `None` for a block that is not kept.
fn size_class(layout: Layout) -> Option<usize> {
    let class = (layout.size() + HEADER_BYTES - 1) / STEP_BYTES;
    (class < SIZE_CLASSES && layout.align() <= align_of::<u64>()).then_some(class)
}

/// What is asked of `System` for `layout`, so that the block can serve all of its class.
fn rounded(layout: Layout) -> Layout {
    let Some(class) = size_class(layout) else { return layout };
    let size = (class + 1) * STEP_BYTES - HEADER_BYTES;
    Layout::from_size_align(size, align_of::<u64>()).unwrap_or(layout)
}

/// The kept blocks of one class. Each holds the address of the next.
struct FreeList {
    first: Cell<Option<NonNull<u8>>>,
    length: Cell<usize>,
}

impl FreeList {
    const fn new() -> Self {
        Self { first: Cell::new(None), length: Cell::new(0) }
    }

    fn pop(&self) -> Option<NonNull<u8>> {
        let block = self.first.get()?;
        // SAFETY: `push` wrote the next address there.
        self.first.set(unsafe { block.cast().read() });
        self.length.set(self.length.get() - 1);
        Some(block)
    }

    /// Says whether there was room.
    ///
    /// # Safety
    /// `block` must be of this list's class, and free.
    unsafe fn push(&self, block: *mut u8) -> bool {
        if self.length.get() == MAX_KEPT_BLOCKS {
            return false;
        }
        unsafe { block.cast::<Option<NonNull<u8>>>().write(self.first.get()) };
        self.first.set(NonNull::new(block));
        self.length.set(self.length.get() + 1);
        true
    }
}
