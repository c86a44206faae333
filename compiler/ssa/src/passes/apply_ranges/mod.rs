//! Uses the whole program's integer ranges to remove checks and to shrink what is stored.
//!
//! What a function learns from outside is left in it as `Assume`s, so that later passes need only look at one function.

mod decide;
mod storage;
#[cfg(test)]
mod tests;

use cranelift_entity::SecondaryMap;

pub use self::decide::remove_overflow_check;
use super::parallel::change_each;
use super::rewrite::{receive_apart, take_block};
use crate::OptimisationLevel;
use crate::analysis::ranges::{Interval, ProgramRanges, Ranges, Structure};
use crate::il::*;

/// The functions are simplified.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    program.functions.values_mut().for_each(|function| separate_empty_arrays(&program.types, function));
    let ranges = ProgramRanges::new(program);
    for (id, function) in &mut program.functions {
        decide::run(function, &program.types, &ranges.functions[id]);
        record_inputs(function, &program.types, &ranges.functions[id]);
    }
    storage::run(program, &ranges);
    super::simplify::run(program, level);
}

/// Removes the checks that these functions' own ranges decide, and simplifies them.
pub fn run_locally(program: &mut Program, functions: &[FunctionId], level: OptimisationLevel) {
    change_each(program, level, |id, function, types| {
        let is_chosen = functions.binary_search(&id).is_ok();
        if is_chosen {
            let ranges = Ranges::new(&Structure::new(types, function));
            decide::run(function, types, &ranges);
        }
        is_chosen
    });
}

/// Gives each use of a constant array its own copy, or all the lists that start empty would count as one.
fn separate_empty_arrays(types: &Types, function: &mut Function) {
    let mut constants = SecondaryMap::<ValueId, Option<Constant>>::new();
    for statement in &function.blocks[function.entry].statements {
        if let (Operation::Constant(constant), Type::Array(_)) =
            (&statement.operation, &types[function.values[statement.result]])
            && matches!(constant, Constant::EmptyArray | Constant::Vacant)
        {
            constants[statement.result] = Some(*constant);
        }
    }
    if constants.is_empty() {
        return;
    }
    for block in function.blocks.values_mut() {
        let (mut copies, position) = (Vec::new(), block.position);
        block.replace_uses(|value| {
            let Some(constant) = constants[value] else { return value };
            let result = function.values.push(function.values[value]);
            copies.push(Statement { result, operation: Operation::Constant(constant), position });
            result
        });
        block.statements.splice(0..0, copies);
    }
}

/// Puts an `Assume` after each integer that comes from a parameter, a call or memory.
fn record_inputs(function: &mut Function, types: &Types, ranges: &Ranges) {
    let bounded = |function: &Function, value: ValueId| {
        let Type::Int(bits) = types[function.values[value]] else { return None };
        Some(ranges.of(value)).filter(|range| !range.is_empty() && !range.contains(Interval::of_width(bits)))
    };
    let assumption = |value, Interval { low, high }| Operation::Assume { value, low, high };
    for id in function.blocks.keys() {
        let Block { statements, mut transfer, position, .. } = take_block(function, id);
        let mut recorded = Vec::with_capacity(statements.len());
        for index in 0..if id == function.entry { function.parameters().len() } else { 0 } {
            let result = function.parameters()[index];
            if let Some(range) = bounded(function, result) {
                let given = function.values.push(function.values[result]);
                function.blocks[id].parameters[index] = given;
                recorded.push(Statement { result, operation: assumption(given, range), position });
            }
        }
        for statement in statements {
            let is_input = match statement.operation {
                Operation::Load(_) | Operation::Select(..) | Operation::Length(_) => true,
                Operation::Cast(source) => function.values[source] != function.values[statement.result],
                _ => false,
            };
            let Some(range) = is_input.then(|| bounded(function, statement.result)).flatten() else {
                recorded.push(statement);
                continue;
            };
            let given = function.values.push(function.values[statement.result]);
            let assumed = Statement { operation: assumption(given, range), ..statement };
            recorded.extend([Statement { result: given, ..statement }, assumed]);
        }
        if let Transfer::Call { next: Some(next), .. } = &mut transfer
            && let result = function.blocks[next.block].parameters[0]
            && let Some(range) = bounded(function, result)
        {
            receive_apart(function, next, function.values[result], position, |given| assumption(given, range));
        }
        (function.blocks[id].statements, function.blocks[id].transfer) = (recorded, transfer);
    }
}
