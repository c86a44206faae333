//! The clauses of `except*`. The library keeps what is left of the group, and what the clauses raise.

use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};
use ruff_python_ast::{ExceptHandler, Stmt};

use super::Translator;
use super::unwind::RegionKind;
use crate::flow::Local;
use crate::*;

impl<'t> Translator<'_, 't> {
    /// Goes on only if nothing is left to raise.
    pub(super) fn group_handlers(&mut self, handlers: &'t [ExceptHandler], raised: Local) {
        let state = self.hook(Hook::BeginGroup, &[raised]);
        for ExceptHandler::ExceptHandler(handler) in handlers {
            let mut exits = Exits::default();
            exits.visit_body(&handler.body);
            if let Some(exit) = exits.first {
                self.error(exit, "'break', 'continue' and 'return' cannot appear in an except* block", "");
            }
            let Some(written) = handler.type_.as_deref() else { continue };
            let classes = self.exception_classes(written);
            let group = self.at(written).hook(Hook::MatchGroup, &[state, classes]);
            let [next, matches] = [self.new_block(), self.new_block()];
            self.branch_on_test(group, Test::IsNone, &[group], [next, matches]);
            self.block = matches;
            handler.name.iter().for_each(|name| self.at(name).store_name(name, group));
            let name = handler.name.as_ref().and_then(|name| self.target(name));
            let handled = self.intrinsic(Intrinsic::AsRaised, &[group]);
            let (landing, another) =
                self.protected(RegionKind::Attempt, &[], |this| this.handle(handled, name, &handler.body));
            self.jump_then(next, landing);
            self.at(written).hook(Hook::NoteRaised, &[state, another]);
            self.flow_into(next);
        }
        self.hook(Hook::EndGroup, &[state]);
    }
}

/// Finds a statement that would leave a clause.
#[derive(Default)]
struct Exits<'a> {
    first: Option<&'a Stmt>,
    is_in_loop: bool,
}

impl<'a> StatementVisitor<'a> for Exits<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(_) | Stmt::ClassDef(_) => {}
            Stmt::Break(_) | Stmt::Continue(_) if self.is_in_loop => {}
            Stmt::Break(_) | Stmt::Continue(_) | Stmt::Return(_) => self.first = self.first.or(Some(statement)),
            Stmt::For(ruff_python_ast::StmtFor { body, orelse, .. })
            | Stmt::While(ruff_python_ast::StmtWhile { body, orelse, .. }) => {
                let outer = std::mem::replace(&mut self.is_in_loop, true);
                self.visit_body(body);
                self.is_in_loop = outer;
                self.visit_body(orelse);
            }
            _ => walk_stmt(self, statement),
        }
    }
}
