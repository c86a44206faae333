//! Sequences of constants as data in flash.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use xc_frontend::{Constant, Storage};
use xc_ssa::{self as il, TypeId};

use super::builder::Builder;
use crate::semantics::{Lvalue, Machine, Register, Value, storage_type};
use crate::types::Ty;

/// A display with more numbers than this is copied from flash.
const MOST_STORED_CONSTANTS: usize = 3;
/// With more than this, a loop puts them into a union.
const MOST_CONVERTED_CONSTANTS: usize = 16;

impl Builder<'_, '_> {
    /// Fills a new buffer from flash if its items are enough literal numbers of one class, and gives whether it did.
    pub fn fill_with_numbers(&mut self, buffer: Value, element: Ty, items: &[Value]) -> bool {
        let types = &mut self.lowering.solution.types;
        let Some(ty) = items.first().map(|first| types.erase(first.ty)) else { return false };
        if ![Ty::BOOL, Ty::INT, Ty::FLOAT].contains(&ty) || items.iter().any(|item| types.erase(item.ty) != ty) {
            return false;
        }
        let numbers: Option<Vec<Constant>> = items.iter().map(|item| types.constant(item.ty).cloned()).collect();
        match numbers {
            Some(numbers) if element == ty && numbers.len() > MOST_STORED_CONSTANTS => {
                self.copy_numbers(buffer, ty, &numbers)
            }
            Some(numbers) if numbers.len() > MOST_CONVERTED_CONSTANTS => self.store_numbers(buffer, ty, &numbers),
            _ => return false,
        }
        true
    }

    fn copy_numbers(&mut self, buffer: Value, ty: Ty, numbers: &[Constant]) {
        let element = self.lowering.il_type(ty);
        let (source, start, count) = (self.numbers(element, numbers), self.index(0), self.index(numbers.len()));
        let target = self.array(buffer);
        let copy =
            il::Operation::Copy { target, target_start: start, source, source_start: start, count, is_settled: true };
        self.statement(TypeId::NONE, copy);
    }

    fn store_numbers(&mut self, buffer: Value, ty: Ty, numbers: &[Constant]) {
        let (turn, after, first) = (self.new_block(), self.new_block(), self.index(0));
        self.goto(turn, [first].into_iter().collect());
        self.block = turn;
        let index = self.parameter(turn, TypeId::I32);
        let register = self.read_constant(ty, numbers, index);
        self.store(Lvalue::Element(buffer, index), Value { ty, register });
        let (one, count) = (self.index(1), self.index(numbers.len()));
        let next = self.statement(TypeId::I32, il::Operation::Binary(il::BinaryOp::AddExact, index, one));
        let condition = self.statement(TypeId::BOOL, il::Operation::Compare(il::CompareOp::Lt, next, count));
        let then = il::Edge { block: turn, arguments: [next].into_iter().collect() };
        self.end(il::Transfer::Branch { condition, then, otherwise: il::Edge::to(after) });
        self.block = after;
    }

    pub fn read_constant(&mut self, ty: Ty, constants: &[Constant], index: Register) -> Register {
        let distinct: IndexSet<_, FxBuildHasher> = constants.iter().collect();
        let is_narrow =
            ty == Ty::BOOL || (ty == Ty::INT && matches!(narrowest(constants).0, Storage::I8 | Storage::U8));
        // Where few values recur, a byte for each item says which it is.
        if !is_narrow && distinct.len() <= 256 && distinct.len() <= constants.len() / 4 {
            let codes = constants.iter().flat_map(|constant| distinct.get_index_of(constant));
            let code = self.read_size(codes, index);
            return self.read_constant(ty, &distinct.into_iter().cloned().collect::<Vec<_>>(), code);
        }
        match constants[0] {
            Constant::Int(_) => self.read_integer(constants, index).register,
            Constant::Str(_) | Constant::Bytes(_) => self.read_text(ty, constants, index),
            _ => {
                let element = self.lowering.il_type(ty);
                let array = self.numbers(element, constants);
                self.statement(element, il::Operation::Load(il::Place::Element(array, index)))
            }
        }
    }

    fn read_integer(&mut self, numbers: &[Constant], index: Register) -> Value {
        let (storage, low, high) = narrowest(numbers);
        let array = self.numbers(storage_type(storage), numbers);
        let stored = self.statement(storage_type(storage), il::Operation::Load(il::Place::Element(array, index)));
        let value = (self as &mut dyn Machine).widen(storage, stored).register;
        Value { ty: Ty::INT, register: self.statement(TypeId::I64, il::Operation::Assume { value, low, high }) }
    }

    /// As an `i32`.
    fn read_size(&mut self, sizes: impl Iterator<Item = usize>, index: Register) -> Register {
        let size = self.read_integer(&sizes.map(|size| Constant::Int(size as i64)).collect::<Vec<_>>(), index);
        (self as &mut dyn Machine).shrink(Storage::Size, size)
    }

    /// Each text is the same data as a literal that is written by itself.
    fn read_text(&mut self, ty: Ty, texts: &[Constant], index: Register) -> Register {
        let (mut arrays, mut lengths) = (Vec::new(), Vec::new());
        for text in texts {
            let bytes = match text {
                Constant::Str(text) => {
                    lengths.push(text.chars().count());
                    text.as_bytes()
                }
                Constant::Bytes(bytes) => bytes,
                _ => unreachable!("the constants are of one class"),
            };
            arrays.push(self.lowering.data_id(il::Data::of_scalars(TypeId::I8, bytes.to_vec())));
        }
        let array = self.data_constant(il::Data::of_arrays(arrays));
        let mut fields = il::Values::new();
        fields.push(self.statement(TypeId::MEMORY, il::Operation::Load(il::Place::Element(array, index))));
        if !lengths.is_empty() {
            fields.push(self.read_size(lengths.into_iter(), index));
        }
        let ty = self.lowering.il_type(ty);
        self.statement(ty, il::Operation::Tuple(fields))
    }

    fn numbers(&mut self, element: TypeId, numbers: &[Constant]) -> Register {
        let size = self.lowering.program.types.scalar_size(element).expect("a number is a scalar");
        let bits = |number| match bits_of(number) {
            double if element == TypeId::F32 => (f64::from_bits(double as u64) as f32).to_bits().into(),
            bits => bits,
        };
        let bytes = numbers.iter().flat_map(|number| bits(number).to_le_bytes().into_iter().take(size));
        self.data(element, bytes.collect())
    }

    fn index(&mut self, index: usize) -> Register {
        (self as &mut dyn Machine).index_constant(index)
    }
}

fn bits_of(number: &Constant) -> i64 {
    match *number {
        Constant::Bool(truth) => truth.into(),
        Constant::Int(number) => number,
        Constant::Float(bits) => bits as i64,
        _ => unreachable!("the constants are numbers"),
    }
}

/// The storage that holds all the integers, with the least and the greatest of them.
fn narrowest(numbers: &[Constant]) -> (Storage, i64, i64) {
    let (low, high) =
        numbers.iter().map(bits_of).fold((i64::MAX, i64::MIN), |(low, high), it| (low.min(it), high.max(it)));
    let widths = [(8, Storage::U8, Storage::I8), (16, Storage::U16, Storage::I16), (32, Storage::U32, Storage::I32)];
    let storage = widths.into_iter().find_map(|(bits, unsigned, signed)| match low >= 0 {
        true => (high < 1 << bits).then_some(unsigned),
        false => (low >= -1 << (bits - 1) && high < 1 << (bits - 1)).then_some(signed),
    });
    (storage.unwrap_or(Storage::I64), low, high)
}
