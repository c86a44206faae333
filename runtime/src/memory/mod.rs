//! Counted objects on a heap, and the collector that frees their cycles.
//!
//! Finalizers re-enter everything here, so all state is in cells and behind shared references.

#[cfg(device)]
mod arena;
#[cfg(device)]
mod bytes;
mod collector;
mod counts;
#[cfg(device)]
mod exports;
mod finalizers;
mod heap;
mod object;
mod ordered;
#[cfg(test)]
mod tests;

use core::cell::Cell;

use finalizers::Due;
use heap::Heap;
use object::{Chain, Descriptor, Object};

/// What the compiler generates for the memory manager.
pub trait Program {
    fn descriptor(&self, number: u16) -> Descriptor;
    fn finalize(&self, object: Object);
    /// Calls `Memory::destroy_in_order` if the program has finalizers.
    fn destroy_ordered(&self, object: Object);
    /// Calls `Memory::finalize_garbage` likewise.
    fn finalize_unreached(&self);
    /// Whether most of the stack is free.
    fn has_ample_stack(&self) -> bool;
    /// Calls `Memory::collect_cycles` if the program's types can form a cycle.
    fn collect_garbage(&self) -> usize;
    /// The first address of the heap and the one after its last. Both are aligned to two words.
    fn heap_bounds(&self) -> (usize, usize);
}

/// It starts as all zeros, and so takes no flash. Generated code finds the heap's lists at its start.
#[repr(C)]
pub struct Memory<P> {
    heap: Heap,
    /// Dead objects whose finalizers must wait for those that are running.
    postponed: Cell<Chain>,
    running_finalizers: Cell<usize>,
    due: Due,
    finalizers_cancelled: Cell<bool>,
    #[cfg(device)]
    is_ending: Cell<bool>,
    collecting: Cell<bool>,
    collector_disabled: Cell<bool>,
    program: P,
}

impl<P: Program> Memory<P> {
    pub const fn new(program: P) -> Self {
        Memory {
            heap: Heap::new(),
            postponed: Cell::new(Chain::EMPTY),
            running_finalizers: Cell::new(0),
            due: Due::new(),
            finalizers_cancelled: Cell::new(false),
            #[cfg(device)]
            is_ending: Cell::new(false),
            collecting: Cell::new(false),
            collector_disabled: Cell::new(false),
            program,
        }
    }

    /// A vacant object with one owner. `size` is that of its whole block.
    #[inline(never)]
    pub fn allocate(&self, size: usize, number: u16) -> Option<Object> {
        match self.heap.take_cached(size) {
            Some(block) => Some(Object::create(block, size, number)),
            None => self.allocate_anew(size, number),
        }
    }

    /// Apart, so that reusing a block saves no register.
    #[inline(never)]
    fn allocate_anew(&self, size: usize, number: u16) -> Option<Object> {
        let block = self.new_block(size)?;
        Some(Object::create(block, Object::clear_end(block, size), number))
    }

    #[inline(always)]
    fn new_block(&self, size: usize) -> Option<heap::Block> {
        self.heap.review_caches(size);
        self.heap.take_from_offcut(size).or_else(|| self.find_room(size))
    }

    /// Its elements are whatever was there, and no small block was free.
    #[cfg(device)]
    pub fn allocate_unfilled(&self, length: usize, stride: usize, number: u16) -> Option<Object> {
        let block = self.new_block(object::array_block_size(length, stride)?)?;
        let array = Object::create(block, 2 * heap::GRAIN, number);
        array.set_length(length);
        Some(array)
    }

    pub fn allocate_array(&self, length: usize, stride: usize, number: u16) -> Option<Object> {
        let size = object::array_block_size(length, stride)?;
        let Some(block) = self.heap.take_cached(size) else { return self.allocate_array_anew(length, size, number) };
        let array = Object::create(block, size, number);
        array.set_length(length);
        Some(array)
    }

    #[inline(never)]
    fn allocate_array_anew(&self, length: usize, size: usize, number: u16) -> Option<Object> {
        let array = self.allocate_anew(size, number)?;
        array.set_length(length);
        Some(array)
    }

    #[inline(never)]
    fn find_room(&self, size: usize) -> Option<heap::Block> {
        self.heap.open(self.program.heap_bounds());
        for attempt in 0..3 {
            if attempt == 2 && !self.collector_disabled.get() {
                self.program.collect_garbage();
            }
            if attempt > 0 {
                self.heap.empty_caches();
            }
            if let Some(block) = self.heap.take(size) {
                return Some(block);
            }
        }
        None
    }

    fn descriptor_of(&self, object: Object) -> Descriptor {
        self.program.descriptor(object.number())
    }
}
