//! Appends steps and blocks to the draft.

use ruff_text_size::{Ranged, TextRange};

use super::Translator;
use crate::flow::{Instruction, Local, edge};
use crate::*;

impl<'t> Translator<'_, 't> {
    pub(super) fn at(&mut self, node: impl Ranged) -> &mut Self {
        self.range = node.range();
        self
    }

    fn span(&self) -> Span {
        self.env.parsed.span(self.scope, self.range)
    }

    pub(super) fn temporary(&mut self) -> Local {
        self.draft.locals.push(None)
    }

    pub(super) fn emit(&mut self, operation: Operation) -> Local {
        self.draft.emit(self.block, operation, self.span())
    }

    pub(super) fn copy(&mut self, target: Local, source: Local) {
        self.draft.blocks[self.block].instructions.push(Instruction::Copy { target, source });
    }

    /// Like `copy`, for a local that a handler may read. A handler sees the locals as its block began.
    pub(super) fn set(&mut self, target: Local, source: Local) {
        self.copy(target, source);
        if self.protection.handler.is_some() {
            self.fresh_block();
        }
    }

    /// A local that keeps the value that another has now.
    pub(super) fn snapshot(&mut self, source: Local) -> Local {
        let target = self.temporary();
        self.copy(target, source);
        target
    }

    /// Notes for an editor that the text has this value.
    pub(super) fn observe(&mut self, range: TextRange, value: Local) {
        if self.env.parsed.options.for_editor && self.is_user {
            self.draft.emit(self.block, Operation::Observe(value), self.env.parsed.span(self.scope, range));
        }
    }

    pub(super) fn constant(&mut self, constant: Constant) -> Local {
        self.emit(Operation::Constant(constant))
    }

    pub(super) fn none(&mut self) -> Local {
        self.constant(Constant::None)
    }

    pub(super) fn integer(&mut self, number: i64) -> Local {
        self.constant(Constant::Int(number))
    }

    pub(super) fn text(&mut self, text: &str) -> Local {
        self.constant(Constant::Str(text.into()))
    }

    pub(super) fn marker(&mut self, marker: Marker) -> Local {
        self.constant(Constant::Marker(marker))
    }

    pub(super) fn operator(&mut self, operator: Operator, operands: &[Local]) -> Local {
        self.emit(Operation::Operator(operator, operands.into()))
    }

    pub(super) fn item(&mut self, container: Local, index: i64) -> Local {
        let index = self.integer(index);
        self.operator(Operator::GetItem, &[container, index])
    }

    pub(super) fn call_with(&mut self, callee: Local, arguments: &[Local]) -> Local {
        self.emit(Operation::Call {
            callee,
            arguments: Arguments { positional: arguments.into(), ..Arguments::default() },
        })
    }

    pub(super) fn call_method(&mut self, object: Local, name: impl Into<Symbol>, arguments: &[Local]) -> Local {
        let arguments = Arguments { positional: arguments.into(), ..Arguments::default() };
        self.emit(Operation::CallMethod { object, name: name.into(), arguments })
    }

    pub(super) fn hook(&mut self, hook: Hook, arguments: &[Local]) -> Local {
        self.call_item(LangItem::Hook(hook), arguments)
    }

    pub(super) fn construct(&mut self, class: KnownClass, arguments: &[Local]) -> Local {
        self.call_item(LangItem::Class(class), arguments)
    }

    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Local]) -> Local {
        self.call_item(LangItem::Intrinsic(intrinsic), arguments)
    }

    pub(super) fn call_item(&mut self, item: LangItem, arguments: &[Local]) -> Local {
        let callee = self.lang_item(item);
        self.call_with(callee, arguments)
    }

    pub(super) fn lang_item(&mut self, item: LangItem) -> Local {
        let constant = self.env.lang_item(item);
        self.constant(constant)
    }

    pub(super) fn refuse(&mut self, node: impl Ranged, message: impl Into<String>, hint: impl Into<Hint>) -> Local {
        self.fail(node, FaultKind::Refused, message, hint)
    }

    pub(super) fn fail(
        &mut self,
        node: impl Ranged,
        kind: FaultKind,
        message: impl Into<String>,
        hint: impl Into<Hint>,
    ) -> Local {
        if !self.is_user {
            return self.error(node, message, hint);
        }
        let fault = self.env.fault(self.scope, node.range(), kind, message, hint);
        self.at(node).emit(Operation::Fail(fault.into(), Values::new()))
    }

    /// Reports a syntax error, and gives what stands for the expression that holds it.
    pub(super) fn error(&mut self, node: impl Ranged, message: impl Into<String>, hint: impl Into<Hint>) -> Local {
        self.env.error(self.scope, node.range(), message, hint);
        self.at(node).emit(Operation::Invalid)
    }

    /// A block whose exceptions go where the current one's do.
    pub(super) fn new_block(&mut self) -> BlockId {
        let id = self.draft.new_block(self.span());
        let block = &mut self.draft.blocks[id];
        (block.handler, block.caught) = (self.protection.handler, self.protection.caught.clone());
        block.held = self.protection.held.clone();
        id
    }

    /// Goes on in a new block, so that a change of `protection` takes effect.
    pub(super) fn fresh_block(&mut self) {
        let next = self.new_block();
        self.flow_into(next);
    }

    pub(super) fn flow_into(&mut self, next: BlockId) {
        self.jump_then(next, next);
    }

    /// Ends the current block with a jump, and goes on in another.
    pub(super) fn jump_then(&mut self, target: BlockId, next: BlockId) {
        self.terminate(Exit::Goto(edge(target)), next);
    }

    /// What is drafted after this is never reached.
    pub(super) fn end(&mut self, exit: Exit) {
        let next = self.new_block();
        self.terminate(exit, next);
    }

    pub(super) fn jump(&mut self, target: BlockId) {
        self.end(Exit::Goto(edge(target)));
    }

    pub(super) fn branch(&mut self, condition: Local, then: BlockId, otherwise: BlockId) {
        self.end(Exit::Branch { condition, then: edge(then), otherwise: edge(otherwise) });
    }

    fn terminate(&mut self, exit: Exit, next: BlockId) {
        let span = self.span();
        let block = &mut self.draft.blocks[self.block];
        (block.exit, block.span) = (exit, span);
        self.block = next;
    }

    /// A value that each of two arms gives in its own way.
    pub(super) fn choose(&mut self, blocks: [BlockId; 2], mut arm: impl FnMut(&mut Self, bool) -> Local) -> Local {
        let (result, join) = (self.temporary(), self.new_block());
        for (block, is_first) in blocks.into_iter().zip([true, false]) {
            self.block = block;
            let value = arm(self, is_first);
            self.copy(result, value);
            self.flow_into(join);
        }
        result
    }
}
