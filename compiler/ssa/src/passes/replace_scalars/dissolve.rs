//! Turns the allocations, loads and stores of a web into assignments and reads of variables.

use cranelift_entity::SecondaryMap;

use super::variables::Variables;
use super::webs::{Fate, Webs};
use crate::analysis::{Predecessors, reverse_postorder};
use crate::il::*;
use crate::passes::rewrite::{append, take_block};

/// The objects themselves are left vacant, and the simplifier removes them.
pub fn run(function: &mut Function, webs: &Webs) {
    hold_timed_fields(function, webs);
    let mut variables = Variables::default();
    let mut aliases = SecondaryMap::<ValueId, Option<ValueId>>::new();
    let mut unresolved = Vec::new();
    for id in reverse_postorder(function) {
        function.blocks[id].statements.iter_mut().for_each(|statement| {
            let (Operation::Load(place) | Operation::Store(place, _)) = statement.operation else { return };
            let Some((object, index)) = webs.part(place) else { return };
            let Some((leader, _)) = webs.of(object, Fate::Dissolves) else { return };
            let variable = (leader, index);
            if let Operation::Store(_, value) = statement.operation {
                variables.assign(variable, id, value);
            } else if let Some(value) = variables.assigned(variable, id) {
                aliases[statement.result] = Some(value);
            } else {
                unresolved.push((statement.result, variable, id));
            }
            statement.operation = Operation::Constant(Constant::Vacant);
        });
        remove_allocation(function, id, webs, &mut variables);
    }
    let predecessors = Predecessors::new(function, &reverse_postorder(function));
    for (result, variable, block) in unresolved {
        let ty = function.values[result];
        aliases[result] = Some(variables.at_start(function, &predecessors, (variable, ty), block));
    }
    variables.finish(function, &predecessors);
    for block in function.blocks.values_mut() {
        block.replace_uses(|value| std::iter::successors(Some(value), |&value| aliases[value]).last().unwrap_or(value));
        let keeps_dissolved = |statement: &Statement| matches!(statement.operation, Operation::KeepAlive(value) if webs.of(value, Fate::Dissolves).is_some());
        block.statements.retain(|statement| !keeps_dissolved(statement));
    }
}

/// What can reach a finalizer stays alive for as long as its object would have.
fn hold_timed_fields(function: &mut Function, webs: &Webs) {
    for id in function.blocks.keys() {
        let old = take_block(function, id);
        for statement in old.statements {
            if let Operation::Load(Place::Field(object, _))
            | Operation::Store(Place::Field(object, _), _)
            | Operation::KeepAlive(object) = statement.operation
                && let Some((_, web)) = webs.of(object, Fate::Dissolves)
                && let Some(field) = web.timed
            {
                function.blocks[id].position = statement.position;
                let held =
                    append(function, id, web.parts[field as usize], Operation::Load(Place::Field(object, field)));
                append(function, id, TypeId::NONE, Operation::KeepAlive(held));
            }
            function.blocks[id].statements.push(statement);
        }
        (function.blocks[id].transfer, function.blocks[id].position) = (old.transfer, old.position);
    }
}

fn remove_allocation(function: &mut Function, block: BlockId, webs: &Webs, variables: &mut Variables) {
    let Transfer::Try { operation, success, .. } = &function.blocks[block].transfer else { return };
    let object = function.blocks[success.block].parameters[0];
    let Some((leader, web)) = webs.of(object, Fate::Dissolves) else { return };
    let given = match operation {
        Fallible::New(_, values) | Fallible::NewClosure(_, values) => values.clone(),
        Fallible::NewArray { .. } | Fallible::Checked(..) | Fallible::CheckStack => Values::new(),
    };
    let mut edge = success.clone();
    for (index, &ty) in web.parts.iter().enumerate() {
        let value = given.get(index).copied().unwrap_or_else(|| variables.vacant(function, ty));
        variables.assign((leader, index), edge.block, value);
    }
    edge.arguments.insert(0, variables.vacant(function, function.values[object]));
    function.blocks[block].transfer = Transfer::Goto(edge);
}
