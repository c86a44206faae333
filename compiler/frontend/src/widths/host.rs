//! The types of the host's classes and functions.

use rustc_hash::FxHashSet;

use super::constraints::Constraint;
use super::types::{Type, TypeId, Width};
use super::{Body, Inference};
use crate::declare::{Origin, Static};
use crate::embed::schema::{Function, Value};
use crate::parsed::scopes::{ScopeId, Source, VariableId};
use crate::*;

impl<'a, 't> Inference<'a, 't> {
    pub(super) fn call_kernel(&mut self) {
        let entry = &self.host.schema.entry;
        // ARTIQ reads the kernel before it knows the arguments.
        let Some(callee) = self.named(&entry.kernel) else { return };
        let arguments = entry.arguments.iter();
        let arguments = arguments.map(|it| (it.keyword.as_deref().map(Symbol::from), self.argument(it))).collect();
        let result = self.unknown();
        self.bodies[0].pending.push(Constraint::Call { callee, arguments, result });
    }

    /// A method is added for each class that has it.
    pub(super) fn add_functions(&mut self, functions: Vec<ScopeId>) {
        let wanted: FxHashSet<ScopeId> = functions.iter().copied().collect();
        self.env.complete_classes();
        for &class in self.host.fields.keys() {
            let bases = self.env.classes[class].order.iter();
            for (name, member) in bases.flat_map(|&base| self.env.classes[base].members.clone()).collect::<Vec<_>>() {
                if let ClassMember::Method(method) | ClassMember::Property { getter: method, .. } = member
                    && self.scope_of(method).is_some_and(|scope| wanted.contains(&scope))
                {
                    self.attribute(Type::Instance(class), name);
                }
            }
        }
        let added: FxHashSet<ScopeId> = self.bodies.iter().filter_map(|body| body.function).collect();
        for function in functions.into_iter().filter(|function| !added.contains(function)) {
            self.body(function, None);
        }
    }

    pub(super) fn named(&mut self, value: &Value) -> Option<TypeId> {
        self.global(*self.host.variables.get(value)?)
    }

