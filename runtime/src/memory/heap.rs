//! A two-level segregated fit (TLSF) heap, with two short cuts for small blocks.
//!
//! A freed small block waits in a list for its size, where generated code takes it in a few instructions. And when a
//! small block is cut from a large one, the rest is kept aside to cut the next from. Both count as used blocks until
//! `empty_caches`. The heap grows only while those lists hold less than a sixteenth of it.
//!
//! A handler that raises allocates wherever it has interrupted, and then ends the program. So a block may be lost
//! half way, but the lists are whole at every instruction where an interrupt can come.

use core::cell::Cell;
use core::num::NonZeroUsize;
use core::sync::atomic::{Ordering, compiler_fence};

pub const WORD: usize = size_of::<usize>();
/// Every size is a multiple of this.
pub const GRAIN: usize = 2 * WORD;
/// A free block holds its size, two links, and its size again.
const LEAST_BLOCK: usize = 4 * WORD;
const LARGEST_CACHED: usize = 64 * GRAIN;
const LARGEST_FROM_OFFCUT: usize = 16 * GRAIN;

/// Flags in the low bits of a block's size.
const FREE: usize = 1;
const PREVIOUS_FREE: usize = 2;

/// Each power of two is split into four classes of sizes, up to 2**31 bytes.
const SUBCLASS_BITS: u32 = 2;
const CLASSES: usize = 112;

/// The address just after a block's size word. Holding one proves that the block lies in the heap.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Block(pub(super) NonZeroUsize);

type Link = Cell<Option<Block>>;

/// The memory at an address, as a cell.
///
/// # Safety
/// The address is aligned for `T` and holds one, in memory that no interrupt handler changes and then returns.
pub unsafe fn cell<'a, T>(address: usize) -> &'a Cell<T> {
    // SAFETY: the caller vouches for the address, and a cell may be shared.
    unsafe { &*core::ptr::with_exposed_provenance(address) }
}

impl Block {
    fn at(address: usize) -> Block {
        // SAFETY: a block's address follows its size word.
        Block(unsafe { NonZeroUsize::new_unchecked(address) })
    }

    fn word<'a, T>(self, index: isize) -> &'a Cell<T> {
        // SAFETY: this file asks only for whole words of this block, and for the last of a free one before it.
        unsafe { cell(self.0.get().wrapping_add_signed(index * WORD as isize)) }
    }

    fn header<'a>(self) -> &'a Cell<usize> {
        self.word(-1)
    }

    fn next<'a>(self) -> &'a Link {
        self.word(0)
    }

    /// The link that points to this free block.
    fn owner<'a>(self) -> &'a Cell<*const Link> {
        self.word(1)
    }

    fn size_of_previous<'a>(self) -> &'a Cell<usize> {
        self.word(-2)
    }

    fn size(self) -> usize {
        self.header().get() & !(GRAIN - 1)
    }

    fn has(self, flag: usize) -> bool {
        self.header().get() & flag != 0
    }

    fn following(self) -> Block {
        Block::at(self.0.get() + self.size())
    }
}

#[repr(C)]
pub struct Heap {
    /// By size in grains.
    cached: [Link; LARGEST_CACHED / GRAIN + 1],
    /// What is left of the block that a small one was last cut from.
    offcut: Link,
    first: Link,
    capacity: Cell<usize>,
    used: Cell<usize>,
    peak: Cell<usize>,
    /// The bytes in the lists of small blocks when they were last counted, and the use at which to count them again.
    spare: Cell<usize>,
    next_review: Cell<usize>,
    /// A bit for each class that may have a free block.
    occupied: [Cell<u32>; CLASSES.div_ceil(32)],
    classes: [Link; CLASSES],
}

