//! Where a host script's kernel looks whether the script wants it.
//!
//! Every loop looks for Ctrl-C, which only leads out of it, and so hinders no optimisation. A loop that may be waiting
//! for a thread also looks for changes. It takes those in a loop around it, so that its loads can still be hoisted.

use ruff_python_ast::helpers::{any_over_body, any_over_expr};
use ruff_python_ast::statement_visitor::{self, StatementVisitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use super::Translator;
use super::unwind::RegionKind;
use crate::parsed::scopes::Node;
use crate::{BlockId, Builtin, BuiltinMethod, Dialect, Hook};

/// So many short turns end before anyone would notice.
const FEW_TURNS: u64 = 10_000;

#[derive(Clone, Copy)]
pub(super) enum Look {
    Never,
    ForInterrupt,
    /// With the block that takes the changes, and then goes on to the loop's head.
    ForChanges(BlockId),
    /// Not in a kernel, but in firmware.
    ForDeferredHandlers(Hook),
}

impl<'t> Translator<'_, 't> {
    /// A Ctrl-C that came during a body must not wait until it can cut the clean-up short.
    pub(super) fn look_before_clean_up(&mut self) {
        if self.is_hosts_kernel() {
            self.hook(Hook::LookForInterrupt, &[]);
        }
    }

    /// A recursion that calls itself in only one place, outside any loop, ends when the stack does.
    pub(super) fn look_if_recursing_again(&mut self, call: &ast::ExprCall) {
        let Node::Function(function) = self.env.parsed.scopes[self.scope].node else { return };
        let is_recursion = |it: &ast::ExprCall| callee_name(it) == Some(function.name.as_str());
        let is_earlier = |it: &Expr| it.as_call_expr().is_some_and(|it| is_recursion(it) && it.start() < call.start());
        if self.is_hosts_kernel() && is_recursion(call) && any_over_body(&function.body, is_earlier) {
            self.hook(Hook::PollForInterrupt, &[]);
        }
    }

    /// Like the next two, for the place just before the loop's head.
    pub(super) fn plan_while(&mut self, statement: &ast::StmtWhile) -> Look {
        if self.while_needs_safe_point(statement) {
            return Look::ForDeferredHandlers(Hook::SafePoint);
        }
        self.plan_looks(None, Some(&statement.test), &statement.body)
    }

    pub(super) fn plan_for(&mut self, statement: &ast::StmtFor) -> Look {
        if let Some(hook) = self.safe_point_of_for(statement) {
            return Look::ForDeferredHandlers(hook);
        }
        match has_few_turns(&statement.iter) && !takes_time(&statement.body) {
            true => Look::Never,
            false => self.plan_looks(Some(&statement.target), None, &statement.body),
        }
    }

    pub(super) fn plan_clause(&self) -> Look {
        if self.is_hosts_kernel() { Look::ForInterrupt } else { Look::Never }
    }

    fn plan_looks(&mut self, target: Option<&Expr>, test: Option<&Expr>, body: &[Stmt]) -> Look {
        if !self.is_hosts_kernel() {
            return Look::Never;
        }
        if !(self.is_outside_loops() && takes_time(body) || may_wait(target, test, body)) {
            return Look::ForInterrupt;
        }
        let around = self.new_block();
        self.flow_into(around);
        self.hook(Hook::Attend, &[]);
        Look::ForChanges(around)
    }

    pub(super) fn is_outside_loops(&self) -> bool {
        !self.regions.iter().any(|region| matches!(region.kind, RegionKind::Loop { .. }))
    }

    /// At the loop's head.
    pub(super) fn look(&mut self, look: Look) {
        match look {
            Look::Never => {}
            Look::ForDeferredHandlers(hook) => _ = self.hook(hook, &[]),
            Look::ForInterrupt => _ = self.hook(Hook::PollForInterrupt, &[]),
            Look::ForChanges(around) => {
                let (is_wanted, turn) = (self.hook(Hook::IsWanted, &[]), self.new_block());
                self.branch(is_wanted, around, turn);
                self.block = turn;
            }
        }
    }

    fn is_hosts_kernel(&self) -> bool {
        self.env.dialect() == Dialect::Python && self.env.is_embedded_code(self.scope)
    }
}

