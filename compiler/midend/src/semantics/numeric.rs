//! The intrinsics on numbers, each a few IL instructions.

use xc_frontend::{Constant, Hook, Intrinsic, KnownClass, Storage, static_symbol};
use xc_ssa::{self as il, BinaryOp, CheckedOp, CompareOp, Conversion, TypeId, UnaryOp};

use super::{Machine, Register, Value};
use crate::failure::{Mistake, Refusal};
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

/// The instruction for an intrinsic, and the type of its operands.
pub(super) fn numeric(intrinsic: Intrinsic) -> Option<(Numeric, Ty)> {
    use Numeric::*;
    let on_integers = match intrinsic {
        Intrinsic::IntAdd => Checked(CheckedOp::Add),
        Intrinsic::IntSub => Checked(CheckedOp::Sub),
        Intrinsic::IntMul => Checked(CheckedOp::Mul),
        Intrinsic::IntShl => Checked(CheckedOp::Shl),
        Intrinsic::ExactAdd => Binary(BinaryOp::AddExact),
        Intrinsic::ExactSub => Binary(BinaryOp::SubExact),
        Intrinsic::ExactMul => Binary(BinaryOp::MulExact),
        Intrinsic::WrappingAdd => Binary(BinaryOp::Add),
        Intrinsic::WrappingSub => Binary(BinaryOp::Sub),
        Intrinsic::WrappingMul => Binary(BinaryOp::Mul),
        Intrinsic::WrappingShl => Binary(BinaryOp::Shl),
        Intrinsic::IntFloordiv => Binary(BinaryOp::FloorDiv),
        Intrinsic::IntMod => Binary(BinaryOp::FloorMod),
        Intrinsic::IntAnd => Binary(BinaryOp::And),
        Intrinsic::IntOr => Binary(BinaryOp::Or),
        Intrinsic::IntXor => Binary(BinaryOp::Xor),
        Intrinsic::IntShr => Binary(BinaryOp::Shr),
        Intrinsic::UnsignedDiv => Binary(BinaryOp::DivUnsigned),
        Intrinsic::UnsignedRem => Binary(BinaryOp::RemUnsigned),
        Intrinsic::UnsignedShr => Binary(BinaryOp::ShrUnsigned),
        Intrinsic::UnsignedMulHigh => Binary(BinaryOp::MulHigh),
        Intrinsic::IntEq => Compare(CompareOp::Eq),
        Intrinsic::IntNe => Compare(CompareOp::Ne),
        Intrinsic::IntLt => Compare(CompareOp::Lt),
        Intrinsic::IntLe => Compare(CompareOp::Le),
        Intrinsic::UnsignedLt => Compare(CompareOp::LtUnsigned),
        Intrinsic::UnsignedLe => Compare(CompareOp::LeUnsigned),
        Intrinsic::LeadingZeros => Unary(UnaryOp::LeadingZeros),
        Intrinsic::TrailingZeros => Unary(UnaryOp::TrailingZeros),
        Intrinsic::CountOnes => Unary(UnaryOp::CountOnes),
        Intrinsic::IntToFloat => Convert(Conversion::SignedToFloat),
        Intrinsic::UnsignedToFloat => Convert(Conversion::UnsignedToFloat),
        Intrinsic::FloatFromBits => Convert(Conversion::Bits),
        _ => return on_floats(intrinsic).map(|instruction| (instruction, Ty::FLOAT)),
    };
    Some((on_integers, Ty::INT))
}

fn on_floats(intrinsic: Intrinsic) -> Option<Numeric> {
    use Numeric::*;
    Some(match intrinsic {
        Intrinsic::FloatAdd => Binary(BinaryOp::FloatAdd),
        Intrinsic::FloatSub => Binary(BinaryOp::FloatSub),
        Intrinsic::FloatMul => Binary(BinaryOp::FloatMul),
        Intrinsic::FloatDiv => Binary(BinaryOp::FloatDiv),
        Intrinsic::FloatCopysign => Binary(BinaryOp::CopySign),
        Intrinsic::FloatNeg => Unary(UnaryOp::FloatNegate),
        Intrinsic::FloatAbs => Unary(UnaryOp::FloatAbs),
        Intrinsic::FloatSqrt => Unary(UnaryOp::Sqrt),
        Intrinsic::FloatFloor => Unary(UnaryOp::Floor),
        Intrinsic::FloatCeil => Unary(UnaryOp::Ceil),
        Intrinsic::FloatTrunc => Unary(UnaryOp::Trunc),
        Intrinsic::FloatRoundEven => Unary(UnaryOp::RoundEven),
        Intrinsic::FloatEq => Compare(CompareOp::Eq),
        Intrinsic::FloatNe => Compare(CompareOp::Ne),
        Intrinsic::FloatLt => Compare(CompareOp::Lt),
        Intrinsic::FloatLe => Compare(CompareOp::Le),
        Intrinsic::FloatToInt => Convert(Conversion::FloatToSigned),
        Intrinsic::FloatBits => Convert(Conversion::Bits),
        _ => return None,
    })
}

