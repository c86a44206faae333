//! Divides a small number by a constant with one multiplication, which needs no more than 32 bits.

use crate::analysis::ranges::Interval;
use crate::il::*;
use crate::passes::rewrite::append;

/// For an operation on words, with the ranges of its operands. Gives one that does the same, after adding its first steps.
pub fn by_multiplying(
    function: &mut Function,
    block: BlockId,
    operation: &Operation,
    [dividends, divisors]: [Interval; 2],
) -> Option<Operation> {
    let &Operation::Binary(operator @ (BinaryOp::DivUnsigned | BinaryOp::RemUnsigned), dividend, divisor) = operation
    else {
        return None;
    };
    let constant = divisors.as_point().filter(|&it| it > 2 && it.count_ones() > 1 && dividends.is_natural())?;
    let (factor, shift) = reciprocal(dividends.high as u64, constant as u64)?;
    let mut word = |operation| append(function, block, TypeId::I32, operation);
    let [factor, shift] = [factor as i32, shift as i32].map(|it| word(Operation::Constant(Constant::Int(it.into()))));
    let quotient =
        Operation::Binary(BinaryOp::ShrUnsigned, word(Operation::Binary(BinaryOp::Mul, dividend, factor)), shift);
    if operator == BinaryOp::DivUnsigned {
        return Some(quotient);
    }
    let quotient = word(quotient);
    Some(Operation::Binary(BinaryOp::Sub, dividend, word(Operation::Binary(BinaryOp::Mul, quotient, divisor))))
}

/// The factor is rounded up, and its excess must never add up to a whole step.
fn reciprocal(largest: u64, divisor: u64) -> Option<(u64, u32)> {
    let candidates = (0..32).map(|shift| ((1_u64 << shift).div_ceil(divisor), shift));
    let mut fitting = candidates.take_while(|&(factor, _)| largest.saturating_mul(factor) <= u32::MAX.into());
    fitting.find(|&(factor, shift)| (factor * divisor - (1 << shift)).saturating_mul(largest) < 1 << shift)
}

#[cfg(test)]
mod tests {
    use super::reciprocal;

    #[test]
    fn a_reciprocal_gives_every_quotient_up_to_its_limit() {
        for (largest, divisor) in [(65_025, 255), (999, 10), (40_000, 3), (1_000, 7), (5, 60)] {
            let (factor, shift) = reciprocal(largest, divisor).unwrap();
            assert!((0..=largest).all(|dividend| (dividend * factor) >> shift == dividend / divisor), "{divisor}");
        }
        assert_eq!(reciprocal(1 << 20, 7), None);
    }
}
