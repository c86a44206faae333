//! An inner loop as its fast copy will be: without the blocks that only unlikely edges lead to.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::analysis::Loop;
use crate::analysis::ranges::{Definition, Ranges, Structure};
use crate::il::*;

pub struct Body<'a> {
    pub types: &'a Types,
    pub structure: &'a Structure<'a>,
    pub ranges: &'a Ranges,
    /// In reverse postorder, from the header.
    pub blocks: Vec<BlockId>,
    /// The blocks that every whole turn passes, in order.
    pub spine: Vec<BlockId>,
    /// How many unlikely paths come back into the loop.
    pub rejoins: usize,
    places: FxHashMap<BlockId, usize>,
    defined: FxHashSet<ValueId>,
}

impl<'a> Body<'a> {
    pub fn new(types: &'a Types, structure: &'a Structure<'a>, ranges: &'a Ranges, found: &Loop) -> Option<Self> {
        let function = structure.function;
        let is_passed = |&parameter: &ValueId| matches!(structure.definition(parameter), Definition::Joined(..));
        if !found.is_innermost
            || structure.flow.is_irreducible_header(found.header)
            || !function.blocks[found.header].parameters.iter().all(is_passed)
        {
            return None;
        }
        let blocks = likely_blocks(function, found);
        let places: FxHashMap<_, _> = blocks.iter().copied().zip(0..).collect();
        let mut spine = Vec::new();
        let mut furthest = 0;
        for (place, &block) in blocks.iter().enumerate() {
            if furthest == place {
                spine.push(block);
            }
            let targets = successors(function, block).filter_map(|target| places.get(&target));
            furthest = targets.map(|&place| if place == 0 { usize::MAX } else { place }).fold(furthest, usize::max);
        }
        let defined = blocks.iter().flat_map(|&block| function.blocks[block].definitions()).collect();
        let rejoins = found.blocks.iter().filter(|&&block| function.blocks[block].is_unlikely()).count();
        (!blocks.is_empty()).then_some(Body { types, structure, ranges, blocks, spine, rejoins, places, defined })
    }

    pub fn header(&self) -> BlockId {
        self.blocks[0]
    }

    pub fn contains(&self, block: BlockId) -> bool {
        self.places.contains_key(&block)
    }

    pub fn defines(&self, value: ValueId) -> bool {
        self.defined.contains(&value)
    }

    /// The values that a parameter receives from within the body.
    pub fn inputs(&self, parameter: ValueId) -> SmallVec<[ValueId; 4]> {
        let inputs = self.structure.inputs(parameter).into_iter();
        inputs.filter(|&(source, _)| self.contains(source)).map(|(_, input)| input).collect()
    }

    /// The earliest value that this one is only a copy of.
    pub fn original(&self, mut value: ValueId) -> ValueId {
        while self.defines(value) {
            value = match self.structure.definition(value) {
                Definition::Operation(&Operation::Assume { value, .. }) => value,
                Definition::Joined(block, _) if block != self.header() => match self.inputs(value)[..] {
                    [only] => only,
                    _ => break,
                },
                _ => break,
            };
        }
        value
    }
}

fn successors(function: &Function, block: BlockId) -> impl Iterator<Item = BlockId> {
    function.blocks[block].transfer.edges().into_iter().map(|edge| edge.block)
}

/// The blocks that lie on a way round the loop that passes no unlikely block.
fn likely_blocks(function: &Function, found: &Loop) -> Vec<BlockId> {
    let mut reached = FxHashSet::from_iter([found.header]);
    let mut blocks = Vec::new();
    for &block in &found.blocks {
        if reached.contains(&block) && !function.blocks[block].is_unlikely() {
            reached.extend(successors(function, block));
            blocks.push(block);
        }
    }
    let mut comes_round = FxHashSet::default();
    for &block in blocks.iter().rev() {
        if successors(function, block).any(|target| target == found.header || comes_round.contains(&target)) {
            comes_round.insert(block);
        }
    }
    blocks.retain(|block| comes_round.contains(block));
    blocks
}