fn callee_name(call: &ast::ExprCall) -> Option<&str> {
    match &*call.func {
        Expr::Name(name) => Some(name.id.as_str()),
        Expr::Attribute(method) => Some(method.attr.as_str()),
        _ => None,
    }
}

/// Of a display, and of a `range` of small constants or of a length, which memory bounds.
pub(super) fn has_few_turns(iterable: &Expr) -> bool {
    let is_small = |bound: &Expr| match bound {
        Expr::NumberLiteral(number) => {
            number.value.as_int().and_then(ast::Int::as_u64).is_some_and(|it| it <= FEW_TURNS)
        }
        _ => Builtin::called_by(bound) == Some(Builtin::Len),
    };
    match iterable {
        Expr::Tuple(_) | Expr::List(_) => true,
        Expr::Call(call) => {
            Builtin::spelt_by(&call.func) == Some(Builtin::Range) && call.arguments.args.iter().all(is_small)
        }
        _ => false,
    }
}

/// A loop that calls only these has short turns. A wrong guess changes only when the kernel looks.
fn is_quick(callee: &Expr) -> bool {
    use Builtin::*;
    matches!(Builtin::spelt_by(callee), Some(Abs | Float | Int | Len | Max | Min))
        || BuiltinMethod::spelt_by(callee) == Some(BuiltinMethod::Append)
}

pub(super) fn takes_time(body: &[Stmt]) -> bool {
    body.iter().any(|statement| statement.is_while_stmt() || statement.is_for_stmt())
        || any_over_body(body, |it| it.as_call_expr().is_some_and(|call| !is_quick(&call.func)))
}

pub(super) fn any_exit(body: &[Stmt]) -> bool {
    let mut exits = Exits::default();
    exits.visit_body(body);
    exits.found > 0
}

/// Whether the loop may end by a test that its own variables do not decide, as in `if self.stop: break`.
pub(super) fn may_wait(target: Option<&Expr>, test: Option<&Expr>, body: &[Stmt]) -> bool {
    let mut exits = Exits { tests: test.into_iter().collect(), ..Exits::default() };
    exits.visit_body(body);
    let is_assigned = |name: &ast::ExprName| {
        let assigns = |it: &Expr| it.as_name_expr().is_some_and(|it| it.ctx.is_store() && it.id == name.id);
        any_over_body(body, assigns) || target.is_some_and(|target| any_over_expr(target, assigns))
    };
    let is_steady = |value: &Expr| !any_over_expr(value, |it| it.as_name_expr().is_some_and(is_assigned));
    // As after `stop = self.stop`.
    let is_steady_copy = |name: &ast::ExprName| {
        let assigns = |target: &Expr| target.as_name_expr().is_some_and(|it| it.id == name.id);
        let mut values = exits.assignments.iter().filter(|it| it.targets.iter().any(assigns)).map(|it| &*it.value);
        values.any(|value| !value.is_literal_expr() && is_steady(value))
    };
    let mut pending = exits.tests.clone();
    while let Some(test) = pending.pop() {
        match test {
            Expr::BoolOp(either) => pending.extend(&either.values),
            _ if !any_over_expr(test, |it| {
                it.as_name_expr().is_some_and(|it| is_assigned(it) && !is_steady_copy(it))
            }) =>
            {
                return true;
            }
            _ => {}
        }
    }
    false
}

#[derive(Default)]
struct Exits<'a> {
    /// Those under which a statement leaves the loop.
    tests: Vec<&'a Expr>,
    assignments: Vec<&'a ast::StmtAssign>,
    found: usize,
}

impl<'a> StatementVisitor<'a> for Exits<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let before = self.found;
        statement_visitor::walk_stmt(self, statement);
        match statement {
            Stmt::Break(_) | Stmt::Return(_) | Stmt::Raise(_) => self.found += 1,
            Stmt::Assign(assignment) => self.assignments.push(assignment),
            Stmt::If(choice) if self.found > before => {
                self.tests.push(&choice.test);
                self.tests.extend(choice.elif_else_clauses.iter().filter_map(|clause| clause.test.as_ref()));
            }
            _ => {}
        }
    }
}
