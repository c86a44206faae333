//! Replaces each call of a `Precomputed` function on constants by its result, which the interpreter finds.

#[cfg(test)]
mod tests;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;

use super::rewrite::{append, definitions};
use super::simplify::simplify;
use crate::OptimisationLevel;
use crate::analysis::reverse_postorder;
use crate::il::*;
use crate::interpret::{Known, Limits, evaluate_call};

/// A call that needs more is left for the device.
const LIMITS: Limits = Limits { heap_bytes: 1 << 20, call_depth: 1_000, steps: 20_000_000, failing_allocation: None };

#[derive(Clone, PartialEq, Eq, Hash)]
struct Call {
    callee: FunctionId,
    arguments: Vec<Known>,
}

pub fn run(program: &mut Program, level: OptimisationLevel) {
    if !program.functions.values().any(|function| function.inlining == Inlining::Precomputed) {
        return;
    }
    let mut results = FxHashMap::default();
    let mut data = program.data.iter().map(|(id, data)| (data.clone(), id)).collect();
    for caller in program.functions.keys() {
        // One result may be the argument of another call.
        while replace_calls(program, caller, &mut results, &mut data) {
            simplify(program, caller, level);
        }
    }
}

/// Gives whether it replaced any.
fn replace_calls(
    program: &mut Program,
    caller: FunctionId,
    results: &mut FxHashMap<Call, Option<Known>>,
    data_ids: &mut FxHashMap<Data, DataId>,
) -> bool {
    let mut changed = false;
    for (block, call) in constant_calls(program, &program.functions[caller]) {
        let evaluate = |call: &Call| evaluate_call(program, &LIMITS, call.callee, &call.arguments);
        let result_type = program.functions[call.callee].result;
        let Some(result) = results.entry(call).or_insert_with_key(evaluate) else { continue };
        let function = &mut program.functions[caller];
        let Transfer::Call { next: Some(mut next), .. } = function.blocks[block].transfer.clone() else {
            panic!("a call that returns has a continuation");
        };
        let mut writer = Writer { function, block, types: &program.types, data: &mut program.data, data_ids };
        next.arguments.insert(0, writer.write(result, result_type));
        program.functions[caller].blocks[block].transfer = Transfer::Goto(next);
        changed = true;
    }
    changed
}

fn constant_calls(program: &Program, function: &Function) -> Vec<(BlockId, Call)> {
    let order = reverse_postorder(function);
    let definitions = definitions(function, &order);
    let call_in = |&block: &BlockId| match &function.blocks[block].transfer {
        Transfer::Call { callee, arguments, .. } if program.functions[*callee].inlining == Inlining::Precomputed => {
            let arguments = arguments.iter().map(|&argument| known(function, &definitions, argument));
            Some((block, Call { callee: *callee, arguments: arguments.collect::<Option<_>>()? }))
        }
        _ => None,
    };
    order.iter().filter_map(call_in).collect()
}

/// The function is simplified, so arithmetic on constants is already done.
fn known(
    function: &Function,
    definitions: &SecondaryMap<ValueId, Option<&Operation>>,
    value: ValueId,
) -> Option<Known> {
    let ty = function.values[value];
    match definitions[value]? {
        Operation::Constant(Constant::Static(_) | Constant::Vacant) => None,
        Operation::Constant(constant) => Some(Known::Constant(ty, *constant)),
        Operation::Tuple(fields) => {
            let fields = fields.iter().map(|&field| known(function, definitions, field));
            Some(Known::Tuple(ty, fields.collect::<Option<_>>()?))
        }
        Operation::Cast(inner) => known(function, definitions, *inner),
        _ => None,
    }
}

/// Adds the statements that make a result to the end of a block.
struct Writer<'a> {
    function: &'a mut Function,
    block: BlockId,
    types: &'a Types,
    data: &'a mut PrimaryMap<DataId, Data>,
    data_ids: &'a mut FxHashMap<Data, DataId>,
}

impl Writer<'_> {
    fn write(&mut self, known: &Known, wanted: TypeId) -> ValueId {
        let (ty, operation) = match known {
            Known::Constant(ty, constant) => (*ty, Operation::Constant(*constant)),
            Known::Array(ty, data) => {
                let id = *self.data_ids.entry(data.clone()).or_insert_with(|| self.data.push(data.clone()));
                (*ty, Operation::Constant(Constant::Data(id)))
            }
            Known::Tuple(ty, parts) => {
                let types = self.types;
                let Type::Tuple { fields, .. } = &types[*ty] else { panic!("a tuple has a tuple's type") };
                (*ty, Operation::Tuple(parts.iter().zip(fields).map(|(part, &ty)| self.write(part, ty)).collect()))
            }
        };
        let value = append(self.function, self.block, ty, operation);
        if ty == wanted { value } else { append(self.function, self.block, wanted, Operation::Cast(value)) }
    }
}
