//! The dominator tree.

use cranelift_entity::SecondaryMap;

use super::Predecessors;
use crate::il::BlockId;

const UNKNOWN: u32 = u32::MAX;

/// Which blocks lie on every path from the entry to another. Only reachable blocks may be asked about.
pub struct Dominators {
    /// Each block's place in the reverse postorder, by which the next three are indexed.
    rank: SecondaryMap<BlockId, u32>,
    parent: Vec<usize>,
    /// A block dominates the `size` blocks of `preorder` from `start` on.
    start: Vec<u32>,
    size: Vec<u32>,
    preorder: Vec<BlockId>,
}

impl Dominators {
    /// `order` is the function's reverse postorder.
    pub fn new(order: &[BlockId], predecessors: &Predecessors) -> Dominators {
        let mut rank = SecondaryMap::with_default(UNKNOWN);
        for (index, &block) in order.iter().enumerate() {
            rank[block] = index as u32;
        }
        let sources = |index: usize| predecessors[order[index]].iter().map(|&source| rank[source] as usize);
        let parent = xc_graph::immediate_dominators(order.len(), sources);
        let mut size = vec![1; order.len()];
        for index in (1..order.len()).rev() {
            size[parent[index]] += size[index];
        }
        let mut start = vec![0; order.len()];
        let mut next_free = vec![1; order.len()];
        let mut preorder = order.to_vec();
        for index in 1..order.len() {
            start[index] = next_free[parent[index]];
            next_free[parent[index]] += size[index];
            next_free[index] = start[index] + 1;
            preorder[start[index] as usize] = order[index];
        }
        Dominators { rank, parent, start, size, preorder }
    }

    /// The nearest other block that dominates this one. The entry has none.
    pub fn immediate(&self, block: BlockId) -> Option<BlockId> {
        let rank = self.rank[block] as usize;
        (rank != 0).then(|| self.preorder[self.start[self.parent[rank]] as usize])
    }

    /// In constant time. A block dominates itself.
    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        let (dominator, block) = (self.rank[dominator] as usize, self.rank[block] as usize);
        self.start[block].wrapping_sub(self.start[dominator]) < self.size[dominator]
    }

    /// The blocks whose immediate dominator this is, in reverse postorder.
    pub fn children(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let mut rest = &self.dominated(block)[1..];
        std::iter::from_fn(move || {
            let child = *rest.first()?;
            rest = &rest[self.dominated(child).len()..];
            Some(child)
        })
    }

    /// The block, and then all that it dominates, in preorder.
    pub fn dominated(&self, block: BlockId) -> &[BlockId] {
        let rank = self.rank[block] as usize;
        &self.preorder[self.start[rank] as usize..][..self.size[rank] as usize]
    }

    /// A depth-first walk of the tree.
    pub fn preorder(&self) -> &[BlockId] {
        &self.preorder
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.rank[block] != UNKNOWN
    }

    /// The block's place in the reverse postorder.
    pub fn rank(&self, block: BlockId) -> usize {
        self.rank[block] as usize
    }
}
