//! Arithmetic on constants, at full precision. What would raise is left for run time.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Num, Pow, Signed, ToPrimitive, Zero};
use ruff_python_ast::{Expr, Number, Operator, UnaryOp};

use super::Static;
use crate::Constant;
use crate::declare::Declarer;
use crate::parsed::scopes::ScopeId;

/// A larger number is left for run time too.
const MOST_BITS: u64 = 1 << 16;

pub fn literal(expression: &Expr) -> Option<Static> {
    Some(Static::Constant(match expression {
        Expr::NoneLiteral(_) => Constant::None,
        Expr::EllipsisLiteral(_) => Constant::Ellipsis,
        Expr::BooleanLiteral(truth) => Constant::Bool(truth.value),
        Expr::StringLiteral(text) => Constant::Str(text.value.to_str().into()),
        Expr::BytesLiteral(bytes) => Constant::Bytes(bytes.value.bytes().collect()),
        Expr::NumberLiteral(number) => match &number.value {
            Number::Int(number) => return parse_integer(&number.to_string()).map(integer),
            Number::Float(number) => return Some(float(*number)),
            Number::Complex { .. } => return None,
        },
        _ => return None,
    }))
}

/// The parser keeps a large number as it was written.
fn parse_integer(text: &str) -> Option<BigInt> {
    let text = text.to_lowercase();
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)));
    let (digits, radix) = prefixed.unwrap_or((&text, 10));
    (digits.len() as u64 <= MOST_BITS).then(|| BigInt::from_str_radix(digits.trim_start_matches('_'), radix).ok())?
}

fn integer(number: BigInt) -> Static {
    number.to_i64().map_or(Static::Wide(number), |number| Static::Constant(Constant::Int(number)))
}

fn float(number: f64) -> Static {
    Static::Constant(Constant::Float(number.to_bits()))
}

enum Operand {
    Int(BigInt),
    Float(f64),
}

impl Operand {
    fn to_float(&self) -> Option<f64> {
        match self {
            Operand::Int(number) => number.to_f64().filter(|number| number.is_finite()),
            Operand::Float(number) => Some(*number),
        }
    }
}

impl<'t> Declarer<'t> {
    pub(super) fn fold(&mut self, scope: ScopeId, expression: &'t Expr) -> Option<Static> {
        match expression {
            _ if self.is_artiq(scope) => None,
            Expr::UnaryOp(unary) => match (unary.op, self.operand(scope, &unary.operand)?) {
                (UnaryOp::USub, Operand::Int(number)) => Some(integer(-number)),
                (UnaryOp::UAdd, Operand::Int(number)) => Some(integer(number)),
                (UnaryOp::Invert, Operand::Int(number)) => Some(integer(!number)),
                (UnaryOp::USub, Operand::Float(number)) => Some(float(-number)),
                _ => None,
            },
            Expr::BinOp(binary) => match (self.operand(scope, &binary.left)?, self.operand(scope, &binary.right)?) {
                (Operand::Int(left), Operand::Int(right)) if is_too_large(binary.op, &left, &right) => None,
                (Operand::Int(left), Operand::Int(right)) => on_integers(binary.op, left, right),
                // Only the compiled code's power has the last bit of a single's.
                _ if self.parsed.options.single_floats && binary.op == Operator::Pow => None,
                (left, right) => on_floats(binary.op, self.rounded(left.to_float()?), self.rounded(right.to_float()?))
                    .map(|it| float(self.rounded(it))),
            },
            _ => None,
        }
    }

    /// To the precision of the program's floats. A double holds enough bits that rounding twice does no harm.
    pub(super) fn rounded(&self, number: f64) -> f64 {
        if self.parsed.options.single_floats { f64::from(number as f32) } else { number }
    }

    fn operand(&mut self, scope: ScopeId, expression: &'t Expr) -> Option<Operand> {
        match self.meaning(scope, expression)? {
            Static::Constant(Constant::Int(number)) => Some(Operand::Int(number.into())),
            Static::Constant(Constant::Float(bits)) => Some(Operand::Float(f64::from_bits(bits))),
            Static::Wide(number) => Some(Operand::Int(number)),
            _ => None,
        }
    }
}

fn is_too_large(operator: Operator, left: &BigInt, right: &BigInt) -> bool {
    let count = if right.is_negative() { 0 } else { right.to_u64().unwrap_or(u64::MAX) };
    let bits = match operator {
        Operator::Pow => left.bits().saturating_sub(1).saturating_mul(count),
        Operator::LShift if !left.is_zero() => left.bits().saturating_add(count),
        Operator::Mult => left.bits() + right.bits(),
        _ => 0,
    };
    bits > MOST_BITS
}

pub fn on_integers(operator: Operator, left: BigInt, right: BigInt) -> Option<Static> {
    Some(integer(match operator {
        Operator::Div | Operator::FloorDiv | Operator::Mod if right.is_zero() => return None,
        Operator::Div => return quotient(&left, &right).map(float),
        Operator::Add => left + right,
        Operator::Sub => left - right,
        Operator::Mult => left * right,
        Operator::FloorDiv => left.div_floor(&right),
        Operator::Mod => left.mod_floor(&right),
        Operator::Pow if right.is_negative() => {
            return on_floats(operator, Operand::Int(left).to_float()?, Operand::Int(right).to_float()?).map(float);
        }
        Operator::Pow => left.pow(right.to_u32()?),
        Operator::LShift => left << right.to_u32()?,
        Operator::RShift => left >> right.to_u32()?,
        Operator::BitAnd => left & right,
        Operator::BitOr => left | right,
        Operator::BitXor => left ^ right,
        Operator::MatMult => return None,
    }))
}

/// Rounded once: the division keeps spare bits, and its last one says whether anything was left over.
fn quotient(left: &BigInt, right: &BigInt) -> Option<f64> {
    let scale = i32::try_from(62 + right.bits() as i64 - left.bits() as i64).ok().filter(|scale| scale.abs() < 900)?;
    let (whole, rest) = (left.abs() << scale.max(0)).div_rem(&(right.abs() << (-scale).max(0)));
    let magnitude = (whole.to_u64()? | u64::from(!rest.is_zero())) as f64 * 2f64.powi(-scale);
    Some(if left.is_negative() == right.is_negative() { magnitude } else { -magnitude })
}

pub fn on_floats(operator: Operator, left: f64, right: f64) -> Option<f64> {
    let result = match operator {
        Operator::Add => left + right,
        Operator::Sub => left - right,
        Operator::Mult => left * right,
        Operator::Div if right != 0.0 => left / right,
        // A power that is not finite may have to raise.
        Operator::Pow => Some(xc_elementary::pow(left, right)).filter(|power| power.is_finite())?,
        _ => return None,
    };
    // The sign of a NaN depends on the machine that made it.
    (!result.is_nan()).then_some(result)
}
