//! Reads a kernel as a host script describes it: its functions one by one, and a main module that ties them together.

use cranelift_entity::EntityRef;
use ruff_python_ast::Expr;
use serde::Deserialize;

use crate::declare::{Static, keyword};
use crate::modules::UnitKind;
use crate::scopes::{ScopeId, Source, VariableId};
use crate::syntax::{items_of, text_of};
use crate::widths::{self, HostTypes, Widths};
use crate::*;

#[derive(Clone, Debug, Deserialize)]
pub struct Embedding {
    /// Defines the script's classes, variables and RPCs, and `embedded(n)` in it stands for `functions[n]`.
    pub glue: String,
    pub functions: Vec<HostFunction>,
    pub dialect: Dialect,
    /// For ARTIQ's dialect.
    #[serde(default)]
    pub types: HostTypes,
}

/// What the code of a host's functions means.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    #[default]
    Python,
    Artiq,
}

#[derive(Clone, Debug, Deserialize)]
pub struct HostFunction {
    pub path: String,
    pub line: usize,
    /// From the start of the line of its `def`, or a lambda in parentheses.
    pub text: String,
    pub qualified_name: String,
    /// For each name that it takes from outside, and for `=NAME`, a parameter's default: a module and a name in it.
    /// The module is the library's, or empty for the glue.
    pub names: Vec<(String, String, String)>,
}

#[derive(Default)]
pub(crate) struct Embedded {
    dialect: Dialect,
    /// The scope of each function, unless its text holds none.
    functions: Vec<Option<ScopeId>>,
    /// Of the function that is being read.
    names: NameMap<VariableId>,
    pub widths: Widths,
}

impl Environment {
    pub fn load_embedding(&mut self, embedding: &Embedding) -> ModuleId {
        self.embedded = Some(Embedded { dialect: embedding.dialect, ..Embedded::default() });
        let source = |path: &str, text| ModuleSource { path: path.to_owned(), text, ..ModuleSource::default() };
        let glue =
            self.add_module(static_symbol!("__main__"), source("<kernel>", embedding.glue.clone()), UnitKind::Glue);
        for function in &embedding.functions {
            let names = function.names.iter().filter_map(|(name, module, member)| {
                let module = if module.is_empty() { glue } else { self.find_module(module.into(), true).ok()? };
                Some((name.into(), *self.scopes[self.units[module].scope].variables.get(&Symbol::from(member))?))
            });
            let names = names.collect();
            self.embedded.get_or_insert_default().names = names;
            // Blank lines keep the line numbers, and a header keeps the indentation.
            let header = if function.text.starts_with([' ', '\t']) { "if 1:\n" } else { "" };
            let text = "\n".repeat(function.line.saturating_sub(1 + header.lines().count())) + header + &function.text;
            let module = self.add_module(static_symbol!("__main__"), source(&function.path, text), UnitKind::Embedded);
            let scope = ScopeId::new(self.units[module].scope.index() + 1);
            let scope = self.scopes.scopes.is_valid(scope).then_some(scope);
            scope
                .into_iter()
                .for_each(|scope| self.scopes[scope].qualified_name = function.qualified_name.as_str().into());
            self.embedded.get_or_insert_default().functions.push(scope);
        }
        if embedding.dialect == Dialect::Artiq && !self.has_syntax_error() {
            let functions: Vec<ScopeId> =
                self.embedded.iter().flat_map(|it| &it.functions).flatten().copied().collect();
            let widths = widths::infer(self, self.units[glue].scope, &functions, &embedding.types);
            self.embedded.get_or_insert_default().widths = widths;
        }
        self.lower_from(0);
        glue
    }

    pub fn is_embedding(&self) -> bool {
        self.embedded.is_some()
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.embedded.as_ref().map_or(Dialect::Python, |embedded| embedded.dialect)
    }

    pub(crate) fn take_host_names(&mut self) -> NameMap<VariableId> {
        std::mem::take(&mut self.embedded.get_or_insert_default().names)
    }

    pub(crate) fn is_embedded_code(&self, scope: ScopeId) -> bool {
        self.unit_of(scope).kind == UnitKind::Embedded
    }

    /// Whether the scope is that of a function that the host gave.
    pub(crate) fn is_embedded(&self, scope: ScopeId) -> bool {
        self.is_embedded_code(scope) && self.scopes[scope].parent.is_some_and(|parent| self.scopes[parent].is_module())
    }

    /// The function's place among the embedding's.
    pub(crate) fn embedded_number(&self, function: ScopeId) -> Option<usize> {
        self.embedded.as_ref()?.functions.iter().position(|&scope| scope == Some(function))
    }

    /// Whether the script has a function object for it, which lives on after the kernel.
    pub fn is_hosts_function(&self, function: DefinitionId) -> bool {
        let definition = &self.definitions[function];
        let unit = &self.units[definition.module];
        match unit.kind {
            UnitKind::Glue => true,
            UnitKind::Embedded => {
                definition.qualified_name == self.scopes[ScopeId::new(unit.scope.index() + 1)].qualified_name
            }
            _ => false,
        }
    }

    pub(crate) fn embedded_function(&mut self, scope: ScopeId, number: &'static Expr) -> Option<Static> {
        let Static::Constant(Constant::Int(number)) = self.meaning(scope, number)? else { return None };
        let function = (*self.embedded.as_ref()?.functions.get(usize::try_from(number).ok()?)?)?;
        Some(Static::Constant(Constant::Function(self.definition_of(function))))
    }

    /// The glue's variable for a default that the host has already evaluated.
    pub(crate) fn host_default(&self, scope: ScopeId, parameter: &str) -> Option<VariableId> {
        let module = self.scopes[scope].parent.filter(|_| self.is_embedded(scope))?;
        self.scopes[module].variables.get(&Symbol::from(format!("={parameter}"))).copied()
    }

    /// The field for a variable that the glue declares as `name = host_variable("field")`.
    pub(crate) fn host_field(&mut self, id: VariableId) -> Option<Symbol> {
        let variable = &self.scopes.variables[id];
        let (scope, Source::Value(Expr::Call(call))) = (variable.scope, variable.assignments.first()?.source) else {
            return None;
        };
        let is_hosts =
            self.unit_of(scope).kind == UnitKind::Glue && self.form(scope, &call.func) == Some("host_variable");
        text_of(call.arguments.args.first().filter(|_| is_hosts)?).map(Symbol::from)
    }

    /// Reads `@host_class(name=..., qualified_name=..., present=(...), fields=(...), invariants=(...))`.
    pub(crate) fn describe_host_class(&mut self, class: ClassId, decorator: &Expr) {
        let texts =
            |name| keyword(decorator, name).into_iter().flat_map(items_of).filter_map(text_of).map(Symbol::from);
        let class = &mut self.classes[class];
        class.name = texts("name").next().unwrap_or(class.name);
        class.qualified_name = texts("qualified_name").next().unwrap_or(class.name);
        class.host = Some(HostClass {
            always_present: texts("present").collect(),
            fields: texts("fields").collect(),
            invariants: texts("invariants").collect(),
        });
    }

    /// The name of the class whose private names the scope's `__name`s are.
    pub(crate) fn mangling_name(&self, scope: ScopeId) -> Option<Symbol> {
        self.scopes.enclosing_class(scope).map(|class| self.scopes[class].name).or_else(|| {
            let function = self.scopes.ancestors(scope).find(|&scope| self.is_embedded(scope))?;
            self.scopes[function]
                .qualified_name
                .as_str()
                .rsplit('.')
                .nth(1)
                .filter(|&name| name != "<locals>")
                .map(Symbol::from)
        })
    }
}
