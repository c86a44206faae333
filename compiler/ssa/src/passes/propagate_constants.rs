//! Finds the parameters, results, globals and fields that only ever hold one constant, or one tuple of them.

use cranelift_entity::{EntityRef, SecondaryMap};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::parallel::change_each;
use super::rewrite::{made_value, roots, take_block};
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
    /// An index into `Constants`.
    Constant(usize),
    Carrier(Carrier),
}

/// Each with its type. The parts of a tuple, and what a cast wraps, come earlier.
type Constants = IndexSet<(TypeId, Known), FxBuildHasher>;

#[derive(PartialEq, Eq, Hash)]
enum Known {
    Plain(Constant),
    Tuple(Vec<usize>),
    Cast(usize),
}

pub fn run(program: &mut Program, level: OptimisationLevel) {
    let (mut flows, mut constants) = (Vec::new(), Constants::default());
    for root in roots(program) {
        let parameters = 0..program.functions[root].parameters().len();
        flows.extend(parameters.map(|index| (Source::Varying, Carrier::Parameter(root, index))));
    }
    let reads: Vec<_> =
        program.functions.keys().map(|function| survey(program, function, &mut flows, &mut constants)).collect();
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
            substitute(function, &known, &constants);
        }
        changes
    });
}

/// Adds what the function puts into carriers to `flows`, and gives where each of its values comes from.
fn survey(
    program: &Program,
    id: FunctionId,
    flows: &mut Vec<(Source, Carrier)>,
    constants: &mut Constants,
) -> SecondaryMap<ValueId, Source> {
    let mut intern = |ty, known| Source::Constant(constants.insert_full((ty, known)).0);
    let function = &program.functions[id];
    let order = reverse_postorder(function);
    let predecessors = Predecessors::new(function, &order);
    let mut sources = SecondaryMap::new();
    for (index, &parameter) in function.parameters().iter().enumerate() {
        sources[parameter] = Source::Carrier(Carrier::Parameter(id, index));
    }
    for block in order.iter().map(|&block| &function.blocks[block]) {
        for statement in &block.statements {
            let ty = function.values[statement.result];
            let constant_in =
                |value: &ValueId| if let Source::Constant(known) = sources[*value] { Some(known) } else { None };
            match statement.operation {
                Operation::Constant(constant) => sources[statement.result] = intern(ty, Known::Plain(constant)),
                Operation::Tuple(ref fields) => {
                    let fields: Option<_> = fields.iter().map(constant_in).collect();
                    sources[statement.result] =
                        fields.map_or(Source::Varying, |fields| intern(ty, Known::Tuple(fields)));
                }
                Operation::Cast(value) if program.types.includes(ty, function.values[value]) => {
                    sources[statement.result] =
                        constant_in(&value).map_or(Source::Varying, |it| intern(ty, Known::Cast(it)));
                }
                Operation::Load(place) => {
                    let Some(carrier) = carrier_at(program, function, place) else { continue };
                    sources[statement.result] = Source::Carrier(carrier);
                    if ty == TypeId::BOOL {
                        flows.push((intern(ty, Known::Plain(Constant::Bool(false))), carrier));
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

/// Constants are put at the start of the entry.
fn substitute(function: &mut Function, known: &SecondaryMap<ValueId, Option<usize>>, constants: &Constants) {
    let mut writer = Writer { constants, statements: Vec::new(), values: FxHashMap::default() };
    for id in function.blocks.keys() {
        let mut block = take_block(function, id);
        block.replace_uses(|value| known[value].map_or(value, |constant| writer.write(function, constant)));
        function.blocks[id] = block;
    }
    function.blocks[function.entry].statements.splice(0..0, writer.statements);
}

struct Writer<'a> {
    constants: &'a Constants,
    statements: Vec<Statement>,
    values: FxHashMap<usize, ValueId>,
}

impl Writer<'_> {
    fn write(&mut self, function: &mut Function, constant: usize) -> ValueId {
        if let Some(&value) = self.values.get(&constant) {
            return value;
        }
        let (ty, known) = &self.constants[constant];
        let operation = match known {
            Known::Plain(constant) => Operation::Constant(*constant),
            Known::Tuple(fields) => Operation::Tuple(fields.iter().map(|&field| self.write(function, field)).collect()),
            Known::Cast(inner) => Operation::Cast(self.write(function, *inner)),
        };
        let (result, position) = (function.values.push(*ty), function.blocks[function.entry].position);
        self.statements.push(Statement { result, operation, position });
        self.values.insert(constant, result);
        result
    }
}
