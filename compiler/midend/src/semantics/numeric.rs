//! The intrinsics on numbers, each a few IL instructions.

use xc_frontend::{Constant, Storage, static_symbol};
use xc_ssa::{self as il, BinaryOp, CheckedOp, CompareOp, Conversion, TypeId, UnaryOp};

use super::{Machine, Register, Value};
use crate::types::{Member, Ty};

#[derive(Clone, Copy)]
pub(super) enum Numeric {
    Checked(CheckedOp),
    Binary(BinaryOp),
    Unary(UnaryOp),
    Compare(CompareOp),
    /// To the other of `int` and `float`.
    Convert(Conversion),
}

/// The instruction for an intrinsic's name, and the type of its operands.
pub(super) fn numeric(name: &str) -> Option<(Numeric, Ty)> {
    use Numeric::*;
    let on_integers = match name {
        "int_add" => Checked(CheckedOp::Add),
        "int_sub" => Checked(CheckedOp::Sub),
        "int_mul" => Checked(CheckedOp::Mul),
        "int_shl" => Checked(CheckedOp::Shl),
        "exact_add" => Binary(BinaryOp::AddExact),
        "exact_sub" => Binary(BinaryOp::SubExact),
        "exact_mul" => Binary(BinaryOp::MulExact),
        "wrapping_add" => Binary(BinaryOp::Add),
        "wrapping_sub" => Binary(BinaryOp::Sub),
        "wrapping_mul" => Binary(BinaryOp::Mul),
        "wrapping_shl" => Binary(BinaryOp::Shl),
        "int_floordiv" => Binary(BinaryOp::FloorDiv),
        "int_mod" => Binary(BinaryOp::FloorMod),
        "int_and" => Binary(BinaryOp::And),
        "int_or" => Binary(BinaryOp::Or),
        "int_xor" => Binary(BinaryOp::Xor),
        "int_shr" => Binary(BinaryOp::Shr),
        "unsigned_div" => Binary(BinaryOp::DivUnsigned),
        "unsigned_rem" => Binary(BinaryOp::RemUnsigned),
        "unsigned_shr" => Binary(BinaryOp::ShrUnsigned),
        "unsigned_mul_high" => Binary(BinaryOp::MulHigh),
        "int_eq" => Compare(CompareOp::Eq),
        "int_ne" => Compare(CompareOp::Ne),
        "int_lt" => Compare(CompareOp::Lt),
        "int_le" => Compare(CompareOp::Le),
        "unsigned_lt" => Compare(CompareOp::LtUnsigned),
        "unsigned_le" => Compare(CompareOp::LeUnsigned),
        "leading_zeros" => Unary(UnaryOp::LeadingZeros),
        "trailing_zeros" => Unary(UnaryOp::TrailingZeros),
        "count_ones" => Unary(UnaryOp::CountOnes),
        "int_to_float" => Convert(Conversion::SignedToFloat),
        "unsigned_to_float" => Convert(Conversion::UnsignedToFloat),
        "float_from_bits" => Convert(Conversion::Bits),
        _ => return on_floats(name.strip_prefix("float_")?).map(|instruction| (instruction, Ty::FLOAT)),
    };
    Some((on_integers, Ty::INT))
}

pub(super) fn on_floats(name: &str) -> Option<Numeric> {
    use Numeric::*;
    Some(match name {
        "add" => Binary(BinaryOp::FloatAdd),
        "sub" => Binary(BinaryOp::FloatSub),
        "mul" => Binary(BinaryOp::FloatMul),
        "div" => Binary(BinaryOp::FloatDiv),
        "copysign" => Binary(BinaryOp::CopySign),
        "neg" => Unary(UnaryOp::FloatNegate),
        "abs" => Unary(UnaryOp::FloatAbs),
        "sqrt" => Unary(UnaryOp::Sqrt),
        "floor" => Unary(UnaryOp::Floor),
        "ceil" => Unary(UnaryOp::Ceil),
        "trunc" => Unary(UnaryOp::Trunc),
        "round_even" => Unary(UnaryOp::RoundEven),
        "eq" => Compare(CompareOp::Eq),
        "ne" => Compare(CompareOp::Ne),
        "lt" => Compare(CompareOp::Lt),
        "le" => Compare(CompareOp::Le),
        "to_int" => Convert(Conversion::FloatToSigned),
        "bits" => Convert(Conversion::Bits),
        _ => return None,
    })
}

