//! `try`, `with` and `raise`, and what a jump out of them has to run.

use ruff_python_ast::{self as ast, ExceptHandler, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::{Protection, Translator};
use crate::declare::Static;
use crate::flow::Local;
use crate::parsed::scopes::VariableId;
use crate::syntax::items_of;
use crate::*;

/// A `finally` body is drafted once for each way out, so each one inside it at least doubles the code.
const MOST_CLEANUPS: usize = 8;

#[derive(Clone)]
pub struct Region<'t> {
    pub kind: RegionKind<'t>,
    pub outside: Protection,
}

#[derive(Clone, Copy)]
pub enum RegionKind<'t> {
    Loop {
        head: BlockId,
        after: BlockId,
        /// Of a `for`.
        state: Option<Local>,
    },
    /// The body of a `try` with `except` clauses.
    Attempt,
    Finally(&'t [Stmt]),
    With {
        manager: Local,
        range: TextRange,
        is_async: bool,
    },
    /// An `except` body, or a `finally` body that an exception has led to.
    Handling {
        raised: Local,
        saved: Option<Local>,
        name: Option<VariableId>,
    },
}

impl<'t> Translator<'_, 't> {
    /// Runs the clean-up of the regions past `depth`, and then `leave`, which ends the block.
    pub(super) fn leave_regions(&mut self, depth: usize, leave: impl FnOnce(&mut Self)) {
        let (regions, protection) = (self.regions.clone(), self.protection.clone());
        while self.regions.len() > depth {
            self.close_region();
        }
        leave(self);
        (self.regions, self.protection) = (regions, protection);
        self.block = self.new_block();
    }

    fn close_region(&mut self) {
        if self.regions.last().is_some_and(|it| matches!(it.kind, RegionKind::Finally(_) | RegionKind::With { .. })) {
            self.look_before_clean_up();
        }
        let Region { kind, outside } = self.regions.pop().expect("a region is open");
        self.protection = outside;
        self.fresh_block();
        match kind {
            RegionKind::Loop { state, .. } => state.into_iter().for_each(|state| self.keep_alive(state)),
            RegionKind::Attempt => {}
            RegionKind::Finally(body) => self.suite(body),
            RegionKind::With { manager, range, is_async: false } => {
                _ = self.at(range).hook(Hook::ExitNormally, &[manager])
            }
            RegionKind::With { manager, range, is_async: true } => {
                let exit = self.at(range).hook(Hook::AsyncExitNormally, &[manager]);
                self.await_value(exit);
            }
            RegionKind::Handling { raised, saved, name } => {
                self.end_handling(saved, name);
                self.keep_alive(raised);
            }
        }
    }

    /// Drafts `body` in a region, and goes on after it. Gives the block that its exceptions reach, and their local.
    pub(super) fn protected(
        &mut self,
        kind: RegionKind<'t>,
        caught: &[ClassId],
        body: impl FnOnce(&mut Self),
    ) -> (BlockId, Local) {
        if self.lifetimes_show() {
            // Only a frame that ends gives its variables to the exceptions that it has caught.
            self.close_when_dropped();
        }
        let (handler, raised) = (self.new_block(), self.temporary());
        self.draft.blocks[handler].parameters.push(raised);
        // The handler's own handler could not see the parameter, which is assigned within the block.
        self.draft.blocks[handler].handler = None;
        let landing = self.new_block();
        self.draft.blocks[handler].exit = Exit::Goto(flow::edge(landing));

        self.regions.push(Region { kind, outside: self.protection.clone() });
        self.protection.handler = Some(handler);
        self.protection.caught.extend(caught);
        self.fresh_block();
        body(self);
        self.close_region();
        (landing, raised)
    }

    /// Drafts code that does not go on, in another block than the current one.
    pub(super) fn aside(&mut self, block: BlockId, lower: impl FnOnce(&mut Self)) {
        let current = std::mem::replace(&mut self.block, block);
        lower(self);
        self.block = current;
    }

    pub(super) fn pass_on(&mut self, exception: Local) {
        self.end(Exit::Raise { exception, fresh: false });
    }

    pub(super) fn try_statement(&mut self, statement: &'t ast::StmtTry) {
        if statement.finalbody.is_empty() {
            return self.try_except(statement);
        }
        if cleanup_depth(&statement.finalbody) >= MOST_CLEANUPS {
            let message = format!("too many 'finally' clauses inside each other: the limit is {MOST_CLEANUPS}");
            self.error(statement.finalbody[0].range(), message, "move the inner ones into a function");
            return;
        }
        let (landing, raised) =
            self.protected(RegionKind::Finally(&statement.finalbody), &[], |this| this.try_except(statement));
        self.aside(landing, |this| {
            this.handle(raised, None, &statement.finalbody);
            this.pass_on(raised);
        });
    }

    fn try_except(&mut self, statement: &'t ast::StmtTry) {
        if statement.handlers.is_empty() {
            return self.suite(&statement.body);
        }
        let caught: Vec<_> = statement.handlers.iter().flat_map(|handler| self.caught_classes(handler)).collect();
        let (landing, raised) = self.protected(RegionKind::Attempt, &caught, |this| this.suite(&statement.body));
        self.suite(&statement.orelse);
        let after = self.new_block();
        self.jump_then(after, landing);
        if statement.is_star {
            self.group_handlers(&statement.handlers, raised);
            return self.flow_into(after);
        }
        for ExceptHandler::ExceptHandler(handler) in &statement.handlers {
            let (exception, [matches, differs]) = (self.snapshot(raised), [self.new_block(), self.new_block()]);
            match handler.type_.as_deref() {
                Some(classes) => {
                    let test = Test::IsInstance(self.exception_classes(classes));
                    self.at(classes).branch_on_test(exception, test, &[exception], [matches, differs]);
                }
                None => self.jump(matches),
            }
            self.block = matches;
            handler.name.iter().for_each(|name| self.at(name).store_name(name, exception));
            let name = handler.name.as_ref().and_then(|name| self.target(name));
            self.handle(raised, name, &handler.body);
            self.jump_then(after, differs);
        }
        self.pass_on(raised);
        self.block = after;
    }

    /// Drafts a module's code, which counts as not imported if it raises.
    pub(super) fn importable(&mut self, imported: GlobalId, body: &'t [Stmt]) {
        let (landing, raised) = self.protected(RegionKind::Attempt, &[], |this| this.suite(body));
        self.aside(landing, |this| {
            this.emit(Operation::DeleteGlobal(imported));
            this.pass_on(raised);
        });
    }

    pub(super) fn exception_classes(&mut self, classes: &'t Expr) -> Local {
        let base = self.env.declared_class(KnownClass::BaseException);
        for item in items_of(classes) {
            if let Some(Static::Constant(constant)) = self.env.meaning(self.scope, item)
                && !matches!(constant, Constant::Class(class) if self.env.classes[class].order.contains(&base))
            {
                let kind = self.env.raising(KnownClass::TypeError);
                self.fail(item, kind, "catching classes that do not inherit from BaseException is not allowed", "");
            }
        }
        self.expression(classes)
    }

    fn caught_classes(&mut self, ExceptHandler::ExceptHandler(handler): &'t ExceptHandler) -> Vec<ClassId> {
        let everything = self.env.declared_class(KnownClass::BaseException);
        let Some(classes) = &handler.type_ else { return vec![everything] };
        let class = |item| match self.env.likely_meaning(self.scope, item) {
            Some(Static::Constant(Constant::Class(class))) => class,
            _ => everything,
        };
        items_of(classes).iter().map(class).collect()
    }

    /// Drafts a body that runs while the exception is being handled.
    pub(super) fn handle(&mut self, raised: Local, name: Option<VariableId>, body: &'t [Stmt]) {
        self.handle_with(raised, name, !body.iter().all(cannot_raise), |this| this.suite(body));
    }

    pub(super) fn handle_with(
        &mut self,
        raised: Local,
        name: Option<VariableId>,
        may_raise: bool,
        body: impl FnOnce(&mut Self),
    ) {
        let name = name.filter(|_| self.is_user);
        let saved = (self.is_user && may_raise).then(|| self.hook(Hook::BeginHandling, &[raised]));
        let kind = RegionKind::Handling { raised, saved, name };
        if saved.is_none() {
            self.regions.push(Region { kind, outside: self.protection.clone() });
            body(self);
            return self.close_region();
        }
        let (landing, another) = self.protected(kind, &[], body);
        self.aside(landing, |this| {
            this.end_handling(saved, name);
            this.pass_on(another);
        });
    }

    fn end_handling(&mut self, saved: Option<Local>, name: Option<VariableId>) {
        saved.into_iter().for_each(|saved| _ = self.hook(Hook::EndHandling, &[saved]));
        name.into_iter().for_each(|name| self.unbind(name));
    }

    /// What was being handled before this body began to handle anything, and what it handles now.
    pub(super) fn handling(&self) -> Option<(Local, Local)> {
        let mut recorded = self.regions.iter().filter_map(|region| match region.kind {
            RegionKind::Handling { raised, saved: Some(saved), .. } => Some((saved, raised)),
            _ => None,
        });
        let (saved, first) = recorded.next()?;
        Some((saved, recorded.next_back().map_or(first, |(_, raised)| raised)))
    }

    pub(super) fn with_statement(&mut self, statement: &'t ast::StmtWith, items: &'t [ast::WithItem]) {
        let (body, is_async) = (&statement.body, statement.is_async);
        if self.timeline_block(items, body) {
            return;
        }
        let Some((item, rest)) = items.split_first() else { return self.suite(body) };
        let (manager, range) = (self.expression(&item.context_expr), item.context_expr.range());
        let entered = self.at(range).hook(if is_async { Hook::AsyncEnter } else { Hook::Enter }, &[manager]);
        let entered = if is_async { self.await_value(entered) } else { entered };
        // A store to a name cannot fail, so the name has its value even if the manager swallows an exception.
        let (names, others): (Vec<_>, Vec<_>) =
            item.optional_vars.as_deref().into_iter().partition(|target| target.is_name_expr());
        names.into_iter().for_each(|target| self.assign(target, entered));
        let (landing, raised) = self.protected(RegionKind::With { manager, range, is_async }, &[], |this| {
            others.into_iter().for_each(|target| this.assign(target, entered));
            this.with_statement(statement, rest);
        });
        let [after, unswallowed] = [self.new_block(), self.new_block()];
        self.jump_then(after, landing);
        let swallowed = match is_async {
            true => self.at(range).await_exit_with(manager, raised),
            false => self.at(range).hook(Hook::ExitWith, &[manager, raised]),
        };
        self.keep_alive(raised);
        self.keep_alive(manager);
        self.branch(swallowed, after, unswallowed);
        self.block = unswallowed;
        self.pass_on(raised);
        self.block = after;
    }

    pub(super) fn raise_statement(&mut self, statement: &'t ast::StmtRaise) {
        let handled = self.regions.iter().rev().find_map(|region| match region.kind {
            RegionKind::Handling { raised, .. } => Some(raised),
            _ => None,
        });
        let operands: Values =
            statement.exc.iter().chain(&statement.cause).map(|operand| self.expression(operand)).collect();
        let hook = match (operands.len(), handled) {
            (0, Some(raised)) => return self.pass_on(raised),
            (0, None) => Hook::CurrentException,
            (1, _) => Hook::PrepareRaise,
            _ => Hook::PrepareRaiseFrom,
        };
        let exception = self.at(statement).hook(hook, &operands);
        self.end(Exit::Raise { exception, fresh: true });
    }
}

fn cannot_raise(statement: &Stmt) -> bool {
    match statement {
        Stmt::Pass(_) | Stmt::Break(_) | Stmt::Continue(_) => true,
        Stmt::Return(statement) => statement.value.as_deref().is_none_or(Expr::is_literal_expr),
        Stmt::Assign(assign) => assign.value.is_literal_expr() && assign.targets.iter().all(Expr::is_name_expr),
        _ => false,
    }
}

fn cleanup_depth(body: &[Stmt]) -> usize {
    let cleanups = body.iter().filter_map(Stmt::as_try_stmt).filter(|inner| !inner.finalbody.is_empty());
    cleanups.map(|inner| 1 + cleanup_depth(&inner.finalbody)).max().unwrap_or(0)
}
