//! Which clauses of an `if` or a `try` run, where that follows from what xc is. It lets a guard choose a base class, a
//! method or a form, all of which are fixed before any type is known.

use ruff_python_ast::{self as ast, ExceptHandler, Expr, Stmt};
use ruff_text_size::{Ranged, TextSize};

use super::Static;
use crate::declare::Declarer;
use crate::parsed::scopes::{Assignment, ClauseId, ClauseKind, ScopeId, Source, VariableId};
use crate::parsed::{UnitKind, prefixes};
use crate::syntax::{address, is_literal, items_of, live_clauses};
use crate::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Runs {
    Never,
    Perhaps,
    Surely,
}

/// How the body of a `try` goes.
#[derive(Clone, Copy, Default)]
pub struct Attempt {
    /// From here on it may raise.
    pub doubt: Option<TextSize>,
    /// The import here fails, if it is reached.
    pub failure: Option<TextSize>,
    /// The first handler for that failure.
    pub handler: Option<usize>,
}

impl<'t> Declarer<'t> {
    /// The variable's assignments, without those that never run.
    pub(crate) fn assignments(&mut self, id: VariableId) -> Vec<Assignment<'t>> {
        if let Some(known) = self.declarations.live_assignments.get(&id) {
            return known.clone();
        }
        // A guard can lead back to the variable, and then sees them all.
        let all = self.parsed.scopes.variables[id].assignments.clone();
        self.declarations.live_assignments.insert(id, all.clone());
        let live = all.into_iter().filter_map(|assignment| match self.runs(assignment.clause, assignment.offset) {
            Runs::Never => None,
            Runs::Perhaps => Some(assignment),
            Runs::Surely => Some(Assignment { clause: None, ..assignment }),
        });
        let live: Vec<_> = live.collect();
        self.declarations.live_assignments.insert(id, live.clone());
        live
    }

    /// The variable's one assignment that may run, if it has no other.
    pub(crate) fn only_source(&mut self, id: VariableId) -> Option<Source<'t>> {
        let [only] = self.assignments(id)[..] else { return None };
        let variable = &self.parsed.scopes.variables[id];
        (!variable.assigned_elsewhere && !variable.deleted).then_some(only.source)
    }

    /// Whether it is the fallback for an import that can be found, and so most likely does not run.
    pub(crate) fn is_fallback(&mut self, assignment: &Assignment<'t>) -> bool {
        assignment.clause.is_some_and(|clause| match self.parsed.scopes.clauses[clause] {
            parsed::scopes::Clause { kind: ClauseKind::Handler(statement, _), scope, .. } => {
                self.attempt(scope, statement).failure.is_none()
            }
            _ => false,
        })
    }

    fn runs(&mut self, clause: Option<ClauseId>, offset: TextSize) -> Runs {
        let Some(clause) = clause.map(|clause| self.parsed.scopes.clauses[clause]) else { return Runs::Surely };
        let own = match clause.kind {
            ClauseKind::Branch(statement, index) => self.branch_runs(clause.scope, statement, index),
            ClauseKind::Attempt(statement) => match self.attempt(clause.scope, statement) {
                Attempt { failure: Some(failure), .. } if failure <= offset => Runs::Never,
                Attempt { doubt: Some(doubt), .. } if doubt <= offset => Runs::Perhaps,
                _ => Runs::Surely,
            },
            ClauseKind::Handler(statement, index) => match self.attempt(clause.scope, statement) {
                Attempt { doubt: Some(_), .. } => Runs::Perhaps,
                Attempt { handler, .. } if handler == Some(index) => Runs::Surely,
                _ => Runs::Never,
            },
            ClauseKind::Other => Runs::Perhaps,
        };
        own.min(self.runs(clause.parent, offset))
    }

    fn branch_runs(&mut self, scope: ScopeId, statement: &'t ast::StmtIf, index: usize) -> Runs {
        let clauses = live_clauses(statement, self.parsed.unit_of(scope).kind == UnitKind::Main);
        let mut runs = Runs::Surely;
        for (position, &(test, _)) in clauses[..=index].iter().enumerate() {
            match test.map_or(Some(true), |test| self.decided(scope, test)) {
                Some(holds) if holds != (position == index) => return Runs::Never,
                Some(_) => {}
                None => runs = Runs::Perhaps,
            }
        }
        runs
    }

    pub(crate) fn attempt(&mut self, scope: ScopeId, statement: &'t ast::StmtTry) -> Attempt {
        if let Some(&known) = self.declarations.attempts.get(&address(statement)) {
            return known;
        }
        let unknown = Attempt { doubt: Some(statement.start()), ..Attempt::default() };
        self.declarations.attempts.insert(address(statement), unknown);
        let mut attempt = Attempt::default();
        for inner in &statement.body {
            if let Some((offset, exception)) = self.first_failure(scope, inner, &mut attempt.doubt) {
                attempt.failure = Some(offset);
                attempt.handler = self.handler_for(scope, statement, exception, &mut attempt.doubt);
                break;
            }
        }
        self.declarations.attempts.insert(address(statement), attempt);
        attempt
    }

    /// The place of the statement's first import that fails, and its exception.
    fn first_failure(
        &mut self,
        scope: ScopeId,
        statement: &'t Stmt,
        doubt: &mut Option<TextSize>,
    ) -> Option<(TextSize, KnownClass)> {
        match statement {
            Stmt::Import(import) => import.names.iter().find_map(|alias| {
                let found = self.try_import(scope, alias.name.as_str().into(), alias.start(), doubt);
                found.is_none().then_some((alias.start(), KnownClass::ModuleNotFoundError))
            }),
            Stmt::ImportFrom(import) => {
                let Some(name) = self.parsed.unit_of(scope).imported_name(import) else {
                    return Some((import.start(), KnownClass::ImportError));
                };
                let Some(module) = self.try_import(scope, name, import.start(), doubt) else {
                    return Some((import.start(), KnownClass::ModuleNotFoundError));
                };
                let mut aliases = import.names.iter().filter(|alias| &alias.name != "*");
                let lacking = aliases.find(|alias| {
                    self.parsed.units[module].is_library()
                        && self.static_member(module, alias.name.as_str().into()).is_none()
                });
                lacking.map(|alias| (alias.start(), KnownClass::ImportError))
            }
            Stmt::Pass(_) => None,
            Stmt::Assign(assign) if assign.targets.iter().all(Expr::is_name_expr) && assign.value.is_literal_expr() => {
                None
            }
            Stmt::Expr(expression) if is_literal(&expression.value) && !expression.value.is_bin_op_expr() => None,
            _ => {
                doubt.get_or_insert(statement.start());
                None
            }
        }
    }

    /// A user's module runs code, which may raise anything.
    fn try_import(
        &mut self,
        scope: ScopeId,
        dotted: Symbol,
        offset: TextSize,
        doubt: &mut Option<TextSize>,
    ) -> Option<ModuleId> {
        let mut last = None;
        for name in prefixes(dotted) {
            let found = self.parsed.import_from(scope, name);
            if found
                .as_ref()
                .map_or_else(|reason| !reason.is_empty(), |&module| !self.parsed.units[module].is_library())
            {
                doubt.get_or_insert(offset);
            }
            last = Some(found.ok()?);
        }
        last
    }

    fn handler_for(
        &mut self,
        scope: ScopeId,
        statement: &'t ast::StmtTry,
        exception: KnownClass,
        doubt: &mut Option<TextSize>,
    ) -> Option<usize> {
        let raised = self.declared_class(exception);
        statement.handlers.iter().position(|ExceptHandler::ExceptHandler(handler)| {
            handler.type_.as_deref().is_none_or(|classes| {
                items_of(classes).iter().any(|class| match self.meaning(scope, class) {
                    Some(Static::Constant(Constant::Class(class))) => self.classes[raised].order.contains(&class),
                    _ => {
                        doubt.get_or_insert(statement.start());
                        false
                    }
                })
            })
        })
    }
}
