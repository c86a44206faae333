//! The order of a function's blocks, and what jumps to each.

use std::ops::Index;

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use crate::il::{BlockId, Function};

/// The blocks that the entry reaches, each before those it dominates. A first edge's block tends to come first.
pub fn reverse_postorder(function: &Function) -> Vec<BlockId> {
    let mut order = Vec::with_capacity(function.blocks.len());
    let mut visited = vec![false; function.blocks.len()];
    let mut stack = vec![(function.entry, false)];
    while let Some((block, finished)) = stack.pop() {
        if finished {
            order.push(block);
        } else if !std::mem::replace(&mut visited[block.as_u32() as usize], true) {
            stack.push((block, true));
            for edge in function.blocks[block].transfer.edges() {
                if !visited[edge.block.as_u32() as usize] {
                    stack.push((edge.block, false));
                }
            }
        }
    }
    order.reverse();
    order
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
