//! Loads and stores, each marked with the region of memory that it touches.

use inkwell::values::{BasicValue, InstructionOpcode as Opcode, InstructionValue};
use smallvec::smallvec;
use xc_ssa::{OptimisationLevel, Place, Type, TypeId, ValueId};

use super::Unit;
use super::body::Body;
use super::code::{Leaves, Value, built, constant_of};
use crate::plan::layout::{ELEMENTS_OFFSET, FIELDS_OFFSET, LENGTH_OFFSET, Leaf};

/// LLVM writes out a copy of no more loads and stores.
const MOST_COPIED_INLINE: i64 = 8;

/// Accesses to different regions never overlap while an object lives, and its memory changes hands only in a call.
///
/// That memory is reused is also why a length is not an invariant load, which LLVM could sink below the call that
/// frees its array.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Region {
    Count,
    Number,
    Length,
    Field(TypeId, u32),
    Elements(TypeId),
    Variable,
    Heap,
    /// Volatile, and may be any memory.
    Device,
    /// Volatile, and no other memory.
    Polled,
}

impl<'c> Unit<'_, 'c> {
    pub fn load(&self, address: Value<'c>, leaf: Leaf, region: Region) -> Value<'c> {
        let code = self.code;
        let stored = built(code.builder.build_load(code.leaf_type(leaf.stored()), address.into_pointer_value(), ""));
        self.mark_access(instruction(stored), leaf, region);
        if leaf == Leaf::Bool {
            code.annotate(instruction(stored), "range", &[code.like(stored, 0).into(), code.like(stored, 2).into()]);
        }
        code.reinterpret(stored, leaf)
    }

    pub fn store(&self, address: Value<'c>, leaf: Leaf, region: Region, value: Value<'c>) {
        let stored = self.code.reinterpret(value, leaf.stored());
        self.mark_access(built(self.code.builder.build_store(address.into_pointer_value(), stored)), leaf, region);
    }

    /// The address of each leaf of a field.
    pub fn field(&self, object: Value<'c>, ty: TypeId, field: u32) -> Leaves<'c> {
        let offsets = &self.layouts.record(ty).offsets[field as usize];
        offsets.iter().map(|offset| self.code.offset(object, FIELDS_OFFSET + offset)).collect()
    }

    pub fn store_all(&self, addresses: &[Value<'c>], ty: TypeId, region: Region, values: &[Value<'c>]) {
        for ((&address, &leaf), &value) in addresses.iter().zip(self.layouts.leaves(ty)).zip(values) {
            self.store(address, leaf, region, value);
        }
    }

    fn mark_access(&self, access: InstructionValue<'c>, leaf: Leaf, region: Region) {
        let most = match region {
            // An array of bytes can hold a double at any word.
            Region::Elements(ty) => self.layouts.record(ty).alignment.max(4),
            Region::Device => 4,
            _ => 8,
        };
        access.set_alignment(self.layouts.alignment(leaf).min(most)).expect("it is a load or a store");
        access.set_volatile(matches!(region, Region::Device | Region::Polled)).expect("it is a load or a store");
        if region != Region::Device {
            self.mark_region(access, region);
        }
    }

    /// To LLVM's type-based alias analysis, each region is a type.
    fn mark_region(&self, access: InstructionValue<'c>, region: Region) {
        if self.plan.level == OptimisationLevel::None {
            return;
        }
        // Nested objects share their memory, and one's header lies on another's fields.
        let is_nested = matches!(region, Region::Field(ty, _) if self.plan.usage.nested.contains(ty));
        let region = if is_nested { Region::Count } else { region };
        let (context, offset) = (self.code.context, self.code.zero(Leaf::Int(64)).into());
        let mut regions = self.regions.borrow_mut();
        let known = regions.len();
        let tag = *regions.entry(region).or_insert_with(|| {
            let root = context.metadata_node(&[context.metadata_string("xc").into()]).into();
            let ty = context.metadata_node(&[context.metadata_string(&format!("region {known}")).into(), root, offset]);
            context.metadata_node(&[ty.into(), ty.into(), offset])
        });
        access.set_metadata(tag, context.get_kind_id("tbaa")).expect("the tag is a node");
    }
}

impl<'c> Body<'_, 'c> {
    pub fn load(&self, place: Place, ty: TypeId) -> Leaves<'c> {
        let (addresses, region) = self.locate(place);
        let leaves = self.unit.layouts.leaves(ty);
        addresses.iter().zip(leaves).map(|(&address, &leaf)| self.unit.load(address, leaf, region)).collect()
    }

    pub fn store(&self, place: Place, value: ValueId) {
        let (addresses, region) = self.locate(place);
        self.unit.store_all(&addresses, self.type_of(value), region, self.leaves(value));
    }

    pub fn length(&self, array: ValueId) -> Value<'c> {
        let code = self.code;
        let length = self.unit.load(code.offset(self.scalar(array), LENGTH_OFFSET), Leaf::Int(32), Region::Length);
        // No array takes 2**31 bytes.
        let limit = (1_u32 << 31).div_ceil(self.stride(array).max(1));
        code.annotate(instruction(length), "range", &[code.word(0).into(), code.word(limit).into()]);
        length
    }

    pub fn address_of(&self, value: ValueId) -> Value<'c> {
        let offset = if matches!(self.unit.types[self.type_of(value)], Type::Array(_)) { ELEMENTS_OFFSET } else { 0 };
        self.code.cast(Opcode::PtrToInt, self.code.offset(self.scalar(value), offset), Leaf::Int(32))
    }

    /// `target` and `source` are each an array and an index.
    pub fn copy(&self, target: (ValueId, ValueId), source: (ValueId, ValueId), count: ValueId) {
        let (code, ty) = (self.code, self.type_of(target.0));
        let record = self.unit.layouts.record(ty);
        let (to, from) = (self.element(target.0, target.1), self.element(source.0, source.1));
        if record.references > 0 && !self.unit.plan.has_arena {
            // A finalizer must not see the array half copied.
            if !self.for_speed || !self.unit.plan.ordered.is_empty() {
                let arguments = [to, from, self.scalar(count), code.word(record.size), code.word(record.references)];
                code.call_symbol("xc_copy_elements", &arguments, &[]);
                return;
            }
            self.unit.replace_references(ty, to, from, self.scalar(count));
        }
        let bytes = code.with_constant(Opcode::Mul, self.scalar(count), record.size.into());
        let is_short = |bytes| bytes <= MOST_COPIED_INLINE * i64::from(record.alignment.min(4));
        if self.for_speed && !constant_of(bytes).is_some_and(is_short) {
            code.call_symbol("xc_move_quickly", &[to, from, bytes], &[]);
        } else {
            let (to, from) = (to.into_pointer_value(), from.into_pointer_value());
            built(code.builder.build_memmove(to, record.alignment, from, record.alignment, bytes.into_int_value()));
        }
        let call = code.here().get_last_instruction().expect("the call was just added");
        self.unit.mark_region(call, Region::Elements(ty));
    }

    /// The address of each leaf.
    fn locate(&self, place: Place) -> (Leaves<'c>, Region) {
        let (unit, code) = (self.unit, self.code);
        match place {
            Place::Global(global) => (unit.global(global), Region::Variable),
            Place::Field(object, field) => {
                let ty = self.type_of(object);
                (unit.field(self.scalar(object), ty, field), Region::Field(ty, field))
            }
            Place::Element(array, index) => {
                let (ty, element) = (self.type_of(array), self.element(array, index));
                (unit.leaves_at(element, ty), Region::Elements(ty))
            }
            Place::Bytes(array, offset) => {
                (smallvec![self.element(array, offset)], Region::Elements(self.type_of(array)))
            }
            Place::Address(address) => {
                (smallvec![code.cast(Opcode::IntToPtr, self.scalar(address), Leaf::POINTER)], Region::Device)
            }
        }
    }

    fn element(&self, array: ValueId, index: ValueId) -> Value<'c> {
        self.code.index(self.code.offset(self.scalar(array), ELEMENTS_OFFSET), self.stride(array), self.scalar(index))
    }

    fn stride(&self, array: ValueId) -> u32 {
        self.unit.layouts.record(self.type_of(array)).size
    }
}

pub fn instruction(value: Value<'_>) -> InstructionValue<'_> {
    value.as_instruction_value().expect("a load is never folded")
}
