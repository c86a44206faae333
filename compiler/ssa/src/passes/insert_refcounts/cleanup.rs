//! Collects the changes to a function: counts among its statements, and new blocks on its edges.

use cranelift_entity::{EntityRef, EntitySet, PrimaryMap};
use rustc_hash::FxHashMap;

use crate::il::*;

pub struct Changes {
    pub values: PrimaryMap<ValueId, TypeId>,
    pub owned: EntitySet<ValueId>,
    /// Statements to put before the statement of an index, or at the end. In order, for each block.
    pub insertions: Vec<(BlockId, Vec<(usize, Statement)>)>,
    pub transfers: Vec<(BlockId, Transfer)>,
    first_new_block: usize,
    new_blocks: Vec<Block>,
    /// The block that releases a value and goes on to another block.
    releasers: FxHashMap<(ValueId, BlockId), BlockId>,
    reraiser: Option<BlockId>,
}

impl Changes {
    pub fn new(function: &Function) -> Changes {
        Changes {
            values: function.values.clone(),
            owned: EntitySet::new(),
            insertions: Vec::new(),
            transfers: Vec::new(),
            first_new_block: function.blocks.len(),
            new_blocks: Vec::new(),
            releasers: FxHashMap::default(),
            reraiser: None,
        }
    }

    pub fn apply(self, function: &mut Function) {
        (function.values, function.owned) = (self.values, self.owned);
        for (id, insertions) in self.insertions {
            let statements = &mut function.blocks[id].statements;
            let mut old = std::mem::take(statements).into_iter();
            let mut kept = 0;
            for (index, statement) in insertions {
                statements.extend(old.by_ref().take(index - kept));
                statements.push(statement);
                kept = index;
            }
            statements.extend(old);
        }
        self.transfers.into_iter().for_each(|(id, transfer)| function.blocks[id].transfer = transfer);
        self.new_blocks.into_iter().for_each(|block| _ = function.blocks.push(block));
    }

    pub fn statement(&mut self, operation: Operation, position: PositionId) -> Statement {
        Statement { result: self.values.push(TypeId::NONE), operation, position }
    }

    fn add_block(&mut self, block: Block) -> BlockId {
        self.new_blocks.push(block);
        BlockId::new(self.first_new_block + self.new_blocks.len() - 1)
    }

    /// Parameters like those given.
    fn mirror(&mut self, parameters: &[ValueId]) -> Values {
        let mirror = |&original: &ValueId| {
            let parameter = self.values.push(self.values[original]);
            self.owned.extend(self.owned.contains(original).then_some(parameter));
            parameter
        };
        parameters.iter().map(mirror).collect()
    }

    /// Makes an edge pass through a new block with these statements.
    pub fn split(&mut self, function: &Function, edge: &mut Edge, statements: Vec<Statement>, position: PositionId) {
        let target = self.block(function, edge.block);
        let parameters = edge.made_parameter(target);
        let parameters = self.mirror(parameters.as_slice());
        let arguments = parameters.iter().copied().chain(edge.arguments.drain(..)).collect();
        let transfer = Transfer::Goto(Edge { block: edge.block, arguments });
        edge.block = self.add_block(Block { parameters, statements, transfer, position });
    }

    /// A block that does this release and then goes to `next` with the same arguments. All who ask share one.
    pub fn releaser(
        &mut self,
        function: &Function,
        value: ValueId,
        next: BlockId,
        position: PositionId,
        may_be_vacant: bool,
    ) -> BlockId {
        if let Some(&block) = self.releasers.get(&(value, next)) {
            return block;
        }
        let parameters = self.mirror(&self.block(function, next).parameters.clone());
        let statements = vec![self.statement(Operation::Release { value, may_be_vacant }, position)];
        let transfer = Transfer::Goto(Edge { block: next, arguments: parameters.clone() });
        let block = self.add_block(Block { parameters, statements, transfer, position });
        self.releasers.insert((value, next), block);
        block
    }

    /// The block that passes an exception on to the caller.
    pub fn reraiser(&mut self, exception: TypeId, position: PositionId) -> BlockId {
        if let Some(block) = self.reraiser {
            return block;
        }
        let exception = self.values.push(exception);
        self.owned.insert(exception);
        let transfer = Transfer::Raise { exception, fresh: false, handler: None };
        let block = self.add_block(Block {
            parameters: Values::from_slice(&[exception]),
            statements: Vec::new(),
            transfer,
            position,
        });
        *self.reraiser.insert(block)
    }

    fn block<'a>(&'a self, function: &'a Function, id: BlockId) -> &'a Block {
        function.blocks.get(id).unwrap_or_else(|| &self.new_blocks[id.index() - self.first_new_block])
    }
}
