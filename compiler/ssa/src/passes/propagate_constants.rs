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
enum Carrier {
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
    Carrier(Carrier),
}

pub fn run(program: &mut Program, level: OptimisationLevel) {
    let mut flows = Vec::new();
    for root in roots(program) {
        let parameters = 0..program.functions[root].parameters().len();
        flows.extend(parameters.map(|index| (Source::Varying, Carrier::Parameter(root, index))));
    }
    let reads: Vec<_> = program.functions.keys().map(|function| survey(program, function, &mut flows)).collect();
    let held = solve(flows);
    change_each(program, level, |id, function, _| {
        let mut known = SecondaryMap::new();
        for (value, source) in reads[id.index()].iter() {
            if let Source::Carrier(carrier) = source
                && let Some(&Source::Constant(constant)) = held.get(carrier)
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

/// Adds what the function puts into carriers to `flows`, and gives where each of its values comes from.
fn survey(program: &Program, id: FunctionId, flows: &mut Vec<(Source, Carrier)>) -> SecondaryMap<ValueId, Source> {
    let function = &program.functions[id];
    let order = reverse_postorder(function);
    let predecessors = Predecessors::new(function, &order);
    let mut sources = SecondaryMap::new();
    for (index, &parameter) in function.parameters().iter().enumerate() {
        sources[parameter] = Source::Carrier(Carrier::Parameter(id, index));
    }
    for block in order.iter().map(|&block| &function.blocks[block]) {
        for statement in &block.statements {
            match statement.operation {
                Operation::Constant(constant) => sources[statement.result] = Source::Constant(constant),
                Operation::Load(place) => {
                    let Some(carrier) = carrier_at(program, function, place) else { continue };
                    sources[statement.result] = Source::Carrier(carrier);
                    if function.values[statement.result] == TypeId::BOOL {
                        flows.push((Source::Constant(Constant::Bool(false)), carrier));
                    }
                }
                Operation::Store(place, value) => {
                    flows.extend(carrier_at(program, function, place).map(|carrier| (sources[value], carrier)));
                }
                _ => {}
            }
        }
        match &block.transfer {
            Transfer::Call { callee, arguments, next, .. } => {
                let carriers = (0..).map(|index| Carrier::Parameter(*callee, index));
                flows.extend(arguments.iter().map(|&argument| sources[argument]).zip(carriers));
                if let Some(next) = next.as_ref().filter(|next| predecessors[next.block].len() == 1)
                    && let Some(result) = made_value(function, next)
                {
                    sources[result] = Source::Carrier(Carrier::Result(*callee));
                }
            }
            Transfer::Try {
                operation: Fallible::New(object, values) | Fallible::NewClosure(object, values), ..
            } => {
                let carriers = (0..).map(|index| Carrier::Field(*object, index));
                flows.extend(values.iter().map(|&value| sources[value]).zip(carriers));
            }
            Transfer::Return(value) => flows.push((sources[*value], Carrier::Result(id))),
            _ => {}
        }
    }
    sources
}

fn carrier_at(program: &Program, function: &Function, place: Place) -> Option<Carrier> {
    match place {
        Place::Global(global) => Some(Carrier::Global(global)),
        Place::Field(object, index) => match program.types[function.values[object]] {
            Type::Object(object) => Some(Carrier::Field(object, index)),
            _ => panic!("only an object has fields"),
        },
        Place::Element(..) | Place::Bytes(..) | Place::Address(_) => None,
    }
}

/// What each carrier holds: one constant, or `Varying`. A carrier that nothing reaches is absent.
fn solve(flows: Vec<(Source, Carrier)>) -> FxHashMap<Carrier, Source> {
    let mut onward = FxHashMap::<Carrier, Vec<Carrier>>::default();
    let mut pending = Vec::new();
    for (source, carrier) in flows {
        match source {
            Source::Carrier(from) => onward.entry(from).or_default().push(carrier),
            _ => pending.push((source, carrier)),
        }
    }
    let mut held = FxHashMap::default();
    while let Some((arriving, carrier)) = pending.pop() {
        let joined = if held.get(&carrier).is_none_or(|old| *old == arriving) { arriving } else { Source::Varying };
        if held.insert(carrier, joined) != Some(joined) {
            pending.extend(onward.get(&carrier).into_iter().flatten().map(|&next| (joined, next)));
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
