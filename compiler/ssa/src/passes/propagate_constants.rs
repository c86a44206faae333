//! Finds the parameters, results, globals and fields that only ever hold one constant.

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;

use super::parallel::change_each;
use super::rewrite::{made_value, roots};
use crate::OptimisationLevel;
use crate::analysis::{Predecessors, reverse_postorder};
use crate::il::*;

/// Somewhere that values pass through on their way between functions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot {
    Parameter(FunctionId, usize),
    Result(FunctionId),
    Global(GlobalId),
    Field(ObjectId, u32),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Source {
    #[default]
    Varying,
    Constant(Constant),
    Slot(Slot),
}

pub fn run(program: &mut Program, level: OptimisationLevel) {
    let mut flows = Vec::new();
    for root in roots(program) {
        let parameters = 0..program.functions[root].parameters().len();
        flows.extend(parameters.map(|index| (Source::Varying, Slot::Parameter(root, index))));
    }
    let reads: Vec<_> = program.functions.keys().map(|function| survey(program, function, &mut flows)).collect();
    let held = solve(flows);
    change_each(program, level, |id, function, _| {
        let mut known = SecondaryMap::new();
        for (value, source) in reads[id.index()].iter() {
            if let Source::Slot(slot) = source
                && let Some(&Source::Constant(constant)) = held.get(slot)
            {
                known[value] = Some(constant);
            }
        }
        let changes = known.values().any(Option::is_some);
        if changes {
            substitute(function, &known);
        }
        changes
    });
}

/// Adds what the function puts into slots to `flows`, and gives where each of its values comes from.
fn survey(program: &Program, id: FunctionId, flows: &mut Vec<(Source, Slot)>) -> SecondaryMap<ValueId, Source> {
    let function = &program.functions[id];
    let order = reverse_postorder(function);
    let predecessors = Predecessors::new(function, &order);
    let mut sources = SecondaryMap::new();
    for (index, &parameter) in function.parameters().iter().enumerate() {
        sources[parameter] = Source::Slot(Slot::Parameter(id, index));
    }
    for block in order.iter().map(|&block| &function.blocks[block]) {
        for statement in &block.statements {
            match statement.operation {
                Operation::Constant(constant) => sources[statement.result] = Source::Constant(constant),
                Operation::Load(place) => {
                    let Some(slot) = slot_at(program, function, place) else { continue };
                    sources[statement.result] = Source::Slot(slot);
                    if function.values[statement.result] == TypeId::BOOL {
                        flows.push((Source::Constant(Constant::Bool(false)), slot));
                    }
                }
                Operation::Store(place, value) => {
                    flows.extend(slot_at(program, function, place).map(|slot| (sources[value], slot)));
                }
                _ => {}
            }
        }
        match &block.transfer {
            Transfer::Call { callee, arguments, next, .. } => {
                let slots = (0..).map(|index| Slot::Parameter(*callee, index));
                flows.extend(arguments.iter().map(|&argument| sources[argument]).zip(slots));
                if let Some(next) = next.as_ref().filter(|next| predecessors[next.block].len() == 1)
                    && let Some(result) = made_value(function, next)
                {
                    sources[result] = Source::Slot(Slot::Result(*callee));
                }
            }
            Transfer::Try {
                operation: Fallible::New(object, values) | Fallible::NewClosure(object, values), ..
            } => {
                let slots = (0..).map(|index| Slot::Field(*object, index));
                flows.extend(values.iter().map(|&value| sources[value]).zip(slots));
            }
            Transfer::Return(value) => flows.push((sources[*value], Slot::Result(id))),
            _ => {}
        }
    }
    sources
}

fn slot_at(program: &Program, function: &Function, place: Place) -> Option<Slot> {
    match place {
        Place::Global(global) => Some(Slot::Global(global)),
        Place::Field(object, index) => match program.types[function.values[object]] {
            Type::Object(object) => Some(Slot::Field(object, index)),
            _ => panic!("only an object has fields"),
        },
        Place::Element(..) | Place::Bytes(..) | Place::Address(_) => None,
    }
}

/// What each slot holds: one constant, or `Varying`. A slot that nothing reaches is absent.
fn solve(flows: Vec<(Source, Slot)>) -> FxHashMap<Slot, Source> {
    let mut onward = FxHashMap::<Slot, Vec<Slot>>::default();
    let mut pending = Vec::new();
    for (source, slot) in flows {
        match source {
            Source::Slot(from) => onward.entry(from).or_default().push(slot),
            _ => pending.push((source, slot)),
        }
    }
    let mut held = FxHashMap::default();
    while let Some((arriving, slot)) = pending.pop() {
        let joined = if held.get(&slot).is_none_or(|old| *old == arriving) { arriving } else { Source::Varying };
        if held.insert(slot, joined) != Some(joined) {
            pending.extend(onward.get(&slot).into_iter().flatten().map(|&next| (joined, next)));
        }
    }
    held
}

fn substitute(function: &mut Function, known: &SecondaryMap<ValueId, Option<Constant>>) {
    for block in function.blocks.values_mut() {
        for statement in &mut block.statements {
            if let Some(constant) = known[statement.result] {
                statement.operation = Operation::Constant(constant);
            }
        }
        for parameter in &mut block.parameters {
            if let Some(constant) = known[*parameter] {
                let result = std::mem::replace(parameter, function.values.push(function.values[*parameter]));
                let operation = Operation::Constant(constant);
                block.statements.insert(0, Statement { result, operation, position: block.position });
            }
        }
    }
}
