//! Gives a declared class its members and fields.

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::function::Descriptor;
use super::{Static, callee, is_dunder};
use crate::declare::Declarer;
use crate::parsed::scopes::{Node, ScopeId, Source, VariableId};
use crate::syntax::{docstring, items_of, name_of, text_of};
use crate::*;

impl<'t> Declarer<'t> {
    pub(crate) fn complete_classes(&mut self) {
        while !self.declarations.incomplete.is_empty() {
            // In the order of declaration, so that a class finds its bases complete.
            for class in std::mem::take(&mut self.declarations.incomplete) {
                self.complete(class);
            }
        }
    }

    fn complete(&mut self, class: ClassId) {
        let scope = self.declarations.class_info[&class].scope.expect("a class without a statement is made whole");
        let Node::Class(node) = self.parsed.scopes[scope].node else {
            unreachable!("a class's scope is a class statement")
        };
        for (name, variable) in self.parsed.scopes[scope].variables.clone() {
            let attribute = self.attribute_name(scope, name.as_str());
            if let Some(member) = self.member(class, variable) {
                self.classes[class].members.insert(attribute, member);
            }
        }
        self.declare_fields(class, scope, node);
        if self.classes[class].library {
            return;
        }
        self.refuse_members(class, scope);
        self.classes[class].slots = self.listed_names(class, scope, "__slots__");
        self.info(class).match_args = self.listed_names(class, scope, "__match_args__");
        if self.info(class).is_protocol {
            let Class { members, fields, .. } = &self.classes[class];
            let inherited =
                self.classes[class].bases.iter().flat_map(|&base| self.classes[base].required.iter().flatten());
            let names = members.keys().chain(fields.keys()).chain(inherited).copied();
            self.classes[class].required =
                Some(names.filter(|name| !["__slots__", "__init__"].contains(&name.as_str())).collect());
        }
        let members = &mut self.classes[class].members;
        let documentation = docstring(&node.body).map_or(Constant::None, Constant::Str);
        members.entry(static_symbol!("__doc__")).or_insert(ClassMember::Constant(documentation));
        self.expand_class(class, scope, node);
        let members = &mut self.classes[class].members;
        if members.contains_key(&static_symbol!("__eq__")) {
            members.entry(static_symbol!("__hash__")).or_insert(ClassMember::Constant(Constant::None));
        }
        self.adopt_replaced_specials(class, scope);
    }

