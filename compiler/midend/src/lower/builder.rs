//! Appends blocks and instructions to one IL function.

use cranelift_entity::packed_option::ReservedValue;
use rustc_hash::FxHashMap;
use xc_ssa as il;

use super::Lowering;
use super::frames::Activation;
use super::lifetimes::Held;
use crate::plan::Node;
use crate::semantics::{Label, Register, Value};
use crate::solver::InstanceId;
use crate::types::Ty;

pub struct Builder<'a, 'b> {
    pub(super) lowering: &'a mut Lowering<'b>,
    pub function: il::Function,
    pub block: Label,
    pub position: il::PositionId,
    pub handler: Handler,
    /// What an exception leaves behind, in code where that can be seen.
    pub held: Option<Held>,
    /// Until the function's frame ends, if a traceback could keep it.
    pub activation: Option<Activation>,
    /// The block that deals with what is held on the way to a handler, or to the caller.
    pub unwinders: FxHashMap<(Held, Option<Label>), Label>,
    /// The constraint that is being lowered, and how many calls it has made.
    pub site: (InstanceId, Node),
    pub calls_made: usize,
}

/// Where exceptions go from the current block.
#[derive(Clone, Copy)]
pub enum Handler {
    Caller,
    /// A block that is made when something first needs it.
    Local(Option<Label>),
}

impl<'a, 'b> Builder<'a, 'b> {
    pub(super) fn new(lowering: &'a mut Lowering<'b>, function: il::Function, instance: InstanceId) -> Builder<'a, 'b> {
        let line = lowering.program.positions.origins[function.origin].line;
        let position = lowering.program.positions.intern(il::Position {
            origin: function.origin,
            line,
            column: 1,
            inlined_at: None,
        });
        let (block, handler) = (Label::reserved_value(), Handler::Caller);
        let mut builder = Builder {
            lowering,
            function,
            block,
            position,
            handler,
            held: None,
            activation: None,
            unwinders: FxHashMap::default(),
            site: (instance, 0),
            calls_made: 0,
        };
        builder.block = builder.new_block();
        builder.function.entry = builder.block;
        builder
    }

    /// Until it is ended, a block is one that is never left.
    pub fn new_block(&mut self) -> Label {
        let (parameters, statements) = (il::Values::new(), Vec::new());
        self.function.blocks.push(il::Block {
            parameters,
            statements,
            transfer: il::Transfer::Bug,
            position: self.position,
        })
    }

    pub fn parameter(&mut self, block: Label, ty: il::TypeId) -> Register {
        let value = self.function.values.push(ty);
        self.function.blocks[block].parameters.push(value);
        value
    }

    /// A new parameter of the block, unless the type is static.
    pub fn receive(&mut self, block: Label, ty: Ty) -> Value {
        if self.lowering.is_static(ty) {
            return Value::of(ty);
        }
        let il_type = self.lowering.il_type(ty);
        Value { ty, register: self.parameter(block, il_type) }
    }

    pub fn return_as(&mut self, value: Value, ty: Ty) {
        if self.lowering.is_static(ty) {
            return self.return_none();
        }
        let result = self.convert_to(value, ty);
        self.end(il::Transfer::Return(result.register));
    }

    pub fn statement(&mut self, ty: il::TypeId, operation: il::Operation) -> Register {
        let result = self.function.values.push(ty);
        self.function.blocks[self.block].statements.push(il::Statement { result, operation, position: self.position });
        result
    }

    pub fn constant(&mut self, ty: il::TypeId, constant: il::Constant) -> Register {
        self.statement(ty, il::Operation::Constant(constant))
    }

    pub fn put(&mut self, place: il::Place, value: Register) {
        self.statement(il::TypeId::NONE, il::Operation::Store(place, value));
    }

    pub fn end(&mut self, transfer: il::Transfer) {
        let block = &mut self.function.blocks[self.block];
        (block.transfer, block.position) = (transfer, self.position);
    }

    pub fn goto(&mut self, block: Label, arguments: il::Values) {
        self.end(il::Transfer::Goto(il::Edge { block, arguments }));
    }

    pub fn return_none(&mut self) {
        let none = self.constant(il::TypeId::NONE, il::Constant::Tag);
        self.end(il::Transfer::Return(none));
    }

    pub(super) fn landing_edge(&mut self) -> Option<il::Edge> {
        let landing = match self.handler {
            Handler::Local(Some(landing)) => landing,
            Handler::Local(None) if self.lowering.program.exception != il::TypeId::NONE => {
                let landing = self.new_block();
                self.parameter(landing, self.lowering.program.exception);
                self.handler = Handler::Local(Some(landing));
                landing
            }
            _ => return None,
        };
        Some(il::Edge::to(landing))
    }

    /// Goes on in a new block, which nothing reaches unless the callee `returns`.
    pub fn call(&mut self, callee: il::FunctionId, arguments: il::Values, returns: bool) -> Register {
        let (next, handler) = (self.new_block(), self.handler_edge());
        let result = self.parameter(next, self.lowering.program.functions[callee].result);
        self.end(il::Transfer::Call { callee, arguments, next: returns.then(|| il::Edge::to(next)), handler });
        self.block = next;
        result
    }
}
