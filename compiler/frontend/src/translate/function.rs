//! The start and the end of a body, and the `def` or lambda that makes its function.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, AnyParameterRef, Expr};
use ruff_text_size::Ranged;

use super::Translator;
use crate::flow::Local;
use crate::parsed::scopes::{Home, Node, ScopeId};
use crate::*;

impl<'t> Translator<'_, 't> {
    pub(super) fn function_body(&mut self, entry: BlockId) {
        let (scope, definition) = (self.scope, &self.env.definitions[self.definition]);
        let closure = definition.closure.then(|| self.draft.locals.push(None));
        let parameters: Values =
            definition.parameters.iter().map(|parameter| self.draft.locals.push(Some(parameter.name))).collect();
        self.draft.blocks[entry].parameters = closure.iter().chain(&parameters).copied().collect();
        if self.env.parsed.scopes[scope].single_use {
            self.run_only_once(scope, "a function whose inner class uses its variables can be called only once");
        }
        self.open_scope(scope);
        self.open_closure(closure);
        let node = self.env.parsed.scopes[scope].node;
        for (index, parameter) in node.parameters().into_iter().flatten().enumerate() {
            self.receive(index, parameter, parameters[index], closure);
        }
        if self.env.parsed.scopes[scope].has_frame() {
            self.begin_generator();
        }
        let whole = self.range;
        let result = match node {
            _ if self.is_user && self.env.is_in_pio_program(scope) => None,
            Node::Lambda(lambda) => Some(self.expression(&lambda.body)),
            Node::Generator(generator) => {
                self.clauses(&generator.generators, parameters[0], &mut |this| {
                    let item = this.expression(&generator.elt);
                    this.yield_value(item);
                });
                None
            }
            Node::Function(function) => {
                self.suite(&function.body);
                None
            }
            Node::Module(body) => {
                self.module_body(body);
                None
            }
            Node::Class(_) | Node::Comprehension => unreachable!("these are lowered where they stand"),
        };
        let value = result.unwrap_or_else(|| self.at(whole).none());
        self.finish(value, result.is_some());
        self.hold_variables();
        if self.frame.is_some() {
            self.finish_generator(entry);
        }
    }

    /// Leaves the body, once every `finally` has run.
    pub(super) fn finish(&mut self, mut value: Local, explicit: bool) {
        self.release_variables();
        if let Some(frame) = self.frame {
            self.emit(Operation::StoreField { object: frame.object, name: Protocol::Result.symbol(), value });
            value = self.marker(Marker::Stop);
        }
        self.end(Exit::Return { value, explicit });
    }

    fn open_closure(&mut self, closure: Option<Local>) {
        for (index, variable) in self.env.parsed.scopes[self.scope].captures.clone().into_iter().enumerate() {
            let closure = closure.expect("a function that captures has a closure");
            let (local, value) =
                (self.local(variable), self.emit(Operation::ClosureVariable { closure, index: index as u32 }));
            self.copy(local, value);
        }
        if let Some(variable) = self.env.parsed.scopes[self.scope].own_name {
            let itself = closure.unwrap_or_else(|| self.constant(Constant::Function(self.definition)));
            if self.env.parsed.scopes.variables[variable].home == Home::Boxed {
                self.new_box(variable);
            }
            self.store_variable(variable, itself);
        }
    }

    fn receive(&mut self, index: usize, parameter: AnyParameterRef<'t>, mut value: Local, closure: Option<Local>) {
        let Some(variable) = self.target(parameter.name()) else { return };
        if let Some(default) = parameter.default() {
            let (given, blocks) = (self.snapshot(value), [self.new_block(), self.new_block()]);
            self.branch_on_test(given, Test::IsMarker(Marker::Unbound), &[given], blocks);
            value = self.choose(blocks, |this, is_left_out| {
                if is_left_out { this.default_value(parameter.name(), default, closure) } else { given }
            });
        }
        let declared = self.env.definitions[self.definition].parameters[index].clone();
        self.at(parameter.name()).observe(parameter.name().range(), value);
        if declared.kind == ParameterKind::DoubleStar
            && self.is_user
            && self.env.parsed.scopes.variables[variable].inspected
        {
            value = self.hook(Hook::KeywordsDict, &[value]);
        } else if !parameter.is_variadic() {
            value = self.pinned(value, declared.annotation.as_ref());
            value = self.at_inferred_width(parameter.name().range(), value);
            value = self.viper_cast(Some(variable), parameter.annotation(), value);
        }
        self.store_variable(variable, value);
    }

    fn default_value(&mut self, name: &str, default: &'t Expr, closure: Option<Local>) -> Local {
        let scope = self.scope;
        if let Some(variable) = self.env.host_default(scope, name) {
            return self.load_variable(variable);
        }
        let Some(position) = self.env.kept_defaults(scope).iter().position(|&kept| std::ptr::eq(kept, default)) else {
            return self.in_scope(self.env.parent_of(scope), |this| this.expression(default));
        };
        let index = (self.env.parsed.scopes[scope].captures.len() + position) as u32;
        let operation = match closure {
            Some(closure) => Operation::ClosureVariable { closure, index },
            None => Operation::LoadGlobal(self.env.hidden_global(scope, default, "<default>")),
        };
        self.emit(operation)
    }

    pub(super) fn in_scope<T>(&mut self, scope: ScopeId, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = lower(self);
        self.scope = outer;
        result
    }

    /// The function that the scope's `def`, lambda or generator expression makes.
    pub(super) fn function_value(&mut self, scope: ScopeId) -> Local {
        let definition = self.env.definition_of(scope);
        let mut defaults = Values::new();
        for default in self.env.kept_defaults(scope) {
            let value = self.expression(default);
            if self.env.definitions[definition].closure {
                defaults.push(value);
            } else {
                let global = self.env.hidden_global(scope, default, "<default>");
                self.store_global(global, value);
            }
        }
        self.at(self.env.parsed.scopes[scope].range);
        if !self.env.definitions[definition].closure {
            return self.constant(Constant::Function(definition));
        }
        let captured = self.env.parsed.scopes[scope].captures.clone().into_iter().map(|variable| self.local(variable));
        let variables = captured.chain(defaults).collect();
        self.emit(Operation::NewClosure { definition, variables })
    }

    pub(super) fn function_statement(&mut self, function: &'t ast::StmtFunctionDef) {
        let scope = self.env.parsed.scopes.opened_by(function);
        let annotations = function.parameters.iter().filter_map(|parameter| parameter.annotation());
        annotations.chain(function.returns.as_deref()).for_each(|annotation| self.check_annotation_names(annotation));
        let wrappers: Vec<_> =
            self.env.wrappers(scope).into_iter().map(|wrapper| (wrapper, self.expression(wrapper))).collect();
        let program = wrappers.last().and_then(|&(innermost, _)| self.pio_program(scope, innermost));
        let mut value = program.unwrap_or_else(|| self.function_value(scope));
        for &(wrapper, callee) in wrappers.iter().rev() {
            value = self.at(wrapper).call_with(callee, &[value]);
        }
        if self.env.descriptor(scope).is_some() && !wrappers.is_empty() {
            let global = self.env.decorated_global(scope);
            self.store_global(global, value);
        }
        self.at(&function.name).store_name(&function.name, value);
    }

    /// CPython evaluates an annotation, so a name in it must be defined by then. MicroPython and CircuitPython do not.
    pub(super) fn check_annotation_names(&mut self, annotation: &'t Expr) {
        let is_for_a_board = self.env.is_installed(self.scope) || self.env.is_micropython(self.scope);
        if !self.is_user || is_for_a_board || self.env.parsed.unit_of(self.scope).postponed_annotations {
            return;
        }
        let mut names = Names(Vec::new());
        names.visit_expr(annotation);
        for (expression, name) in names.0 {
            let scopes = &self.env.parsed.scopes;
            let variable =
                scopes.lookup(self.scope, name.id.as_str().into(), name.start()).map(|id| &scopes.variables[id]);
            let is_later = variable.is_some_and(|variable| {
                let is_later = |first: &parsed::scopes::Assignment| {
                    name.start() < first.covers.start() && first.loop_start.is_none()
                };
                scopes[variable.scope].frame == scopes[self.scope].frame
                    && variable.assignments.first().is_some_and(is_later)
            });
            if is_later && self.env.unassigned_meaning(self.scope, name.id.as_str().into()).is_none() {
                let hint = "put the annotation in quotes, or write 'from __future__ import annotations'";
                self.fail(name, FaultKind::Undefined, format!("name '{}' is not defined", name.id), hint);
            } else if self.env.is_unknown_name(self.scope, expression) {
                self.load_name(name);
            }
        }
    }

    /// Stops the program if this point is reached twice.
    pub(super) fn run_only_once(&mut self, scope: ScopeId, reason: &str) {
        let global = self.env.new_global(scope, static_symbol!("<has run>"));
        self.env.globals[global].initial = Initial::Constant(Constant::Bool(false));
        let arguments = [self.emit(Operation::LoadGlobal(global)), self.text(reason)];
        self.hook(Hook::RequireFirstRun, &arguments);
        let value = self.constant(Constant::Bool(true));
        self.emit(Operation::StoreGlobal { global, value, definite: false });
    }
}

struct Names<'t>(Vec<(&'t Expr, &'t ast::ExprName)>);

impl<'t> Visitor<'t> for Names<'t> {
    fn visit_expr(&mut self, expression: &'t Expr) {
        match expression {
            Expr::Name(name) => self.0.push((expression, name)),
            Expr::Subscript(_) | Expr::Attribute(_) | Expr::BinOp(_) | Expr::Tuple(_) | Expr::List(_) => {
                visitor::walk_expr(self, expression)
            }
            _ => {}
        }
    }
}
