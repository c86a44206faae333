//! What the user's code does with names at run time, as far as its text shows.

use indexmap::IndexSet;
use ruff_python_ast::{self as ast, Expr, ExprContext};
use rustc_hash::FxHashSet;

use crate::declare::is_dunder;
use crate::parsed::ParsedModules;
use crate::parsed::scopes::{Node, ScopeId, Scopes};
use crate::syntax::{name_of, text_of};
use crate::*;

#[derive(Default)]
pub struct Reflection {
    /// The attributes that are assigned on anything but `self`, which may be a class or a module.
    pub patched: FxHashSet<Symbol>,
    /// Whether `setattr` does that with a computed name.
    pub patches_by_name: bool,
    /// The variables, by name, on which it does.
    pub patched_by_name: FxHashSet<Symbol>,
    /// The special methods that are assigned, each with the name of the variable that they are assigned on.
    pub patched_specials: IndexSet<(Symbol, Symbol)>,
    pub deletes_by_name: bool,
    pub makes_properties: bool,
    pub has_template_paths: bool,
    pub has_wide_literals: bool,
    /// The variables that are given as an attribute's name.
    pub names: FxHashSet<(ScopeId, Symbol)>,
    /// The modules that call `globals()`, and those that may assign through it.
    pub reads_globals: FxHashSet<ModuleId>,
    pub writes_globals: FxHashSet<ModuleId>,
}

fn is_globals(expression: &Expr) -> bool {
    Builtin::called_by(expression) == Some(Builtin::Globals)
}

