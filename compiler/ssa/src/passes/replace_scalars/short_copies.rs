//! Turns a copy of a few elements to or from a small new array into loads and stores, so that the array can go.

use rustc_hash::FxHashMap;

use super::webs::LONGEST_ARRAY;
use crate::il::*;
use crate::passes::rewrite::{append, take_block};

/// Gives whether there was any. The function is simplified.
pub fn run(function: &mut Function, types: &Types) -> bool {
    let constant = |statement: &Statement| match statement.operation {
        Operation::Constant(Constant::Int(number)) => Some((statement.result, number)),
        _ => None,
    };
    let integers: FxHashMap<_, _> = function.blocks[function.entry].statements.iter().filter_map(constant).collect();
    let short = |value: &ValueId| integers.get(value).copied().filter(|&count| count <= LONGEST_ARRAY / 2);
    let small_array = |block: &Block| match &block.transfer {
        Transfer::Try { operation: Fallible::NewArray { length, .. }, success, .. } => {
            short(length).map(|_| function.blocks[success.block].parameters[0])
        }
        _ => None,
    };
    let small: Vec<_> = function.blocks.values().filter_map(small_array).collect();
    let mut changed = false;
    for id in function.blocks.keys().filter(|_| !small.is_empty()) {
        let old = take_block(function, id);
        for statement in old.statements {
            if let Operation::Copy { target, target_start, source, source_start, count, .. } = statement.operation
                && let Some(count) = short(&count)
                && (small.contains(&target) || small.contains(&source))
            {
                function.blocks[id].position = statement.position;
                let Type::Array(element) = types[function.values[source]] else { panic!("only arrays are copied") };
                // All are loaded first, since the two may overlap.
                let mut load = |offset| {
                    let place = element_after(function, id, (source, source_start), offset);
                    append(function, id, element, Operation::Load(place))
                };
                for (offset, value) in (0..).zip((0..count).map(&mut load).collect::<Vec<_>>()) {
                    let place = element_after(function, id, (target, target_start), offset);
                    append(function, id, TypeId::NONE, Operation::Store(place, value));
                }
                let operation = Operation::Constant(Constant::Tag);
                function.blocks[id].statements.push(Statement { operation, ..statement });
                changed = true;
            } else {
                function.blocks[id].statements.push(statement);
            }
        }
        (function.blocks[id].transfer, function.blocks[id].position) = (old.transfer, old.position);
    }
    changed
}

fn element_after(function: &mut Function, block: BlockId, (array, start): (ValueId, ValueId), offset: i64) -> Place {
    let offset = append(function, block, TypeId::I32, Operation::Constant(Constant::Int(offset)));
    Place::Element(array, append(function, block, TypeId::I32, Operation::Binary(BinaryOp::AddExact, start, offset)))
}
