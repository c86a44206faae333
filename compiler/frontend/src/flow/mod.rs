//! A body as it is first drafted: blocks over *locals*, which are values that can be assigned many times.

mod generator;
mod graph;
mod holding;
mod ssa;
mod tidy;

use cranelift_entity::PrimaryMap;

pub use generator::{Frame, Suspension, split_generator};
pub use holding::mark_holdings;
pub use ssa::to_ssa;

use crate::{BlockId, ClassId, Edge, Exit, Operation, Span, Step, Symbol, ValueId, Values};

pub type Local = ValueId;

#[derive(Default)]
pub struct Draft {
    pub blocks: PrimaryMap<BlockId, DraftBlock>,
    /// The variable that each local holds, if any. A local that nothing has assigned holds `Marker::Unbound`.
    pub locals: PrimaryMap<Local, Option<Symbol>>,
    /// The function's variables in the order that they are dropped, if a finalizer could tell.
    pub variables: Values,
}

pub struct DraftBlock {
    /// Of an entry or a handler.
    pub parameters: Values,
    pub instructions: Vec<Instruction>,
    /// Its edges have no arguments.
    pub exit: Exit,
    pub span: Span,
    /// It sees the locals as they were when this block began.
    pub handler: Option<BlockId>,
    pub caught: Vec<ClassId>,
    /// The states of the loops around it and the variables of its comprehensions, outermost first.
    pub held: Values,
}

pub enum Instruction {
    Step(Step),
    Copy { target: Local, source: Local },
}

pub fn edge(block: BlockId) -> Edge {
    Edge { block, arguments: Values::new() }
}

impl Draft {
    pub fn new_block(&mut self, span: Span) -> BlockId {
        let (parameters, instructions) = (Values::new(), Vec::new());
        self.blocks.push(DraftBlock {
            parameters,
            instructions,
            exit: Exit::Unreachable,
            span,
            handler: None,
            caught: Vec::new(),
            held: Values::new(),
        })
    }

    pub fn assign(&mut self, block: BlockId, result: Local, operation: Operation, span: Span) {
        self.blocks[block].instructions.push(Instruction::Step(Step { result, operation, span }));
    }

    pub fn emit(&mut self, block: BlockId, operation: Operation, span: Span) -> Local {
        let result = self.locals.push(None);
        self.assign(block, result, operation, span);
        result
    }
}
