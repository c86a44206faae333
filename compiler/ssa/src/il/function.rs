//! Functions, blocks and the transfers between them.

use cranelift_entity::{EntitySet, PrimaryMap};
use smallvec::SmallVec;

use super::{Fallible, FunctionId, Operation, OriginId, PositionId, TypeId};

super::id!(BlockId, "b");
super::id!(ValueId, "v");

pub type Values = SmallVec<[ValueId; 4]>;

#[derive(Clone, Debug)]
pub struct Function {
    /// Mangled with its types, and unique in the program.
    pub name: String,
    pub origin: OriginId,
    pub inlining: Inlining,
    /// The interrupt whose vector may lead straight here. Such a function takes nothing and is never inlined.
    pub vector: Option<u32>,
    pub result: TypeId,
    /// Its parameters are the function's, and nothing jumps to it.
    pub entry: BlockId,
    /// Blocks that the entry does not reach mean nothing, and every consumer skips them.
    pub blocks: PrimaryMap<BlockId, Block>,
    pub values: PrimaryMap<ValueId, TypeId>,
    /// The parameters, of any block, that receive a count. The others borrow. Empty until counts are explicit.
    pub owned: EntitySet<ValueId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Inlining {
    Auto,
    /// A thin library wrapper, inlined at every level.
    Always,
    Never,
    /// Rarely called: never inlined, and the paths to it are unlikely.
    Cold,
    /// Never inlined, but a call on constants is replaced by its result. That depends on the arguments alone, and
    /// nothing writes to it or asks for its identity.
    Precomputed,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub parameters: Values,
    pub statements: Vec<Statement>,
    pub transfer: Transfer,
    /// Of the transfer.
    pub position: PositionId,
}

/// Every statement defines a value. One that has nothing to give defines a `None`.
#[derive(Clone, Debug)]
pub struct Statement {
    pub result: ValueId,
    pub operation: Operation,
    pub position: PositionId,
}

/// A jump with a value for each of the block's parameters. Where a transfer makes a value (a call's result, an
/// exception), that value is the block's first parameter and `arguments` are the rest.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Edge {
    pub block: BlockId,
    pub arguments: Values,
}

#[derive(Clone, Debug)]
pub enum Transfer {
    /// Never reached.
    Bug,
    Goto(Edge),
    Branch {
        condition: ValueId,
        then: Edge,
        otherwise: Edge,
    },
    /// Takes the arm whose type includes the member that a union holds. Arms are disjoint and cover the union.
    Case {
        value: ValueId,
        arms: Vec<(TypeId, Edge)>,
    },
    /// An operation that can fail. `success` receives its result.
    Try {
        operation: Fallible,
        success: Edge,
        failure: Edge,
    },
    /// `next` receives the result, and is absent if the callee never returns. `handler` receives an exception;
    /// without one the exception leaves this function.
    Call {
        callee: FunctionId,
        arguments: Values,
        next: Option<Edge>,
        handler: Option<Edge>,
    },
    /// A `fresh` raise adds its position to the exception's traceback; any other passes the exception on.
    Raise {
        exception: ValueId,
        fresh: bool,
        handler: Option<Edge>,
    },
    Return(ValueId),
}

impl Edge {
    pub fn to(block: BlockId) -> Edge {
        Edge { block, arguments: Values::new() }
    }
}

impl Function {
    pub fn parameters(&self) -> &[ValueId] {
        &self.blocks[self.entry].parameters
    }

    /// For a simplified function, whose blocks are in reverse postorder.
    pub fn has_cycle(&self) -> bool {
        self.blocks.iter().any(|(id, block)| block.transfer.edges().iter().any(|edge| edge.block <= id))
    }
}

/// Writes a visitor once for shared and once for mutable access.
macro_rules! transfer_visitors {
    ($edges:ident, $operands:ident, $($mutable:tt)?) => {
        /// The outgoing edges, the normal ones first.
        pub fn $edges(&$($mutable)? self) -> SmallVec<[&$($mutable)? Edge; 2]> {
            match self {
                Transfer::Bug | Transfer::Return(_) => SmallVec::new(),
                Transfer::Goto(edge) => [edge].into_iter().collect(),
                Transfer::Branch { then, otherwise, .. } => [then, otherwise].into(),
                Transfer::Case { arms, .. } => IntoIterator::into_iter(arms).map(|(_, edge)| edge).collect(),
                Transfer::Try { success, failure, .. } => [success, failure].into(),
                Transfer::Call { next, handler, .. } => IntoIterator::into_iter(next).chain(handler).collect(),
                Transfer::Raise { handler, .. } => IntoIterator::into_iter(handler).collect(),
            }
        }

        /// The values that the transfer itself reads, without the arguments of its edges.
        pub fn $operands(&$($mutable)? self) -> SmallVec<[&$($mutable)? ValueId; 4]> {
            match self {
                Transfer::Bug | Transfer::Goto(_) => SmallVec::new(),
                Transfer::Branch { condition: value, .. }
                | Transfer::Case { value, .. }
                | Transfer::Raise { exception: value, .. }
                | Transfer::Return(value) => [value].into_iter().collect(),
                Transfer::Try { operation, .. } => operation.$operands(),
                Transfer::Call { arguments, .. } => IntoIterator::into_iter(arguments).collect(),
            }
        }
    };
}

impl Transfer {
    transfer_visitors!(edges, operands,);
    transfer_visitors!(edges_mut, operands_mut, mut);
}
