//! The members of an enum, from the body of its class or from a call.

use indexmap::IndexMap;
use ruff_python_ast::{self as ast, Expr};

use super::Translator;
use crate::declare::{Static, callee};
use crate::flow::Local;
use crate::parsed::scopes::VariableId;
use crate::*;

/// The body of an enum, in which a member's name still means its plain value.
pub struct Enumeration {
    class: Local,
    pub members: IndexMap<VariableId, Local>,
    /// A list of the values so far, if the body uses `auto()`.
    values: Option<Local>,
    /// The member whose value is being evaluated.
    current_name: Option<Symbol>,
}

impl<'t> Translator<'_, 't> {
    pub(super) fn class_body(&mut self, class: ClassId, value: Local, node: &'t ast::StmtClassDef) {
        let uses_auto =
            node.body.iter().filter_map(ast::Stmt::as_assign_stmt).any(|assign| self.mentions_auto(&assign.value));
        let enumeration = self.env.is_enum(class).then(|| Enumeration {
            class: value,
            members: IndexMap::new(),
            values: uses_auto.then(|| self.new_list()),
            current_name: None,
        });
        let outer = std::mem::replace(&mut self.enumeration, enumeration);
        self.suite(&node.body);
        let Some(enumeration) = std::mem::replace(&mut self.enumeration, outer) else { return };
        self.at(&node.name).call_method(value, Protocol::Begin.symbol(), &[]);
        for (variable, raw) in enumeration.members {
            let name = self.text(self.env.parsed.scopes.variables[variable].name.as_str());
            let member = self.call_method(value, Protocol::Define.symbol(), &[name, raw]);
            self.store_variable(variable, member);
        }
    }

    fn mentions_auto(&mut self, value: &'t Expr) -> bool {
        syntax::items_of(value).iter().any(|item| self.env.form(self.scope, callee(item)) == Some(Form::Auto))
    }

    /// Drafts `name = value`, and gives true, in the body of an enum.
    pub(super) fn enum_assignment(&mut self, name: &ast::ExprName, value: &'t Expr) -> bool {
        let Some(enumeration) = &mut self.enumeration else { return false };
        enumeration.current_name = Some(name.id.as_str().into());
        let raw = self.expression(value);
        self.enumeration.iter_mut().for_each(|enumeration| enumeration.current_name = None);
        let is_method = match self.env.meaning(self.scope, value) {
            // What CPython has in C does not bind, and so is a member like any other.
            Some(Static::Constant(Constant::Function(function))) => !self.env.definitions[function].library,
            _ => false,
        };
        if value.is_lambda_expr() || is_method || !self.add_enum_member(name, raw) {
            self.at(name).store_name(&name.id, raw);
        }
        true
    }

    /// Gives false where a store to this name makes no member.
    pub(super) fn add_enum_member(&mut self, name: &ast::ExprName, raw: Local) -> bool {
        let is_reserved = (name.id.starts_with('_') && name.id.ends_with('_')) || name.id.starts_with("__");
        if self.enumeration.is_none() || is_reserved || !self.env.parsed.scopes[self.scope].is_class() {
            return false;
        }
        let (Some(variable), Some(enumeration)) = (self.target(&name.id), &mut self.enumeration) else { return false };
        let (values, earlier) = (enumeration.values, enumeration.members.insert(variable, raw));
        values.into_iter().for_each(|values| _ = self.call_method(values, "append", &[raw]));
        if earlier.is_some() {
            let kind = self.env.raising(KnownClass::TypeError);
            self.fail(name, kind, format!("'{}' is already defined in this enum", name.id), "");
        }
        true
    }

    pub(super) fn next_enum_value(&mut self) -> Local {
        let Some(&Enumeration { class, values: Some(values), current_name: Some(name), ref members }) =
            self.enumeration.as_ref()
        else {
            return self.static_value(Static::Form(Form::Auto));
        };
        let (count, start) = (members.len(), self.integer(1));
        self.automatic_value(class, name, start, count, values)
    }

    fn automatic_value(
        &mut self,
        class: Local,
        name: Symbol,
        start: Local,
        count: usize,
        earlier_values: Local,
    ) -> Local {
        let arguments = [self.text(name.as_str()), start, self.integer(count as i64), earlier_values];
        self.call_method(class, "_generate_next_value_", &arguments)
    }

    /// For a class that a call of `Enum` makes. It does nothing for another.
    pub(super) fn define_listed_members(&mut self, class: ClassId, start: Option<&'t Expr>) {
        let listed = self.env.info(class).listed_members.clone();
        if listed.is_empty() {
            return;
        }
        if self.nesting > 0 || !self.env.parsed.scopes[self.env.parsed.scopes[self.scope].frame].is_module() {
            self.run_only_once(self.scope, "an enum can be defined only once");
        }
        let (class, values) = (self.constant(Constant::Class(class)), self.new_list());
        let start = start.map(|start| self.expression(start)).unwrap_or_else(|| self.integer(1));
        self.call_method(class, Protocol::Begin.symbol(), &[]);
        for (count, (global, written)) in listed.into_iter().enumerate() {
            let name = self.env.globals[global].name;
            let raw = match written {
                Some(value) => self.expression(value),
                None => self.automatic_value(class, name, start, count, values),
            };
            self.call_method(values, "append", &[raw]);
            let name = self.text(name.as_str());
            let member = self.call_method(class, Protocol::Define.symbol(), &[name, raw]);
            self.store_global(global, member);
        }
    }
}
