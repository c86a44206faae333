//! Python's operators and functions, as far as a PIO program has use for them. `None` is for anything else.

use std::cmp::Ordering;

use ruff_python_ast::{CmpOp, Operator, UnaryOp};

use super::Value;
use crate::Constant;
use crate::declare::{Static, on_floats, on_integers};

/// Far more items than a program could use.
const LONGEST: usize = 1 << 12;

pub(super) const NAMES: [&str; 13] =
    ["abs", "bool", "enumerate", "int", "len", "list", "max", "min", "range", "reversed", "round", "str", "tuple"];

pub(super) fn constant(meaning: Static) -> Option<Value> {
    let Static::Constant(constant) = meaning else { return None };
    Some(match constant {
        Constant::None => Value::None,
        Constant::Bool(truth) => Value::Bool(truth),
        Constant::Int(number) => Value::Int(number),
        Constant::Float(bits) => Value::Float(f64::from_bits(bits)),
        Constant::Str(text) => Value::Text(text),
        Constant::Bytes(bytes) => Value::Items(bytes.iter().map(|&byte| Value::Int(byte.into())).collect()),
        _ => return None,
    })
}

pub(super) fn call(name: &str, arguments: &[Value]) -> Option<Value> {
    let whole = |number: f64| (number.abs() < 1e18).then_some(Value::Int(number as i64));
    Some(match (name, arguments) {
        ("abs", [Value::Float(number)]) => Value::Float(number.abs()),
        ("abs", [number]) => Value::Int(number.integer()?.checked_abs()?),
        ("bool", [value]) => Value::Bool(value.is_true()),
        ("int", [Value::Float(number)]) => whole(number.trunc())?,
        ("round", [Value::Float(number)]) => whole(number.round_ties_even())?,
        ("int", [Value::Text(digits)]) => Value::Int(digits.parse().ok()?),
        ("int" | "round", [number]) => Value::Int(number.integer()?),
        ("str", [value]) => Value::Text(value.text()?.into()),
        ("len", [items]) => Value::Int(items.items()?.len() as i64),
        ("list" | "tuple", [items]) => Value::Items(items.items()?),
        ("reversed", [items]) => Value::Items(items.items()?.iter().rev().cloned().collect()),
        ("enumerate", [items]) => {
            let pair = |(index, item): (i64, &Value)| Value::Items([Value::Int(index), item.clone()].into());
            Value::Items((0..).zip(items.items()?.iter()).map(pair).collect())
        }
        ("min" | "max", [items]) => extreme(name, &items.items()?)?,
        ("min" | "max", _) => extreme(name, arguments)?,
        ("range", [stop]) => range(0, stop.integer()?, 1)?,
        ("range", [start, stop]) => range(start.integer()?, stop.integer()?, 1)?,
        ("range", [start, stop, step]) => range(start.integer()?, stop.integer()?, step.integer()?)?,
        _ => return None,
    })
}

fn extreme(name: &str, items: &[Value]) -> Option<Value> {
    let better = if name == "min" { Ordering::Less } else { Ordering::Greater };
    items
        .iter()
        .try_fold(items.first()?, |best, item| Some(if order(item, best)? == better { item } else { best }))
        .cloned()
}

fn range(start: i64, stop: i64, step: i64) -> Option<Value> {
    let numbers = std::iter::successors(Some(start), |number| number.checked_add(step));
    let numbers = numbers.take_while(|&number| if step < 0 { number > stop } else { number < stop });
    let items: Vec<_> = numbers.take(LONGEST + 1).map(Value::Int).collect();
    (step != 0 && items.len() <= LONGEST).then(|| Value::Items(items.into()))
}

pub(super) fn unary(operator: UnaryOp, operand: &Value) -> Option<Value> {
    match operator {
        UnaryOp::Not => Some(Value::Bool(!operand.is_true())),
        UnaryOp::Invert => Some(Value::Int(!operand.integer()?)),
        UnaryOp::UAdd => binary(Operator::Add, &Value::Int(0), operand),
        UnaryOp::USub => binary(Operator::Sub, &Value::Int(0), operand),
    }
}

pub(super) fn binary(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    match (operator, left, right) {
        (Operator::Add, Value::Text(left), Value::Text(right)) => {
            (left.len() + right.len() <= LONGEST).then(|| Value::Text(format!("{left}{right}").into()))
        }
        (Operator::Add, Value::Items(left), Value::Items(right)) => {
            (left.len() + right.len() <= LONGEST).then(|| Value::Items([&left[..], right].concat().into()))
        }
        (Operator::Mult, Value::Items(items), count) | (Operator::Mult, count, Value::Items(items)) => {
            let length = items.len().checked_mul(count.integer()?.max(0) as usize).filter(|&it| it <= LONGEST)?;
            Some(Value::Items(items.iter().cycle().take(length).cloned().collect()))
        }
        (Operator::Mod, Value::Text(template), Value::Items(values)) => filled(template, &["%d", "%s"], values),
        (Operator::Mod, Value::Text(template), value) => filled(template, &["%d", "%s"], std::slice::from_ref(value)),
        _ => match (left.integer(), right.integer()) {
            (_, Some(64..)) if matches!(operator, Operator::Pow | Operator::LShift) => None,
            (Some(left), Some(right)) => constant(on_integers(operator, left.into(), right.into())?),
            _ => on_floats(operator, left.float()?, right.float()?).map(Value::Float),
        },
    }
}

/// A template whose fields are all plain ones, with a value in each.
pub(super) fn filled(template: &str, fields: &[&str], values: &[Value]) -> Option<Value> {
    let (mut text, mut rest, opening) = (String::new(), template, &fields[0][..1]);
    for value in values {
        let (before, field) = rest.split_at(rest.find(opening)?);
        rest = fields.iter().find_map(|spelling| field.strip_prefix(spelling))?;
        text = text + before + &value.text()?;
    }
    (!rest.contains(opening) && text.len() <= LONGEST).then(|| Value::Text((text + rest).into()))
}

pub(super) fn compare(operator: CmpOp, left: &Value, right: &Value) -> Option<bool> {
    let is_equal = |right: &Value| order(left, right).map_or(left == right, Ordering::is_eq);
    Some(match operator {
        CmpOp::Eq => is_equal(right),
        CmpOp::NotEq => !is_equal(right),
        CmpOp::Is | CmpOp::IsNot if !matches!(right, Value::None | Value::Bool(_)) => return None,
        CmpOp::Is => left == right,
        CmpOp::IsNot => left != right,
        CmpOp::Lt => order(left, right)?.is_lt(),
        CmpOp::LtE => order(left, right)?.is_le(),
        CmpOp::Gt => order(left, right)?.is_gt(),
        CmpOp::GtE => order(left, right)?.is_ge(),
        CmpOp::In | CmpOp::NotIn => {
            let Value::Items(items) = right else { return None };
            items.iter().any(is_equal) == (operator == CmpOp::In)
        }
    })
}

fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left.integer(), right.integer()) {
        (Some(left), Some(right)) => Some(left.cmp(&right)),
        _ => left.float()?.partial_cmp(&right.float()?),
    }
}

pub(super) fn item(items: &Value, index: &Value) -> Option<Value> {
    let (items, index) = (items.items()?, index.integer()?);
    items.get(usize::try_from(if index < 0 { index + items.len() as i64 } else { index }).ok()?).cloned()
}
