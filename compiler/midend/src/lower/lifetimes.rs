//! Keeps what can reach a finalizer alive through the calls and raises that CPython holds it through.

use rustc_hash::FxHashSet;
use xc_frontend::{Operation, ValueId};
use xc_ssa as il;

use super::Lowering;
use super::builder::Builder;
use crate::semantics::{Register, Value};
use crate::types::{CellKind, Ty};

impl Lowering<'_> {
    fn reaches_finalizer(&mut self, ty: Ty) -> bool {
        if let Some(&known) = self.finalizing.get(&ty) {
            return known;
        }
        let (mut pending, mut seen, mut found) = (Vec::new(), FxHashSet::default(), false);
        self.solution.types.cells_in(ty, &mut pending);
        while let Some(cell) = pending.pop().filter(|_| !found) {
            if seen.insert(cell) {
                let kind = self.solution.types.cell_kind(cell);
                found = matches!(kind, CellKind::Object(class) if self.world().finalizer(class).is_some());
                for (_, field) in self.solution.slots.fields_of(cell) {
                    let field = self.close(field);
                    self.solution.types.cells_in(field, &mut pending);
                }
            }
        }
        *self.finalizing.entry(ty).or_insert(found)
    }
}

impl Builder<'_, '_> {
    fn finalizing_registers(&mut self, values: impl Iterator<Item = Value>) -> Vec<Register> {
        values.filter(|value| self.lowering.reaches_finalizer(value.ty)).map(|value| value.register).collect()
    }

    pub fn mark_lifetime(&mut self, operation: &Operation, read: impl Fn(ValueId) -> Value) {
        match operation {
            Operation::Hold(values) => self.held = Some(self.finalizing_registers(values.iter().copied().map(read))),
            Operation::KeepAlive(value) => {
                let kept = self.finalizing_registers([read(*value)].into_iter());
                self.keep_alive(&kept);
            }
            _ => {}
        }
    }

    /// The library stands for C, which keeps its arguments until it ends. The user's functions keep their own.
    pub fn call_holding(&mut self, callee: il::FunctionId, arguments: &[Value], returns: bool) -> Register {
        let registers = arguments.iter().map(|argument| argument.register).collect();
        let program = &self.lowering.program;
        let is_library = program.positions.origins[program.functions[callee].origin].is_library();
        let Some(held) = self.held.clone().filter(|_| is_library) else { return self.call(callee, registers, returns) };
        let lent = self.finalizing_registers(arguments.iter().copied());
        self.held = Some([&lent[..], &held].concat());
        let result = self.call(callee, registers, returns);
        self.held = Some(held);
        self.keep_alive(&lent);
        result
    }

    /// The way for an exception, through a block that lets go of what is held.
    pub fn handler_edge(&mut self) -> Option<il::Edge> {
        let (handler, ty) = (self.landing_edge(), self.lowering.program.exception);
        let Some(held) = self.held.clone().filter(|held| !held.is_empty() && ty != il::TypeId::NONE) else {
            return handler;
        };
        let (current, releasing) = (self.block, self.new_block());
        self.block = releasing;
        let exception = self.parameter(releasing, ty);
        self.keep_alive(&held);
        self.end(il::Transfer::Raise { exception, fresh: false, handler });
        self.block = current;
        Some(il::Edge::to(releasing))
    }

    fn keep_alive(&mut self, registers: &[Register]) {
        for &register in registers {
            self.statement(il::TypeId::NONE, il::Operation::KeepAlive(register));
        }
    }
}
