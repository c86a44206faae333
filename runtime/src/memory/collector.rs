//! The cycle collector. It allocates nothing and does not recurse, so it can run when heap and stack are full.
//!
//! It subtracts from each count the references that come from traced objects. What keeps a count is owned from
//! outside, and all that it leads to is alive. The rest is garbage.
//!
//! Interrupts stay on. A handler only takes owners and gives them back, which is safe while no count is zero.

use super::object::{Chain, Descriptor, Object, Reference, UNOWNED, UNREACHED};
use super::{Memory, Program};

impl<P: Program> Memory<P> {
    /// Gives how many objects it found to be garbage.
    pub fn collect_cycles(&self) -> usize {
        if self.collecting.replace(true) {
            return 0;
        }
        self.mark_garbage();
        self.program.finalize_unreached();
        let (garbage, count) = self.cut_garbage_apart();
        self.destroy_all(garbage);
        self.collecting.set(false);
        count
    }

    /// A finalizer can bring garbage back to life, so the marks are made afresh after any has run.
    pub fn finalize_garbage(&self) {
        while self.finalize_marked(UNREACHED) {
            self.mark_garbage();
        }
    }

    /// Leaves the mark `UNREACHED` on exactly the garbage, and every count as it was.
    fn mark_garbage(&self) {
        self.heap.empty_caches();
        self.for_each_traced(&mut |object| {
            object.mark(UNREACHED);
            self.for_each_traced_child(object, &mut |_, child| match child.count().get() {
                1 => child.mark(UNOWNED),
                count => child.count().set(count - 1),
            });
        });
        self.for_each_traced(&mut |object| {
            if !object.is_marked(UNOWNED) {
                self.reach_from(object);
            }
        });
        self.for_each_traced(&mut |object| {
            self.for_each_traced_child(object, &mut |_, child| match child.is_marked(UNOWNED) {
                true => child.marks().update(|marks| marks & !UNOWNED),
                false => child.count().update(|count| count + 1),
            });
        });
    }

    /// An object with a count is a root in its own right. Any other can lend its count to the chain.
    fn reach_from(&self, mut object: Object) {
        object.marks().update(|marks| marks & !UNREACHED);
        let mut pending = Chain::EMPTY;
        loop {
            self.for_each_traced_child(object, &mut |_, child| {
                if child.is_marked(UNREACHED) && child.is_marked(UNOWNED) {
                    child.marks().update(|marks| marks & !UNREACHED);
                    pending.push(child);
                }
            });
            let Some(next) = pending.pop() else { return };
            next.count().set(1);
            object = next;
        }
    }

    /// Clears the references among the garbage, after which it can be freed like any dead object.
    fn cut_garbage_apart(&self) -> (Chain, usize) {
        let (mut garbage, mut count) = (Chain::EMPTY, 0);
        self.for_each_traced(&mut |object| {
            if object.is_marked(UNREACHED) {
                self.for_each_traced_child(object, &mut |reference, child| {
                    if child.is_marked(UNREACHED) {
                        reference.set(None);
                    }
                });
                garbage.push(object);
                count += 1;
            }
        });
        (garbage, count)
    }

    /// The visitors are dynamic to keep one copy of each loop in flash.
    #[inline(never)]
    fn for_each_traced(&self, visit: &mut dyn FnMut(Object)) {
        let mut place = None;
        while let Some(object) = self.next_with(Descriptor::TRACED, place) {
            visit(object);
            place = Some(object);
        }
    }

    #[inline(never)]
    fn for_each_traced_child(&self, object: Object, visit: &mut dyn FnMut(&Reference, Object)) {
        object.references(self.descriptor_of(object)).for_each(|reference, child| {
            if self.heap.contains(child.address()) && self.descriptor_of(child).has(Descriptor::TRACED) {
                visit(reference, child);
            }
        });
    }

    #[inline(never)]
    pub(super) fn next_with(&self, flag: u16, mut place: Option<Object>) -> Option<Object> {
        loop {
            let object = Object::in_block(self.heap.used_after(place.map(Object::block))?);
            if self.descriptor_of(object).has(flag) {
                return Some(object);
            }
            place = Some(object);
        }
    }
}