    fn described(&self, function: ScopeId) -> Option<&'a Function> {
        self.host.schema.functions.get(self.env.embedded_number(function)?)
    }

    pub(super) fn host_annotation(&mut self, function: ScopeId, name: &str) -> Option<TypeId> {
        let (_, annotation) = self.described(function)?.annotations.iter().find(|it| it.0 == name)?;
        Some(self.declared(annotation))
    }

    /// For a name that the function being read takes from outside. Each use has a type of its own.
    pub(super) fn outer_name(&mut self, name: &str, variable: VariableId) -> Option<TypeId> {
        let function = self.bodies[self.current].function;
        match function.and_then(|function| self.described(function)?.integers.iter().find(|it| it.0 == name)) {
            Some((_, integer)) => Some(self.declared(integer)),
            None => self.global(variable),
        }
    }

    /// For a variable of a module or of a class.
    fn global(&mut self, id: VariableId) -> Option<TypeId> {
        if let Some(field) = self.env.host_field(id) {
            return self.host_variable(field);
        }
        if let Some(Static::Constant(constant @ (Constant::Function(_) | Constant::Class(_)))) =
            self.env.variable_meaning(id)
        {
            return self.definition(&constant);
        }
        let variable = &self.env.parsed.scopes.variables[id];
        let (scope, Source::Value(value)) = (variable.scope, variable.only_source()?) else { return None };
        (self.env.parsed.scopes[scope].module == self.env.parsed.scopes[self.host.glue].module)
            .then(|| self.within(scope, |this| this.expression(value)))
    }

    pub(super) fn definition(&mut self, constant: &Constant) -> Option<TypeId> {
        match *constant {
            Constant::Class(class) => Some(self.types.add(Type::Class(class))),
            Constant::Function(function) => {
                let known = self.bodies.len();
                let signature = self.function(function, None);
                // ARTIQ reads a function that is called by name before its caller, and a method after.
                if self.bodies.len() > known {
                    self.order.pop();
                    self.read(known);
                    let caller = self.order.iter().position(|&body| body == self.current);
                    self.order.insert(caller.unwrap_or(self.order.len()), known);
                }
                signature
            }
            _ => None,
        }
    }

    fn function(&mut self, function: DefinitionId, class: Option<ClassId>) -> Option<TypeId> {
        let scope = self.scope_of(function)?;
        if self.env.parsed.unit_of(scope).is_library() {
            return self.library_signature(scope);
        }
        match self.env.rpc_number(scope) {
            Some(number) => {
                let result = self.rpc_result(number);
                Some(self.types.add(Type::Function([].into(), result)))
            }
            None => self.body(scope, class),
        }
    }

    fn scope_of(&self, function: DefinitionId) -> Option<ScopeId> {
        if let Origin::Scope(scope) = *self.env.declarations.origins.get(&function)? { Some(scope) } else { None }
    }

    /// Gives the function's type.
    fn body(&mut self, function: ScopeId, class: Option<ClassId>) -> Option<TypeId> {
        if let Some(&number) = self.body_numbers.get(&(function, class)) {
            return self.bodies[number].signature;
        }
        let number = self.bodies.len();
        self.body_numbers.insert((function, class), number);
        self.bodies.push(Body { function: Some(function), ..Body::default() });
        self.order.push(number);
        let caller = std::mem::replace(&mut self.current, number);
        self.bodies[number].signature = Some(self.signature(function));
        self.current = caller;
        self.bodies[number].signature
    }

    pub(super) fn bound(&mut self, function: TypeId, receiver: TypeId) -> Option<TypeId> {
        let Type::Function(parameters, result) = self.types.get(function) else { return None };
        let Some((&(_, first), others)) = parameters.split_first() else { return Some(function) };
        self.types.unify(first, receiver);
        Some(self.types.add(Type::Function(others.into(), result)))
    }

    pub(super) fn attribute(&mut self, object: Type, name: Symbol) -> Option<TypeId> {
        let kind = match (object, name.as_str()) {
            (Type::Instance(class), _) => {
                if let Some(&known) = self.attributes.get(&(class, name)) {
                    return Some(known);
                }
                let found = self.field(class, name).or_else(|| self.member(class, name, true));
                let found = found.unwrap_or_else(|| self.unknown());
                self.attributes.insert((class, name), found);
                return Some(found);
            }
            (Type::Class(class), _) => return self.member(class, name, false),
            (Type::Range(item), "start" | "stop" | "step") => return Some(item),
            (Type::Array(_, rank), "shape") => Type::Tuple(vec![self.types.integer(Width::Narrow); rank].into()),
            (Type::List(item), "append" | "add") => Type::Function([(name, item)].into(), self.unknown()),
            (Type::List(item), "pop") => Type::Function([].into(), item),
            _ => return None,
        };
        Some(self.types.add(kind))
    }

    fn member(&mut self, class: ClassId, name: Symbol, is_on_instance: bool) -> Option<TypeId> {
        self.env.complete_classes();
        let classes = &self.env.classes;
        let (owner, member) =
            classes[class].order.iter().find_map(|&base| Some((base, classes[base].members.get(&name)?.clone())))?;
        let instance = self.types.add(Type::Instance(class));
        match member {
            ClassMember::Method(method) if is_on_instance => {
                self.function(method, Some(class)).and_then(|method| self.bound(method, instance))
            }
            ClassMember::Method(function) | ClassMember::StaticMethod(function) => self.function(function, None),
            ClassMember::ClassMethod(method) => {
                let receiver = self.types.add(Type::Class(class));
                self.function(method, Some(class)).and_then(|method| self.bound(method, receiver))
            }
            ClassMember::Property { getter, .. } => {
                let getter = self.function(getter, Some(class)).and_then(|getter| self.bound(getter, instance))?;
                let Type::Function(_, result) = self.types.get(getter) else { return None };
                Some(result)
            }
            ClassMember::Constant(_) | ClassMember::Variable(_) => {
                let scope = self.env.declarations.class_info.get(&owner)?.scope?;
                let variable = *self.env.parsed.scopes[scope].variables.get(&name)?;
                self.as_attribute(|this| this.global(variable))
            }
        }
    }

    /// The integers in an attribute have the widths that their values need, whatever their use.
    pub(super) fn as_attribute<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let earlier = self.bodies[self.current].literals.len();
        let result = read(self);
        for (literal, width) in self.bodies[self.current].literals.split_off(earlier) {
            self.types.settle(literal, width);
        }
        result
    }
}
