//! Identities that give an operation a simpler form.

use super::arithmetic;
use super::fold::Folder;
use super::thread::overlap;
use crate::il::*;

const DEEPEST_SIGN: u32 = 6;

pub enum Simpler {
    Value(ValueId),
    Constant(Constant),
    Operation(Operation),
}

impl Folder<'_, '_> {
    pub fn simpler(&mut self, operation: &Operation, ty: TypeId) -> Option<Simpler> {
        match *operation {
            Operation::Constant(constant) => Some(Simpler::Constant(constant)),
            Operation::Unary(operator, value) => self.unary(operator, value, ty),
            Operation::Binary(operator, left, right) => self.binary(operator, left, right, ty),
            Operation::Compare(operator, left, right) => self.compare(operator, left, right),
            Operation::Convert(conversion, value) => self.convert(conversion, value, ty),
            Operation::Choose { condition, then, otherwise } => match self.constant(condition) {
                Some(truth) => Some(Simpler::Value(if truth == Constant::Bool(true) { then } else { otherwise })),
                None => (then == otherwise).then_some(Simpler::Value(then)),
            },
            Operation::Assume { value, .. } => self.constant(value).map(Simpler::Constant),
            Operation::Tuple(ref fields) => self.rebuilt_tuple(fields, ty).map(Simpler::Value),
            Operation::Select(tuple, index) => match self.definitions[tuple].as_ref()? {
                Operation::Tuple(fields) => Some(Simpler::Value(fields[index as usize])),
                Operation::Constant(Constant::Vacant) => Some(Simpler::Constant(Constant::Vacant)),
                _ => None,
            },
            Operation::Cast(value) if self.function.values[value] == ty => Some(Simpler::Value(value)),
            Operation::Cast(value) => self.cast(value, ty),
            Operation::Is(value, wanted) => {
                let members = self.possible_members(value);
                let included = members.iter().filter(|&&member| self.tables.types.includes(wanted, member)).count();
                (included == 0 || included == members.len()).then_some(Simpler::Constant(Constant::Bool(included > 0)))
            }
            Operation::Length(array) => self.length(array),
            Operation::Load(Place::Element(array, index)) => self.load_data(array, index, ty, true),
            Operation::Load(Place::Field(object, field)) => self.load_frozen(object, field, ty),
            // A single byte is an element, so that other passes meet only one form.
            Operation::Load(Place::Bytes(array, offset)) if ty == TypeId::I8 => {
                Some(Simpler::Operation(Operation::Load(Place::Element(array, offset))))
            }
            Operation::Store(Place::Bytes(array, offset), value) if self.function.values[value] == TypeId::I8 => {
                Some(Simpler::Operation(Operation::Store(Place::Element(array, offset), value)))
            }
            Operation::Load(Place::Bytes(array, offset)) => self.load_data(array, offset, ty, false),
            _ => None,
        }
    }

    /// Two casts become one, unless the first is what shows that some members cannot occur.
    fn cast(&self, value: ValueId, ty: TypeId) -> Option<Simpler> {
        let Some(Operation::Cast(source)) = self.definitions[value] else { return None };
        let (types, [from, through]) = (&*self.tables.types, [source, value].map(|value| self.function.values[value]));
        let mut shared = types.members(&from).iter().filter(|&&member| types.includes(ty, member));
        let is_needless = overlap(types, from, ty) && shared.all(|&member| types.includes(through, member));
        is_needless.then_some(Simpler::Operation(Operation::Cast(source)))
    }

    fn unary(&self, operator: UnaryOp, value: ValueId, ty: TypeId) -> Option<Simpler> {
        match *self.definitions[value].as_ref()? {
            Operation::Constant(operand) => {
                arithmetic::unary(operator, operand, &self.tables.types[ty]).map(Simpler::Constant)
            }
            Operation::Unary(UnaryOp::Not, inner) => Some(Simpler::Value(inner)),
            _ => None,
        }
    }

    fn binary(&mut self, operator: BinaryOp, left: ValueId, right: ValueId, ty: TypeId) -> Option<Simpler> {
        use BinaryOp::*;
        let commutes = matches!(operator, Add | Mul | AddExact | MulExact | And | Or | Xor);
        let number = match (self.constant(left), self.constant(right)) {
            (Some(left), Some(right)) => {
                return arithmetic::binary(operator, left, right, &self.tables.types[ty]).map(Simpler::Constant);
            }
            (Some(_), None) if commutes => return Some(Simpler::Operation(Operation::Binary(operator, right, left))),
            (None, Some(Constant::Int(number))) => number,
            (None, Some(Constant::Bool(truth))) => -i64::from(truth),
            (None, None) if left == right && matches!(operator, And | Or) => return Some(Simpler::Value(left)),
            (None, None) if matches!(operator, Sub | SubExact) => return self.difference(left, right, ty),
            (None, None) if matches!(operator, Add | AddExact) => {
                return self.sum(left, right).or_else(|| self.sum(right, left));
            }
            _ => return None,
        };
        let exponent = (number > 0 && number.count_ones() == 1).then(|| i64::from(number.trailing_zeros()));
        let (operator, number) = match (operator, number, exponent) {
            (Add | Sub | AddExact | SubExact | Or | Xor | Shl | Shr | ShrUnsigned, 0, _)
            | (Mul | MulExact, 1, _)
            | (And, -1, _) => return Some(Simpler::Value(left)),
            (Mul | MulExact | And, 0, _) | (Or, -1, _) => return Some(Simpler::Value(right)),
            (FloorDiv, _, Some(exponent)) => (Shr, exponent),
            (DivUnsigned, _, Some(exponent)) => (ShrUnsigned, exponent),
            (FloorMod | RemUnsigned, _, Some(_)) => (And, number - 1),
            _ => return None,
        };
        Some(Simpler::Operation(Operation::Binary(operator, left, self.pooled(Constant::Int(number), ty))))
    }

