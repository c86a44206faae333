//! Operators on literals. What would raise or overflow is left for run time.

use std::cmp::Ordering;

use xc_frontend::{BinaryOperator, Comparison, Constant, Operator};

pub fn fold(operator: Operator, operands: &[Constant]) -> Option<Constant> {
    use Constant::{Bool, Bytes, Float, Int, Str};
    Some(match (operator, operands) {
        (Operator::Binary(operator) | Operator::InPlace(operator), &[Int(left), Int(right)]) => {
            Int(integer_operation(operator, left, right)?)
        }
        (Operator::Binary(BinaryOperator::Add) | Operator::InPlace(BinaryOperator::Add), [Str(left), Str(right)])
            if left.len() + right.len() <= LONGEST_TEXT =>
        {
            Str(format!("{left}{right}").into())
        }
        (Operator::Negate, &[Int(number)]) => Int(number.checked_neg()?),
        (Operator::Negate, &[Float(bits)]) => Float((-f64::from_bits(bits)).to_bits()),
        (Operator::Invert, &[Int(number)]) => Int(!number),
        (Operator::Compare(comparison), [Int(left), Int(right)]) => Bool(satisfies(left.cmp(right), comparison)),
        (Operator::Compare(comparison), [Bool(left), Bool(right)]) => Bool(satisfies(left.cmp(right), comparison)),
        (Operator::Compare(comparison), [Str(left), Str(right)]) => Bool(satisfies(left.cmp(right), comparison)),
        (Operator::Contains, [Str(text), Str(part)]) => Bool(text.contains(&**part)),
        (Operator::GetItem, [Str(text), Int(index)]) => {
            Str(text.chars().nth(position(*index, text.chars().count())?)?.to_string().into())
        }
        (Operator::GetItem, [Bytes(data), Int(index)]) => Int(data[position(*index, data.len())?].into()),
        (Operator::GetSlice, [Str(text), bounds @ ..]) => {
            let characters: Vec<char> = text.chars().collect();
            Str(slice(bounds, characters.len())?.into_iter().map(|index| characters[index]).collect::<String>().into())
        }
        _ => return None,
    })
}

const LONGEST_TEXT: usize = 1024;

/// What `if` makes of a literal, where no class has a say in it.
pub fn truth(constant: &Constant) -> bool {
    match constant {
        Constant::None => false,
        Constant::Bool(truth) => *truth,
        Constant::Int(number) => *number != 0,
        Constant::Float(bits) => f64::from_bits(*bits) != 0.0,
        Constant::Str(text) => !text.is_empty(),
        Constant::Bytes(data) => !data.is_empty(),
        _ => true,
    }
}

fn integer_operation(operator: BinaryOperator, left: i64, right: i64) -> Option<i64> {
    let count = u32::try_from(right).ok();
    match operator {
        BinaryOperator::Add => left.checked_add(right),
        BinaryOperator::Sub => left.checked_sub(right),
        BinaryOperator::Mul => left.checked_mul(right),
        BinaryOperator::FloorDiv if right > 0 => Some(left.div_euclid(right)),
        BinaryOperator::Mod if right > 0 => Some(left.rem_euclid(right)),
        BinaryOperator::Pow => left.checked_pow(count?),
        BinaryOperator::LShift => left.checked_mul(2i64.checked_pow(count?)?),
        BinaryOperator::RShift => Some(left >> count?.min(63)),
        BinaryOperator::And => Some(left & right),
        BinaryOperator::Or => Some(left | right),
        BinaryOperator::Xor => Some(left ^ right),
        BinaryOperator::FloorDiv | BinaryOperator::Mod | BinaryOperator::TrueDiv | BinaryOperator::MatMul => None,
    }
}

fn satisfies(ordering: Ordering, comparison: Comparison) -> bool {
    match comparison {
        Comparison::Eq => ordering.is_eq(),
        Comparison::Ne => ordering.is_ne(),
        Comparison::Lt => ordering.is_lt(),
        Comparison::Le => ordering.is_le(),
        Comparison::Gt => ordering.is_gt(),
        Comparison::Ge => ordering.is_ge(),
    }
}

/// The element that an index selects, if it is in range.
pub fn position(index: i64, length: usize) -> Option<usize> {
    usize::try_from(if index < 0 { index + length as i64 } else { index }).ok().filter(|&index| index < length)
}

/// The elements that a start, a stop and a step select, if each is a literal `int` or `None`.
pub fn slice(bounds: &[Constant], length: usize) -> Option<Vec<usize>> {
    let bound = |index: usize| match bounds.get(index)? {
        Constant::None => Some(None),
        Constant::Int(number) => Some(Some(*number)),
        _ => None,
    };
    let (length, step) = (length as i64, Some(bound(2)?.unwrap_or(1)).filter(|&step| step != 0)?);
    let (low, high) = if step > 0 { (0, length) } else { (-1, length - 1) };
    let clamp = |index: i64| (if index < 0 { index + length } else { index }).clamp(low, high);
    let start = bound(0)?.map_or(if step > 0 { low } else { high }, clamp);
    let stop = bound(1)?.map_or(if step > 0 { high } else { low }, clamp);
    let indices = std::iter::successors(Some(start), |index| index.checked_add(step));
    Some(
        indices
            .take_while(|&index| if step > 0 { index < stop } else { index > stop })
            .map(|index| index as usize)
            .collect(),
    )
}
