//! Statements, apart from those with a file of their own.

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::Translator;
use crate::parsed::UnitKind;
use crate::parsed::scopes::Node;
use crate::syntax::live_clauses;
use crate::*;

/// A `finally` body is drafted once for each way out, which nesting multiplies.
const MOST_BLOCKS: usize = 1_000_000;

impl<'t> Translator<'_, 't> {
    pub(super) fn suite(&mut self, body: &'t [Stmt]) {
        for statement in body {
            if self.draft.blocks.len() > MOST_BLOCKS {
                let span = self.env.definitions[self.definition].span;
                return self
                    .env
                    .report(Diagnostic::error(span, "this code is too large").with_hint("split it into functions"));
            }
            self.at(statement).statement(statement);
        }
    }

    /// Code that may be skipped or repeated.
    pub(super) fn nested<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.nesting += 1;
        let result = lower(self);
        self.nesting -= 1;
        result
    }

    fn statement(&mut self, statement: &'t Stmt) {
        match statement {
            Stmt::Expr(statement) => match &*statement.value {
                Expr::StringLiteral(_) => {}
                delegation @ Expr::YieldFrom(_) => _ = self.yield_expression(delegation, false),
                expression => self.discard(expression),
            },
            Stmt::Assign(assign) => self.assign_statement(&assign.targets, &assign.value),
            Stmt::AnnAssign(assign) => self.annotated_statement(assign),
            Stmt::AugAssign(assign) => self.augmented_statement(assign),
            Stmt::Delete(delete) => delete.targets.iter().for_each(|target| self.delete(target)),
            Stmt::FunctionDef(function) => self.function_statement(function),
            Stmt::ClassDef(class) => self.class_statement(class),
            Stmt::Return(statement) => self.return_statement(statement),
            Stmt::If(statement) => self.if_statement(statement),
            Stmt::While(statement) => self.nested(|this| this.while_statement(statement)),
            Stmt::For(statement) => self.nested(|this| this.for_statement(statement)),
            Stmt::Break(_) => self.leave_loop(true),
            Stmt::Continue(_) => self.leave_loop(false),
            Stmt::Match(statement) => self.nested(|this| this.match_statement(statement)),
            Stmt::With(statement)
                if statement.is_async && !self.may_await(statement, "'async with' outside async function") => {}
            Stmt::With(statement) => self.nested(|this| this.with_statement(statement, &statement.items)),
            Stmt::Try(statement) if self.decided_attempt(statement) => {}
            Stmt::Try(statement) => self.nested(|this| this.try_statement(statement)),
            Stmt::Raise(statement) => self.raise_statement(statement),
            Stmt::Assert(statement) => self.assert_statement(statement),
            Stmt::Import(import) => import.names.iter().for_each(|alias| self.import(alias)),
            Stmt::ImportFrom(import) => self.import_from(import, &import.names),
            Stmt::Global(_) | Stmt::Nonlocal(_) | Stmt::Pass(_) => {}
            Stmt::TypeAlias(_) | Stmt::IpyEscapeCommand(_) => _ = self.error(statement, "invalid syntax", ""),
        }
    }

    fn return_statement(&mut self, statement: &'t ast::StmtReturn) {
        let Node::Function(function) = self.env.parsed.scopes[self.scope].node else {
            self.error(statement, "'return' outside function", "");
            return;
        };
        let scope = &self.env.parsed.scopes[self.scope];
        let is_generator = scope.is_generator;
        if is_generator && scope.is_async && statement.value.is_some() {
            self.error(statement, "'return' with value in async generator", "");
        }
        let value = self.optional(statement.value.as_deref());
        let value = self.at(statement).viper_cast(None, function.returns.as_deref(), value);
        let annotation = self.env.definitions[self.definition].returns.clone().filter(|_| !is_generator);
        let value = self.at(statement).pinned(value, annotation.as_ref());
        self.leave_regions(0, |this| this.at(statement).finish(value, true));
    }

    fn if_statement(&mut self, statement: &'t ast::StmtIf) {
        let clauses = live_clauses(statement, self.env.parsed.unit_of(self.scope).kind == UnitKind::Main);
        if let [(None, body)] = clauses[..] {
            return self.suite(body);
        }
        let (after, mut is_sure) = (self.new_block(), true);
        for (test, body) in clauses {
            let [then, otherwise] = [self.new_block(), self.new_block()];
            let decision = test.map_or(Some(true), |test| self.env.decided(self.scope, test));
            // A decided test still runs, since a name in it may have no value yet.
            let targets = decision.map_or([then, otherwise], |holds| [if holds { then } else { otherwise }; 2]);
            match test {
                Some(test) => self.nested(|this| this.condition(test, targets)),
                None => self.jump(then),
            }
            is_sure &= decision.is_some();
            self.block = then;
            if is_sure {
                self.suite(body)
            } else {
                self.nested(|this| this.suite(body))
            }
            self.jump_then(after, otherwise);
        }
        self.flow_into(after);
    }

    fn assert_statement(&mut self, statement: &'t ast::StmtAssert) {
        let [holds, fails] = [self.new_block(), self.new_block()];
        self.condition(&statement.test, [holds, fails]);
        self.block = fails;
        match statement.msg.as_deref().map(|message| self.nested(|this| this.expression(message))) {
            Some(message) => self.at(statement).hook(Hook::AssertionFailedWith, &[message]),
            None => self.at(statement).hook(Hook::AssertionFailed, &[]),
        };
        self.block = holds;
    }
}
