//! Restores SSA form after blocks have been copied, so that a value has several definitions.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::rewrite::{Copies, defined_values, map_uses, take_block};
use crate::analysis::{Predecessors, reverse_postorder};
use crate::il::*;

/// Until `run`, an original value stands for whichever of its definitions ran last.
#[derive(Default)]
pub struct Repair {
    /// What an original value is at the end of a block.
    latest: FxHashMap<(ValueId, BlockId), ValueId>,
    is_copied: SecondaryMap<ValueId, bool>,
    /// Blocks that have gained a parameter for an original value, but no arguments yet.
    joins: Vec<(BlockId, ValueId)>,
}

impl Repair {
    pub fn define(&mut self, original: ValueId, block: BlockId, value: ValueId) {
        self.is_copied[original] = true;
        self.latest.insert((original, block), value);
    }

    /// Notes the definitions in some blocks and in their copies.
    pub fn note_copies(&mut self, function: &Function, blocks: &[BlockId], copies: &Copies) {
        for block in blocks {
            for value in defined_values(&function.blocks[*block]) {
                self.define(value, *block, value);
                self.define(value, copies.blocks[block], copies.values[&value]);
            }
        }
    }

    /// Adds a parameter at every join between a use and the definitions. The simplifier drops the needless ones.
    pub fn run(mut self, function: &mut Function) {
        let order = reverse_postorder(function);
        let predecessors = Predecessors::new(function, &order);
        for &id in &order {
            let mut block = take_block(function, id);
            map_uses(&mut block, |value| self.lookup(function, &predecessors, value, id));
            function.blocks[id].statements = block.statements;
            function.blocks[id].transfer = block.transfer;
        }
        // First in, first out, so that arguments are added in the order of their parameters.
        let mut next = 0;
        while let Some(&(join, original)) = self.joins.get(next) {
            next += 1;
            for sources in predecessors[join].chunk_by(|first, second| first == second) {
                let argument = self.lookup(function, &predecessors, original, sources[0]);
                let edges = function.blocks[sources[0]].transfer.edges_mut().into_iter();
                edges.filter(|edge| edge.block == join).for_each(|edge| edge.arguments.push(argument));
            }
        }
    }

    fn lookup(&mut self, function: &mut Function, sources: &Predecessors, original: ValueId, from: BlockId) -> ValueId {
        if !self.is_copied[original] {
            return original;
        }
        let mut passed = Vec::new();
        let mut block = from;
        let value = loop {
            if let Some(&value) = self.latest.get(&(original, block)) {
                break value;
            }
            passed.push(block);
            match sources[block] {
                [] => panic!("a definition of {original} lies on every path to its use"),
                [only] => block = only,
                _ => {
                    let parameter = function.values.push(function.values[original]);
                    function.blocks[block].parameters.push(parameter);
                    self.joins.push((block, original));
                    break parameter;
                }
            }
        };
        self.latest.extend(passed.into_iter().map(|block| ((original, block), value)));
        value
    }
}
