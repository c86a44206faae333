//! The header that objects and arrays share, and the references that follow it.

use core::cell::Cell;
use core::num::NonZeroUsize;

use super::heap::{Block, GRAIN, WORD, cell};

const FIELDS: usize = 2 * WORD;
const LENGTH: usize = 2 * WORD;
const ELEMENTS: usize = 3 * WORD;

/// What the compiler tells of a type that is made on the heap.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Descriptor {
    /// Of an array's element, in bytes. For an object with a finalizer, that of its fields and the two links after them.
    pub stride: u32,
    /// How many references start the fields, or each element.
    pub references: u16,
    pub flags: u16,
}

impl Descriptor {
    pub const ARRAY: u16 = 1;
    pub const FINALIZER: u16 = 2;
    /// It can be part of a cycle, or lead to one.
    pub const TRACED: u16 = 4;
    /// It has a finalizer or can lead to one, so the order in which it frees things shows.
    pub const ORDERED: u16 = 8;
    /// Its arrays let go of their first elements first.
    pub const FORWARDS: u16 = 16;
    /// Its count is zero, like a constant's.
    #[cfg(device)]
    pub const PERMANENT: u16 = 32;

    pub fn has(self, flag: u16) -> bool {
        self.flags & flag != 0
    }
}

/// Marks in an object's header.
pub const FINALIZED: u16 = 1;
pub const UNREACHED: u16 = 2;
pub const REVERSED: u16 = 4;
pub const QUEUED: u16 = 8;
/// During a collection: the count stands for zero.
pub const UNOWNED: u16 = 16;

/// The address of a header. Holding one proves that the object is immortal or has not been freed.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Object(NonZeroUsize);

pub type Reference = Cell<Option<Object>>;

/// `None` for 2**31 bytes or more, which generated code relies on.
pub fn array_block_size(length: usize, stride: usize) -> Option<usize> {
    let bytes = length.checked_mul(stride).filter(|&bytes| bytes <= i32::MAX as usize)?;
    Some((WORD + ELEMENTS + bytes + GRAIN - 1) & !(GRAIN - 1))
}

impl Object {
    /// Clears the first `size` bytes of a block and writes a header with one owner.
    #[inline(always)]
    pub fn create(block: Block, size: usize, number: u16) -> Object {
        let object = Object::in_block(block);
        let mut address = object.address() + WORD;
        let end = object.address() + size - WORD;
        while address != end {
            // SAFETY: the block has `size` bytes with its size word, in whole grains. The writes are volatile so that
            // they stay a loop over aligned words, rather than become a call of `memset`.
            unsafe {
                cell::<usize>(address).as_ptr().write_volatile(0);
                cell::<usize>(address + WORD).as_ptr().write_volatile(0);
            }
            address += GRAIN;
        }
        object.count().set(1);
        object.part(WORD).set(number);
        object
    }

    /// Clears most of a large block in long strides, and gives the size that is left for `create`.
    pub fn clear_end(block: Block, mut size: usize) -> usize {
        const STRIDE: usize = 8;
        while size > (STRIDE + 2) * WORD {
            size -= STRIDE * WORD;
            let start = Object::in_block(block).address() + size - WORD;
            // SAFETY: these are the last words of the block that are not clear yet.
            let clear = |index: usize| unsafe { cell::<usize>(start + index * WORD).as_ptr().write_volatile(0) };
            _ = (clear(0), clear(1), clear(2), clear(3), clear(4), clear(5), clear(6), clear(7));
        }
        size
    }

    pub fn in_block(block: Block) -> Object {
        Object(block.0)
    }

    /// Only for an object on the heap.
    pub fn block(self) -> Block {
        Block(self.0)
    }

    pub fn address(self) -> usize {
        self.0.get()
    }

    /// Zero marks an immortal object, which may be in flash and is never written.
    pub fn count<'a>(self) -> &'a Cell<usize> {
        self.part(0)
    }

    pub fn number(self) -> u16 {
        self.part(WORD).get()
    }

    pub fn marks<'a>(self) -> &'a Cell<u16> {
        self.part(WORD + 2)
    }

