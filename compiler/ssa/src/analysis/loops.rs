//! Natural loops, and the tables about control flow that most passes need together.

use cranelift_entity::SecondaryMap;

use super::{Dominators, Predecessors, reverse_postorder};
use crate::il::{BlockId, Function};

pub struct Flow {
    /// The reverse postorder.
    pub order: Vec<BlockId>,
    pub predecessors: Predecessors,
    pub dominators: Dominators,
}

impl Flow {
    pub fn new(function: &Function) -> Flow {
        let order = reverse_postorder(function);
        let predecessors = Predecessors::new(function, &order);
        let dominators = Dominators::new(&order, &predecessors);
        Flow { order, predecessors, dominators }
    }

    /// Whether an edge goes against the order. Every cycle has such an edge.
    pub fn retreats(&self, source: BlockId, target: BlockId) -> bool {
        self.dominators.rank(source) >= self.dominators.rank(target)
    }

    /// Whether a retreating edge leads to the block.
    pub fn is_header(&self, block: BlockId) -> bool {
        self.predecessors[block].last().is_some_and(|&source| self.retreats(source, block))
    }

    /// Whether the block heads a cycle that can also be entered elsewhere.
    pub fn is_irreducible_header(&self, block: BlockId) -> bool {
        let mut sources = self.predecessors[block].iter();
        sources.any(|&source| self.retreats(source, block) && !self.dominators.dominates(block, source))
    }
}

/// A cycle that is entered only through its header.
pub struct Loop {
    pub header: BlockId,
    /// In reverse postorder, with those of inner loops.
    pub blocks: Vec<BlockId>,
    pub is_innermost: bool,
}

pub struct Loops {
    /// Each loop comes before those around it.
    pub loops: Vec<Loop>,
    depth: SecondaryMap<BlockId, u32>,
}

impl Loops {
    pub fn new(flow: &Flow) -> Loops {
        let mut loops = Vec::new();
        let mut depth = SecondaryMap::<BlockId, u32>::new();
        let mut latest_header = SecondaryMap::<BlockId, Option<BlockId>>::new();
        for &header in flow.order.iter().rev().filter(|&&block| flow.is_header(block)) {
            let sources = flow.predecessors[header].iter().copied();
            let mut pending: Vec<_> = sources.filter(|&source| flow.dominators.dominates(header, source)).collect();
            if pending.is_empty() {
                continue;
            }
            let mut blocks = vec![header];
            latest_header[header] = Some(header);
            while let Some(block) = pending.pop() {
                if latest_header[block].replace(header) != Some(header) {
                    blocks.push(block);
                    pending.extend(&flow.predecessors[block]);
                }
            }
            blocks.sort_unstable_by_key(|&block| flow.dominators.rank(block));
            let is_innermost = blocks[1..].iter().all(|&block| !flow.is_header(block));
            blocks.iter().for_each(|&block| depth[block] += 1);
            loops.push(Loop { header, blocks, is_innermost });
        }
        Loops { loops, depth }
    }

    /// How many loops the block is in.
    pub fn depth(&self, block: BlockId) -> u32 {
        self.depth[block]
    }
}
