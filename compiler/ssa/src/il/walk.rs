//! Walks over the values that a block defines and uses.

use super::{Block, Edge, FunctionId, Operation, Transfer, ValueId};

impl Block {
    /// The parameters, then the results of the statements.
    pub fn definitions(&self) -> impl Iterator<Item = ValueId> {
        self.parameters.iter().copied().chain(self.statements.iter().map(|statement| statement.result))
    }

    pub fn is_unlikely(&self) -> bool {
        self.statements.iter().any(|statement| statement.operation == Operation::Unlikely)
    }

    pub fn uses(&self) -> impl Iterator<Item = ValueId> {
        self.statements.iter().flat_map(|statement| statement.operation.operands()).copied().chain(self.transfer.uses())
    }

    pub fn replace_uses(&mut self, mut replacement: impl FnMut(ValueId) -> ValueId) {
        let mut replace = |value: &mut ValueId| *value = replacement(*value);
        self.statements.iter_mut().flat_map(|statement| statement.operation.operands_mut()).for_each(&mut replace);
        self.transfer.operands_mut().into_iter().for_each(&mut replace);
        self.transfer.edges_mut().into_iter().flat_map(|edge| &mut edge.arguments).for_each(&mut replace);
    }
}

impl Transfer {
    pub fn callee(&self) -> Option<FunctionId> {
        if let Transfer::Call { callee, .. } = *self { Some(callee) } else { None }
    }

    /// The operands, then the arguments of the edges.
    pub fn uses(&self) -> impl Iterator<Item = ValueId> {
        self.operands().into_iter().chain(self.edges().into_iter().flat_map(|edge| &edge.arguments)).copied()
    }
}

impl Edge {
    /// Each parameter of `target`, this edge's block, that is given an argument, and that argument.
    pub fn bindings<'a>(&'a self, target: &'a Block) -> impl Iterator<Item = (ValueId, ValueId)> + 'a {
        let given = &target.parameters[target.parameters.len() - self.arguments.len()..];
        given.iter().copied().zip(self.arguments.iter().copied())
    }

    /// The parameter of `target`, this edge's block, that receives the value that the transfer makes.
    pub fn made_parameter(&self, target: &Block) -> Option<ValueId> {
        (target.parameters.len() > self.arguments.len()).then(|| target.parameters[0])
    }
}
