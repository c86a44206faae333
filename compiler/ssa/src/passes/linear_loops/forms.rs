//! Numbers whose every bit is the exclusive or of some bits of the inputs.

use crate::il::{BinaryOp, CompareOp};

/// The inputs' bits that make one bit. The highest stands for a constant 1.
pub type Bit = u128;
pub const ONE: Bit = 1 << MOST_INPUT_BITS;
pub const MOST_INPUT_BITS: u32 = 127;

/// From the lowest bit. A `bool` has one.
#[derive(Clone, PartialEq, Debug)]
pub struct Form(pub Vec<Bit>);

impl Form {
    pub fn constant(number: i64, width: u8) -> Form {
        Form((0..width).map(|bit| if number >> bit & 1 == 1 { ONE } else { 0 }).collect())
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.0.iter().all(|&bit| bit & !ONE == 0).then(|| self.bits_with(ONE))
    }

    /// The bits that this term is part of, sign-extended.
    pub fn bits_with(&self, term: Bit) -> i64 {
        let number = self.0.iter().rev().fold(0, |number, &bit| number << 1 | i64::from(bit & term != 0));
        let spare = 64 - self.0.len();
        number << spare >> spare
    }

    pub fn resized(&self, width: u8, is_signed: bool) -> Form {
        let (mut bits, sign) = (self.0.clone(), self.0[self.0.len() - 1]);
        bits.resize(width.into(), if is_signed { sign } else { 0 });
        Form(bits)
    }

    pub fn binary(&self, operator: BinaryOp, other: &Form) -> Option<Form> {
        let width = self.0.len();
        let bitwise = |join: fn(Bit, Bit) -> Option<Bit>| {
            self.0.iter().zip(&other.0).map(|(&left, &right)| join(left, right)).collect::<Option<_>>().map(Form)
        };
        let count = || usize::try_from(other.as_constant()?).ok().filter(|&count| count < width);
        match operator {
            BinaryOp::Xor => bitwise(|left, right| Some(left ^ right)),
            BinaryOp::And => bitwise(both),
            BinaryOp::Or => bitwise(|left, right| Some(both(left ^ ONE, right ^ ONE)? ^ ONE)),
            BinaryOp::Shl => count().map(|count| Form([&vec![0; count], &self.0[..width - count]].concat())),
            BinaryOp::Shr | BinaryOp::ShrUnsigned => {
                Some(Form(self.0[count()?..].to_vec()).resized(width as u8, operator == BinaryOp::Shr))
            }
            _ => None,
        }
    }

    /// Only where one term decides it.
    pub fn compare(&self, operator: CompareOp, other: &Form, holds: impl Fn(i64, i64) -> Option<bool>) -> Option<Bit> {
        let truth = |truth: bool| if truth { ONE } else { 0 };
        let mut terms = self.0.iter().chain(&other.0).map(|bit| bit & !ONE).filter(|&term| term != 0);
        let term = terms.next().unwrap_or(0);
        if terms.all(|other| other == term) {
            let with_term = |form: &Form| form.bits_with(ONE) ^ form.bits_with(term);
            let (without, with) =
                (holds(self.bits_with(ONE), other.bits_with(ONE))?, holds(with_term(self), with_term(other))?);
            return Some(truth(without) ^ if with == without { 0 } else { term });
        }
        // As in `crc < 0x80`, where that is its highest bit.
        let limit = other.as_constant().filter(|&it| it > 0 && it.count_ones() == 1)?.trailing_zeros() as usize;
        let is_highest = self.0[limit + 1..].iter().all(|&bit| bit == 0);
        (is_highest && matches!(operator, CompareOp::Lt | CompareOp::LtUnsigned)).then(|| self.0[limit] ^ ONE)
    }

    /// The two may differ only by a constant.
    pub fn chosen(condition: Bit, then: &Form, otherwise: &Form) -> Option<Form> {
        let bit = |(&then, &otherwise): (&Bit, &Bit)| Some(both(condition, then ^ otherwise)? ^ otherwise);
        then.0.iter().zip(&otherwise.0).map(bit).collect::<Option<_>>().map(Form)
    }
}

fn both(left: Bit, right: Bit) -> Option<Bit> {
    match (left, right) {
        (0, _) | (_, 0) => Some(0),
        (ONE, other) | (other, ONE) => Some(other),
        _ => (left == right).then_some(left),
    }
}
