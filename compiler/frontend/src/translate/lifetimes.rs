//! Makes values live as long as in CPython, in programs where freeing one can run code.

use ruff_python_ast::Expr;

use super::Translator;
use crate::declare::Declarer;
use crate::flow::{Local, mark_holdings};
use crate::parsed::scopes::{Home, Node, ScopeId, VariableId};
use crate::*;

impl<'t> Translator<'_, 't> {
    pub(super) fn lifetimes_show(&self) -> bool {
        self.is_user && self.env.parsed.scopes.has_finalizers
    }

    /// Marks where CPython would let go of the value.
    pub(super) fn keep_alive(&mut self, local: Local) {
        if self.lifetimes_show() {
            self.emit(Operation::KeepAlive(local));
        }
    }

    /// A result outlives the arguments that it was made from.
    pub(super) fn discard(&mut self, expression: &'t Expr) {
        let value = self.expression(expression);
        self.keep_alive(value);
    }

    /// The types may settle `is`, which then would not use its operands.
    pub(super) fn identity(&mut self, left: Local, right: Local) -> Local {
        let outcome = self.operator(Operator::Is, &[left, right]);
        self.keep_alive(left);
        self.keep_alive(right);
        outcome
    }

    /// A container that is about to be changed. An object's dict is lent the object for that, since holding it for good
    /// would make a cycle.
    pub(super) fn changed_container(&mut self, container: &'t Expr) -> Local {
        let (owner, namespace) = match container {
            _ if !self.lifetimes_show() => return self.expression(container),
            Expr::Attribute(attribute) if &attribute.attr == "__dict__" && self.super_call(attribute).is_none() => {
                let (object, name) = (self.expression(&attribute.value), self.attribute_name(attribute));
                (object, self.at(attribute).emit(Operation::GetAttribute { object, name }))
            }
            Expr::Call(call) if let Some((LangItem::Hook(Hook::Vars), [argument])) = self.item_call(container) => {
                let (callee, object) = (self.expression(&call.func), self.expression(argument));
                (object, self.at(call).call_with(callee, &[object]))
            }
            _ => return self.expression(container),
        };
        self.hook(Hook::LendNamespace, &[namespace, owner])
    }

    /// Drafts code whose exceptions leave these locals' values behind, the last one first.
    pub(super) fn holding(&mut self, locals: &[Local], lower: impl FnOnce(&mut Self)) {
        if !self.lifetimes_show() {
            return lower(self);
        }
        self.protection.held.extend_from_slice(locals);
        self.fresh_block();
        lower(self);
        self.protection.held.truncate(self.protection.held.len() - locals.len());
        self.fresh_block();
    }

    /// Drafts a comprehension, whose variables end with it. The first of those is the state of its outermost loop.
    pub(super) fn with_own_variables(&mut self, state: Local, lower: impl FnOnce(&mut Self)) {
        if !self.lifetimes_show() {
            return lower(self);
        }
        let source = self.draft.locals.push(Some(static_symbol!(".0")));
        self.copy(source, state);
        let mut variables = vec![source];
        for id in self.env.frame_variables(self.scope) {
            let (local, variable) = (self.local(id), &self.env.parsed.scopes.variables[id]);
            // Otherwise a value that an exception left here would be held until the next turn of a loop around this.
            if variable.scope == self.scope && !variable.is_shared {
                let unbound = self.marker(Marker::Unbound);
                self.set(local, unbound);
            }
            variables.push(local);
        }
        self.holding(&variables.iter().rev().copied().collect::<Vec<_>>(), lower);
        let unbound = self.marker(Marker::Unbound);
        for local in variables {
            self.keep_alive(local);
            self.set(local, unbound);
        }
    }

    /// In `a, b = x, y` and its like with three, CPython stores the last variable first.
    pub(super) fn assigns_backwards(&self, targets: &[Expr]) -> bool {
        let plain = |target: &Expr| {
            let id = self.target(&target.as_name_expr()?.id)?;
            let variable = &self.env.parsed.scopes.variables[id];
            (variable.scope == self.scope && !variable.is_shared).then_some(id)
        };
        let is_new =
            |(index, target)| plain(target).is_some_and(|id| targets[..index].iter().all(|it| plain(it) != Some(id)));
        self.lifetimes_show()
            && matches!(self.env.parsed.scopes[self.scope].node, Node::Function(_))
            && targets.len() <= 3
            && targets.iter().enumerate().all(is_new)
    }

    pub(super) fn release_variables(&mut self) {
        if !self.lifetimes_show() {
            return;
        }
        let variables = self.variable_locals();
        self.emit(Operation::Hold(Holding { variables: variables[..].into(), ends_frame: true, ..Holding::default() }));
        variables.iter().for_each(|&local| self.keep_alive(local));
    }

    /// Once the whole body is drafted.
    pub(super) fn hold_variables(&mut self) {
        if self.lifetimes_show() {
            let variables = self.variable_locals();
            mark_holdings(&mut self.draft, &variables);
        }
    }

    fn variable_locals(&mut self) -> Vec<Local> {
        let variables = self.env.frame_variables(self.scope);
        let mut locals: Vec<_> = variables.into_iter().map(|variable| self.local(variable)).collect();
        if matches!(self.env.parsed.scopes[self.scope].node, Node::Generator(_)) {
            let source = self.draft.blocks[BlockId::from_u32(0)].parameters.last();
            locals.splice(..0, source.copied());
        }
        locals
    }
}

