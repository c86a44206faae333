//! Making objects and arrays on the heap. Each method gives the reference, and whether the heap was full.

use inkwell::attributes::AttributeLoc;
use inkwell::values::InstructionOpcode as Opcode;
use xc_ssa::{Type, TypeId, ValueId};

use super::body::Body;
use super::code::{Value, constant_of, result_of};
use super::memory::Region;
use crate::plan::layout::{
    BLOCK_GRAIN, BLOCK_PREFIX, ELEMENTS_OFFSET, FIELDS_OFFSET, LARGEST_CACHED_BLOCK, LENGTH_OFFSET, Leaf, NUMBER_OFFSET,
};

/// In bytes. More would take too many stores.
const MOST_CLEARED_INLINE: u32 = 128;

impl<'c> Body<'_, 'c> {
    pub fn new_object(&self, ty: TypeId) -> (Value<'c>, Value<'c>) {
        let (unit, code) = (self.unit, self.code);
        let size = unit.layouts.record(ty).block_size();
        let symbol = if unit.plan.has_arena { "xc_arena_object" } else { "xc_allocate_object" };
        let allocate = || {
            let arguments = [code.word(size), code.word(unit.layouts.number(ty))];
            let object = result_of(code.call_symbol(symbol, &arguments, &[Leaf::POINTER]));
            [object, code.is_zero(object)]
        };
        if self.reuses_blocks(ty) { self.reuse_block(ty, code.word(size), allocate).into() } else { allocate().into() }
    }

    /// Takes a small block from its list, unless that is empty.
    fn reuse_block(&self, ty: TypeId, size: Value<'c>, allocate: impl FnOnce() -> [Value<'c>; 2]) -> [Value<'c>; 2] {
        let (unit, code) = (self.unit, self.code);
        let list = unit.list_of_blocks(size);
        let first = unit.load(list, Leaf::POINTER, Region::Heap);
        code.slow_or_fast(code.is_zero(first), allocate, || {
            unit.store(list, Leaf::POINTER, Region::Heap, unit.load(first, Leaf::POINTER, Region::Count));
            unit.barrier_for_handlers();
            self.initialise(first, ty);
            [first, code.truth(false)]
        })
    }

    fn reuses_blocks(&self, ty: TypeId) -> bool {
        self.for_speed && !self.unit.plan.has_arena && self.unit.layouts.record(ty).block_size() <= MOST_CLEARED_INLINE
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
        let record = unit.layouts.record(ty);
        for index in
            (record.references - record.nested_references..record.references).filter(|_| self.reuses_blocks(ty))
        {
            let address = self.code.offset(object, FIELDS_OFFSET + u32::from(index) * Leaf::POINTER.size());
            unit.store(address, Leaf::POINTER, Region::Count, self.code.null());
        }
        if unit.types.objects[id].permanent {
            unit.store(object, Leaf::Int(32), Region::Count, self.code.word(0));
        }
        if unit.types.objects[id].finalizer.is_some() {
            self.code.call_symbol("xc_enrol", &[object], &[]);
        }
    }

    /// One that `needs_zeros` is then given to `clear_array`.
    pub fn new_array(&self, ty: TypeId, length: Value<'c>, needs_zeros: bool) -> (Value<'c>, Value<'c>) {
        let (code, record) = (self.code, self.unit.layouts.record(ty));
        let allocate = || {
            let arguments = [length, code.word(record.size), code.word(self.unit.layouts.number(ty))];
            let symbol = match () {
                _ if self.unit.plan.has_arena => "xc_arena_array",
                _ if self.for_speed && !needs_zeros => "xc_allocate_unfilled",
                _ => "xc_allocate_array",
            };
            let call = code.call_symbol(symbol, &arguments, &[Leaf::POINTER]);
            // The collector reads references in arrays that LLVM would think private.
            if record.references == 0 {
                call.add_attribute(AttributeLoc::Return, code.attribute("noalias"));
            }
            [result_of(call), code.is_zero(result_of(call))]
        };
        let header = BLOCK_PREFIX + ELEMENTS_OFFSET;
        let longest =
            (if needs_zeros { MOST_CLEARED_INLINE } else { LARGEST_CACHED_BLOCK } - header) / record.size.max(1);
        let is_short = constant_of(length).map(|length| length <= longest.into());
        if !self.for_speed || self.unit.plan.has_arena || is_short == Some(false) || (is_short.is_none() && needs_zeros)
        {
            return allocate().into();
        }
        // A long array gets the list for no size, which is always empty.
        let bytes = code.with_constant(Opcode::Mul, length, record.size.into());
        let size = code.with_constant(Opcode::Add, bytes, (header + BLOCK_GRAIN - 1).into());
        let size = code.select(code.is_between(length, 0, longest.into()), size, code.word(0));
        self.reuse_block(ty, size, allocate).into()
    }

    /// The old array itself with another owner, if it has only one and its block is of the right size.
    pub fn resized_array(&self, ty: TypeId, old: Value<'c>, length: Value<'c>) -> (Value<'c>, Value<'c>) {
        let (unit, code, stride) = (self.unit, self.code, self.unit.layouts.record(ty).size);
        // The last grain that an array takes.
        let last_grain = |length| {
            let bytes = code.with_constant(Opcode::Mul, length, stride.into());
            let end = code.with_constant(Opcode::Add, bytes, (BLOCK_PREFIX + ELEMENTS_OFFSET - 1).into());
            code.with_constant(Opcode::LShr, end, BLOCK_GRAIN.ilog2().into())
        };
        let old_length = unit.load(code.offset(old, LENGTH_OFFSET), Leaf::Int(32), Region::Length);
        let owners = unit.load(old, Leaf::Int(32), Region::Count);
        let misfit = [
            code.binary(Opcode::Xor, last_grain(old_length), last_grain(length)),
            code.with_constant(Opcode::Xor, owners, 1),
        ];
        let mut is_new = code.not(code.is_zero(code.binary(Opcode::Or, misfit[0], misfit[1])));
        if stride > 1 {
            is_new =
                code.binary(Opcode::Or, is_new, code.not(code.is_between(length, 0, (u32::MAX / 2 / stride).into())));
        }
        let reuse = || {
            unit.store(old, Leaf::Int(32), Region::Count, code.word(2));
            [old, code.truth(false)]
        };
        code.slow_or_fast(is_new, || self.new_array(ty, length, false).into(), reuse).into()
    }

    /// Clears a reused block whose length is a constant. LLVM drops the clearing of what is stored next.
    pub fn clear_array(&self, array: Value<'c>, ty: TypeId, length: Value<'c>) {
        let code = self.code;
        let bytes = constant_of(length).map(|length| length as u64 * u64::from(self.unit.layouts.record(ty).size));
        let Some(bytes) = bytes.filter(|&it| self.for_speed && it <= MOST_CLEARED_INLINE.into()) else { return };
        for word in 0..bytes.div_ceil(4) as u32 {
            let address = code.offset(array, ELEMENTS_OFFSET + 4 * word);
            self.unit.store(address, Leaf::Int(32), Region::Elements(ty), code.word(0));
        }
    }

    /// A reused block lacks its length. Where the runtime has stored it, this lets LLVM know it.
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
