//! Jump threading: an edge whose arguments decide a test just ahead gets its own copy of the way there.

use cranelift_entity::{EntityRef, SecondaryMap};
use smallvec::SmallVec;

use super::arithmetic;
use crate::OptimisationLevel;
use crate::il::*;
use crate::passes::repair::Repair;
use crate::passes::rewrite::{bindings, copy_blocks, cost};

const MOST_BLOCKS: usize = 4;
const MOST_STATEMENTS: usize = 48;

#[derive(Clone, Copy)]
enum Known {
    Constant(Constant),
    /// The value holds a member of this type.
    Within(TypeId),
}

/// The function is tidy.
pub fn run(function: &mut Function, types: &Types, level: OptimisationLevel) -> bool {
    let threader = Threader::new(function, types, level);
    let mut repair = Repair::default();
    let mut changed = false;
    for block in function.blocks.keys() {
        let edge_count = function.blocks[block].transfer.edges().len();
        for index in 0..edge_count {
            let Some((path, taken)) = threader.follow(function, function.blocks[block].transfer.edges()[index]) else {
                continue;
            };
            let copies = copy_blocks(function, &path);
            repair.note_copies(function, &path, &copies);
            let last = &mut function.blocks[copies.blocks[&path[path.len() - 1]]];
            let onward = last.transfer.edges()[taken].clone();
            last.transfer = Transfer::Goto(onward);
            function.blocks[block].transfer.edges_mut()[index].block = copies.blocks[&path[0]];
            changed = true;
        }
    }
    if changed {
        repair.run(function);
    }
    changed
}

struct Threader<'a> {
    types: &'a Types,
    known: SecondaryMap<ValueId, Option<Known>>,
    /// False for copies, and for loop headers: copying one of those would give its loop a second way in.
    may_copy: SecondaryMap<BlockId, bool>,
    budget: usize,
}

impl<'a> Threader<'a> {
    fn new(function: &Function, types: &'a Types, level: OptimisationLevel) -> Self {
        let mut known = SecondaryMap::new();
        let mut may_copy = SecondaryMap::new();
        for (id, block) in &function.blocks {
            may_copy[id] = block.statements.len() <= MOST_STATEMENTS;
            for edge in block.transfer.edges().iter().filter(|edge| edge.block.index() <= id.index()) {
                may_copy[edge.block] = false;
            }
            for statement in &block.statements {
                match statement.operation {
                    Operation::Constant(constant) => known[statement.result] = Some(Known::Constant(constant)),
                    Operation::Cast(source) => known[statement.result] = Some(Known::Within(function.values[source])),
                    _ => {}
                }
            }
        }
        Threader { types, known, may_copy, budget: if level == OptimisationLevel::Speed { 8 } else { 2 } }
    }

    /// The blocks from an edge up to a test that it decides, and which edge of that test is taken.
    fn follow(&self, function: &Function, first: &Edge) -> Option<(SmallVec<[BlockId; 4]>, usize)> {
        let mut facts = Facts { general: &self.known, local: SmallVec::new() };
        let mut path = SmallVec::new();
        let mut spent = 0;
        let mut edge = first;
        while self.may_copy[edge.block] && path.len() < MOST_BLOCKS {
            for (parameter, argument) in bindings(function, edge) {
                facts.local.extend(facts.get(argument).map(|known| (parameter, known)));
            }
            if facts.local.is_empty() {
                return None;
            }
            let block = &function.blocks[edge.block];
            path.push(edge.block);
            for statement in &block.statements {
                match self.evaluate(function, &statement.operation, &facts) {
                    Some(known) => facts.local.push((statement.result, known)),
                    None => spent += cost(&statement.operation),
                }
            }
            if spent > self.budget {
                return None;
            }
            match &block.transfer {
                Transfer::Goto(next) => edge = next,
                transfer => return Some((path, self.decide(transfer, &facts)?)),
            }
        }
        None
    }

    fn evaluate(&self, function: &Function, operation: &Operation, facts: &Facts) -> Option<Known> {
        let truth = |truth| Some(Known::Constant(Constant::Bool(truth)));
        match *operation {
            Operation::Cast(value) => facts.get(value).filter(|known| matches!(known, Known::Within(_))),
            Operation::Is(value, ty) => match facts.get(value)? {
                Known::Within(held) if self.types.includes(ty, held) => truth(true),
                Known::Within(held) if !overlap(self.types, ty, held) => truth(false),
                _ => None,
            },
            Operation::Unary(UnaryOp::Not, value) => truth(facts.constant(value)? == Constant::Bool(false)),
            Operation::Compare(operator, left, right) => {
                let ty = &self.types[function.values[left]];
                truth(arithmetic::compare(operator, facts.constant(left)?, facts.constant(right)?, ty)?)
            }
            _ => None,
        }
    }

    fn decide(&self, transfer: &Transfer, facts: &Facts) -> Option<usize> {
        match transfer {
            Transfer::Branch { condition, .. } => {
                Some(usize::from(facts.constant(*condition)? != Constant::Bool(true)))
            }
            Transfer::Case { value, arms } => match facts.get(*value)? {
                Known::Within(held) => arms.iter().position(|(ty, _)| self.types.includes(*ty, held)),
                Known::Constant(_) => None,
            },
            _ => None,
        }
    }
}

pub fn overlap(types: &Types, first: TypeId, second: TypeId) -> bool {
    types.members(&first).iter().any(|&member| types.includes(second, member))
}

/// What is known along one path.
struct Facts<'a> {
    general: &'a SecondaryMap<ValueId, Option<Known>>,
    local: SmallVec<[(ValueId, Known); 8]>,
}

impl Facts<'_> {
    fn get(&self, value: ValueId) -> Option<Known> {
        self.local.iter().find(|fact| fact.0 == value).map(|fact| fact.1).or(self.general[value])
    }

    fn constant(&self, value: ValueId) -> Option<Constant> {
        match self.get(value)? {
            Known::Constant(constant) => Some(constant),
            Known::Within(_) => None,
        }
    }
}