fn scalar_type(ty: Ty) -> TypeId {
    if ty == Ty::INT { TypeId::I64 } else { TypeId::F64 }
}

impl dyn Machine + '_ {
    pub(super) fn compute(&mut self, instruction: Numeric, ty: Ty, arguments: &[Value]) -> Option<Value> {
        let mut operands = [None; 2];
        for (operand, &argument) in operands.iter_mut().zip(arguments) {
            let number = if ty == Ty::INT { self.as_int(argument) } else { self.as_float(argument) }?;
            *operand = Some(self.register(number));
        }
        let result = if ty == Ty::INT { Ty::FLOAT } else { Ty::INT };
        let register = match (instruction, operands) {
            (Numeric::Checked(op), [Some(left), Some(right)]) => {
                self.attempt(TypeId::I64, il::Fallible::Checked(op, left, right), "overflow")
            }
            (Numeric::Binary(op), [Some(left), Some(right)]) => {
                self.emit(scalar_type(ty), il::Operation::Binary(op, left, right))
            }
            (Numeric::Unary(op), [Some(operand), None]) => {
                self.emit(scalar_type(ty), il::Operation::Unary(op, operand))
            }
            (Numeric::Compare(op), [Some(left), Some(right)]) => return Some(self.compare(op, left, right)),
            (Numeric::Convert(conversion), [Some(operand), None]) => {
                return Some(Value { ty: result, register: self.change(scalar_type(result), conversion, operand) });
            }
            _ => return self.refuse("an intrinsic was given the wrong number of arguments".to_owned(), ""),
        };
        Some(Value { ty, register })
    }

    /// An instruction on two floats, in single precision.
    pub(super) fn compute_single(&mut self, instruction: Numeric, left: Value, right: Value) -> Option<Value> {
        let (left, right) = (self.as_float(left)?, self.as_float(right)?);
        let [left, right] = [left, right].map(|number| self.shrink(Storage::F32, number));
        match instruction {
            Numeric::Compare(op) => Some(self.compare(op, left, right)),
            Numeric::Binary(op) => {
                let result = self.emit(TypeId::F32, il::Operation::Binary(op, left, right));
                Some(self.widen(Storage::F32, result))
            }
            _ => self.refuse("an intrinsic was given the wrong number of arguments".to_owned(), ""),
        }
    }

    pub(super) fn compare(&mut self, op: CompareOp, left: Register, right: Register) -> Value {
        Value { ty: Ty::BOOL, register: self.emit(TypeId::BOOL, il::Operation::Compare(op, left, right)) }
    }

    pub(super) fn change(&mut self, ty: TypeId, conversion: Conversion, operand: Register) -> Register {
        self.emit(ty, il::Operation::Convert(conversion, operand))
    }

    /// A plain or literal `int`, from that, a `bool` or an instance of a subclass.
    pub(super) fn as_int(&mut self, value: Value) -> Option<Value> {
        self.as_scalar(value, Member::Int, "int")
    }

    pub(super) fn as_float(&mut self, value: Value) -> Option<Value> {
        self.as_scalar(value, Member::Float, "float")
    }

    fn as_scalar(&mut self, value: Value, scalar: Member, class: &'static str) -> Option<Value> {
        let is_union = self.types().count(value.ty) > 1;
        self.split(value, |machine, value| {
            let member = machine.member(value);
            if machine.types().base(member) == scalar {
                return Some(value);
            }
            let class_id = machine.world().class(class);
            if !machine.world().is_instance(member, class_id) {
                let message = format!("expected {class}, not '{}'", machine.world().class_name(member));
                // The library has often tested a union in a way that does not narrow it.
                return if is_union { machine.raise("TypeError", &message) } else { machine.type_error(message) };
            }
            match (member, machine.constant(value)) {
                (_, Some(Constant::Bool(truth))) => Some(machine.integer(truth.into())),
                (Member::Bool, _) => {
                    let truth = machine.register(value);
                    Some(Value { ty: Ty::INT, register: machine.change(TypeId::I64, Conversion::ZeroExtend, truth) })
                }
                _ => {
                    let number = machine.get_attribute(value, static_symbol!("_value_"), None)?;
                    machine.as_scalar(number, scalar, class)
                }
            }
        })
    }
}
