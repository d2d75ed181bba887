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

thread_local! {
    static FREE_LISTS: [FreeList; SIZE_CLASSES] = const { [const { FreeList::new() }; SIZE_CLASSES] };
}

/// The component's allocator.
pub struct Recycler;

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

#[cfg(test)]
mod tests {
    use super::*;

    /// A block in use, of which each byte is `mark`.
    struct Block {
        start: *mut u8,
        layout: Layout,
        mark: u8,
    }

    impl Block {
        fn marked(start: *mut u8, layout: Layout, mark: u8) -> Self {
            assert!(!start.is_null() && start.addr().is_multiple_of(layout.align()));
            unsafe { start.write_bytes(mark, layout.size()) };
            Self { start, layout, mark }
        }

        fn assert_kept(&self, start: *const u8, size: usize) {
            let bytes = unsafe { std::slice::from_raw_parts(start, size) };
            assert!(bytes.iter().all(|&byte| byte == self.mark));
        }
    }

    #[test]
    fn blocks_are_aligned_never_overlap_and_keep_their_bytes_when_resized() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut blocks: Vec<Block> = Vec::new();
        for _ in 0..50_000 {
            let (size, mark) = (random.usize(1..700), random.u8(..));
            if blocks.is_empty() || random.usize(..3) == 0 {
                let layout = Layout::from_size_align(size, 1 << random.usize(..7)).unwrap();
                blocks.push(Block::marked(unsafe { Recycler.alloc(layout) }, layout, mark));
                continue;
            }
            let old = blocks.swap_remove(random.usize(..blocks.len()));
            old.assert_kept(old.start, old.layout.size());
            if random.bool() {
                unsafe { Recycler.dealloc(old.start, old.layout) };
                continue;
            }
            let start = unsafe { Recycler.realloc(old.start, old.layout, size) };
            old.assert_kept(start, size.min(old.layout.size()));
            let layout = Layout::from_size_align(size, old.layout.align()).unwrap();
            blocks.push(Block::marked(start, layout, mark));
        }
    }

    #[test]
    fn a_freed_block_serves_the_next_of_its_class_and_only_a_few_are_kept() {
        let [small, larger] = [13, 28].map(|size| Layout::from_size_align(size, 1).unwrap());
        let blocks = [(); 2 * MAX_KEPT_BLOCKS].map(|()| unsafe { Recycler.alloc(small) });
        blocks.iter().for_each(|&block| unsafe { Recycler.dealloc(block, small) });
        assert_eq!(unsafe { Recycler.alloc(larger) }, blocks[MAX_KEPT_BLOCKS - 1]);
    }
}