impl Heap {
    pub const fn new() -> Heap {
        Heap {
            cached: [const { Cell::new(None) }; _],
            offcut: Cell::new(None),
            first: Cell::new(None),
            capacity: Cell::new(0),
            used: Cell::new(0),
            peak: Cell::new(0),
            spare: Cell::new(0),
            next_review: Cell::new(0),
            occupied: [const { Cell::new(0) }; _],
            classes: [const { Cell::new(None) }; _],
        }
    }

    /// Makes the memory one free block, if that has not been done. A used block of size zero ends it.
    pub fn open(&self, (start, end): (usize, usize)) {
        let capacity = (end - start).min(i32::MAX as usize).saturating_sub(WORD) & !(GRAIN - 1);
        if self.first.get().is_none() && capacity >= LEAST_BLOCK {
            let block = Block::at(start + WORD);
            block.header().set(capacity);
            block.following().header().set(0);
            self.capacity.set(capacity);
            uninterrupted(|| {
                self.first.set(Some(block));
                self.merge_and_list(block);
            });
        }
    }

    #[inline(always)]
    pub fn take_cached(&self, size: usize) -> Option<Block> {
        let list = self.cached.get(size / GRAIN)?;
        let block = list.get().inspect(|block| list.set(block.next().get()));
        compiler_fence(Ordering::SeqCst);
        block
    }

    /// Only a small block.
    pub fn take_from_offcut(&self, size: usize) -> Option<Block> {
        let block = self.offcut.get().filter(|offcut| size <= LARGEST_FROM_OFFCUT && offcut.size() >= size)?;
        Some(uninterrupted(|| self.cut(block, size)))
    }

    pub fn take(&self, size: usize) -> Option<Block> {
        self.list_offcut();
        let block = self.find(size)?;
        Some(uninterrupted(|| {
            unlist(block);
            block.header().update(|header| header - FREE);
            block.following().header().update(|header| header - PREVIOUS_FREE);
            self.cut(block, size)
        }))
    }

    #[inline(always)]
    pub fn give_back(&self, block: Block) {
        match self.cached.get(block.size() / GRAIN) {
            Some(list) => {
                block.next().set(list.get());
                compiler_fence(Ordering::SeqCst);
                list.set(Some(block));
            }
            None => self.free(block),
        }
    }

    /// Before a new block is cut. Small blocks that wait in vain would push the others all over the heap.
    pub fn review_caches(&self, size: usize) {
        if self.used() + size <= self.next_review.get() {
            return;
        }
        self.peak.set(self.peak());
        let mut spare = 0;
        for list in &self.cached {
            spare += core::iter::successors(list.get(), |block| block.next().get()).map(Block::size).sum::<usize>();
        }
        self.spare.set(spare);
        if spare > self.capacity() / 16 {
            self.empty_caches();
        }
        self.next_review.set(self.used() + size + self.used() / 16);
    }

    /// Afterwards every used block holds an object.
    #[inline(never)]
    pub fn empty_caches(&self) {
        self.list_offcut();
        for list in &self.cached {
            while let Some(block) = list.get() {
                list.set(block.next().get());
                self.free(block);
            }
        }
        self.spare.set(0);
    }

    /// The next used block in order of address, or the first.
    pub fn used_after(&self, block: Option<Block>) -> Option<Block> {
        let mut block = match block {
            Some(block) => block.following(),
            None => self.first.get()?,
        };
        while block.has(FREE) || Some(block) == self.offcut.get() {
            block = block.following();
        }
        (block.size() != 0).then_some(block)
    }

    pub fn contains(&self, address: usize) -> bool {
        address.wrapping_sub(self.first.get().map_or(0, |first| first.0.get())) < self.capacity.get()
    }

    /// In bytes, like the next two. It includes cached blocks.
    pub fn used(&self) -> usize {
        self.used.get()
    }

    /// Without the small blocks that waited, as far as they have been counted.
    pub fn peak(&self) -> usize {
        self.peak.get().max(self.used().saturating_sub(self.spare.get()))
    }

    pub fn capacity(&self) -> usize {
        self.capacity.get()
    }