    pub(crate) fn info(&mut self, class: ClassId) -> &mut super::ClassInfo<'t> {
        self.declarations.class_info.get_mut(&class).expect("every class has its entry")
    }

    fn member(&mut self, class: ClassId, id: VariableId) -> Option<ClassMember> {
        let assignments = Some(self.assignments(id)).filter(|assignments| !assignments.is_empty())?;
        let variable = &self.parsed.scopes.variables[id];
        let (name, scope) = (variable.name, variable.scope);
        let is_fixed = assignments.iter().all(|assignment| assignment.clause.is_none()) && !variable.deleted;
        let is_replaced = self.parsed.is_replaced(scope, name);
        let mut member = None;
        for source in assignments.into_iter().map(|assignment| assignment.source) {
            member = match source {
                Source::Definition(function) if (is_fixed && !is_replaced) || self.descriptor(function).is_some() => {
                    self.method(class, function, member)
                }
                Source::Value(value) if is_fixed => self.assigned_member(class, scope, value),
                _ => None,
            };
        }
        Some(match member {
            Some(ClassMember::Method(method)) if matches!(name.as_str(), "__init_subclass__" | "__class_getitem__") => {
                ClassMember::ClassMethod(method)
            }
            Some(member) => member,
            None => match self.variable_meaning(id) {
                Some(meaning) if meaning.is_compile_time_only() => return None,
                Some(Static::Constant(Constant::None)) if is_dunder(name) => ClassMember::Constant(Constant::None),
                Some(Static::Constant(constant)) if self.is_lazy(id) => ClassMember::Constant(constant),
                Some(Static::Global(global)) if self.is_lazy(id) => ClassMember::Variable(global),
                _ => ClassMember::Variable(self.global_of(id)),
            },
        })
    }

    /// `None` for a function that the class variable holds once its decorators have run.
    fn method(&mut self, class: ClassId, function: ScopeId, earlier: Option<ClassMember>) -> Option<ClassMember> {
        let (descriptor, is_wrapped) = (self.descriptor(function), !self.wrappers(function).is_empty());
        let method = match (descriptor, is_wrapped) {
            (None, true) => return None,
            (Some(Descriptor::StaticMethod), true) if self.is_in_pio_program(function) => return None,
            (Some(_), true) => self.forwarder(class, function),
            (_, false) => self.definition_of(function),
        };
        let (getter, mut setter, mut deleter) = match (descriptor, self.extended_property(class, function).or(earlier))
        {
            (None, _) => return Some(ClassMember::Method(method)),
            (Some(Descriptor::StaticMethod), _) => return Some(ClassMember::StaticMethod(method)),
            (Some(Descriptor::ClassMethod), _) => return Some(ClassMember::ClassMethod(method)),
            (Some(Descriptor::CachedProperty), _) => return Some(self.cached_property(class, method)),
            (Some(Descriptor::Property), _) => (method, None, None),
            (Some(Descriptor::Getter), Some(ClassMember::Property { setter, deleter, .. })) => {
                (method, setter, deleter)
            }
            (_, Some(ClassMember::Property { getter, setter, deleter })) => (getter, setter, deleter),
            _ => {
                let (kind, span) = (FaultKind::Refused, self.definitions[method].span);
                let message = format!("'{}' is not a property here", self.parsed.scopes[function].name);
                let hint = "give it the name of the property that it belongs to".to_owned();
                self.fail_class(class, Fault { kind, span, message, hint: hint.into() });
                return None;
            }
        };
        match descriptor {
            Some(Descriptor::Setter) => setter = Some(method),
            Some(Descriptor::Deleter) => deleter = Some(method),
            _ => {}
        }
        Some(ClassMember::Property { getter, setter, deleter })
    }

    /// The property in `@name.setter` or `@Base.name.setter`, unless it is the function's own earlier one.
    fn extended_property(&mut self, class: ClassId, function: ScopeId) -> Option<ClassMember> {
        let (Node::Function(node), scope) = (self.parsed.scopes[function].node, self.parent_of(function)) else {
            return None;
        };
        let property = &node
            .decorator_list
            .iter()
            .find_map(|it| it.expression.as_attribute_expr().filter(|it| Descriptor::of_accessor(it).is_some()))?
            .value;
        match name_of(property) {
            Some(name) => self.classes[class].members.get(&self.attribute_name(scope, name)).cloned(),
            None => self.member_of_base(scope, property),
        }
    }

    /// What `Base.name` is, for a class that is already complete.
    pub(crate) fn member_of_base(&mut self, scope: ScopeId, expression: &'t Expr) -> Option<ClassMember> {
        let attribute = expression.as_attribute_expr()?;
        let Static::Constant(Constant::Class(base)) = self.likely_meaning(scope, &attribute.value)? else {
            return None;
        };
        let name = self.attribute_name(scope, &attribute.attr);
        self.classes[base].order.iter().find_map(|&class| self.classes[class].members.get(&name)).cloned()
    }

    /// Another name for a method, or what `property(...)` and its kin make of functions.
    pub(crate) fn assigned_member(&mut self, class: ClassId, scope: ScopeId, value: &'t Expr) -> Option<ClassMember> {
        if self.classes[class].library
            && let Some(member) = self.member_of_base(scope, value)
        {
            return Some(member);
        }
        let Expr::Call(call) = value else {
            return match name_of(value)
                .and_then(|name| self.classes[class].members.get(&self.attribute_name(scope, name)))
            {
                Some(ClassMember::Variable(_) | ClassMember::Constant(_)) => None,
                Some(member) => Some(member.clone()),
                None if self.parsed.unit_of(scope).is_hidden() => {
                    self.plain_function(scope, value).map(ClassMember::Method)
                }
                None => None,
            };
        };
        let form = self.form(scope, callee(value))?;
        let mut part = |position, name| match call.arguments.find_argument_value(name, position) {
            None | Some(Expr::NoneLiteral(_)) => Some(None),
            Some(function) => self.plain_function(scope, function).map(Some),
        };
        match form {
            Form::StaticMethod => Some(ClassMember::StaticMethod(part(0, "")??)),
            Form::ClassMethod => Some(ClassMember::ClassMethod(part(0, "")??)),
            Form::Property => Some(ClassMember::Property {
                getter: part(0, "fget")??,
                setter: part(1, "fset")?,
                deleter: part(2, "fdel")?,
            }),
            _ => None,
        }
    }

    fn plain_function(&mut self, scope: ScopeId, expression: &'t Expr) -> Option<DefinitionId> {
        if let Expr::Lambda(lambda) = expression {
            let lambda = self.parsed.scopes.opened_by(lambda);
            return self.kept_defaults(lambda).is_empty().then(|| self.definition_of(lambda));
        }
        match self.likely_meaning(scope, expression)? {
            Static::Constant(Constant::Function(function)) => Some(function),
            _ => None,
        }
    }

    fn declare_fields(&mut self, class: ClassId, scope: ScopeId, node: &'t ast::StmtClassDef) {
        let in_body = node.body.iter().filter_map(Stmt::as_ann_assign_stmt);
        let in_body = in_body.filter_map(|field| Some((scope, name_of(&field.target)?, &*field.annotation)));
        let in_methods = self.parsed.scopes[scope].annotated_attributes.clone().into_iter();
        for (scope, name, written) in
            in_body.chain(in_methods.map(|(scope, name, written)| (scope, name.as_str(), written)))
        {
            let annotation = if self.classes[class].library {
                Declarer::library_annotation(written).unwrap_or(Annotation::Any)
            } else if matches!(self.qualifier(scope, written), Some(Form::ClassVar | Form::KeywordOnly)) {
                continue;
            } else if self.is_installed(scope) {
                Annotation::Any
            } else {
                self.annotation(scope, written)
            };
            let name = self.attribute_name(scope, name);
            self.classes[class].fields.entry(name).or_insert(annotation);
        }
    }

    /// The names in a class variable such as `__slots__`.
    fn listed_names(&mut self, class: ClassId, scope: ScopeId, variable: &str) -> Option<Vec<Symbol>> {
        let variable = *self.parsed.scopes[scope].variables.get(&Symbol::from(variable))?;
        let Source::Value(list) = self.only_source(variable)? else { return None };
        let names: Option<Vec<_>> = items_of(list).iter().map(text_of).collect();
        if names.is_none() {
            let (message, hint) = ("these names must be known at compile time", "write them as a tuple of literals");
            self.fail_class(class, self.fault(scope, list, FaultKind::Refused, message, hint));
        }
        let names = names.filter(|names| !names.contains(&"__dict__"))?;
        Some(names.into_iter().map(|name| self.attribute_name(scope, name)).collect())
    }

    fn refuse_members(&mut self, class: ClassId, scope: ScopeId) {
        for (name, variable) in self.parsed.scopes[scope].variables.clone() {
            let (Some(hint), Some(first)) =
                (refusals::member_hint(name.as_str()), self.assignments(variable).first().copied())
            else {
                continue;
            };
            let range = match first.source {
                Source::Definition(function) if let Node::Function(node) = self.parsed.scopes[function].node => {
                    node.name.range
                }
                Source::Value(value) => ruff_text_size::Ranged::range(value),
                _ => self.parsed.scopes[scope].range,
            };
            self.fail_class(
                class,
                self.fault(scope, range, FaultKind::Refused, format!("{name} is not supported"), hint),
            );
        }
    }
}
