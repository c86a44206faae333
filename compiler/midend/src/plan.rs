//! A body laid out for the solver: its constraints in a row, and who reads each value.

use std::rc::Rc;

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use smallvec::SmallVec;
use xc_frontend::{Block, BlockId, Body, Exit, Operation, Span, Step, ValueId, Values};

/// The number of a constraint in its plan. Within a block, each is live once the one before it has a result.
pub type Node = u32;

#[derive(Clone, Copy)]
pub enum Part<'a> {
    /// The start of a block, which makes its handler live.
    Enter,
    Step(&'a Step),
    Exit,
}

pub struct Plan {
    pub body: Rc<Body>,
    blocks: Vec<BlockId>,
    starts: SecondaryMap<BlockId, Node>,
    pub readers: SecondaryMap<ValueId, SmallVec<[Node; 2]>>,
}

impl Plan {
    pub fn new(body: Rc<Body>) -> Plan {
        let mut plan =
            Plan { body: body.clone(), blocks: Vec::new(), starts: SecondaryMap::new(), readers: SecondaryMap::new() };
        for (id, block) in &body.blocks {
            plan.starts[id] = plan.blocks.len() as Node;
            plan.add(id, block.handler.iter().flat_map(|edge| &edge.arguments));
            for step in &block.steps {
                plan.add(id, step.operation.operands());
            }
            let arguments = block.exit.edges().into_iter().flat_map(|edge| &edge.arguments);
            plan.add(id, block.exit.operands().into_iter().chain(arguments));
        }
        plan
    }

    /// A body of one step, which reads all the parameters and whose meaning the routine supplies.
    pub fn of_one_step(parameter_count: usize, span: Span) -> Plan {
        let mut values = PrimaryMap::new();
        let parameters: Values = (0..parameter_count).map(|_| values.push(None)).collect();
        let result = values.push(None);
        let steps = vec![Step { result, operation: Operation::Tuple(parameters.clone()), span }];
        let exit = Exit::Return { value: result, explicit: true };
        let block = Block { parameters, steps, exit, span, handler: None, caught: Vec::new() };
        Plan::new(Rc::new(Body { blocks: [block].into_iter().collect(), values }))
    }

    fn add<'a>(&mut self, block: BlockId, reads: impl IntoIterator<Item = &'a ValueId>) {
        let node = self.blocks.len() as Node;
        self.blocks.push(block);
        for &value in reads {
            self.readers[value].push(node);
        }
    }

    pub fn len(&self) -> usize {
        self.blocks.len()
    }

    pub fn parameters(&self) -> &[ValueId] {
        &self.body.blocks[BlockId::new(0)].parameters
    }

    pub fn start(&self, block: BlockId) -> Node {
        self.starts[block]
    }

    pub fn block_id(&self, node: Node) -> BlockId {
        self.blocks[node as usize]
    }

    pub fn part(&self, node: Node) -> (&Block, Part<'_>) {
        let id = self.block_id(node);
        let block = &self.body.blocks[id];
        let part = match (node - self.starts[id]) as usize {
            0 => Part::Enter,
            position => block.steps.get(position - 1).map_or(Part::Exit, Part::Step),
        };
        (block, part)
    }

    pub fn span(&self, node: Node) -> Span {
        match self.part(node) {
            (_, Part::Step(step)) => step.span,
            (block, _) => block.span,
        }
    }
}

/// Each block before its successors, apart from the jumps back to a loop's start.
pub fn reverse_postorder(body: &Body) -> Vec<BlockId> {
    xc_graph::reverse_postorder(body.blocks.len(), BlockId::new(0), |id| {
        let block = &body.blocks[id];
        block.exit.edges().into_iter().chain(&block.handler).map(|edge| edge.block)
    })
}
