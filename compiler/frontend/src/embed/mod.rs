//! Reads a kernel as a host script describes it: its functions one by one, and a schema of all that they may reach,
//! from which the *glue* is made. That is the main module, which ties them together.

mod glue;
mod readers;
pub(crate) mod schema;
mod stand_ins;
mod template;

use cranelift_entity::EntityRef;
use ruff_python_ast::Expr;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::declare::Declarer;
use crate::declare::{Static, keyword};
use crate::parsed::UnitKind;
use crate::parsed::scopes::{ScopeId, Source, VariableId};
use crate::syntax::{items_of, text_of};
use crate::widths::{self, Host, Widths};
use crate::*;
use glue::Purpose;
pub use schema::{Dialect, Schema};
use schema::{Function, Value};

/// What of its schema a compiled kernel uses, which tells the host what to send and what to expect.
#[derive(Default, Serialize)]
pub struct Used {
    /// The attributes that it reads, each with the number of its table. The table need not have such a field.
    fields: Vec<(usize, &'static str)>,
    rpcs: Vec<usize>,
    /// Whether it looks for Ctrl-C and for changes.
    attends: bool,
}

#[derive(Default)]
pub(crate) struct Embedded {
    dialect: Dialect,
    /// The scope of each function, unless its text holds none.
    functions: Vec<Option<ScopeId>>,
    /// Of the glue's functions, by name.
    purposes: FxHashMap<Symbol, Purpose>,
    pub widths: Widths,
}

impl<'t> Declarer<'t> {
    pub fn load_kernel(&mut self, schema: &Schema) -> Result<ModuleId, String> {
        let made = glue::write(schema)?;
        self.embedded = Some(Embedded { dialect: schema.dialect, purposes: made.purposes, ..Embedded::default() });
        let glue = self.parsed.add_glue(made.text, &made.holes, &made.stubs);
        self.declare_modules();
        let own = self.parsed.scopes[self.parsed.units[glue].scope].variables.clone();
        let variables = made.names.into_iter().filter_map(|(value, name)| Some((value, *own.get(&name)?))).collect();
        let functions: Vec<_> = schema.functions.iter().map(|it| self.load_function(it, &variables)).collect();
        self.embedded.get_or_insert_default().functions = functions.clone();
        if schema.dialect == Dialect::Artiq && !self.parsed.has_syntax_error {
            let host = Host::new(self, schema, self.parsed.units[glue].scope, variables);
            let widths = widths::infer(self, &host, &functions.into_iter().flatten().collect::<Vec<_>>());
            self.embedded.get_or_insert_default().widths = widths;
        }
        Ok(glue)
    }

    fn load_function(&mut self, function: &Function, variables: &FxHashMap<Value, VariableId>) -> Option<ScopeId> {
        let names = function.names.iter().filter_map(|(name, value)| {
            let Value::Library(module, member) = value else { return Some((name.into(), *variables.get(value)?)) };
            let module = self.parsed.find_module(module.into(), true).ok()?;
            Some((
                name.into(),
                *self.parsed.scopes[self.parsed.units[module].scope].variables.get(&Symbol::from(member))?,
            ))
        });
        let names = names.collect();
        // Blank lines keep the line numbers, and a header keeps the indentation.
        let header = if function.text.starts_with([' ', '\t']) { "if 1:\n" } else { "" };
        let text = "\n".repeat(function.line.saturating_sub(1 + header.lines().count())) + header + &function.text;
        let source = ModuleSource { path: function.path.clone(), text, ..ModuleSource::default() };
        self.parsed.add_embedded(source, names, function.qualified_name.as_str().into())
    }

    /// For a word that the glue uses and does not define: a builtin, or a language item.
    pub(crate) fn glue_meaning(&mut self, name: Symbol) -> Option<Static> {
        let word = template::written_name(name)?;
        let marked = word.parse().map(LangItem::Hook).or_else(|_| word.parse().map(LangItem::Class));
        if let Ok(item) = marked {
            return Some(Static::Constant(self.lang_item(item)));
        }
        [ModuleRole::BuiltinNames, ModuleRole::Intrinsics].into_iter().find_map(|role| {
            let module = self.module_with(role);
            self.static_member(module, word.into())
        })
    }

    fn purpose(&self, function: DefinitionId) -> Option<&Purpose> {
        self.embedded.as_ref()?.purposes.get(&self.definitions[function].name)
    }