impl<'t> Declarer<'t> {
    /// A scope's variables in the order that CPython lets go of them: the parameters, the other plain ones, those that
    /// inner scopes share, and those of outer scopes.
    fn frame_order(&self, scope: ScopeId) -> Vec<VariableId> {
        let own = &self.parsed.scopes[scope];
        let parameters = own.node.parameters().into_iter().flatten();
        let parameters: Vec<_> = parameters.map(|it| (it.name().as_str(), it.is_variadic())).collect();
        let mut variables: Vec<_> = own.variables.values().chain(&own.captures).copied().collect();
        variables.sort_by_key(|&id| {
            let (variable, name) = (&self.parsed.scopes.variables[id], self.parsed.scopes.variables[id].name.as_str());
            match parameters.iter().find(|parameter| parameter.0 == name) {
                _ if variable.scope != scope => (4, name),
                Some(&(_, is_variadic)) => (u8::from(is_variadic), ""),
                None if variable.is_shared && !own.is_module() => (3, name),
                None => (2, ""),
            }
        });
        variables
    }

    /// Those of them that are not globals.
    fn frame_variables(&self, scope: ScopeId) -> Vec<VariableId> {
        self.frame_order(scope)
            .into_iter()
            .filter(|&id| self.parsed.scopes.variables[id].home != Home::Global)
            .collect()
    }

    pub fn module_variables(&mut self, module: ModuleId) -> Vec<Option<GlobalId>> {
        let variables = self.frame_order(self.parsed.units[module].scope).into_iter();
        variables
            .map(|id| (self.parsed.scopes.variables[id].home == Home::Global).then(|| self.global_of(id)))
            .collect()
    }

    pub fn closure_order(&self, definition: DefinitionId) -> Vec<usize> {
        let Some(scope) = self.scope_of_definition(definition) else { return Vec::new() };
        let captures = &self.parsed.scopes[scope].captures;
        let mut order: Vec<_> = (0..captures.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(self.parsed.scopes.variables[captures[index]].name.as_str()));
        order
    }

    pub fn comprehensions_of(&self, definition: DefinitionId) -> Vec<[Span; 2]> {
        let Some(frame) = self.scope_of_definition(definition) else { return Vec::new() };
        let own = self.parsed.scopes.comprehensions.get(&frame).into_iter().flatten();
        own.map(|ranges| ranges.map(|range| self.parsed.span(frame, range))).collect()
    }

    fn scope_of_definition(&self, definition: DefinitionId) -> Option<ScopeId> {
        match *self.declarations.origins.get(&definition)? {
            declare::Origin::Scope(scope) => Some(scope),
            _ => None,
        }
    }
}