/// For the intrinsics on two floats in single precision.
pub(super) fn on_singles(intrinsic: Intrinsic) -> Option<Numeric> {
    on_floats(match intrinsic {
        Intrinsic::SingleAdd => Intrinsic::FloatAdd,
        Intrinsic::SingleSub => Intrinsic::FloatSub,
        Intrinsic::SingleMul => Intrinsic::FloatMul,
        Intrinsic::SingleDiv => Intrinsic::FloatDiv,
        Intrinsic::SingleEq => Intrinsic::FloatEq,
        Intrinsic::SingleNe => Intrinsic::FloatNe,
        Intrinsic::SingleLt => Intrinsic::FloatLt,
        Intrinsic::SingleLe => Intrinsic::FloatLe,
        _ => return None,
    })
}

impl dyn Machine + '_ {
    pub(super) fn float_type(&mut self) -> TypeId {
        if self.env().has_single_floats() { TypeId::F32 } else { TypeId::F64 }
    }

    fn scalar_type(&mut self, ty: Ty) -> TypeId {
        if ty == Ty::INT { TypeId::I64 } else { self.float_type() }
    }

    pub(super) fn compute(&mut self, instruction: Numeric, ty: Ty, arguments: &[Value]) -> Option<Value> {
        let mut operands = [None; 2];
        for (operand, &argument) in operands.iter_mut().zip(arguments) {
            let number = if ty == Ty::INT { self.as_int(argument) } else { self.as_float(argument) }?;
            *operand = Some(self.register(number));
        }
        let result = if ty == Ty::INT { Ty::FLOAT } else { Ty::INT };
        let (same, other) = (self.scalar_type(ty), self.scalar_type(result));
        let register = match (instruction, operands) {
            (Numeric::Checked(op), [Some(left), Some(right)]) => {
                self.attempt(TypeId::I64, il::Fallible::Checked(op, left, right), Hook::Overflow)
            }
            (Numeric::Binary(op), [Some(left), Some(right)]) => self.emit(same, il::Operation::Binary(op, left, right)),
            (Numeric::Unary(op), [Some(operand), None]) => self.emit(same, il::Operation::Unary(op, operand)),
            (Numeric::Compare(op), [Some(left), Some(right)]) => return Some(self.compare(op, left, right)),
            // The bits are a double's, whatever a float has.
            (Numeric::Convert(Conversion::Bits), [Some(bits), None]) if ty == Ty::INT => {
                let double = self.change(TypeId::F64, Conversion::Bits, bits);
                return Some(self.widen(Storage::F64, double));
            }
            (Numeric::Convert(Conversion::Bits), [Some(register), None]) => {
                let double = self.shrink(Storage::F64, Value { ty, register });
                return Some(Value { ty: result, register: self.change(TypeId::I64, Conversion::Bits, double) });
            }
            (Numeric::Convert(conversion), [Some(operand), None]) => {
                return Some(Value { ty: result, register: self.change(other, conversion, operand) });
            }
            _ => return self.refuse(Refusal::MisusedIntrinsic),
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
            _ => self.refuse(Refusal::MisusedIntrinsic),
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
        self.as_scalar(value, Member::Int, KnownClass::Int)
    }

    pub(super) fn as_float(&mut self, value: Value) -> Option<Value> {
        self.as_scalar(value, Member::Float, KnownClass::Float)
    }

    fn as_scalar(&mut self, value: Value, scalar: Member, class: KnownClass) -> Option<Value> {
        let is_union = self.types().count(value.ty) > 1;
        self.split(value, |machine, value| {
            let member = machine.member(value);
            if machine.types().base(member) == scalar {
                return Some(value);
            }
            let class_id = machine.world().class(class);
            if !machine.world().is_instance(member, class_id) {
                // The library has often tested a union in a way that does not narrow it.
                return machine.mistake_if(!is_union, Mistake::Expected { class: class_id, found: member });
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
