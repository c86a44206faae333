//! Frees what can reach a finalizer in CPython's order: depth first, and still in constant stack.
//!
//! An object lets go of its references in the order that the compiler laid them out, and an array from its last
//! element to its first.

use super::counts::{release_all, was_last_owner};
use super::object::{Chain, Descriptor, FINALIZED, Object, REVERSED, Reference};
use super::{Memory, Program};

/// A finalizer that frees an object with a finalizer nests. Beyond this depth the inner one waits unless the stack has
/// plenty of room, so that a long chain of them cannot use it up.
const ALWAYS_NESTED_FINALIZERS: usize = 4;

impl<P: Program> Memory<P> {
    /// The object has lost its last owner.
    pub fn destroy_in_order(&self, object: Object) {
        let mut dead = Chain::EMPTY;
        dead.push(object);
        while let Some(object) = dead.pop() {
            let descriptor = self.descriptor_of(object);
            if !descriptor.has(Descriptor::ORDERED) {
                release_all(object.references(descriptor), &mut dead);
                self.heap.give_back(object.block());
            } else if descriptor.has(Descriptor::FINALIZER) && !object.is_marked(FINALIZED) {
                self.finalize_dead(object, &mut dead);
            } else if let Some(child) = self.next_to_release(object, descriptor).and_then(Reference::take) {
                dead.push(object);
                if was_last_owner(child) {
                    dead.push(child);
                }
            } else {
                self.heap.give_back(object.block());
            }
        }
    }

    fn next_to_release<'a>(&self, object: Object, descriptor: Descriptor) -> Option<&'a Reference> {
        if descriptor.has(Descriptor::ARRAY) {
            return trim(object, descriptor);
        }
        let in_arrays =
            if descriptor.has(Descriptor::FORWARDS) { self.next_of_columns(object, descriptor) } else { None };
        in_arrays.or_else(|| first_of(object.fields_of(descriptor)))
    }

    /// Goes forwards through the arrays that only this object owns, side by side, as for a dict's keys and values.
    fn next_of_columns<'a>(&self, object: Object, descriptor: Descriptor) -> Option<&'a Reference> {
        let (mut next, mut longest) = (None, 0);
        object.fields(descriptor).for_each(|_, array| {
            if array.count().get() != 1 {
                return;
            }
            let descriptor = self.descriptor_of(array);
            if !descriptor.has(Descriptor::ARRAY) || !descriptor.has(Descriptor::ORDERED) {
                return;
            }
            if !array.is_marked(REVERSED) {
                array.mark(REVERSED);
                reverse(array, descriptor);
            }
            let reference = trim(array, descriptor);
            if array.length() > longest {
                (next, longest) = (reference, array.length());
            }
        });
        next
    }

    /// Adds what is now to be destroyed, which includes the object unless its finalizer gave it a new owner.
    fn finalize_dead(&self, object: Object, dead: &mut Chain) {
        let depth = self.running_finalizers.get();
        if depth >= ALWAYS_NESTED_FINALIZERS && !self.program.has_ample_stack() {
            let mut postponed = self.postponed.get();
            postponed.push(object);
            return self.postponed.set(postponed);
        }
        object.count().set(1);
        self.finalize(object);
        if was_last_owner(object) {
            dead.push(object);
        }
        let mut postponed = self.postponed.replace(Chain::EMPTY);
        while let Some(waiting) = postponed.pop() {
            dead.push(waiting);
        }
    }
}

fn first_of(references: &[Reference]) -> Option<&Reference> {
    references.iter().find(|reference| reference.get().is_some())
}

/// Shortens a dead array to its last element that holds a reference, and gives the first of that element's.
#[inline(never)]
fn trim<'a>(array: Object, descriptor: Descriptor) -> Option<&'a Reference> {
    loop {
        let last = array.length().checked_sub(1)?;
        if let Some(reference) = first_of(array.element(descriptor, last)) {
            return Some(reference);
        }
        array.set_length(last);
    }
}

/// Only the references move, since nothing reads the rest of a dead array.
fn reverse(array: Object, descriptor: Descriptor) {
    let length = array.length();
    for index in 0..length / 2 {
        let (low, high) = (array.element(descriptor, index), array.element(descriptor, length - 1 - index));
        low.iter().zip(high).for_each(|(low, high)| low.set(high.replace(low.get())));
    }
}
