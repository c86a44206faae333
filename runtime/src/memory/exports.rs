//! What generated code and the library call. Every `Object` that they pass is alive.

use super::object::{Descriptor, Object, References};
use super::{Memory, Program, counts};

unsafe extern "C" {
    static xc_descriptors: Descriptor;
    static __xc_heap_start: u8;
    static __xc_heap_end: u8;
    static __xc_stack_bottom: u8;
    static __xc_stack_top: u8;
    safe fn xc_finalize(object: Object);
    safe fn xc_destroy_ordered(object: Object);
    safe fn xc_finalize_unreached();
    safe fn xc_collect_garbage() -> usize;
}

struct Linked;

impl Program for Linked {
    fn descriptor(&self, number: u16) -> Descriptor {
        // SAFETY: the compiler's table has an entry for every type that is made on the heap.
        unsafe { (&raw const xc_descriptors).wrapping_add(number.into()).read() }
    }

    fn finalize(&self, object: Object) {
        xc_finalize(object);
    }

    fn destroy_ordered(&self, object: Object) {
        xc_destroy_ordered(object);
    }

    fn finalize_unreached(&self) {
        xc_finalize_unreached();
    }

    fn has_ample_stack(&self) -> bool {
        let (bottom, top, here) = ((&raw const __xc_stack_bottom).addr(), (&raw const __xc_stack_top).addr(), 0_u8);
        top.wrapping_sub((&raw const here).addr()) < (top - bottom) / 4
    }

    fn collect_garbage(&self) -> usize {
        xc_collect_garbage()
    }

    fn heap_bounds(&self) -> (usize, usize) {
        ((&raw const __xc_heap_start).expose_provenance(), (&raw const __xc_heap_end).addr())
    }
}

// SAFETY: there is one core, and interrupt handlers allocate nothing and leave each count as they found it.
unsafe impl Sync for Memory<Linked> {}

#[unsafe(export_name = "xc_heap")]
static MEMORY: Memory<Linked> = Memory::new(Linked);

#[unsafe(no_mangle)]
extern "C" fn xc_allocate_object(block_size: usize, number: usize) -> Option<Object> {
    MEMORY.allocate(block_size, number as u16)
}

#[unsafe(no_mangle)]
extern "C" fn xc_allocate_array(length: usize, stride: usize, number: usize) -> Option<Object> {
    MEMORY.allocate_array(length, stride, number as u16)
}

#[unsafe(no_mangle)]
extern "C" fn xc_allocate_unfilled(length: usize, stride: usize, number: usize) -> Option<Object> {
    MEMORY.allocate_unfilled(length, stride, number as u16)
}

#[unsafe(no_mangle)]
extern "C" fn xc_retain(object: Option<Object>) {
    if let Some(object) = object {
        counts::retain(object);
    }
}

#[unsafe(no_mangle)]
extern "C" fn xc_release(object: Option<Object>) {
    if let Some(object) = object {
        MEMORY.release(object);
    }
}

/// For an object that holds no reference and has no finalizer.
#[unsafe(no_mangle)]
extern "C" fn xc_release_plain(object: Option<Object>) {
    if let Some(object) = object.filter(|&object| counts::was_last_owner(object)) {
        xc_free_block(object);
    }
}

/// The last owner of the object has let it go.
#[unsafe(no_mangle)]
extern "C" fn xc_destroy(object: Object) {
    MEMORY.destroy_one(object);
}

/// The same, for one that holds no reference any more and has no finalizer.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn xc_free_block(object: Object) {
    MEMORY.heap.give_back(object.block());
}

/// # Safety
/// `count` elements of `stride` bytes lie at each address, in arrays of one type with that many references in each.
#[unsafe(no_mangle)]
unsafe extern "C" fn xc_copy_elements(
    target: *mut u32,
    source: *const u32,
    count: usize,
    stride: usize,
    references: usize,
) {
    // SAFETY: the caller vouches for both runs, and elements with references are whole words.
    unsafe {
        let run = |start: usize| References::new(start, count, stride, references);
        MEMORY.replace_references(run(target.expose_provenance()), run(source.expose_provenance()), || {
            target.copy_from(source, count * stride / size_of::<u32>());
        });
    }
}

#[unsafe(no_mangle)]
extern "C" fn xc_collect_cycles() -> usize {
    MEMORY.collect_cycles()
}

#[unsafe(no_mangle)]
extern "C" fn xc_collect() -> usize {
    xc_collect_garbage()
}

#[unsafe(no_mangle)]
extern "C" fn xc_collector_enable(on: bool) {
    MEMORY.collector_disabled.set(!on);
}

#[unsafe(no_mangle)]
extern "C" fn xc_collector_enabled() -> bool {
    !MEMORY.collector_disabled.get()
}

#[unsafe(no_mangle)]
extern "C" fn xc_heap_used() -> usize {
    MEMORY.heap.empty_caches();
    MEMORY.heap.used()
}

#[unsafe(no_mangle)]
extern "C" fn xc_heap_free() -> usize {
    MEMORY.heap.open(Linked.heap_bounds());
    MEMORY.heap.capacity() - xc_heap_used()
}

#[unsafe(no_mangle)]
extern "C" fn xc_enrol(object: Object) {
    MEMORY.enrol(object);
}

#[unsafe(no_mangle)]
extern "C" fn xc_destroy_in_order(object: Object) {
    MEMORY.destroy_in_order(object);
}

#[unsafe(no_mangle)]
extern "C" fn xc_finalize_garbage() {
    MEMORY.finalize_garbage();
}

#[unsafe(no_mangle)]
extern "C" fn xc_order_survivors(variables: Object) {
    MEMORY.order_survivors(variables);
}

/// At the program's end, as CPython finalizes what is still alive.
#[unsafe(no_mangle)]
extern "C" fn xc_finalize_survivors() {
    MEMORY.is_ending.set(true);
    MEMORY.finalize_survivors();
}

/// Whether the survivors are being finalized, so that one that is finalized may still be used.
#[unsafe(no_mangle)]
extern "C" fn xc_is_ending() -> bool {
    MEMORY.is_ending.get()
}

/// Once the program has ended or been stopped, no more of its code may run.
#[unsafe(no_mangle)]
extern "C" fn xc_cancel_finalizers() {
    MEMORY.finalizers_cancelled.set(true);
}

/// Before the heap is measured: objects that are never freed have not leaked, and nor has what they hold.
#[unsafe(no_mangle)]
extern "C" fn xc_discount_permanent() {
    MEMORY.heap.empty_caches();
    let mut place = None;
    while let Some(object) = MEMORY.next_with(Descriptor::PERMANENT, place) {
        object.fields(MEMORY.descriptor_of(object)).for_each(|_, child| MEMORY.release(child));
        MEMORY.heap.empty_caches();
        MEMORY.heap.discount(object.block());
        place = Some(object);
    }
}

/// The most bytes ever in use in the low word, and in the high word those still in use after a collection.
#[unsafe(no_mangle)]
extern "C" fn xc_measure_heap() -> u64 {
    xc_collect_garbage();
    (xc_heap_used() as u64) << 32 | MEMORY.heap.peak() as u64
}