    /// Another value, and a constant that is added to it. With `exact`, that addition cannot have wrapped.
    fn as_offset(&self, value: ValueId, exact: bool) -> (ValueId, i64) {
        let (base, sign, step) = match self.definitions[value] {
            Some(Operation::Assume { value, .. }) => return self.as_offset(value, exact),
            Some(Operation::Binary(BinaryOp::AddExact, base, step)) => (base, 1, step),
            Some(Operation::Binary(BinaryOp::SubExact, base, step)) => (base, -1, step),
            Some(Operation::Binary(BinaryOp::Add, base, step)) if !exact => (base, 1, step),
            _ => return (value, 0),
        };
        match self.constant(step) {
            Some(Constant::Int(step)) if i16::try_from(step).is_ok() => (base, sign * step),
            _ => (value, 0),
        }
    }

    /// `(a + 5) - (a + 2)`, `(a + b) - a` and `a - (a - b)`, as in the length of a slice.
    fn difference(&self, left: ValueId, right: ValueId, ty: TypeId) -> Option<Simpler> {
        let ((left_base, more), (right_base, less)) = (self.as_offset(left, false), self.as_offset(right, false));
        if let (true, &Type::Int(bits)) = (left_base == right_base, &self.tables.types[ty]) {
            return Some(Simpler::Constant(Constant::Int(arithmetic::signed(more - less, bits))));
        }
        match (&self.definitions[left], &self.definitions[right]) {
            (&Some(Operation::Binary(BinaryOp::Add | BinaryOp::AddExact, base, rest)), _) if base == right => {
                Some(Simpler::Value(rest))
            }
            (_, &Some(Operation::Binary(BinaryOp::Sub | BinaryOp::SubExact, base, rest))) if base == left => {
                Some(Simpler::Value(rest))
            }
            _ => None,
        }
    }

    /// `a + (b - a)`
    fn sum(&self, left: ValueId, right: ValueId) -> Option<Simpler> {
        match self.definitions[right] {
            Some(Operation::Binary(BinaryOp::Sub | BinaryOp::SubExact, whole, part)) if part == left => {
                Some(Simpler::Value(whole))
            }
            _ => None,
        }
    }

    fn compare(&self, operator: CompareOp, left: ValueId, right: ValueId) -> Option<Simpler> {
        let ty = &self.tables.types[self.function.values[left]];
        if left == right && !matches!(ty, Type::Float(_)) {
            let truth = matches!(operator, CompareOp::Eq | CompareOp::Le | CompareOp::LeUnsigned);
            return Some(Simpler::Constant(Constant::Bool(truth)));
        }
        let ((left_base, left_offset), (right_base, right_offset)) =
            (self.as_offset(left, true), self.as_offset(right, true));
        if left_base == right_base
            && matches!(ty, Type::Int(_))
            && !matches!(operator, CompareOp::LtUnsigned | CompareOp::LeUnsigned)
        {
            let truth = arithmetic::compare(operator, Constant::Int(left_offset), Constant::Int(right_offset), ty)?;
            return Some(Simpler::Constant(Constant::Bool(truth)));
        }
        let right = self.constant(right)?;
        if operator == CompareOp::Lt && right == Constant::Float(0) && self.is_never_negative(left, DEEPEST_SIGN) {
            return Some(Simpler::Constant(Constant::Bool(false)));
        }
        let (flag, wanted) = match (self.definitions[left].as_ref(), right) {
            (Some(&Operation::Constant(left)), _) => {
                return Some(Simpler::Constant(Constant::Bool(arithmetic::compare(operator, left, right, ty)?)));
            }
            (_, Constant::Bool(truth)) => (left, truth),
            (Some(&Operation::Convert(Conversion::ZeroExtend, flag)), Constant::Int(number @ (0 | 1)))
                if self.function.values[flag] == TypeId::BOOL =>
            {
                (flag, number == 1)
            }
            _ => return None,
        };
        match (operator, wanted) {
            (CompareOp::Eq, true) | (CompareOp::Ne, false) => Some(Simpler::Value(flag)),
            (CompareOp::Eq | CompareOp::Ne, _) => Some(Simpler::Operation(Operation::Unary(UnaryOp::Not, flag))),
            _ => None,
        }
    }

