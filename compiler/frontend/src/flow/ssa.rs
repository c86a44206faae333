//! Turns locals into values that are each assigned once, with block parameters only where a local is live.

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};

use super::graph::{Graph, Liveness};
use super::{Draft, Instruction, Local, tidy};
use crate::{Block, BlockId, Body, Constant, Edge, Exit, Marker, Operation, Step, Symbol, ValueId, Values};

/// Takes the blocks that `entry` reaches out of the draft.
pub fn to_ssa(draft: &mut Draft, entry: BlockId) -> Body {
    let graph = Graph::of(draft, entry);
    let parents = graph.dominators();
    let joined = joined_locals(draft, &graph, &parents);
    let mut body = Body { blocks: PrimaryMap::new(), values: PrimaryMap::new() };
    for &block in &graph.order {
        let block = &mut draft.blocks[block];
        let (span, caught) = (block.span, std::mem::take(&mut block.caught));
        body.blocks.push(Block {
            parameters: Values::new(),
            steps: Vec::new(),
            exit: Exit::Unreachable,
            span,
            handler: None,
            caught,
        });
    }
    let unbound = body.values.push(None);
    let operation = Operation::Constant(Constant::Marker(Marker::Unbound));
    body.blocks[BlockId::new(0)].steps.push(Step { result: unbound, operation, span: draft.blocks[entry].span });

    let current = SecondaryMap::with_default(unbound);
    let mut renamer = Renamer { draft, graph: &graph, joined, body, current, undo: Vec::new() };
    renamer.walk(&parents);
    let mut body = renamer.body;
    tidy::tidy(&mut body);
    body
}

/// For each block, the locals that reach it with more than one value.
fn joined_locals(draft: &Draft, graph: &Graph, parents: &[usize]) -> Vec<Vec<Local>> {
    let frontiers = graph.frontiers(parents);
    let mut liveness = Liveness::of(draft, graph);
    let mut joined = vec![Vec::new(); graph.order.len()];
    let mut seen = vec![None; parents.len()];
    for local in draft.locals.keys() {
        let mut waiting = liveness.writers[local].clone();
        if liveness.readers[local].is_empty() || waiting.iter().all(|&node| frontiers[node].is_empty()) {
            continue;
        }
        liveness.trace(graph, local);
        while let Some(node) = waiting.pop() {
            for &join in &frontiers[node] {
                if seen[join].replace(local) != Some(local) && liveness.is_live(local, join) {
                    joined[join / 2].push(local);
                    waiting.push(join);
                }
            }
        }
    }
    joined
}

struct Renamer<'a> {
    draft: &'a mut Draft,
    graph: &'a Graph,
    joined: Vec<Vec<Local>>,
    body: Body,
    current: SecondaryMap<Local, ValueId>,
    undo: Vec<(Local, ValueId)>,
}

impl Renamer<'_> {
    /// Visits the dominator tree without recursion, since a long function makes it deep.
    fn walk(&mut self, parents: &[usize]) {
        let mut children = vec![Vec::new(); parents.len()];
        (1..parents.len()).rev().for_each(|node| children[parents[node]].push(node));
        let mut waiting = vec![(0, 0)];
        while let Some((node, depth)) = waiting.pop() {
            for (local, value) in self.undo.drain(depth..).rev() {
                self.current[local] = value;
            }
            if node % 2 == 0 {
                self.start(node / 2)
            } else {
                self.rest(node / 2)
            }
            waiting.extend(children[node].iter().map(|&child| (child, self.undo.len())));
        }
    }

    fn start(&mut self, index: usize) {
        let parameters = self.joined[index].clone().into_iter().map(|local| self.define(local)).collect();
        let handler = self.draft.blocks[self.graph.order[index]].handler.map(|handler| self.edge(handler));
        let block = &mut self.body.blocks[BlockId::new(index)];
        (block.parameters, block.handler) = (parameters, handler);
    }

    fn rest(&mut self, index: usize) {
        let (id, source) = (BlockId::new(index), &mut self.draft.blocks[self.graph.order[index]]);
        let (parameters, instructions) =
            (std::mem::take(&mut source.parameters), std::mem::take(&mut source.instructions));
        let mut exit = std::mem::replace(&mut source.exit, Exit::Unreachable);
        let parameters: Values = parameters.into_iter().map(|local| self.define(local)).collect();
        self.body.blocks[id].parameters.insert_many(0, parameters);
        for instruction in instructions {
            match instruction {
                Instruction::Step(mut step) => {
                    step.operation.operands_mut().into_iter().for_each(|operand| *operand = self.current[*operand]);
                    step.result = self.define(step.result);
                    self.body.blocks[id].steps.push(step);
                }
                Instruction::Copy { target, source } => {
                    let value = self.current[source];
                    let name: &mut Option<Symbol> = &mut self.body.values[value];
                    *name = name.or(self.draft.locals[target]);
                    self.set(target, value);
                }
            }
        }
        exit.operands_mut().into_iter().for_each(|operand| *operand = self.current[*operand]);
        exit.edges_mut().into_iter().for_each(|edge| *edge = self.edge(edge.block));
        self.body.blocks[id].exit = exit;
    }

    fn edge(&self, target: BlockId) -> Edge {
        let index = self.graph.position[target];
        Edge {
            block: BlockId::new(index),
            arguments: self.joined[index].iter().map(|&local| self.current[local]).collect(),
        }
    }

    fn define(&mut self, local: Local) -> ValueId {
        let value = self.body.values.push(self.draft.locals[local]);
        self.set(local, value);
        value
    }

    fn set(&mut self, local: Local, value: ValueId) {
        self.undo.push((local, std::mem::replace(&mut self.current[local], value)));
    }
}
