//! The types of what a kernel takes from the host: its data, its classes and its functions.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::constraints::Constraint;
use super::types::{Type, TypeId, Width};
use super::{Body, Inference};
use crate::declare::{Origin, Static};
use crate::scopes::{ScopeId, Source, VariableId};
use crate::*;

/// Everything is named as in the glue.
#[derive(Clone, Default, Debug, Deserialize)]
pub struct HostTypes {
    kernel: String,
    /// Each with its keyword, if it has one.
    arguments: Vec<(Option<String>, HostType)>,
    /// By class.
    fields: BTreeMap<String, Named>,
    variables: Named,
    /// Of RPCs.
    results: Named,
    /// For each of the embedding's functions.
    functions: Vec<FunctionTypes>,
}

#[derive(Clone, Debug, Deserialize)]
struct FunctionTypes {
    /// By parameter, and `return`.
    annotations: Named,
    /// The integers among its `names`, of which the glue does not tell Python's from numpy's.
    integers: Named,
}

type Named = BTreeMap<String, HostType>;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum HostType {
    Unknown,
    Integer(Width),
    /// A Python integer that is no attribute, which ARTIQ reads as a literal.
    Literal(Width),
    Float,
    List(Box<HostType>),
    Dict(Box<HostType>),
    Range,
    Array(Box<HostType>, usize),
    Tuple(Vec<HostType>),
    Instance(String),
    /// A function or a class.
    Named(String),
    Method(String, Box<HostType>),
}

impl Inference<'_> {
    pub(super) fn call_kernel(&mut self) {
        let host = self.host;
        // ARTIQ reads the kernel before it knows the arguments.
        let Some(callee) = self.glue_name(&host.kernel) else { return };
        let arguments = host.arguments.iter();
        let arguments = arguments.map(|(name, it)| (name.as_deref().map(Symbol::from), self.host_type(it))).collect();
        let result = self.unknown();
        self.bodies[0].pending.push(Constraint::Call { callee, arguments, result });
    }

    /// A method is added for each class that has it.
    pub(super) fn add_functions(&mut self, functions: Vec<ScopeId>) {
        let wanted: FxHashSet<ScopeId> = functions.iter().copied().collect();
        let classes: Vec<ClassId> = self.host.fields.keys().filter_map(|name| self.glue_class(name)).collect();
        self.env.complete_classes();
        for class in classes {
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

    fn host_type(&mut self, described: &HostType) -> TypeId {
        let kind = match described {
            HostType::Unknown => Type::Unknown,
            HostType::Integer(width) => return self.types.integer(*width),
            HostType::Literal(width) => return self.literal(*width),
            HostType::Float => Type::Float,
            HostType::List(item) => Type::List(self.host_type(item)),
            HostType::Dict(value) => Type::Dict(self.host_type(value)),
            HostType::Range => Type::Range(self.types.integer(Width::Narrow)),
            HostType::Array(element, rank) => Type::Array(self.host_type(element), *rank),
            HostType::Tuple(items) => Type::Tuple(items.iter().map(|item| self.host_type(item)).collect()),
            HostType::Instance(class) => self.glue_class(class).map_or(Type::Unknown, Type::Instance),
            HostType::Named(name) => return self.glue_name(name).unwrap_or_else(|| self.unknown()),
            HostType::Method(function, receiver) => {
                let (function, receiver) = (self.glue_name(function), self.host_type(receiver));
                return function.and_then(|function| self.bound(function, receiver)).unwrap_or_else(|| self.unknown());
            }
        };
        self.types.add(kind)
    }

    fn glue_variable(&self, name: &str) -> Option<VariableId> {
        self.env.scopes[self.glue].variables.get(&Symbol::from(name)).copied()
    }

    fn glue_name(&mut self, name: &str) -> Option<TypeId> {
        self.global(self.glue_variable(name)?)
    }

    fn glue_class(&mut self, name: &str) -> Option<ClassId> {
        match self.env.variable_meaning(self.glue_variable(name)?)? {
            Static::Constant(Constant::Class(class)) => Some(class),
            _ => None,
        }
    }

    fn function_types(&self, function: ScopeId) -> Option<&FunctionTypes> {
        self.host.functions.get(self.env.embedded_number(function)?)
    }

    pub(super) fn host_annotation(&mut self, function: ScopeId, name: &str) -> Option<TypeId> {
        let described = self.function_types(function)?.annotations.get(name)?.clone();
        Some(self.host_type(&described))
    }

    /// For a name that the function being read takes from outside. Each use has a type of its own.
    pub(super) fn outer_name(&mut self, name: &str, variable: VariableId) -> Option<TypeId> {
        let function = self.bodies[self.current].function;
        match function.and_then(|function| self.function_types(function)?.integers.get(name).cloned()) {
            Some(integer) => Some(self.host_type(&integer)),
            None => self.global(variable),
        }
    }

    /// For a variable of a module or of a class.
    fn global(&mut self, id: VariableId) -> Option<TypeId> {
        if let Some(field) = self.env.host_field(id) {
            let host = self.host;
            return Some(self.host_type(host.variables.get(field.as_str())?));
        }
        if let Some(Static::Constant(constant @ (Constant::Function(_) | Constant::Class(_)))) =
            self.env.variable_meaning(id)
        {
            return self.definition(&constant);
        }
        let variable = &self.env.scopes.variables[id];
        let (scope, Source::Value(value)) = (variable.scope, variable.only_source()?) else { return None };
        (self.env.scopes[scope].module == self.env.scopes[self.glue].module)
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
        let (scope, host) = (self.scope_of(function)?, self.host);
        if self.env.unit_of(scope).is_library() {
            return self.library_signature(scope);
        }
        let is_glue = self.env.scopes[scope].parent == Some(self.glue);
        match host.results.get(self.env.scopes[scope].name.as_str()).filter(|_| is_glue) {
            Some(result) => {
                let result = self.host_type(result);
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

    fn bound(&mut self, function: TypeId, receiver: TypeId) -> Option<TypeId> {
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

    fn field(&mut self, class: ClassId, name: Symbol) -> Option<TypeId> {
        let (scope, host) = (self.env.declarations.class_info.get(&class)?.scope?, self.host);
        let described = host.fields.get(self.env.scopes[scope].name.as_str())?.get(name.as_str())?;
        Some(self.host_type(described))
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
                let variable = *self.env.scopes[scope].variables.get(&name)?;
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