fn has_template_path(text: &str) -> bool {
    let mut fields = text.split('{').skip(1);
    fields.any(|field| field.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_').starts_with(['.', '[']))
}

fn has_wide_literal(element: &ast::InterpolatedStringElement) -> bool {
    match element {
        ast::InterpolatedStringElement::Literal(literal) => !literal.value.is_ascii(),
        ast::InterpolatedStringElement::Interpolation(field) => {
            field.format_spec.iter().flat_map(|spec| spec.elements.iter()).any(has_wide_literal)
        }
    }
}

/// `sys.modules[__name__]`.
pub fn is_own_module(expression: &Expr) -> bool {
    let Expr::Subscript(item) = expression else { return false };
    let Expr::Attribute(table) = &*item.value else { return false };
    (name_of(&table.value), table.attr.as_str(), name_of(&item.slice)) == (Some("sys"), "modules", Some("__name__"))
}

impl<'t> Scopes<'t> {
    /// For each expression of the user's.
    pub(crate) fn note_reflection(&mut self, scope: ScopeId, expression: &Expr) {
        let module = self[scope].module;
        match expression {
            Expr::Attribute(attribute) if attribute.ctx != ExprContext::Load => {
                self.note_store(scope, &attribute.value, Some(&attribute.attr))
            }
            Expr::Attribute(method)
                if is_globals(&method.value) && BuiltinMethod::spelt_by(expression) != Some(BuiltinMethod::Get) =>
            {
                self.reflection.writes_globals.insert(module);
            }
            Expr::Subscript(item) if is_globals(&item.value) && item.ctx != ExprContext::Load => {
                self.reflection.writes_globals.insert(module);
            }
            Expr::Subscript(_) if is_own_module(expression) => {
                self.reflection.reads_globals.insert(module);
                self.reflection.writes_globals.insert(module);
            }
            Expr::Call(_) if is_globals(expression) => _ = self.reflection.reads_globals.insert(module),
            Expr::StringLiteral(text) => {
                self.reflection.has_template_paths |= has_template_path(text.value.to_str());
                self.reflection.has_wide_literals |= !text.value.to_str().is_ascii();
            }
            Expr::FString(text) => self.reflection.has_wide_literals |= text.value.elements().any(has_wide_literal),
            Expr::Call(call) => self.note_call(scope, call),
            _ => {}
        }
    }

    fn note_call(&mut self, scope: ScopeId, call: &ast::ExprCall) {
        let Some(callee) = Builtin::spelt_by(&call.func) else { return };
        self.reflection.makes_properties |= callee == Builtin::Property;
        let (true, [object, name, ..]) = (callee.takes_a_name(), &call.arguments.args[..]) else { return };
        self.reflection.names.extend(name_of(name).map(|name| (scope, name.into())));
        self.reflection.deletes_by_name |= callee == Builtin::Delattr;
        if matches!(callee, Builtin::Setattr | Builtin::Delattr) {
            self.note_store(scope, object, text_of(name));
        }
    }

    fn note_store(&mut self, scope: ScopeId, object: &Expr, name: Option<&str>) {
        self.stored_attributes.extend(name.map(Symbol::from));
        let may_take_a_class = self.ancestors(scope).any(|scope| match self[scope].node {
            Node::Function(function) => {
                let mut decorators = function.decorator_list.iter();
                decorators.any(|it| Builtin::spelt_by(&it.expression) == Some(Builtin::Classmethod))
                    || matches!(function.name.as_str(), "__new__" | "__init_subclass__")
                    || self[scope].parent.is_some_and(|parent| self[parent].is_module())
            }
            _ => false,
        });
        if name_of(object) == Some("self") && !may_take_a_class {
            return;
        }
        match name {
            Some(name) => {
                let class = self.enclosing_class(scope).map(|class| self[class].name.as_str().trim_start_matches('_'));
                self.reflection.patched.insert(name.into());
                let owner = name_of(object).filter(|_| is_dunder(name.into()));
                self.reflection.patched_specials.extend(owner.map(|owner| (name.into(), owner.into())));
                self.reflection.patched.extend(
                    class.filter(|_| name.starts_with("__")).map(|class| Symbol::from(format!("_{class}{name}"))),
                );
            }
            None => {
                self.reflection.patches_by_name = true;
                self.reflection.patched_by_name.extend(name_of(object).map(Symbol::from));
            }
        }
    }
}

impl<'t> ParsedModules<'t> {
    pub fn may_be_given_to_a_class(&self, name: Option<Symbol>) -> bool {
        let reflection = &self.scopes.reflection;
        reflection.patches_by_name || name.is_some_and(|name| reflection.patched.contains(&name))
    }

    pub fn deletes_by_name(&self) -> bool {
        // A copy gets only the fields that these two pass on.
        let chooses_state = ["__getstate__", "__setstate__"].iter().any(|it| self.scopes.special_methods.contains(it));
        self.scopes.reflection.deletes_by_name || chooses_state
    }

    pub fn has_template_paths(&self) -> bool {
        self.scopes.reflection.has_template_paths || self.is_embedding
    }

    /// A name or a file's path can become a text too.
    pub fn has_wide_sources(&self) -> bool {
        let mut files = self.units.values().map(|unit| &self.files[unit.file]).filter(|file| !file.library);
        self.scopes.reflection.has_wide_literals
            || self.is_embedding
            || files.any(|file| !file.text.is_ascii() || !file.path.is_ascii())
    }

    pub fn makes_properties(&self) -> bool {
        self.scopes.reflection.makes_properties
    }

    /// Whether a computed name may assign the variables of a class or a module.
    pub(crate) fn is_patched_by_name(&self, scope: ScopeId) -> bool {
        let (reflection, module) = (&self.scopes.reflection, self.scopes[scope].module);
        if self.scopes[scope].is_class() {
            return reflection.patches_by_name;
        }
        let short_name = self.units[module].name.as_str().rsplit('.').next().unwrap_or_default();
        self.scopes[scope].is_module()
            && (reflection.writes_globals.contains(&module) || reflection.patched_by_name.contains(&short_name.into()))
    }

    /// Whether the class is the one that a variable of this name may hold: by its own name, or in a decorator.
    pub fn may_be_called(&self, class: ScopeId, variable: Symbol) -> bool {
        let is_decorated = matches!(self.scopes[class].node, Node::Class(node) if !node.decorator_list.is_empty());
        let names_a_class = || self.scopes.scopes.values().any(|scope| scope.is_class() && scope.name == variable);
        self.unit_of(class).runs() && (self.scopes[class].name == variable || (is_decorated && !names_a_class()))
    }

    /// Whether code may assign another function in place of a method of the class.
    pub(crate) fn is_replaced(&self, class: ScopeId, method: Symbol) -> bool {
        let reflection = &self.scopes.reflection;
        (self.unit_of(class).runs() && reflection.patched.contains(&method))
            || (!is_dunder(method) && reflection.patched_by_name.iter().any(|&it| self.may_be_called(class, it)))
    }
}