    /// For a float, or for an integer that becomes one. A NaN is not negative.
    fn is_never_negative(&self, value: ValueId, depth: u32) -> bool {
        let holds = |part| depth > 0 && self.is_never_negative(part, depth - 1);
        match self.definitions[value] {
            Some(Operation::Constant(Constant::Float(bits))) => (bits as i64) >= 0,
            Some(Operation::Constant(Constant::Int(low)) | Operation::Assume { low, .. }) => low >= 0,
            Some(Operation::Unary(UnaryOp::FloatAbs, _) | Operation::Length(_)) => true,
            Some(Operation::Convert(Conversion::UnsignedToFloat | Conversion::ZeroExtend, _)) => true,
            Some(Operation::Convert(
                Conversion::SignedToFloat | Conversion::SignExtend | Conversion::FloatResize,
                part,
            )) => holds(part),
            Some(Operation::Binary(BinaryOp::FloatMul | BinaryOp::MulExact, left, right)) if left == right => true,
            Some(Operation::Binary(
                BinaryOp::FloatAdd | BinaryOp::FloatMul | BinaryOp::FloatDiv | BinaryOp::AddExact | BinaryOp::MulExact,
                left,
                right,
            )) => holds(left) && holds(right),
            _ => false,
        }
    }

    fn convert(&self, conversion: Conversion, value: ValueId, ty: TypeId) -> Option<Simpler> {
        use Conversion::*;
        let types = &*self.tables.types;
        let (inner, source) = match *self.definitions[value].as_ref()? {
            Operation::Constant(operand) => {
                let from = &types[self.function.values[value]];
                return arithmetic::convert(conversion, operand, from, &types[ty]).map(Simpler::Constant);
            }
            Operation::Convert(inner, source) => (inner, source),
            _ => return None,
        };
        let source_type = self.function.values[source];
        let is_wider = matches!((&types[source_type], &types[ty]), (Type::Int(from), Type::Int(to)) if from > to);
        let combined = match (conversion, inner) {
            (Truncate, SignExtend | ZeroExtend) | (Bits, Bits) if source_type == ty => {
                return Some(Simpler::Value(source));
            }
            (FloatResize, FloatResize) if source_type == TypeId::F32 => return Some(Simpler::Value(source)),
            (FloatToSigned, FloatResize) if source_type == TypeId::F32 => FloatToSigned,
            (Truncate, SignExtend | ZeroExtend | Truncate) if is_wider => Truncate,
            (Truncate | SignExtend, SignExtend | ZeroExtend) | (ZeroExtend, ZeroExtend) => inner,
            _ => return None,
        };
        Some(Simpler::Operation(Operation::Convert(combined, source)))
    }

    /// The tuple that all these fields were just taken from.
    fn rebuilt_tuple(&self, fields: &[ValueId], ty: TypeId) -> Option<ValueId> {
        let Some(Operation::Select(whole, 0)) = self.definitions[*fields.first()?] else { return None };
        let is_part = |(index, &field)| self.definitions[field] == Some(Operation::Select(whole, index));
        (self.function.values[whole] == ty && (0..).zip(fields).all(is_part)).then_some(whole)
    }

    fn length(&self, array: ValueId) -> Option<Simpler> {
        let count = match self.constant(array)? {
            Constant::EmptyArray => 0,
            Constant::Data(data) => self.tables.data[data].length(self.tables.types),
            Constant::Frozen(id) => self.tables.frozen[id].parts.len(),
            _ => return None,
        };
        Some(Simpler::Constant(Constant::Int(count as i64)))
    }

    fn load_frozen(&self, object: ValueId, field: u32, ty: TypeId) -> Option<Simpler> {
        let Constant::Frozen(id) = self.constant(object)? else { return None };
        match self.tables.frozen[id].parts[field as usize] {
            Part::Constant(own, constant) if own == ty => Some(Simpler::Constant(constant)),
            _ => None,
        }
    }

    fn load_data(&self, array: ValueId, index: ValueId, ty: TypeId, is_scaled: bool) -> Option<Simpler> {
        let (Constant::Data(data), Constant::Int(index)) = (self.constant(array)?, self.constant(index)?) else {
            return None;
        };
        let ty = &self.tables.types[ty];
        let size = scalar_size(ty)?;
        let start = usize::try_from(index).ok()? * if is_scaled { size } else { 1 };
        let bytes = self.tables.data[data].bytes.get(start..start + size)?;
        let number = bytes.iter().rev().fold(0, |number, &byte| number << 8 | i64::from(byte));
        Some(Simpler::Constant(match *ty {
            Type::Bool => Constant::Bool(number != 0),
            Type::Int(bits) => Constant::Int(arithmetic::signed(number, bits)),
            Type::Float(64) => Constant::Float(number as u64),
            _ => return None,
        }))
    }
}

fn scalar_size(ty: &Type) -> Option<usize> {
    match *ty {
        Type::Bool => Some(1),
        Type::Int(bits) | Type::Float(bits) => Some(usize::from(bits / 8)),
        _ => None,
    }
}