    pub fn is_marked(self, mark: u16) -> bool {
        self.marks().get() & mark != 0
    }

    pub fn mark(self, mark: u16) {
        self.marks().update(|marks| marks | mark);
    }

    pub fn length(self) -> usize {
        self.part(LENGTH).get()
    }

    pub fn set_length(self, length: usize) {
        self.part(LENGTH).set(length);
    }

    pub fn references(self, descriptor: Descriptor) -> References {
        let per_element = descriptor.references.into();
        if descriptor.has(Descriptor::ARRAY) {
            // SAFETY: the descriptor describes each of the array's elements.
            unsafe {
                References::new(self.address() + ELEMENTS, self.length(), descriptor.stride as usize, per_element)
            }
        } else {
            self.fields(descriptor)
        }
    }

    /// For what is not an array.
    pub fn fields(self, descriptor: Descriptor) -> References {
        // SAFETY: the descriptor describes the object's fields.
        unsafe { References::new(self.address() + FIELDS, 1, 0, descriptor.references.into()) }
    }

    /// Like `fields`, for code that has to stop among them.
    pub fn fields_of<'a>(self, descriptor: Descriptor) -> &'a [Reference] {
        self.run(FIELDS, descriptor.references.into())
    }

    /// The references in an element that is within the array's block.
    pub fn element<'a>(self, descriptor: Descriptor, index: usize) -> &'a [Reference] {
        self.run(ELEMENTS + index * descriptor.stride as usize, descriptor.references.into())
    }

    /// For an object with a finalizer: its neighbours in the list of those that are due. They own nothing.
    pub fn links<'a>(self, descriptor: Descriptor) -> &'a [Reference; 2] {
        self.part::<[Option<Object>; 2]>(FIELDS + descriptor.stride as usize - 2 * WORD).as_array_of_cells()
    }

    fn run<'a>(self, offset: usize, count: usize) -> &'a [Reference] {
        // SAFETY: the callers' descriptor says that this many references lie there.
        unsafe { core::slice::from_raw_parts(core::ptr::with_exposed_provenance(self.address() + offset), count) }
    }

    fn part<'a, T>(self, offset: usize) -> &'a Cell<T> {
        // SAFETY: the object is alive, and this file asks for each part of its header at one type.
        unsafe { cell(self.address() + offset) }
    }
}

/// The references in a run of elements.
#[derive(Clone, Copy)]
pub struct References {
    start: usize,
    elements: usize,
    stride: usize,
    per_element: usize,
}

impl References {
    /// # Safety
    /// That many elements lie at `start` in a live object, and each begins with `per_element` references.
    pub unsafe fn new(start: usize, elements: usize, stride: usize, per_element: usize) -> References {
        References { start, elements, stride, per_element }
    }

    /// Visits those that are not null.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(&Reference, Object)) {
        let References { start: mut element, elements: mut remaining, stride, per_element } = self;
        if per_element == 0 || remaining == 0 {
            return;
        }
        let (mut address, mut end) = (element, element + per_element * WORD);
        loop {
            // SAFETY: `new` vouches for it.
            let reference: &Reference = unsafe { cell(address) };
            if let Some(object) = reference.get() {
                visit(reference, object);
            }
            address += WORD;
            if address == end {
                remaining -= 1;
                if remaining == 0 {
                    return;
                }
                (element, end) = (element + stride, end + stride);
                address = element;
            }
        }
    }
}

/// Objects chained through their counts, which they must be able to spare. It takes no memory of its own.
///
/// A link is stored plus one and so is never zero. A collection that starts meanwhile therefore takes these objects to
/// be owned from outside.
#[derive(Clone, Copy)]
pub struct Chain(Option<Object>);

impl Chain {
    pub const EMPTY: Chain = Chain(None);

    pub fn push(&mut self, object: Object) {
        object.count().set(self.0.replace(object).map_or(0, Object::address) + 1);
    }

    pub fn pop(&mut self) -> Option<Object> {
        let object = self.0?;
        self.0 = NonZeroUsize::new(object.count().get() - 1).map(Object);
        Some(object)
    }
}
