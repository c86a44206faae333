//! Which of the user's loops let a deferred handler run. Lowering takes the calls out again if no handler is deferred.

use ruff_python_ast::helpers::{any_over_body, any_over_expr};
use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::Translator;
use super::attention::{any_exit, has_few_turns, may_wait, takes_time};
use crate::Hook;
use crate::parsed::scopes::Home;

impl Translator<'_, '_> {
    /// A loop that sees nothing that a handler could change cannot be waiting for one, unless it never ends.
    pub(super) fn while_needs_safe_point(&self, ast::StmtWhile { test, body, .. }: &ast::StmtWhile) -> bool {
        let looks_outside = |expression: &Expr| self.looks_outside(expression);
        self.has_safe_points()
            && (any_over_expr(test, looks_outside)
                || any_over_body(body, looks_outside)
                || may_wait(None, Some(test), body))
    }

    pub(super) fn safe_point_of_for(&self, ast::StmtFor { target, iter, body, .. }: &ast::StmtFor) -> Option<Hook> {
        if !self.has_safe_points() {
            return None;
        }
        let is_long = self.is_outside_loops() && takes_time(body);
        if (is_long || !has_few_turns(iter)) && may_wait(Some(target), None, body) {
            return Some(Hook::SafePoint);
        }
        is_long.then_some(if any_exit(body) { Hook::SafePoint } else { Hook::SafePointInPassing })
    }

    fn has_safe_points(&self) -> bool {
        self.is_user && self.env.parsed.is_firmware
    }

    fn looks_outside(&self, expression: &Expr) -> bool {
        let scopes = &self.env.parsed.scopes;
        match expression {
            Expr::Name(name) => scopes.lookup(self.scope, name.id.as_str().into(), name.start()).is_some_and(|id| {
                let variable = &scopes.variables[id];
                variable.home != Home::Local && variable.assigned_elsewhere
            }),
            _ => matches!(expression, Expr::Attribute(_) | Expr::Subscript(_) | Expr::Call(_)),
        }
    }
}
