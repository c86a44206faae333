//! The order, dominators and live locals of a draft.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::{Draft, Instruction, Local};
use crate::BlockId;

/// Each block is two nodes, its start and the rest, because its handler sees nothing that its steps assign. Nodes are
/// numbered in reverse postorder, so a node's dominators come before it.
pub struct Graph {
    /// The blocks that the entry reaches. Block `order[i]` is the nodes `2 * i` and `2 * i + 1`.
    pub order: Vec<BlockId>,
    pub position: SecondaryMap<BlockId, usize>,
    pub predecessors: Vec<SmallVec<[usize; 2]>>,
}

impl Graph {
    pub fn of(draft: &Draft, entry: BlockId) -> Graph {
        let order = xc_graph::reverse_postorder(draft.blocks.len(), entry, |block| {
            let block = &draft.blocks[block];
            block.exit.edges().into_iter().map(|edge| edge.block).chain(block.handler)
        });
        let mut position = SecondaryMap::new();
        for (index, &block) in order.iter().enumerate() {
            position[block] = index;
        }
        let mut predecessors = vec![SmallVec::new(); 2 * order.len()];
        for (index, &block) in order.iter().enumerate() {
            let block = &draft.blocks[block];
            predecessors[2 * index + 1].push(2 * index);
            block.handler.iter().for_each(|&handler| predecessors[2 * position[handler]].push(2 * index));
            block.exit.edges().iter().for_each(|edge| predecessors[2 * position[edge.block]].push(2 * index + 1));
        }
        Graph { order, position, predecessors }
    }

    /// Each node's immediate dominator.
    pub fn dominators(&self) -> Vec<usize> {
        xc_graph::immediate_dominators(self.predecessors.len(), |node| self.predecessors[node].iter().copied())
    }

    pub fn frontiers(&self, parents: &[usize]) -> Vec<SmallVec<[usize; 2]>> {
        let mut frontiers: Vec<SmallVec<[usize; 2]>> = vec![SmallVec::new(); parents.len()];
        for (node, predecessors) in self.predecessors.iter().enumerate() {
            for &(mut runner) in predecessors {
                while runner != parents[node] && frontiers[runner].last() != Some(&node) {
                    frontiers[runner].push(node);
                    runner = parents[runner];
                }
            }
        }
        frontiers
    }
}

/// Answers for one local at a time, so that the cost is the length of its live range.
pub struct Liveness {
    /// The nodes that assign each local.
    pub writers: SecondaryMap<Local, SmallVec<[usize; 2]>>,
    /// The nodes that read each local before they assign it.
    pub readers: SecondaryMap<Local, SmallVec<[usize; 2]>>,
    live: Vec<Option<Local>>,
}

impl Liveness {
    pub fn of(draft: &Draft, graph: &Graph) -> Liveness {
        let live = vec![None; graph.predecessors.len()];
        let mut liveness = Liveness { writers: SecondaryMap::new(), readers: SecondaryMap::new(), live };
        for (index, &block) in graph.order.iter().enumerate() {
            let (block, node) = (&draft.blocks[block], 2 * index + 1);
            block.parameters.iter().for_each(|&local| liveness.write(local, node));
            for instruction in &block.instructions {
                match instruction {
                    Instruction::Step(step) => {
                        step.operation.operands().into_iter().for_each(|&local| liveness.read(local, node));
                        liveness.write(step.result, node);
                    }
                    &Instruction::Copy { target, source } => {
                        liveness.read(source, node);
                        liveness.write(target, node);
                    }
                }
            }
            block.exit.operands().into_iter().for_each(|&local| liveness.read(local, node));
        }
        liveness
    }

    fn write(&mut self, local: Local, node: usize) {
        if self.writers[local].last() != Some(&node) {
            self.writers[local].push(node);
        }
    }

    fn read(&mut self, local: Local, node: usize) {
        if self.writers[local].last() != Some(&node) && self.readers[local].last() != Some(&node) {
            self.readers[local].push(node);
        }
    }

    /// The nodes at whose start the local is live. `is_live` then answers for this local.
    pub fn trace(&mut self, graph: &Graph, local: Local) -> Vec<usize> {
        let mut nodes = self.readers[local].to_vec();
        nodes.iter().for_each(|&node| self.live[node] = Some(local));
        let mut next = 0;
        while let Some(&node) = nodes.get(next) {
            next += 1;
            for &earlier in &graph.predecessors[node] {
                if !self.is_live(local, earlier) && self.writers[local].binary_search(&earlier).is_err() {
                    self.live[earlier] = Some(local);
                    nodes.push(earlier);
                }
            }
        }
        nodes
    }

    pub fn is_live(&self, local: Local, node: usize) -> bool {
        self.live[node] == Some(local)
    }
}
