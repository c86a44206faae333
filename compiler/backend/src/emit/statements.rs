//! What each statement computes.

use smallvec::smallvec;
use xc_ssa::{Operation, Type, TypeId, ValueId};

use super::body::Body;
use super::code::Leaves;

impl<'c> Body<'_, 'c> {
    pub fn operation(&self, operation: &Operation, ty: TypeId) -> Leaves<'c> {
        let unit = self.unit;
        let scalar = |value: &ValueId| self.scalar(*value);
        match operation {
            Operation::Constant(constant) => unit.constant(*constant, ty),
            Operation::Unary(operator, value) => smallvec![self.unary(*operator, scalar(value))],
            Operation::Binary(operator, left, right) => smallvec![self.binary(*operator, scalar(left), scalar(right))],
            Operation::Compare(operator, left, right) => {
                smallvec![self.compare(*operator, scalar(left), scalar(right))]
            }
            Operation::Convert(conversion, value) => smallvec![self.convert(*conversion, scalar(value), ty)],
            Operation::Choose { condition, then, otherwise } => {
                let pairs = self.leaves(*then).iter().zip(self.leaves(*otherwise));
                pairs.map(|(&then, &otherwise)| self.code.select(scalar(condition), then, otherwise)).collect()
            }
            Operation::Assume { value, low, high } => smallvec![self.assume(scalar(value), *low, *high)],
            Operation::Tuple(fields) => self.flatten(fields),
            Operation::Select(tuple, field) => self.select(*tuple, *field as usize),
            Operation::Cast(value) => unit.cast(self.leaves(*value), self.type_of(*value), ty),
            Operation::Is(value, tested) => smallvec![unit.is(self.leaves(*value), self.type_of(*value), *tested)],
            Operation::Length(array) => smallvec![self.length(*array)],
            Operation::AddressOf(value) => smallvec![self.address_of(*value)],
            Operation::Nested(outer) => {
                smallvec![self.code.offset(scalar(outer), unit.layouts.nested_offset(self.type_of(*outer), ty))]
            }
            Operation::Load(place) => self.load(*place, ty),
            Operation::Store(place, value) => {
                self.store(*place, *value);
                Leaves::new()
            }
            Operation::Copy { target, target_start, source, source_start, count, .. } => {
                self.copy((*target, *target_start), (*source, *source_start), *count);
                Leaves::new()
            }
            Operation::Extern(callee, arguments) => self.call_extern(*callee, arguments),
            Operation::KeepAlive(_) | Operation::Unlikely => Leaves::new(),
            Operation::Retain { value, may_be_vacant } => {
                self.retain(*value, *may_be_vacant);
                Leaves::new()
            }
            Operation::Release { value, may_be_vacant } => {
                self.release(*value, *may_be_vacant);
                Leaves::new()
            }
        }
    }

    fn select(&self, tuple: ValueId, field: usize) -> Leaves<'c> {
        let Type::Tuple { fields, .. } = &self.unit.types[self.type_of(tuple)] else {
            unreachable!("only tuples have fields to select")
        };
        let width = |&ty: &TypeId| self.unit.layouts.leaves(ty).len();
        let start: usize = fields[..field].iter().map(width).sum();
        self.leaves(tuple)[start..][..width(&fields[field])].into()
    }
}
