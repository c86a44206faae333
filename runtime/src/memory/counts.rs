//! Reference counts, and freeing in constant stack.

use super::object::{Chain, Descriptor, Object, References};
use super::{Memory, Program};

pub fn retain(object: Object) {
    let count = object.count().get();
    if count != 0 {
        object.count().set(count + 1);
    }
}

/// Takes an owner away, unless it is the last. Gives whether it was.
pub fn was_last_owner(object: Object) -> bool {
    let count = object.count().get();
    if count > 1 {
        object.count().set(count - 1);
    }
    count == 1
}

#[inline(always)]
pub fn release_all(references: References, dead: &mut Chain) {
    references.for_each(|_, child| {
        if was_last_owner(child) {
            dead.push(child);
        }
    });
}

impl<P: Program> Memory<P> {
    pub fn release(&self, object: Object) {
        if was_last_owner(object) {
            self.destroy_one(object);
        }
    }

    /// Most objects that die are small and own nothing, as strings do, and freeing those saves no register.
    #[inline(never)]
    pub fn destroy_one(&self, object: Object) {
        let descriptor = self.descriptor_of(object);
        if descriptor.references != 0 || descriptor.has(Descriptor::ORDERED) {
            return self.destroy(object, Chain::EMPTY);
        }
        self.free_block(object);
    }

    #[inline(never)]
    fn free_block(&self, object: Object) {
        self.heap.give_back(object.block());
    }

    /// Frees an object that has lost its last owner, those in `dead`, and all that only they own.
    #[inline(never)]
    pub fn destroy(&self, mut object: Object, mut dead: Chain) {
        loop {
            let descriptor = self.descriptor_of(object);
            if descriptor.flags & (Descriptor::ARRAY | Descriptor::ORDERED) == 0 {
                // The same as the last arm, but the compiler knows that there is one element.
                release_all(object.fields(descriptor), &mut dead);
                self.heap.give_back(object.block());
            } else if descriptor.has(Descriptor::ORDERED) {
                self.program.destroy_ordered(object);
            } else {
                release_all(object.references(descriptor), &mut dead);
                self.free_block(object);
            }
            let Some(next) = dead.pop() else { return };
            object = next;
        }
    }

    pub(super) fn destroy_all(&self, mut dead: Chain) {
        if let Some(first) = dead.pop() {
            self.destroy(first, dead);
        }
    }

    /// Counts the references in `source` in place of those in `target`, which `overwrite` replaces with them.
    /// Nothing is freed until then, so no finalizer sees an array half copied.
    pub fn replace_references(&self, target: References, source: References, overwrite: impl FnOnce()) {
        source.for_each(|_, child| retain(child));
        let mut dead = Chain::EMPTY;
        release_all(target, &mut dead);
        overwrite();
        self.destroy_all(dead);
    }
}