    /// The number of the table whose objects the function fills in.
    pub fn table_filled_by(&self, function: DefinitionId) -> Option<usize> {
        if let Purpose::Fill(table) = *self.purpose(function)? { Some(table) } else { None }
    }

    /// From the definitions that the kernel reaches, and the attributes that it reads of what those fill in.
    pub fn used_by_kernel(
        &self,
        reached: impl IntoIterator<Item = DefinitionId>,
        read: &[(DefinitionId, Symbol)],
    ) -> Used {
        let fields = read.iter().filter_map(|&(function, name)| Some((self.table_filled_by(function)?, name.as_str())));
        let mut used = Used { fields: fields.collect(), ..Used::default() };
        for definition in reached {
            match self.purpose(definition) {
                Some(Purpose::Rpc(number)) => used.rpcs.push(*number),
                Some(Purpose::Attention) => used.attends = true,
                Some(Purpose::Fill(_)) | None => {}
            }
        }
        used.fields.sort_unstable();
        used.fields.dedup();
        used.rpcs.sort_unstable();
        used
    }

    pub fn kernel_span(&mut self) -> Option<Span> {
        let kernel = self.definition_of((*self.embedded.as_ref()?.functions.first()?)?);
        Some(self.definitions[kernel].span)
    }

    /// The number of the RPC that the function is the stub of.
    pub(crate) fn rpc_number(&self, function: ScopeId) -> Option<usize> {
        match self.embedded.as_ref()?.purposes.get(&self.parsed.scopes[function].name)? {
            Purpose::Rpc(number) => Some(*number),
            Purpose::Fill(_) | Purpose::Attention => None,
        }
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.embedded.as_ref().map_or(Dialect::Python, |embedded| embedded.dialect)
    }

    pub(crate) fn is_embedded_code(&self, scope: ScopeId) -> bool {
        self.parsed.unit_of(scope).kind == UnitKind::Embedded
    }

    /// Whether the scope is that of a function that the host gave.
    pub(crate) fn is_embedded(&self, scope: ScopeId) -> bool {
        self.is_embedded_code(scope)
            && self.parsed.scopes[scope].parent.is_some_and(|parent| self.parsed.scopes[parent].is_module())
    }

    /// The function's place among the schema's.
    pub(crate) fn embedded_number(&self, function: ScopeId) -> Option<usize> {
        self.embedded.as_ref()?.functions.iter().position(|&scope| scope == Some(function))
    }

    pub fn is_hosts_function(&self, function: DefinitionId) -> bool {
        let definition = &self.definitions[function];
        let unit = &self.parsed.units[definition.module];
        match unit.kind {
            UnitKind::Glue => true,
            UnitKind::Embedded => {
                definition.qualified_name == self.parsed.scopes[ScopeId::new(unit.scope.index() + 1)].qualified_name
            }
            _ => false,
        }
    }

    pub(crate) fn embedded_function(&mut self, scope: ScopeId, number: &'t Expr) -> Option<Static> {
        let Static::Constant(Constant::Int(number)) = self.meaning(scope, number)? else { return None };
        let function = (*self.embedded.as_ref()?.functions.get(usize::try_from(number).ok()?)?)?;
        Some(Static::Constant(Constant::Function(self.definition_of(function))))
    }

    /// The glue's variable for a default that the host has already evaluated.
    pub(crate) fn host_default(&self, scope: ScopeId, parameter: &str) -> Option<VariableId> {
        let module = self.parsed.scopes[scope].parent.filter(|_| self.is_embedded(scope))?;
        self.parsed.scopes[module].variables.get(&Symbol::from(format!("={parameter}"))).copied()
    }

    /// The field for a variable that the glue declares as `name = host_variable("field")`.
    pub(crate) fn host_field(&mut self, id: VariableId) -> Option<Symbol> {
        let variable = &self.parsed.scopes.variables[id];
        let (scope, Source::Value(Expr::Call(call))) = (variable.scope, variable.assignments.first()?.source) else {
            return None;
        };
        let is_hosts = self.parsed.unit_of(scope).kind == UnitKind::Glue
            && self.form(scope, &call.func) == Some(Form::HostVariable);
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
        self.parsed.scopes.enclosing_class(scope).map(|class| self.parsed.scopes[class].name).or_else(|| {
            let function = self.parsed.scopes.ancestors(scope).find(|&scope| self.is_embedded(scope))?;
            self.parsed.scopes[function]
                .qualified_name
                .as_str()
                .rsplit('.')
                .nth(1)
                .filter(|&name| name != "<locals>")
                .map(Symbol::from)
        })
    }
}
