//! Removes what the draft said only to be safe: checks of variables that are surely bound, and unused narrowing.

use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};
use smallvec::SmallVec;

use crate::{Block, Body, Constant, Edge, Marker, Operation, ValueId, Values};

pub fn tidy(body: &mut Body) {
    drop_needless_checks(body);
    drop_unused(body);
    renumber(body);
}

/// Each argument of a block's edges, with the parameter that receives it.
fn flows<'a>(body: &'a Body, block: &'a Block) -> impl Iterator<Item = (ValueId, ValueId)> + 'a {
    let pairs = |edge: &'a Edge| edge.arguments.iter().rev().zip(body.blocks[edge.block].parameters.iter().rev());
    block.exit.edges().into_iter().chain(&block.handler).flat_map(pairs).map(|(&from, &to)| (from, to))
}

fn reachable(mut waiting: Vec<ValueId>, links: &SecondaryMap<ValueId, SmallVec<[ValueId; 2]>>) -> EntitySet<ValueId> {
    let mut reached = EntitySet::new();
    while let Some(value) = waiting.pop() {
        if reached.insert(value) {
            waiting.extend(&links[value]);
        }
    }
    reached
}

fn replace_operands(block: &mut Block, replace: impl Fn(ValueId) -> ValueId) {
    let operands = block.steps.iter_mut().flat_map(|step| step.operation.operands_mut());
    operands.chain(block.exit.operands_mut()).for_each(|value| *value = replace(*value));
    let edges = block.exit.edges_mut().into_iter().chain(&mut block.handler);
    edges.flat_map(|edge| &mut edge.arguments).for_each(|value| *value = replace(*value));
}

fn drop_needless_checks(body: &mut Body) {
    let (mut sources, mut links) = (Vec::new(), SecondaryMap::<ValueId, SmallVec<[ValueId; 2]>>::new());
    for block in body.blocks.values() {
        flows(body, block).for_each(|(from, to)| links[from].push(to));
        let doubtful = block.steps.iter().filter(|step| {
            matches!(
                step.operation,
                Operation::Constant(Constant::Marker(Marker::Unbound))
                    | Operation::TakeField { .. }
                    | Operation::LoadField { .. }
            )
        });
        sources.extend(doubtful.map(|step| step.result));
    }
    let doubtful = reachable(sources, &links);
    let mut replacements = SecondaryMap::<ValueId, Option<ValueId>>::new();
    for block in body.blocks.values_mut() {
        block.steps.retain(|step| match step.operation {
            Operation::RequireBound { value, scope, .. }
                if !doubtful.contains(value) && scope != crate::VariableScope::Enclosing =>
            {
                replacements[step.result] = Some(replacements[value].unwrap_or(value));
                false
            }
            _ => true,
        });
    }
    body.blocks.values_mut().for_each(|block| replace_operands(block, |value| replacements[value].unwrap_or(value)));
}

fn is_pure(operation: &Operation) -> bool {
    matches!(operation, Operation::Constant(_) | Operation::Narrow { .. } | Operation::ClosureVariable { .. })
}

fn drop_unused(body: &mut Body) {
    let (mut roots, mut needs) = (Vec::new(), SecondaryMap::<ValueId, SmallVec<[ValueId; 2]>>::new());
    for block in body.blocks.values() {
        flows(body, block).for_each(|(from, to)| needs[to].push(from));
        roots.extend(block.exit.operands());
        for step in &block.steps {
            let operands = step.operation.operands().into_iter().copied();
            if is_pure(&step.operation) { needs[step.result].extend(operands) } else { roots.extend(operands) }
        }
    }
    let used = reachable(roots, &needs);
    // The parameters of the entry and a handler's exception have no arguments, and stay.
    let is_dropped = |parameter: ValueId| !used.contains(parameter) && !needs[parameter].is_empty();
    let parameters: PrimaryMap<_, Values> = body.blocks.values().map(|block| block.parameters.clone()).collect();
    for block in body.blocks.values_mut() {
        block.steps.retain(|step| used.contains(step.result) || !is_pure(&step.operation));
        block.parameters.retain(|parameter| !is_dropped(*parameter));
        for edge in block.exit.edges_mut().into_iter().chain(&mut block.handler) {
            let mut receivers = parameters[edge.block].iter().skip(parameters[edge.block].len() - edge.arguments.len());
            edge.arguments.retain(|_| receivers.next().is_some_and(|&parameter| !is_dropped(parameter)));
        }
    }
}

/// Every instance of the body has a local for each value, so the numbers have no gaps.
fn renumber(body: &mut Body) {
    let mut numbers = SecondaryMap::<ValueId, Option<ValueId>>::new();
    let names = std::mem::take(&mut body.values);
    for block in body.blocks.values_mut() {
        for value in block.parameters.iter_mut().chain(block.steps.iter_mut().map(|step| &mut step.result)) {
            let number = body.values.push(names[*value]);
            numbers[*value] = Some(number);
            *value = number;
        }
    }
    body.blocks
        .values_mut()
        .for_each(|block| replace_operands(block, |value| numbers[value].expect("a used value is kept")));
}
