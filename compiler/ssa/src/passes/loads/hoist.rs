//! Moves a load of a global, a field or a length out of the outermost loop that cannot change it.
//!
//! It then runs even if the loop would not have reached it, so an object that may be vacant is tested first.

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;

use super::effects::{Changes, Effects};
use crate::analysis::{Flow, Loop, Loops};
use crate::il::*;
use crate::passes::rewrite::{add_block, append};

/// More would not stay in registers.
const MOST_LOADS: usize = 16;

pub fn run(function: &mut Function, id: FunctionId, types: &Types, effects: &Effects) -> bool {
    let flow = Flow::new(function);
    let loops = Loops::new(&flow).loops;
    if loops.is_empty() {
        return false;
    }
    let mut hoister =
        Hoister { types, effects, occupied: Occupied::new(function, &flow), aliases: SecondaryMap::new() };
    let mut changed = false;
    for found in loops.iter().rev().filter(|found| !flow.is_irreducible_header(found.header)) {
        let hoisted = hoister.take_invariants(function, found, &effects.changes(id, function, &found.blocks));
        if !hoisted.is_empty() {
            hoister.put_before(function, &flow, found.header, hoisted);
            changed = true;
        }
    }
    for block in function.blocks.values_mut().filter(|_| changed) {
        block.replace_uses(|value| hoister.resolve(value));
    }
    changed
}

struct Hoister<'a> {
    types: &'a Types,
    effects: &'a Effects,
    occupied: Occupied,
    /// For a load that was hoisted twice, the first.
    aliases: SecondaryMap<ValueId, Option<ValueId>>,
}

impl Hoister<'_> {
    fn take_invariants(&mut self, function: &mut Function, found: &Loop, changes: &Changes) -> Vec<Statement> {
        let mut varying = EntitySet::new();
        varying.extend(found.blocks.iter().flat_map(|&block| function.blocks[block].definitions()));
        let mut hoisted = Vec::<Statement>::new();
        for &block in &found.blocks {
            let mut statements = std::mem::take(&mut function.blocks[block].statements);
            statements.retain_mut(|statement| {
                statement.operation.operands_mut().into_iter().for_each(|value| *value = self.resolve(*value));
                if statement.operation.operands().into_iter().any(|&value| varying.contains(value))
                    || !self.is_stable(function, statement, changes)
                {
                    return true;
                }
                match hoisted.iter().find(|earlier| earlier.operation == statement.operation) {
                    Some(earlier) => self.aliases[statement.result] = Some(earlier.result),
                    None if hoisted.len() == MOST_LOADS => return true,
                    None => hoisted.push(statement.clone()),
                }
                varying.remove(statement.result);
                false
            });
            function.blocks[block].statements = statements;
        }
        hoisted
    }

    fn is_stable(&self, function: &Function, statement: &Statement, changes: &Changes) -> bool {
        match statement.operation {
            Operation::Length(_) | Operation::Select(..) => true,
            Operation::Load(place @ (Place::Global(_) | Place::Field(..))) => {
                let location = self.effects.tracked(function, place, function.values[statement.result]);
                location.is_some_and(|location| !self.effects.include(changes, location))
            }
            _ => false,
        }
    }

    fn put_before(&mut self, function: &mut Function, flow: &Flow, header: BlockId, hoisted: Vec<Statement>) {
        let (position, originals) = (function.blocks[header].position, function.blocks[header].parameters.clone());
        let mut block = add_block(function, Transfer::Bug, position);
        let arguments: Values =
            originals.iter().map(|&original| function.values.push(function.values[original])).collect();
        function.blocks[block].parameters = arguments.clone();
        for &source in flow.predecessors[header].iter().filter(|&&source| !flow.retreats(source, header)) {
            let edges = function.blocks[source].transfer.edges_mut().into_iter();
            edges.filter(|edge| edge.block == header).for_each(|edge| edge.block = block);
        }
        for statement in hoisted {
            let object = statement.operation.operands().first().map(|&&object| object);
            let is_doubtful = |&object: &ValueId| {
                self.types.is_reference(function.values[object]) && !self.occupied.before(flow, object, header)
            };
            match object.filter(is_doubtful) {
                Some(object) => block = guard(function, block, object, statement),
                None => function.blocks[block].statements.push(statement),
            }
        }
        function.blocks[block].transfer = Transfer::Goto(Edge { block: header, arguments });
    }

    fn resolve(&self, value: ValueId) -> ValueId {
        std::iter::successors(Some(value), |&value| self.aliases[value]).last().unwrap_or(value)
    }
}

/// Runs the statement only if the object is not vacant. Gives the block that follows.
fn guard(function: &mut Function, block: BlockId, object: ValueId, statement: Statement) -> BlockId {
    let (ty, position) = (function.values[statement.result], statement.position);
    let joined = add_block(function, Transfer::Bug, position);
    function.blocks[joined].parameters.push(statement.result);
    let give = |value| Edge { block: joined, arguments: Values::from_slice(&[value]) };
    let loading = add_block(function, Transfer::Bug, position);
    let loaded = append(function, loading, ty, statement.operation);
    function.blocks[loading].transfer = Transfer::Goto(give(loaded));
    let nothing = append(function, block, ty, Operation::Constant(Constant::Vacant));
    let no_object = append(function, block, function.values[object], Operation::Constant(Constant::Vacant));
    let condition = append(function, block, TypeId::BOOL, Operation::Compare(CompareOp::Ne, object, no_object));
    function.blocks[block].transfer = Transfer::Branch { condition, then: Edge::to(loading), otherwise: give(nothing) };
    joined
}

/// For each reference, blocks after which it is certainly not vacant.
struct Occupied(FxHashMap<ValueId, Vec<BlockId>>);

impl Occupied {
    const MOST_WITNESSES: usize = 8;

    fn new(function: &Function, flow: &Flow) -> Occupied {
        let mut witnesses = FxHashMap::<ValueId, Vec<BlockId>>::default();
        let mut note = |value, block| {
            let blocks = witnesses.entry(value).or_default();
            if blocks.len() < Self::MOST_WITNESSES && blocks.last() != Some(&block) {
                blocks.push(block);
            }
        };
        function.parameters().iter().for_each(|&parameter| note(parameter, function.entry));
        for &id in &flow.order {
            let block = &function.blocks[id];
            for statement in &block.statements {
                match statement.operation {
                    Operation::Load(Place::Field(object, _) | Place::Element(object, _) | Place::Bytes(object, _))
                    | Operation::Store(
                        Place::Field(object, _) | Place::Element(object, _) | Place::Bytes(object, _),
                        _,
                    )
                    | Operation::Length(object) => note(object, id),
                    Operation::Constant(Constant::Data(_) | Constant::EmptyArray | Constant::Static(_)) => {
                        note(statement.result, id);
                    }
                    _ => {}
                }
            }
            for edge in block.transfer.edges().into_iter().filter(|edge| flow.predecessors[edge.block].len() == 1) {
                edge.made_parameter(&function.blocks[edge.block]).into_iter().for_each(|made| note(made, edge.block));
            }
        }
        Occupied(witnesses)
    }

    fn before(&self, flow: &Flow, value: ValueId, header: BlockId) -> bool {
        let mut witnesses = self.0.get(&value).into_iter().flatten();
        witnesses.any(|&witness| witness != header && flow.dominators.dominates(witness, header))
    }
}
