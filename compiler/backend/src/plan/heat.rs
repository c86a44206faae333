//! Which code can run often. Only that is worth making fast at a cost in flash and compile time.

use cranelift_entity::{EntitySet, SecondaryMap};
use xc_ssa::analysis::{CallGraph, strongly_connected_components};
use xc_ssa::{BlockId, Function, FunctionId, Inlining, Program, Transfer};

use super::usage::Usage;

pub struct Heat {
    hot_blocks: SecondaryMap<FunctionId, EntitySet<BlockId>>,
}

impl Heat {
    /// A block is hot if it lies on a normal path, and either in a loop or in a function that is called repeatedly.
    pub fn new(program: &Program, usage: &Usage) -> Heat {
        let graph = CallGraph::new(program);
        let mut repeated = EntitySet::new();
        repeated.extend(usage.roots.iter().copied().filter(|&root| root != program.main));
        let mut hot_blocks = SecondaryMap::new();
        for &id in graph.components().iter().rev().flatten() {
            let function = &program.functions[id];
            if !usage.functions.contains(&id) || function.inlining == Inlining::Cold || program.uncaught == Some(id) {
                continue;
            }
            let is_repeated = repeated.contains(id) || graph.is_recursive(id);
            let hot = hot_blocks_of(function, &usage.blocks[id], is_repeated);
            for block in hot.iter() {
                if let Transfer::Call { callee, .. } = function.blocks[block].transfer {
                    repeated.insert(callee);
                }
            }
            hot_blocks[id] = hot;
        }
        Heat { hot_blocks }
    }

    pub fn is_hot(&self, function: FunctionId, block: BlockId) -> bool {
        self.hot_blocks[function].contains(block)
    }

    pub fn has_hot_code(&self, function: FunctionId) -> bool {
        !self.hot_blocks[function].is_empty()
    }
}

pub fn blocks_in_loops(function: &Function, order: &[BlockId]) -> EntitySet<BlockId> {
    let mut successors = SecondaryMap::<BlockId, Vec<BlockId>>::new();
    for &block in order {
        successors[block] = function.blocks[block].transfer.edges().iter().map(|edge| edge.block).collect();
    }
    let mut in_loop = EntitySet::new();
    for component in strongly_connected_components(function.blocks.len(), |block: BlockId| &successors[block][..]) {
        if component.len() > 1 || successors[component[0]].contains(&component[0]) {
            in_loop.extend(component);
        }
    }
    in_loop
}

fn hot_blocks_of(function: &Function, order: &[BlockId], is_repeated: bool) -> EntitySet<BlockId> {
    let in_loop = blocks_in_loops(function, order);
    let mut doomed = EntitySet::new();
    for &block in order.iter().rev() {
        let returns = matches!(function.blocks[block].transfer, Transfer::Return(_));
        if !returns && function.blocks[block].transfer.edges().iter().all(|edge| doomed.contains(edge.block)) {
            doomed.insert(block);
        }
    }
    let mut hot = EntitySet::new();
    hot.extend(
        order.iter().copied().filter(|&block| !doomed.contains(block) && (is_repeated || in_loop.contains(block))),
    );
    hot
}
