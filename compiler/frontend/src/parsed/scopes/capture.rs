//! Decides where each variable lives, and what each closure captures.

use super::*;
use crate::{Builtin, BuiltinMethod};

pub(super) fn place_variables(env: &mut ParsedModules, mentions: &[Mention]) {
    let mut resolved = Vec::new();
    for mention in mentions {
        let scopes = &mut env.scopes;
        let found = match mention.kind {
            MentionKind::Read | MentionKind::Call | MentionKind::Forward => {
                scopes.lookup(mention.scope, mention.name, mention.range.start())
            }
            _ => scopes.target(mention.scope, mention.name),
        };
        if mention.kind == MentionKind::Nonlocal {
            if found.is_none_or(|variable| scopes[scopes.variables[variable].scope].is_module()) {
                env.error(mention.scope, mention.range, format!("no binding for nonlocal '{}' found", mention.name));
            }
            continue;
        }
        let Some(id) = found else { continue };
        let is_foreign = scopes[scopes.variables[id].scope].frame != scopes[mention.scope].frame;
        let variable = &mut scopes.variables[id];
        let is_declared = scopes.scopes[mention.scope].declared.contains_key(&mention.name);
        variable.assigned_elsewhere |= mention.kind == MentionKind::Store && (is_foreign || is_declared);
        variable.is_shared |= mention.scope != variable.scope;
        variable.deleted |= mention.kind == MentionKind::Delete;
        variable.inspected |= mention.kind != MentionKind::Forward;
        variable.used_as_value |= mention.kind == MentionKind::Read;
        resolved.push((mention, id));
    }
    for (mention, variable) in resolved {
        env.scopes.place(mention, variable);
    }
}

impl<'t> Scopes<'t> {
    fn place(&mut self, mention: &Mention, id: VariableId) {
        let variable = &self.variables[id];
        let owner = variable.scope;
        if self[owner].is_module() {
            if self[mention.scope].frame != owner {
                self.variables[id].home = Home::Global;
            }
            return;
        }
        // The functions that lie between the mention and the variable, innermost first.
        let between = self.ancestors(mention.scope).take_while(|&scope| scope != owner);
        let mut path: Vec<ScopeId> = between.filter(|&scope| self[scope].frame == scope).collect();
        let offset = path.last().map_or(mention.range.start(), |&outermost| self[outermost].range.start());
        let is_covered = variable.assignments.iter().any(|assignment| assignment.covers.contains(offset));
        let may_be_unbound = variable.deleted || (!is_covered && mention.kind != MentionKind::Store);
        let Some(&outermost) = path.last() else {
            self.variables[id].may_be_unbound |= may_be_unbound;
            return;
        };
        if self.is_fixed(id) {
            return;
        }
        if path.iter().any(|&function| self[function].parent.is_some_and(|parent| self[parent].is_class())) {
            let frame = self[owner].frame;
            self[frame].single_use = true;
            self.variables[id].home = Home::Global;
            return;
        }
        if self.names_itself(id, outermost) {
            self[outermost].own_name = Some(id);
            path.pop();
        } else {
            let changes = self.may_change_after(id, &path);
            let variable = &mut self.variables[id];
            variable.may_be_unbound |= may_be_unbound;
            if changes && variable.home == Home::Local {
                variable.home = Home::Boxed;
            }
        }
        for function in path {
            if !self[function].captures.contains(&id) {
                self[function].captures.push(id);
            }
        }
    }

    /// Whether a function's variable only ever names one class or import, so that no closure needs to hold it.
    pub fn is_fixed(&self, variable: VariableId) -> bool {
        matches!(self.variables[variable].only_source(), Some(Source::Class(_) | Source::Module(_)))
    }

    fn names_itself(&self, variable: VariableId, function: ScopeId) -> bool {
        matches!(self.variables[variable].only_source(), Some(Source::Definition(scope)) if scope == function)
            && matches!(self[function].node, Node::Function(node) if node.decorator_list.is_empty())
            && self[function].loop_start.is_none()
    }

    /// Whether the variable can be assigned while the closures on this path exist.
    fn may_change_after(&self, variable: VariableId, path: &[ScopeId]) -> bool {
        let variable = &self.variables[variable];
        if variable.assigned_elsewhere {
            return true;
        }
        if path.iter().all(|&function| self.is_consumed_at_once(function)) {
            return false;
        }
        let closure = &self[path[path.len() - 1]];
        let is_later = |assignment: &Assignment| {
            assignment.covers.start() > closure.range.start()
                || (assignment.loop_start.is_some() && assignment.loop_start == closure.loop_start)
        };
        variable.deleted || variable.assignments.iter().any(is_later)
    }

    fn is_consumed_at_once(&self, function: ScopeId) -> bool {
        let scope = &self[function];
        match scope.consumer {
            Some(callee @ Expr::Attribute(method)) => {
                method.value.is_string_literal_expr() && BuiltinMethod::spelt_by(callee) == Some(BuiltinMethod::Join)
            }
            Some(callee) => Builtin::spelt_by(callee).is_some_and(|builtin| {
                let hiding = || scope.parent.and_then(|parent| self.target(parent, <&str>::from(builtin).into()));
                (builtin.consumes_a_key() || (scope.is_generator && builtin.consumes_a_generator()))
                    && hiding().is_none()
            }),
            None => false,
        }
    }
}