    /// Shortens a block that is in no list to `size`, and keeps the rest as the offcut.
    fn cut(&self, block: Block, size: usize) -> Block {
        let rest = block.size() - size;
        self.offcut.set(None);
        if rest >= LEAST_BLOCK {
            block.header().update(|header| header - rest);
            block.following().header().set(rest);
            self.offcut.set(Some(block.following()));
        }
        self.used.update(|used| used + block.size());
        block
    }

    /// It no longer counts as used.
    pub fn discount(&self, block: Block) {
        self.peak.set(self.peak());
        self.used.update(|used| used - block.size());
    }

    /// The offcut goes too, so that small blocks fill this hole before they eat further into a larger one.
    #[inline(never)]
    fn free(&self, block: Block) {
        self.discount(block);
        self.list_offcut();
        uninterrupted(|| self.merge_and_list(block));
    }

    fn list_offcut(&self) {
        if let Some(offcut) = self.offcut.get() {
            uninterrupted(|| {
                self.offcut.set(None);
                self.merge_and_list(offcut);
            });
        }
    }

    /// The first block of the size's own class if it fits, or else one of the next class that has any. Only when
    /// there is none is the rest of its own class searched.
    fn find(&self, size: usize) -> Option<Block> {
        let class = class_of(size);
        let mut candidate = self.classes.get(class)?.get();
        if candidate.is_none_or(|block| block.size() < size)
            && let Some(larger) = self.first_above(class)
        {
            return Some(larger);
        }
        while candidate?.size() < size {
            candidate = candidate?.next().get();
        }
        candidate
    }

    fn first_above(&self, mut class: usize) -> Option<Block> {
        loop {
            class += 1;
            let word = self.occupied.get(class / 32)?;
            let rest = word.get() >> (class % 32);
            if rest == 0 {
                class |= 31;
                continue;
            }
            class += rest.trailing_zeros() as usize;
            if let Some(block) = self.classes.get(class)?.get() {
                return Some(block);
            }
            word.update(|bits| bits & !(1 << (class % 32)));
        }
    }

    #[inline(never)]
    fn merge_and_list(&self, mut block: Block) {
        let (mut size, following) = (block.size(), block.following());
        if following.has(FREE) {
            unlist(following);
            size += following.size();
        }
        if block.has(PREVIOUS_FREE) {
            let previous_size = block.size_of_previous().get();
            block = Block::at(block.0.get() - previous_size);
            unlist(block);
            size += previous_size;
        }
        block.header().set(size + FREE);
        let following = Block::at(block.0.get() + size);
        following.size_of_previous().set(size);
        following.header().update(|header| header | PREVIOUS_FREE);

        let class = class_of(size).min(CLASSES - 1);
        let list = &self.classes[class];
        let next = list.replace(Some(block));
        block.next().set(next);
        block.owner().set(list);
        if let Some(next) = next {
            next.owner().set(block.next());
        }
        self.occupied[class / 32].update(|bits| bits | 1 << (class % 32));
    }
}

#[inline(always)]
fn uninterrupted<T>(change: impl FnOnce() -> T) -> T {
    #[cfg(device)]
    let were_allowed = crate::interrupts::xc_interrupts_mask();
    let result = change();
    #[cfg(device)]
    crate::interrupts::xc_interrupts_restore(were_allowed);
    result
}

/// The class's bit stays set until a search finds its list empty.
fn unlist(block: Block) {
    let (owner, next) = (block.owner().get(), block.next().get());
    // SAFETY: the owner of a listed block is a list's head or another listed block, and the heap never moves.
    unsafe { (*owner).set(next) };
    if let Some(next) = next {
        next.owner().set(owner);
    }
}

#[inline(never)]
fn class_of(size: usize) -> usize {
    let grains = size / GRAIN;
    let shift = (grains >> SUBCLASS_BITS | 1).ilog2();
    ((shift as usize) << SUBCLASS_BITS) + (grains >> shift)
}
