//! The list of objects whose finalizers are still due, oldest first. A collection and the program's end go by it.

use core::cell::Cell;

use super::counts::retain;
use super::heap::{GRAIN, WORD, cell};
use super::object::{Descriptor, FINALIZED, Object, QUEUED, Reference};
use super::{Memory, Program};

pub struct Due {
    first: Reference,
    last: Reference,
    /// Where the walk that is under way goes on.
    cursor: Reference,
}

impl Due {
    pub const fn new() -> Due {
        Due { first: Cell::new(None), last: Cell::new(None), cursor: Cell::new(None) }
    }
}

impl<P: Program> Memory<P> {
    /// For each new object that has a finalizer.
    pub fn enrol(&self, object: Object) {
        let [earlier, later] = self.links(object);
        earlier.set(self.due.last.replace(Some(object)));
        later.set(None);
        earlier.get().map_or(&self.due.first, |earlier| &self.links(earlier)[1]).set(Some(object));
    }

    #[inline(never)]
    fn withdraw(&self, object: Object) {
        let [earlier, later] = self.links(object).each_ref().map(Cell::get);
        earlier.map_or(&self.due.first, |earlier| &self.links(earlier)[1]).set(later);
        later.map_or(&self.due.last, |later| &self.links(later)[0]).set(earlier);
        if self.due.cursor.get() == Some(object) {
            self.due.cursor.set(later);
        }
    }

    fn links<'a>(&self, object: Object) -> &'a [Reference; 2] {
        object.links(self.descriptor_of(object))
    }

    /// The object's finalizer is due, and the caller owns it.
    #[inline(never)]
    pub(super) fn finalize(&self, object: Object) {
        self.withdraw(object);
        object.mark(FINALIZED);
        if !self.finalizers_cancelled.get() {
            self.running_finalizers.update(|depth| depth + 1);
            self.program.finalize(object);
            self.running_finalizers.update(|depth| depth - 1);
        }
    }

    /// Runs the due finalizers of the objects that have all of `marks`, and gives whether there were any. No collection
    /// may start meanwhile.
    pub(super) fn finalize_marked(&self, marks: u16) -> bool {
        let mut any = false;
        self.due.cursor.set(self.due.first.get());
        while let Some(object) = self.due.cursor.get() {
            self.due.cursor.set(self.links(object)[1].get());
            if object.marks().get() & marks == marks {
                retain(object);
                self.finalize(object);
                self.release(object);
                any = true;
            }
        }
        any
    }

    pub fn finalize_survivors(&self) {
        self.collecting.set(true);
        self.finalize_marked(0);
        self.collecting.set(false);
    }

    /// Moves what the program's variables lead to behind the garbage, breadth first, as CPython's last collection but
    /// one does. If the heap has no room for the queue, the oldest stay first.
    pub fn order_survivors(&self, variables: Object) {
        self.heap.empty_caches();
        let next = |&object: &Object| self.next_with(Descriptor::ORDERED, Some(object));
        let count = core::iter::successors(self.next_with(Descriptor::ORDERED, None), next).count();
        let Some(block) = self.heap.take(((count + 4) * WORD).next_multiple_of(GRAIN)) else { return };
        // SAFETY: the block has a word for each object that can be queued, and none is queued twice.
        let place = |index: usize| unsafe { cell::<Object>(Object::in_block(block).address() + index * WORD) };
        let (mut visited, length) = (0, Cell::new(0));
        let queue = |object: Object| {
            if self.is_unqueued(object) {
                object.mark(QUEUED);
                place(length.replace(length.get() + 1)).set(object);
            }
        };
        variables.fields(self.descriptor_of(variables)).for_each(|_, object| queue(object));
        while visited < length.get() {
            let object = place(visited).get();
            if self.descriptor_of(object).has(Descriptor::FINALIZER) && !object.is_marked(FINALIZED) {
                self.withdraw(object);
                self.enrol(object);
            }
            self.for_each_item(object, &queue);
            visited += 1;
        }
        self.heap.give_back(block);
    }

    #[inline(never)]
    fn is_unqueued(&self, object: Object) -> bool {
        self.heap.contains(object.address())
            && self.descriptor_of(object).has(Descriptor::ORDERED)
            && !object.is_marked(QUEUED)
    }

    /// An object's arrays are part of it to CPython.
    fn for_each_item(&self, object: Object, visit: &dyn Fn(Object)) {
        let descriptor = self.descriptor_of(object);
        if descriptor.has(Descriptor::ARRAY) {
            return self.for_each_element(object, false, visit);
        }
        object.fields(descriptor).for_each(|_, child| {
            if self.is_unqueued(child) && self.descriptor_of(child).has(Descriptor::ARRAY) {
                child.mark(QUEUED);
                self.for_each_element(child, descriptor.has(Descriptor::FORWARDS), visit);
            } else {
                visit(child);
            }
        });
    }

    #[inline(never)]
    fn for_each_element(&self, array: Object, forwards: bool, visit: &dyn Fn(Object)) {
        let (descriptor, length) = (self.descriptor_of(array), array.length());
        for step in 0..length {
            let index = if forwards { step } else { length - 1 - step };
            array.element(descriptor, index).iter().filter_map(Cell::get).for_each(visit);
        }
    }
}
