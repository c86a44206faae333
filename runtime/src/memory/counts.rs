//! Reference counts, and freeing in constant stack.

use super::object::{Chain, FINALIZED, Object, References, Shape};
use super::{Memory, Program};

/// A finalizer that frees an object with a finalizer nests. Beyond this depth the inner one waits, so that a long
/// chain of them cannot use up the stack.
const MOST_NESTED_FINALIZERS: u8 = 4;

pub fn retain(object: Object) {
    let count = object.count().get();
    if count != 0 {
        object.count().set(count + 1);
    }
}

/// Takes an owner away, unless it is the last. Gives whether it was.
fn was_last_owner(object: Object) -> bool {
    let count = object.count().get();
    if count > 1 {
        object.count().set(count - 1);
    }
    count == 1
}

#[inline(always)]
fn release_all(references: References, dead: &mut Chain) {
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
        let shape = self.shape_of(object);
        if shape.references != 0 || shape.has(Shape::FINALIZER) {
            return self.destroy(object, Chain::EMPTY);
        }
        self.heap.give_back(object.block());
    }

    /// Frees an object that has lost its last owner, those in `dead`, and all that only they own.
    #[inline(never)]
    pub fn destroy(&self, mut object: Object, mut dead: Chain) {
        loop {
            let shape = self.shape_of(object);
            if shape.flags & (Shape::ARRAY | Shape::FINALIZER) == 0 {
                // The same as the last arm, but the compiler knows that there is one element.
                release_all(object.fields(shape), &mut dead);
                self.heap.give_back(object.block());
            } else if shape.has(Shape::FINALIZER) && !object.is_marked(FINALIZED) {
                dead = self.finalize_dead(object, dead);
            } else {
                release_all(object.references(shape), &mut dead);
                self.heap.give_back(object.block());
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

    /// Runs an object's finalizer, unless that has been done.
    pub(super) fn finalize_once(&self, object: Object) {
        if !object.is_marked(FINALIZED) {
            object.marks().update(|marks| marks | FINALIZED);
            if !self.finalizers_cancelled.get() {
                self.program.finalize(object);
            }
        }
    }

    /// Gives what is now to be destroyed, which includes the object unless its finalizer gave it a new owner.
    #[cold]
    #[inline(never)]
    fn finalize_dead(&self, object: Object, mut dead: Chain) -> Chain {
        let depth = self.running_finalizers.get();
        if depth == MOST_NESTED_FINALIZERS {
            let mut postponed = self.postponed.get();
            postponed.push(object);
            self.postponed.set(postponed);
            return dead;
        }
        object.count().set(1);
        self.running_finalizers.set(depth + 1);
        self.finalize_once(object);
        self.running_finalizers.set(depth);

        let mut postponed = self.postponed.replace(Chain::EMPTY);
        while let Some(waiting) = postponed.pop() {
            dead.push(waiting);
        }
        if was_last_owner(object) {
            dead.push(object);
        }
        dead
    }
}
