//! The order of a function's blocks, and what jumps to each.

use std::ops::Index;

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use crate::il::{BlockId, Function};

/// The blocks that the entry reaches, each before those it dominates. A first edge's block tends to come first.
pub fn reverse_postorder(function: &Function) -> Vec<BlockId> {
    let successors = |block| function.blocks[block].transfer.edges().into_iter().map(|edge| edge.block);
    xc_graph::reverse_postorder(function.blocks.len(), function.entry, successors)
}

/// For each block, the reachable blocks that jump to it: once for each edge, in reverse postorder.
pub struct Predecessors(SecondaryMap<BlockId, SmallVec<[BlockId; 4]>>);

impl Predecessors {
    /// `order` is the function's reverse postorder.
    pub fn new(function: &Function, order: &[BlockId]) -> Predecessors {
        let mut sources = SecondaryMap::<BlockId, SmallVec<[BlockId; 4]>>::with_capacity(function.blocks.len());
        for &block in order {
            for edge in function.blocks[block].transfer.edges() {
                sources[edge.block].push(block);
            }
        }
        Predecessors(sources)
    }
}

impl Index<BlockId> for Predecessors {
    type Output = [BlockId];

    fn index(&self, block: BlockId) -> &[BlockId] {
        &self.0[block]
    }
}
