//! The memory of a program that never frees.

use core::num::NonZeroUsize;

use super::heap::{Block, WORD};
use super::object::{Object, array_block_size};
use crate::volatile::Shared;

unsafe extern "C" {
    safe static __xc_heap_start: u8;
    safe static __xc_heap_end: u8;
}

/// In bytes. A handler takes some only to end the program.
static USED: Shared = Shared::new(0);

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn xc_arena_object(block_size: usize, number: usize) -> Option<Object> {
    let start = (&raw const __xc_heap_start).expose_provenance() + USED.get() as usize;
    if block_size > (&raw const __xc_heap_end).addr() - start {
        return None;
    }
    USED.set(USED.get() + block_size as u32);
    let block = Block(NonZeroUsize::new(start + WORD)?);
    Some(Object::create(block, block_size, number as u16))
}

#[unsafe(no_mangle)]
extern "C" fn xc_arena_array(length: usize, stride: usize, number: usize) -> Option<Object> {
    xc_arena_object(array_block_size(length, stride)?, number).inspect(|array| array.set_length(length))
}

/// Like `xc_measure_heap`.
#[unsafe(no_mangle)]
extern "C" fn xc_measure_arena() -> u64 {
    USED.get().into()
}
