//! `while`, `for` and the clauses of comprehensions.

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::Translator;
use super::attention::Look;
use super::unwind::{Region, RegionKind};
use crate::flow::Local;
use crate::*;

impl<'t> Translator<'_, 't> {
    pub(super) fn while_statement(&mut self, statement: &'t ast::StmtWhile) {
        let [head, body, ended, after] = [(); 4].map(|()| self.new_block());
        let look = self.at(&*statement.test).plan_while(statement);
        self.flow_into(head);
        self.look(look);
        self.condition(&statement.test, [body, ended]);
        self.block = body;
        self.loop_body(&statement.body, RegionKind::Loop { head, after, state: None });
        self.at(&*statement.test).jump_then(head, ended);
        self.suite(&statement.orelse);
        self.flow_into(after);
    }

    pub(super) fn for_statement(&mut self, statement: &'t ast::StmtFor) {
        if statement.is_async && !self.may_await(statement, "'async for' outside async function") {
            return;
        }
        self.note_counter(statement);
        let state = self.source_state(&statement.iter, statement.is_async);
        let [broken, after] = [self.new_block(), self.new_block()];
        let look = self.at(&*statement.iter).plan_for(statement);
        self.iterate((state, statement.is_async), &statement.target, &statement.iter, look, |this, head| {
            this.loop_body(&statement.body, RegionKind::Loop { head, after: broken, state: Some(state) })
        });
        self.suite(&statement.orelse);
        self.jump_then(after, broken);
        self.keep_alive(state);
        self.flow_into(after);
    }

    fn loop_body(&mut self, body: &'t [Stmt], kind: RegionKind<'t>) {
        self.regions.push(Region { kind, outside: self.protection.clone() });
        self.suite(body);
        self.regions.pop();
    }

    pub(super) fn leave_loop(&mut self, breaks: bool) {
        let innermost = self.regions.iter().enumerate().rev().find_map(|(depth, region)| match region.kind {
            RegionKind::Loop { head, after, .. } => Some((depth, if breaks { after } else { head })),
            _ => None,
        });
        match innermost {
            Some((depth, target)) => self.leave_regions(depth + 1, |this| this.jump(target)),
            None => {
                _ = self.error(self.range, format!("'{}' outside loop", if breaks { "break" } else { "continue" }), "")
            }
        }
    }

    /// Drafts `body` for each item, and goes on where the items have ended.
    fn iterate(
        &mut self,
        (state, is_async): (Local, bool),
        target: &'t Expr,
        source: &Expr,
        look: Look,
        body: impl FnOnce(&mut Self, BlockId),
    ) {
        let [head, ended] = [(); 2].map(|()| self.new_block());
        self.at(source).flow_into(head);
        self.look(look);
        let item = if is_async { self.await_next_item(state, ended) } else { self.next_item(state, ended) };
        self.holding(&[state], |this| {
            this.assign(target, item);
            body(this, head);
        });
        self.at(source).jump_then(head, ended);
    }

    fn next_item(&mut self, state: Local, ended: BlockId) -> Local {
        let (step, turn) = (self.call_method(state, Protocol::Step.symbol(), &[]), self.new_block());
        self.branch_on_test(step, Test::IsMarker(Marker::Stop), &[step], [ended, turn]);
        self.block = turn;
        let (item, next) = (self.item(step, 0), self.item(step, 1));
        self.set(state, next);
        item
    }

    pub(super) fn clause_state(&mut self, clause: &'t ast::Comprehension) -> Local {
        self.source_state(&clause.iter, clause.is_async)
    }

    /// The state of an `async for` is its iterator.
    fn source_state(&mut self, iterable: &'t Expr, is_async: bool) -> Local {
        if !is_async {
            return self.loop_state(iterable);
        }
        let value = self.expression(iterable);
        self.at(iterable).hook(Hook::AsyncLoopBegin, &[value])
    }

    /// A new local with the state that a loop over the expression starts in.
    fn loop_state(&mut self, iterable: &'t Expr) -> Local {
        self.direct_loop(iterable).unwrap_or_else(|| {
            let value = self.expression(iterable);
            self.at(iterable).hook(Hook::LoopBegin, &[value])
        })
    }

    /// For the builtins that a loop needs no object of.
    fn direct_loop(&mut self, iterable: &'t Expr) -> Option<Local> {
        let call = iterable.as_call_expr().filter(|call| !call.arguments.args.iter().any(Expr::is_starred_expr))?;
        let keywords: Vec<_> = call.arguments.keywords.iter().map(|keyword| keyword.arg.as_deref()).collect();
        let source =
            |this: &mut Self, inner: &'t Expr| this.direct_loop(inner).unwrap_or_else(|| this.expression(inner));
        let (hook, arguments): (_, Values) =
            match (self.named_item(&call.func)?, &call.arguments.args[..], &keywords[..]) {
                (LangItem::Class(KnownClass::Enumerate), [inner] | [inner, _], [])
                | (LangItem::Class(KnownClass::Enumerate), [inner], [Some("start")]) => {
                    let inner = source(self, inner);
                    let start = call.arguments.find_argument_value("start", 1).map(|start| self.expression(start));
                    (Hook::LoopEnumerate, [inner, start.unwrap_or_else(|| self.integer(0))][..].into())
                }
                (LangItem::Class(KnownClass::Zip), [first, second], []) => {
                    (Hook::LoopZip, [source(self, first), source(self, second)][..].into())
                }
                (LangItem::Class(KnownClass::Reversed), [sequence], []) => {
                    (Hook::LoopReversed, [self.expression(sequence)][..].into())
                }
                _ => return None,
            };
        Some(self.at(iterable).hook(hook, &arguments))
    }

    /// `state` is that of the first clause, whose iterable the enclosing scope has evaluated.
    pub(super) fn clauses(
        &mut self,
        clauses: &'t [ast::Comprehension],
        state: Local,
        innermost: &mut dyn FnMut(&mut Self),
    ) {
        let (clause, state) = (&clauses[0], self.snapshot(state));
        if clause.is_async && !self.may_await(clause, "asynchronous comprehension outside of an asynchronous function")
        {
            return;
        }
        self.iterate((state, clause.is_async), &clause.target, &clause.iter, self.plan_clause(), |this, head| {
            for test in &clause.ifs {
                let passes = this.new_block();
                this.condition(test, [passes, head]);
                this.block = passes;
            }
            match clauses.get(1) {
                Some(next) => {
                    let state = this.clause_state(next);
                    this.clauses(&clauses[1..], state, innermost);
                }
                None => innermost(this),
            }
        });
    }
}
