//! The types of statements.

use super::{Checked, Context, require};
use crate::il::*;

impl Context<'_> {
    pub(super) fn operation(self, operation: &Operation, result: TypeId) -> Checked {
        let types = &self.program.types;
        let gives = match *operation {
            Operation::Constant(constant) => return self.constant(constant, result),
            Operation::Unary(operator, value) => self.unary(operator, value)?,
            Operation::Binary(operator, left, right) => self.binary(operator, left, right)?,
            Operation::Compare(operator, left, right) => self.compare(operator, left, right)?,
            Operation::Convert(conversion, value) => return self.convert(conversion, self.type_of(value), result),
            Operation::Choose { condition, then, otherwise } => {
                self.expect(condition, TypeId::BOOL)?;
                self.expect(otherwise, self.type_of(then))?;
                require!(types.scalar_size(result).is_some(), "only scalars can be chosen");
                self.type_of(then)
            }
            Operation::Assume { value, .. } => self.integer(value)?,
            Operation::Tuple(ref values) => {
                let Type::Tuple { fields, .. } = &types[result] else { return Err(self.cannot_give(result)) };
                return self.expect_all("the tuple", values, fields.iter().copied());
            }
            Operation::Select(value, index) => match &types[self.type_of(value)] {
                Type::Tuple { fields, .. } if (index as usize) < fields.len() => fields[index as usize],
                _ => return Err(self.is_not(value, &format!("a tuple with a field {index}"))),
            },
            Operation::Cast(value) => {
                let source = self.type_of(value);
                let overlaps = types.members(&source).iter().any(|&member| types.includes(result, member));
                require!(overlaps, "{} and {} share no member", self.text(source), self.text(result));
                result
            }
            Operation::Is(..) => TypeId::BOOL,
            Operation::Length(array) => self.element(array).map(|_| TypeId::I32)?,
            Operation::Nested(value) => match types[self.type_of(value)] {
                Type::Object(owner) if self.program.counted && types.objects[owner].nests.contains(&result) => result,
                _ => return Err(self.is_not(value, "an object with room for that, in a program with counts")),
            },
            Operation::AddressOf(value) if types.is_reference(self.type_of(value)) => TypeId::I32,
            Operation::AddressOf(value) => return Err(self.is_not(value, "a reference")),
            Operation::Load(place) => self.place(place, result)?,
            Operation::Store(place, value) => {
                self.expect(value, self.place(place, self.type_of(value))?)?;
                TypeId::NONE
            }
            Operation::Copy { target, target_start, source, source_start, count, .. } => {
                self.element(target)?;
                self.expect(source, self.type_of(target))?;
                [target_start, source_start, count]
                    .into_iter()
                    .try_for_each(|index| self.expect(index, TypeId::I32))?;
                TypeId::NONE
            }
            Operation::Extern(id, ref values) => {
                let Some(declared) = self.program.externs.get(id) else { return Err(format!("{id} does not exist")) };
                self.expect_all(&format!("`{}`", declared.symbol), values, declared.parameters.iter().copied())?;
                declared.result
            }
            Operation::KeepAlive(_) | Operation::Unlikely => TypeId::NONE,
            Operation::Retain { .. } | Operation::Release { .. } => {
                require!(self.program.counted, "counts are not explicit yet");
                TypeId::NONE
            }
        };
        require!(gives == result, "the operation gives {}, not {}", self.text(gives), self.text(result));
        Ok(())
    }

    fn cannot_give(self, result: TypeId) -> String {
        format!("the operation cannot give {}", self.text(result))
    }

    fn is_not(self, value: ValueId, what: &str) -> String {
        format!("{value} is {}, not {what}", self.text(self.type_of(value)))
    }

    pub(super) fn integer(self, value: ValueId) -> Checked<TypeId> {
        let ty = self.type_of(value);
        if matches!(self.program.types[ty], Type::Int(_)) { Ok(ty) } else { Err(self.is_not(value, "an integer")) }
    }

    fn float(self, value: ValueId) -> Checked<TypeId> {
        let ty = self.type_of(value);
        if matches!(self.program.types[ty], Type::Float(_)) { Ok(ty) } else { Err(self.is_not(value, "a float")) }
    }

    fn element(self, array: ValueId) -> Checked<TypeId> {
        match self.program.types[self.type_of(array)] {
            Type::Array(element) => Ok(element),
            _ => Err(self.is_not(array, "an array")),
        }
    }

    fn constant(self, constant: Constant, result: TypeId) -> Checked {
        require!(
            is_constant_of(self.program, constant, result),
            "{constant:?} is not a value of {}",
            self.text(result)
        );
        Ok(())
    }

    fn unary(self, operator: UnaryOp, value: ValueId) -> Checked<TypeId> {
        use UnaryOp::*;
        match operator {
            Not => self.expect(value, TypeId::BOOL).map(|()| TypeId::BOOL),
            LeadingZeros | TrailingZeros | CountOnes => self.integer(value),
            FloatNegate | FloatAbs | Sqrt | Floor | Ceil | Trunc | RoundEven => self.float(value),
        }
    }

    fn binary(self, operator: BinaryOp, left: ValueId, right: ValueId) -> Checked<TypeId> {
        use BinaryOp::*;
        self.expect(right, self.type_of(left))?;
        match operator {
            And | Or | Xor if self.type_of(left) == TypeId::BOOL => Ok(TypeId::BOOL),
            Add | Sub | Mul | AddExact | SubExact | MulExact | MulHigh | FloorDiv | FloorMod | DivUnsigned
            | RemUnsigned | And | Or | Xor | Shl | Shr | ShrUnsigned => self.integer(left),
            FloatAdd | FloatSub | FloatMul | FloatDiv | CopySign => self.float(left),
        }
    }

    fn compare(self, operator: CompareOp, left: ValueId, right: ValueId) -> Checked<TypeId> {
        use CompareOp::*;
        self.expect(right, self.type_of(left))?;
        match (operator, &self.program.types[self.type_of(left)]) {
            (_, Type::Int(_))
            | (Eq | Ne | Lt | Le, Type::Float(_))
            | (Eq | Ne, Type::Bool | Type::Object(_) | Type::Array(_)) => Ok(TypeId::BOOL),
            _ => Err(self.is_not(left, &format!("something that {operator:?} compares"))),
        }
    }

    fn convert(self, conversion: Conversion, source: TypeId, result: TypeId) -> Checked {
        use Conversion::*;
        use Type::{Bool, Float, Int};
        let fits = match (conversion, &self.program.types[source], &self.program.types[result]) {
            (SignExtend | ZeroExtend, Int(from), Int(to)) => from < to,
            (Truncate, Int(from), Int(to)) => from > to,
            (FloatResize, Float(from), Float(to)) => from != to,
            (Bits, Int(from), Float(to)) | (Bits, Float(from), Int(to)) => from == to,
            (ZeroExtend, Bool, Int(_))
            | (SignedToFloat | UnsignedToFloat, Int(_), Float(_))
            | (FloatToSigned, Float(_), Int(_)) => true,
            _ => false,
        };
        require!(fits, "{conversion:?} does not turn {} into {}", self.text(source), self.text(result));
        Ok(())
    }

    /// The type of what a place holds, when it is accessed as `accessed`.
    fn place(self, place: Place, accessed: TypeId) -> Checked<TypeId> {
        let types = &self.program.types;
        match place {
            Place::Global(id) => {
                self.program.globals.get(id).map(|global| global.ty).ok_or_else(|| format!("{id} does not exist"))
            }
            Place::Field(value, index) => {
                let field = match types[self.type_of(value)] {
                    Type::Object(object) => types.objects[object].fields.get(index as usize),
                    _ => None,
                };
                field
                    .map(|field| field.ty)
                    .ok_or_else(|| self.is_not(value, &format!("an object with a field {index}")))
            }
            Place::Element(array, index) => self.expect(index, TypeId::I32).and_then(|()| self.element(array)),
            Place::Bytes(array, offset) => {
                self.expect(array, TypeId::MEMORY)?;
                self.expect(offset, TypeId::I32)?;
                require!(types.scalar_size(accessed).is_some(), "bytes hold only scalars");
                Ok(accessed)
            }
            Place::Address(address) => {
                self.expect(address, TypeId::I32)?;
                require!(matches!(types[accessed], Type::Int(_)), "an address holds only an integer");
                Ok(accessed)
            }
        }
    }
}

pub(super) fn is_constant_of(program: &Program, constant: Constant, ty: TypeId) -> bool {
    match (constant, &program.types[ty]) {
        (Constant::Int(value), &Type::Int(bits)) => matches!(value >> (bits - 1), 0 | -1),
        (Constant::Float(bits), Type::Float(32)) => {
            let value = f64::from_bits(bits);
            value.is_nan() || f64::from(value as f32) == value
        }
        (Constant::Data(id), &Type::Array(element)) => program.data.get(id).is_some_and(|data| data.element == element),
        (Constant::Frozen(id), _) => program.frozen.get(id).is_some_and(|frozen| frozen.ty == ty),
        (Constant::Static(object), &Type::Object(wanted)) => object == wanted,
        (Constant::Bool(_), Type::Bool)
        | (Constant::Float(_), Type::Float(_))
        | (Constant::Tag, Type::Tag(_))
        | (Constant::EmptyArray, Type::Array(_))
        | (Constant::Vacant, _) => true,
        _ => false,
    }
}
