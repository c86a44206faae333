//! `await`, and the steps of `async for` and `async with` that wait.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::Translator;
use super::unwind::RegionKind;
use crate::flow::Local;
use crate::parsed::scopes::Scope;
use crate::*;

impl<'t> Translator<'_, 't> {
    pub(super) fn frame_scope(&self) -> &Scope<'t> {
        &self.env.parsed.scopes[self.env.parsed.scopes[self.scope].frame]
    }

    /// If it may not, that is a syntax error with this message.
    pub(super) fn may_await(&mut self, node: impl Ranged, message: &str) -> bool {
        let is_allowed = self.frame.is_some()
            && (self.frame_scope().is_async || self.env.is_micropython(self.scope))
            && !self.env.parsed.scopes[self.scope].is_class();
        if !is_allowed {
            self.error(node, message, "put it in an 'async def', and start that with asyncio.run");
        }
        is_allowed
    }

    pub(super) fn await_expression(&mut self, expression: &'t ast::ExprAwait) -> Local {
        let is_in_function = !self.frame_scope().is_module() && !self.env.parsed.scopes[self.scope].is_class();
        if !self.may_await(
            expression,
            if is_in_function { "'await' outside async function" } else { "'await' outside function" },
        ) {
            return self.emit(Operation::Invalid);
        }
        let awaited = self.frameless_sleep(&expression.value).unwrap_or_else(|| self.expression(&expression.value));
        self.at(expression).await_value(awaited)
    }

    /// A sleep that is awaited where it is called needs no coroutine.
    fn frameless_sleep(&mut self, awaited: &'t Expr) -> Option<Local> {
        let call = awaited.as_call_expr()?;
        let hook = match self.named_item(&call.func)? {
            LangItem::Hook(Hook::Sleep) => Hook::AwaitedSleep,
            LangItem::Hook(Hook::SleepMs) => Hook::AwaitedSleepMs,
            _ => return None,
        };
        // The name may have no value yet.
        self.expression(&call.func);
        let (callee, arguments) = (self.lang_item(LangItem::Hook(hook)), self.arguments(&call.arguments, None, false));
        Some(self.at(call).emit(Operation::Call { callee, arguments }))
    }

    pub(super) fn await_value(&mut self, awaitable: Local) -> Local {
        let inner = self.hook(Hook::AwaitBegin, &[awaitable]);
        self.delegate(inner, true);
        self.hook(Hook::DelegateResult, &[inner])
    }

    /// Jumps to `ended` if there is none.
    pub(super) fn await_next_item(&mut self, iterator: Local, ended: BlockId) -> Local {
        let (item, stop) = (self.temporary(), self.env.declared_class(KnownClass::StopAsyncIteration));
        let (landing, raised) = self.protected(RegionKind::Attempt, &[stop], |this| {
            let next = this.hook(Hook::AsyncLoopNext, &[iterator]);
            let value = this.await_value(next);
            this.set(item, value);
        });
        self.aside(landing, |this| {
            let (class, differs) = (this.constant(Constant::Class(stop)), this.new_block());
            this.branch_on_test(raised, Test::IsInstance(class), &[], [ended, differs]);
            this.block = differs;
            this.pass_on(raised);
        });
        item
    }

    /// Gives whether the manager swallows the exception.
    pub(super) fn await_exit_with(&mut self, manager: Local, raised: Local) -> Local {
        let swallowed = self.temporary();
        self.handle_with(raised, None, true, |this| {
            let exit = this.hook(Hook::AsyncExitWith, &[manager, raised]);
            let answer = this.await_value(exit);
            let truth = this.operator(Operator::Truth, &[answer]);
            this.set(swallowed, truth);
        });
        swallowed
    }
}
