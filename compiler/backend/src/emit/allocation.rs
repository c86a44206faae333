//! Making objects and arrays on the heap. Each method gives the reference, and whether the heap was full.

use inkwell::attributes::AttributeLoc;
use xc_ssa::{Type, TypeId, ValueId};

use super::body::Body;
use super::code::{Value, result_of};
use super::memory::Region;
use crate::plan::layout::{BLOCK_GRAIN, LARGEST_CACHED_BLOCK, LENGTH_OFFSET, Leaf, NUMBER_OFFSET};

impl<'c> Body<'_, 'c> {
    pub fn new_object(&self, ty: TypeId) -> (Value<'c>, Value<'c>) {
        let (unit, code) = (self.unit, self.code);
        let size = unit.layouts.record(ty).block_size();
        let allocate = || {
            let arguments = [code.word(size), code.word(unit.layouts.number(ty))];
            let object = result_of(code.call_symbol("xc_allocate_object", &arguments, &[Leaf::POINTER]));
            [object, code.is_zero(object)]
        };
        if self.reuses_blocks(ty) {
            // The heap starts with a list of free blocks for each small size.
            let list = code.offset(unit.runtime_symbol("xc_heap"), size / BLOCK_GRAIN * Leaf::POINTER.size());
            let first = unit.load(list, Leaf::POINTER, Region::Heap);
            code.slow_or_fast(code.is_zero(first), allocate, || {
                unit.store(list, Leaf::POINTER, Region::Heap, unit.load(first, Leaf::POINTER, Region::Count));
                if unit.plan.program.interrupt.is_some() {
                    // A handler that raises must not find this block still listed.
                    unit.barrier();
                }
                self.initialise(first, ty);
                [first, code.truth(false)]
            })
            .into()
        } else {
            allocate().into()
        }
    }

    fn reuses_blocks(&self, ty: TypeId) -> bool {
        self.for_speed && self.unit.layouts.record(ty).block_size() <= LARGEST_CACHED_BLOCK
    }

    /// Stores the first fields of a new object, and clears the rest if its block may be a reused one. LLVM drops the
    /// clearing of those that are stored next.
    pub fn fill_object(&self, object: Value<'c>, ty: TypeId, fields: &[ValueId]) {
        for (field, &value) in (0..).zip(fields) {
            let addresses = self.unit.field(object, ty, field);
            self.unit.store_all(&addresses, self.type_of(value), Region::Field(ty, field), self.leaves(value));
        }
        let unit = self.unit;
        let Type::Object(id) = unit.types[ty] else { unreachable!("only objects have fields") };
        let rest = (0..).zip(&unit.types.objects[id].fields).skip(fields.len());
        for (index, field) in rest.filter(|_| self.reuses_blocks(ty)) {
            unit.store_all(&unit.field(object, ty, index), field.ty, Region::Field(ty, index), &unit.vacant(field.ty));
        }
        if unit.types.objects[id].finalizer.is_some() {
            self.code.call_symbol("xc_enrol", &[object], &[]);
        }
    }

    pub fn new_array(&self, ty: TypeId, length: Value<'c>) -> (Value<'c>, Value<'c>) {
        let (code, layouts) = (self.code, self.unit.layouts);
        let arguments = [length, code.word(layouts.record(ty).size), code.word(layouts.number(ty))];
        let call = code.call_symbol("xc_allocate_array", &arguments, &[Leaf::POINTER]);
        // The collector reads references in arrays that LLVM would think private.
        if layouts.record(ty).references == 0 {
            call.add_attribute(AttributeLoc::Return, code.attribute("noalias"));
        }
        (result_of(call), code.is_zero(result_of(call)))
    }

    /// Stores again the length that the runtime has stored, so that LLVM knows it.
    pub fn show_length(&self, array: Value<'c>, length: Value<'c>) {
        if self.for_speed {
            self.unit.store(self.code.offset(array, LENGTH_OFFSET), Leaf::Int(32), Region::Length, length);
        }
    }

    /// Writes the header of a reused block.
    fn initialise(&self, object: Value<'c>, ty: TypeId) {
        let (unit, code) = (self.unit, self.code);
        unit.store(object, Leaf::Int(32), Region::Count, code.word(1));
        // A whole word, to clear the collector's marks as well.
        unit.store(
            code.offset(object, NUMBER_OFFSET),
            Leaf::Int(32),
            Region::Number,
            code.word(unit.layouts.number(ty)),
        );
    }
}
