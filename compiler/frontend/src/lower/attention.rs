//! Where a host script's kernel looks whether the script wants it, as after Ctrl-C. Tight loops do not look.

use ruff_python_ast::helpers::{any_over_body, any_over_expr};
use ruff_python_ast::{self as ast, Expr, Stmt};

use super::Lowerer;
use super::unwind::RegionKind;
use crate::Dialect;

/// A look would be a large part of a loop that calls only these. A wrong guess changes only when the kernel looks.
const QUICK: [&str; 7] = ["abs", "append", "float", "int", "len", "max", "min"];

impl Lowerer<'_> {
    pub(super) fn attend(&mut self) {
        if self.env.dialect() == Dialect::Python && self.env.is_embedded(self.scope) {
            self.hook("attend", &[]);
        }
    }

    pub(super) fn attend_in_for(&mut self, statement: &ast::StmtFor) {
        if self.env.is_embedding() && self.is_outermost() && takes_time(&statement.body) {
            self.attend();
        }
    }

    pub(super) fn attend_in_while(&mut self, statement: &ast::StmtWhile) {
        if self.env.is_embedding() && (waits(statement) || (self.is_outermost() && takes_time(&statement.body))) {
            self.attend();
        }
    }

    fn is_outermost(&self) -> bool {
        !self.regions.iter().any(|region| matches!(region.kind, RegionKind::Loop { .. }))
    }
}

fn takes_time(body: &[Stmt]) -> bool {
    let is_quick = |callee: &Expr| match callee {
        Expr::Name(name) => QUICK.contains(&name.id.as_str()),
        Expr::Attribute(method) => QUICK.contains(&method.attr.as_str()),
        _ => false,
    };
    body.iter().any(|statement| statement.is_while_stmt() || statement.is_for_stmt())
        || any_over_body(body, |it| it.as_call_expr().is_some_and(|call| !is_quick(&call.func)))
}

/// Whether the test has no variable that the body assigns, as in `while not self.stop`.
fn waits(statement: &ast::StmtWhile) -> bool {
    let is_assigned = |tested: &ast::ExprName| {
        any_over_body(&statement.body, |it| it.as_name_expr().is_some_and(|it| it.ctx.is_store() && it.id == tested.id))
    };
    !any_over_expr(&statement.test, |it| it.as_name_expr().is_some_and(is_assigned))
}
