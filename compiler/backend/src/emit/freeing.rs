//! Frees an object whose type is known with a function of that type's own, which is quicker than the runtime's.

use inkwell::IntPredicate;
use inkwell::attributes::AttributeLoc;
use inkwell::module::Linkage;
use inkwell::values::{FunctionValue, InstructionOpcode as Opcode};
use xc_ssa::{Type, TypeId};

use super::Unit;
use super::code::{Leaves, Value, built};
use super::memory::Region;
use crate::plan::layout::{BLOCK_GRAIN, ELEMENTS_OFFSET, LARGEST_CACHED_BLOCK, LENGTH_OFFSET, Leaf};

/// Deeper objects are left to the runtime, which needs no stack for them.
const DEEPEST: u32 = 3;
/// An object with more references would take more flash than the time is worth.
const MOST_REFERENCES: u16 = 6;

impl<'c> Unit<'_, 'c> {
    /// The object is the leaf at this index of a value of this type, and has lost its last owner.
    pub fn free(&self, object: Value<'c>, ty: TypeId, leaf: usize, depth: u32) {
        let mut kinds = self.layouts.referents(self.types, ty, leaf);
        kinds.retain(|kind| self.plan.usage.allocated.contains(kind));
        let references = |kind: TypeId| self.layouts.record(kind).references;
        match kinds[..] {
            _ if kinds.iter().any(|&kind| self.plan.ordered.contains(kind)) => {}
            _ if kinds.iter().all(|&kind| references(kind) == 0) => {
                self.code.call_symbol("xc_free_block", &[object], &[]);
                return;
            }
            [only]
                if depth < DEEPEST
                    && references(only) <= MOST_REFERENCES
                    && self.layouts.record(only).nested_references == 0 =>
            {
                self.code.call(self.freer(only, depth), &[object]);
                return;
            }
            _ => {}
        }
        self.code.call_symbol("xc_destroy", &[object], &[]);
    }

    /// Whether nothing that this leaf can refer to holds a reference or has a finalizer.
    pub fn owns_nothing(&self, ty: TypeId, leaf: usize) -> bool {
        let mut kinds = self.layouts.referents(self.types, ty, leaf).into_iter();
        kinds.all(|kind| {
            !self.plan.usage.allocated.contains(&kind)
                || (self.layouts.record(kind).references == 0 && !self.plan.ordered.contains(kind))
        })
    }

    /// It is never inlined, as memory may change hands only in a call.
    fn freer(&self, ty: TypeId, depth: u32) -> FunctionValue<'c> {
        let (code, name) = (self.code, format!("py.free.{}.{depth}", self.layouts.number(ty)));
        if let Some(function) = code.module.get_function(&name) {
            return function;
        }
        let (caller, location) = (code.here(), code.builder.get_current_debug_location());
        let signature = code.function_type(&[code.leaf_type(Leaf::POINTER)], &[]);
        let function = code.module.add_function(&name, signature, Some(Linkage::Internal));
        function.add_attribute(AttributeLoc::Function, code.attribute("noinline"));
        self.describe(function, true);
        code.enter(code.context.append_basic_block(function, ""));
        code.builder.unset_current_debug_location();
        let object = function.get_params()[0];
        match self.types[ty] {
            Type::Array(element) => self.each_element(object, ty, |start| {
                self.release_at(&self.leaves_at(start, ty), element, Region::Elements(ty), depth + 1);
            }),
            Type::Object(id) => {
                for (index, field) in (0..).zip(&self.types.objects[id].fields) {
                    self.release_at(&self.field(object, ty, index), field.ty, Region::Field(ty, index), depth + 1);
                }
            }
            _ => unreachable!("only objects and arrays are freed"),
        }
        self.give_block_back(object, ty);
        code.give_back(&[]);
        code.enter(caller);
        location.into_iter().for_each(|location| code.builder.set_current_debug_location(location));
        function
    }

    fn release_at(&self, addresses: &[Value<'c>], ty: TypeId, region: Region, depth: u32) {
        for &leaf in self.layouts.references(ty) {
            self.release_leaf(self.load(addresses[leaf], Leaf::POINTER, region), (ty, leaf), true, depth);
        }
    }

    /// Counts the references in the elements at `source` in place of those at `target`, which they are about to replace.
    pub fn replace_references(&self, ty: TypeId, target: Value<'c>, source: Value<'c>, count: Value<'c>) {
        let Type::Array(element) = self.types[ty] else { unreachable!("only arrays are copied") };
        self.each_of(source, count, ty, |start| {
            for &leaf in self.layouts.references(element) {
                let object = self.load(self.leaves_at(start, ty)[leaf], Leaf::POINTER, Region::Elements(ty));
                self.retain_leaf(object, (element, leaf), true);
            }
        });
        self.each_of(target, count, ty, |it| {
            self.release_at(&self.leaves_at(it, ty), element, Region::Elements(ty), 0)
        });
    }

    /// The address of each leaf of the element at an address, in an array of this type.
    pub fn leaves_at(&self, element: Value<'c>, ty: TypeId) -> Leaves<'c> {
        self.layouts.record(ty).offsets[0].iter().map(|&offset| self.code.offset(element, offset)).collect()
    }

    /// Emits a loop that gives `visit` the address of each element.
    pub fn each_element(&self, array: Value<'c>, ty: TypeId, visit: impl FnOnce(Value<'c>)) {
        let length = self.load(self.code.offset(array, LENGTH_OFFSET), Leaf::Int(32), Region::Length);
        self.each_of(self.code.offset(array, ELEMENTS_OFFSET), length, ty, visit);
    }

    fn each_of(&self, first: Value<'c>, count: Value<'c>, ty: TypeId, visit: impl FnOnce(Value<'c>)) {
        let (code, stride) = (self.code, self.layouts.record(ty).size);
        let end = code.index(first, stride, count);
        let (before, done, head) = (code.here(), code.new_block(), code.new_block());
        code.goto(head);
        code.enter(head);
        let element = built(code.builder.build_phi(first.get_type(), ""));
        code.leave_if(code.compare(IntPredicate::EQ, element.as_basic_value(), end), done);
        visit(element.as_basic_value());
        element.add_incoming(&[(&first, before), (&code.offset(element.as_basic_value(), stride), code.here())]);
        code.goto(head);
        code.enter(done);
    }

    fn give_block_back(&self, object: Value<'c>, ty: TypeId) {
        let size = self.layouts.record(ty).block_size();
        if matches!(self.types[ty], Type::Array(_)) || size > LARGEST_CACHED_BLOCK {
            self.code.call_symbol("xc_free_block", &[object], &[]);
            return;
        }
        let list = self.list_of_blocks(self.code.word(size));
        self.store(object, Leaf::POINTER, Region::Count, self.load(list, Leaf::POINTER, Region::Heap));
        self.barrier_for_handlers();
        self.store(list, Leaf::POINTER, Region::Heap, object);
    }

    /// The heap starts with a list of free blocks for each small size.
    pub fn list_of_blocks(&self, size: Value<'c>) -> Value<'c> {
        let grains = self.code.with_constant(Opcode::LShr, size, BLOCK_GRAIN.ilog2().into());
        self.code.index(self.runtime_symbol("xc_heap"), Leaf::POINTER.size(), grains)
    }
}
