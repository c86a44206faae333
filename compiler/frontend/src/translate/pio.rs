//! A function under `@rp2.asm_pio`, whose decorator is given the assembled program in its place.

use ruff_python_ast::Expr;

use super::Translator;
use crate::flow::Local;
use crate::parsed::scopes::ScopeId;
use crate::*;

impl<'t> Translator<'_, 't> {
    /// `None` for any other decorator.
    pub(super) fn pio_program(&mut self, function: ScopeId, decorator: &'t Expr) -> Option<Local> {
        self.env.is_pio_decorator(self.scope, decorator).then_some(())?;
        let program = match self.env.assemble_pio(function, decorator) {
            Ok(program) => program,
            Err(fault) => return Some(self.at(decorator).emit(Operation::Fail(fault.into(), Values::new()))),
        };
        let parts = [
            Constant::Bytes(program.words.iter().flat_map(|word| word.to_le_bytes()).collect()),
            Constant::Int(program.wrap_target as i64),
            Constant::Int(program.wrap as i64),
            Constant::Bool(program.is_side_set_optional),
        ];
        let parts = parts.into_iter().map(|part| self.at(decorator).constant(part)).collect();
        Some(self.emit(Operation::Tuple(parts)))
    }
}
