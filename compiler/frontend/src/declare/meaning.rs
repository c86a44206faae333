//! What names and expressions mean at compile time.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::{Ranged, TextSize};

use super::{Origin, Static, is_dunder, keyword};
use crate::declare::Declarer;
use crate::parsed::UnitKind;
use crate::parsed::scopes::{Assignment, ScopeId, Source, Variable, VariableId};
use crate::syntax::{address, docstring, is_literal, text_of};
use crate::*;

impl<'t> Declarer<'t> {
    /// What the expression gives whenever it has a value.
    pub(crate) fn meaning(&mut self, scope: ScopeId, expression: &'t Expr) -> Option<Static> {
        match expression {
            Expr::Name(name) => self.name_meaning(scope, name.id.as_str().into(), name.start()),
            Expr::Attribute(attribute) => {
                let Static::Constant(owner) = self.meaning(scope, &attribute.value)? else { return None };
                self.attribute_meaning(&owner, attribute.attr.as_str().into())
            }
            Expr::Call(_) | Expr::Subscript(_) | Expr::BinOp(_) | Expr::UnaryOp(_) => {
                if let Some(known) = self.declarations.expression_meanings.get(&address(expression)) {
                    return known.clone();
                }
                let meaning = self.compound_meaning(scope, expression);
                self.declarations.expression_meanings.insert(address(expression), meaning.clone());
                meaning
            }
            Expr::NumberLiteral(ast::ExprNumberLiteral { value: ast::Number::Float(number), .. }) => {
                Some(Static::Constant(Constant::Float(self.rounded(*number).to_bits())))
            }
            _ => super::fold::literal(expression),
        }
    }

    /// Like `meaning`, but a name with several assignments is taken to hold the last one before it.
    pub(crate) fn likely_meaning(&mut self, scope: ScopeId, expression: &'t Expr) -> Option<Static> {
        self.meaning(scope, expression).or_else(|| {
            let name = match expression {
                Expr::Attribute(attribute) => {
                    let Static::Constant(owner) = self.likely_meaning(scope, &attribute.value)? else { return None };
                    let name = attribute.attr.as_str().into();
                    return self.attribute_meaning(&owner, name).or_else(|| match owner {
                        Constant::Module(module) => self.likely_member(module, name),
                        _ => None,
                    });
                }
                Expr::If(choice) => {
                    let chosen = if self.decided(scope, &choice.test)? { &choice.body } else { &choice.orelse };
                    return self.likely_meaning(scope, chosen);
                }
                _ => expression.as_name_expr()?,
            };
            let id = self.parsed.scopes.lookup(scope, name.id.as_str().into(), name.start())?;
            self.likely_variable_meaning(id, name.start())
        })
    }

    fn likely_variable_meaning(&mut self, id: VariableId, offset: TextSize) -> Option<Static> {
        let mut assignments = self.assignments(id);
        assignments
            .sort_by_cached_key(|assignment| (assignment.covers.start() <= offset, !self.is_fallback(assignment)));
        let source = assignments.last()?.source;
        self.source_meaning(id, source).or_else(|| {
            if !self.declarations.being_evaluated.insert(id) {
                return None;
            }
            let scope = self.parsed.scopes.variables[id].scope;
            let meaning = match source {
                Source::Value(value) => self.likely_meaning(scope, value),
                Source::Member(module, member) => {
                    self.parsed.import_from(scope, module).ok().and_then(|module| self.likely_member(module, member))
                }
                _ => None,
            };
            self.declarations.being_evaluated.remove(&id);
            meaning
        })
    }

    fn likely_member(&mut self, module: ModuleId, name: Symbol) -> Option<Static> {
        let variable = *self.parsed.scopes[self.parsed.units[module].scope].variables.get(&name)?;
        self.likely_variable_meaning(variable, TextSize::new(u32::MAX))
    }

    pub(crate) fn form(&mut self, scope: ScopeId, expression: &'t Expr) -> Option<Form> {
        match self.meaning(scope, expression)? {
            Static::Form(form) => Some(form),
            _ => None,
        }
    }

    pub(crate) fn name_meaning(&mut self, scope: ScopeId, name: Symbol, offset: TextSize) -> Option<Static> {
        match self.parsed.scopes.lookup(scope, name, offset) {
            Some(variable) => self.variable_meaning(variable),
            None => self.unassigned_meaning(scope, name),
        }
    }

    /// For a name that no enclosing scope assigns.
    pub(crate) fn unassigned_meaning(&mut self, scope: ScopeId, name: Symbol) -> Option<Static> {
        if let Some(preset) =
            self.declarations.presets.get(&self.parsed.scopes[scope].module).and_then(|it| it.get(&name))
        {
            return Some(preset.clone());
        }
        let module = self.parsed.scopes[scope].module;
        if self.parsed.units[module].kind == UnitKind::Glue
            && let Some(meaning) = self.glue_meaning(name)
        {
            return Some(meaning);
        }
        Some(Static::Constant(match name.as_str() {
            "NotImplemented" => Constant::NotImplemented,
            "Ellipsis" => Constant::Ellipsis,
            "__debug__" => Constant::Bool(true),
            "__name__" => Constant::Str(self.parsed.units[module].name.as_str().into()),
            "__file__" => Constant::Str(self.parsed.files[self.parsed.units[module].file].path.as_str().into()),
            "__package__" if self.parsed.units[module].kind == UnitKind::Main => Constant::None,
            "__package__" => Constant::Str(self.parsed.units[module].package.as_str().into()),
            "__doc__" => {
                let parsed::scopes::Node::Module(body) = self.parsed.scopes[self.parsed.units[module].scope].node
                else {
                    return None;
                };
                docstring(body).map_or(Constant::None, Constant::Str)
            }
            "__class__" => Constant::Class(self.class_of(self.parsed.scopes.enclosing_class(scope)?)?),
            _ => {
                let builtins = self.module_with(ModuleRole::BuiltinNames);
                let builtin = self.static_member(builtins, name);
                return builtin
                    .or_else(|| self.is_micropython(scope).then(|| self.micropython_meaning(scope, name))?);
            }
        }))
    }

    pub(crate) fn variable_meaning(&mut self, id: VariableId) -> Option<Static> {
        if let Some(known) = self.declarations.variable_meanings.get(&id) {
            return known.clone();
        }
        // A class's bases can lead back to the class's own name, which by then must mean it.
        if let Some(source @ (Source::Class(_) | Source::Member(..))) = self.parsed.scopes.variables[id].only_source()
            && self.parsed.unit_of(self.parsed.scopes.variables[id].scope).is_library()
        {
            let meaning = self.source_meaning(id, source);
            self.declarations.variable_meanings.extend(meaning.clone().map(|meaning| (id, Some(meaning))));
            return meaning;
        }
        self.declarations.variable_meanings.insert(id, None);
        let meaning = self.agreed_meaning(id).or_else(|| self.is_lazy(id).then(|| self.lazy_meaning(id)).flatten());
        self.declarations.variable_meanings.insert(id, meaning.clone());
        meaning
    }

    /// Whether no code stores the variable: it belongs to a module or a class whose body never runs.
    pub(crate) fn is_lazy(&self, id: VariableId) -> bool {
        let scope = self.parsed.scopes.variables[id].scope;
        !self.parsed.unit_of(scope).runs()
            && (self.parsed.scopes[scope].is_module() || self.parsed.scopes[scope].is_class())
    }

    /// Whether code may assign it as an attribute of its class or its module.
    pub(crate) fn is_patched(&self, id: VariableId) -> bool {
        let Variable { name, scope, ref assignments, .. } = self.parsed.scopes.variables[id];
        let is_open = self.parsed.scopes[scope].is_class()
            || (self.parsed.scopes[scope].is_module() && self.parsed.unit_of(scope).kind != UnitKind::Main);
        // A computed name is taken to mean data, and the program stops if it means a function or a class.
        let is_data = |assignment: &Assignment| match assignment.source {
            Source::Value(value) => is_literal(value) || value.is_bin_op_expr() || value.is_compare_expr(),
            Source::Definition(_) => self.parsed.scopes[scope].is_class() && self.parsed.is_replaced(scope, name),
            _ => false,
        };
        self.parsed.unit_of(scope).runs()
            && ((is_open && self.parsed.scopes.reflection.patched.contains(&name))
                || (self.parsed.is_patched_by_name(scope) && assignments.iter().any(is_data)))
    }

    fn agreed_meaning(&mut self, id: VariableId) -> Option<Static> {
        let variable = &self.parsed.scopes.variables[id];
        let (name, scope) = (variable.name, variable.scope);
        if self.has_role(self.parsed.scopes[scope].module, ModuleRole::Intrinsics)
            && let Some(special) = special_intrinsic(name.as_str())
        {
            return Some(special);
        }
        if variable.assigned_elsewhere || self.is_patched(id) {
            return None;
        }
        let mut sources = self.assignments(id).into_iter().map(|assignment| assignment.source);
        let first = self.source_meaning(id, sources.next()?)?;
        sources.all(|source| self.source_meaning(id, source).as_ref() == Some(&first)).then_some(first)
    }

    fn source_meaning(&mut self, id: VariableId, source: Source<'t>) -> Option<Static> {
        let (name, scope) = (self.parsed.scopes.variables[id].name, self.parsed.scopes.variables[id].scope);
        match source {
            Source::Parameter | Source::Other => None,
            Source::Definition(function) => {
                let is_plain = self.wrappers(function).is_empty() && !self.needs_closure(function);
                is_plain.then(|| Static::Constant(Constant::Function(self.definition_of(function))))
            }
            Source::Class(class) if self.is_typed_dict(class) => {
                Some(Static::Annotation(Annotation::Class(self.declared_class(KnownClass::Dict), Vec::new())))
            }
            Source::Class(class) => Some(Static::Constant(Constant::Class(self.class_of(class)?))),
            Source::Value(Expr::Call(call)) if self.form(scope, &call.func) == Some(Form::Declaration) => {
                name.as_str().parse().ok().map(Static::Form)
            }
            Source::Value(value) => self.meaning(scope, value).filter(|meaning| {
                // A copy of a variable is not the variable.
                let is_copy = matches!(meaning, Static::Global(_)) && !self.is_lazy(id);
                !is_copy && !self.converts(id, meaning)
            }),
            Source::Module(module) => {
                Some(Static::Constant(Constant::Module(self.parsed.import_from(scope, module).ok()?)))
            }
            Source::Member(module, member) => {
                let module = self.parsed.import_from(scope, module).ok()?;
                match self.parsed.scopes[self.parsed.units[module].scope].variables.get(&member) {
                    Some(&own) if own == id => {
                        Some(Static::Constant(Constant::Module(self.parsed.submodule(module, member, true)?)))
                    }
                    _ => self.static_member(module, member),
                }
            }
        }
    }

    /// Whether the variable's annotation makes one of numpy's scalars of this number.
    fn converts(&mut self, id: VariableId, value: &Static) -> bool {
        use Constant::{Bool, Float, Int};
        let variable = &self.parsed.scopes.variables[id];
        let is_number = matches!(value, Static::Wide(_) | Static::Constant(Bool(_) | Int(_) | Float(_)));
        let Some(written) =
            variable.annotation.filter(|_| is_number && !self.is_lazy(id) && !self.is_installed(variable.scope))
        else {
            return false;
        };
        let Annotation::Class(class, _) = self.annotation(variable.scope, written) else { return false };
        self.has_role(self.classes[class].module, ModuleRole::Numpy)
    }

    fn lazy_meaning(&mut self, id: VariableId) -> Option<Static> {
        let (scope, first) =
            (self.parsed.scopes.variables[id].scope, *self.parsed.scopes.variables[id].assignments.first()?);
        let Source::Value(value) = first.source else { return None };
        let global = self.global_of(id);
        self.globals[global].initial = match self.meaning(scope, value) {
            Some(Static::Constant(constant)) => Initial::Constant(constant),
            _ => {
                let name = self.globals[global].name;
                Initial::Lazy(self.bare_definition(scope, name, value.range(), Origin::Initialiser(scope, value)))
            }
        };
        Some(Static::Global(global))
    }

    fn attribute_meaning(&mut self, owner: &Constant, name: Symbol) -> Option<Static> {
        match *owner {
            Constant::Module(module) => self.static_member(module, name),
            Constant::Class(class) if !self.is_enum(class) && !self.classes[class].library && !is_dunder(name) => {
                let variable = *self.parsed.scopes[self.declarations.class_info[&class].scope?].variables.get(&name)?;
                self.variable_meaning(variable)
                    .filter(|meaning| !matches!(meaning, Static::Constant(Constant::Function(_))))
            }
            _ => None,
        }
    }

    pub(crate) fn static_member(&mut self, module: ModuleId, name: Symbol) -> Option<Static> {
        match self.parsed.scopes[self.parsed.units[module].scope].variables.get(&name) {
            Some(&variable) => self.variable_meaning(variable),
            None => Some(Static::Constant(Constant::Module(self.parsed.submodule(module, name, false)?))),
        }
    }

    pub(crate) fn member_binding(&mut self, module: ModuleId, name: Symbol) -> Option<Binding> {
        let variable = self.parsed.scopes[self.parsed.units[module].scope].variables.get(&name).copied();
        match (variable, self.static_member(module, name)) {
            (_, Some(meaning)) if meaning.is_compile_time_only() => None,
            (None, Some(Static::Constant(Constant::Module(submodule))))
                if let Some(imported) = self.imported_global(submodule) =>
            {
                Some(Binding::Submodule(submodule, imported))
            }
            (Some(variable), _) if self.parsed.units[module].runs() => Some(Binding::Global(self.global_of(variable))),
            (_, meaning) => binding(meaning?),
        }
    }

    pub(crate) fn global_of(&mut self, id: VariableId) -> GlobalId {
        if let Some(&global) = self.declarations.globals.get(&id) {
            return global;
        }
        let variable = &self.parsed.scopes.variables[id];
        let (scope, name, deleted) = (variable.scope, variable.name, variable.deleted);
        let global = self.new_global(scope, name);
        self.globals[global].deleted = deleted;
        if self.parsed.scopes[scope].is_module() {
            self.declarations.module_variables.insert(global, scope);
        }
        if let Some(field) = self.host_field(id) {
            self.globals[global].initial = Initial::Host(field);
        }
        self.declarations.globals.insert(id, global);
        self.declarations.variables.insert(global, id);
        // A store may come before any read, and a finished global can no longer be given its first value.
        if self.is_lazy(id) {
            self.variable_meaning(id);
        }
        global
    }

    /// The global that keeps a node's value, such as a default argument's.
    pub(crate) fn hidden_global<T>(&mut self, scope: ScopeId, node: &T, name: &str) -> GlobalId {
        if let Some(&global) = self.declarations.hidden_globals.get(&address(node)) {
            return global;
        }
        let global = self.new_global(scope, name.into());
        self.declarations.hidden_globals.insert(address(node), global);
        global
    }

    fn compound_meaning(&mut self, scope: ScopeId, expression: &'t Expr) -> Option<Static> {
        let is_type = match expression {
            Expr::Call(call) => return self.call_meaning(scope, expression, call),
            Expr::Subscript(subscript) => match self.meaning(scope, &subscript.value)? {
                Static::Constant(Constant::Class(class)) => self.takes_type_arguments(class),
                base => base.is_compile_time_only(),
            },
            Expr::BinOp(binary) if binary.op == ast::Operator::BitOr => {
                [&binary.left, &binary.right].into_iter().all(|side| {
                    self.meaning(scope, side).is_some_and(|side| {
                        side.is_compile_time_only()
                            || matches!(side, Static::Constant(Constant::Class(_) | Constant::None))
                    })
                })
            }
            _ => false,
        };
        if is_type {
            Some(Static::Annotation(self.annotation(scope, expression)))
        } else {
            self.fold(scope, expression)
        }
    }

    fn call_meaning(&mut self, scope: ScopeId, expression: &'t Expr, call: &'t ast::ExprCall) -> Option<Static> {
        if let Some(class) = self.enum_from_call(scope, call) {
            return Some(Static::Constant(Constant::Class(class)));
        }
        let arguments = &call.arguments.args;
        if let [value] = &arguments[..]
            && self.is_const(scope, &call.func)
        {
            let is_value = |meaning: &Static| match meaning {
                Static::Constant(constant) => !matches!(constant, Constant::Class(_)),
                _ => matches!(meaning, Static::Wide(_)),
            };
            return self.meaning(scope, value).filter(is_value);
        }
        match self.form(scope, &call.func)? {
            Form::TypeVar | Form::ParamSpec | Form::TypeVarTuple => {
                let name = text_of(arguments.first()?)?.into();
                let constraints = arguments[1..].iter().map(|constraint| self.annotation(scope, constraint)).collect();
                let bound = keyword(expression, "bound").map(|bound| self.annotation(scope, bound));
                Some(Static::Annotation(Annotation::Variable(self.type_variables.push(TypeVariable {
                    name,
                    constraints,
                    bound,
                }))))
            }
            Form::Embedded => self.embedded_function(scope, arguments.first()?),
            Form::NewType => Some(Static::NewType(self.annotation(scope, arguments.get(1)?))),
            Form::NamedTupleFactory | Form::NamedTuple => {
                Some(Static::Constant(Constant::Class(self.named_tuple_from_call(scope, call)?)))
            }
            _ => None,
        }
    }
}

fn binding(meaning: Static) -> Option<Binding> {
    match meaning {
        Static::Constant(constant) => Some(Binding::Constant(constant)),
        Static::Global(global) => Some(Binding::Global(global)),
        _ => None,
    }
}

/// The names of `_xc.intrinsics` that are not functions to call.
fn special_intrinsic(name: &'static str) -> Option<Static> {
    Some(Static::Constant(match name {
        "STOP" => Constant::Marker(Marker::Stop),
        "ABSENT" => Constant::Marker(Marker::Absent),
        "UNBOUND" => Constant::Marker(Marker::Unbound),
        "NOT_STARTED" => Constant::Marker(Marker::Resume(0)),
        _ if let Ok(form) = name.parse()
            && !matches!(form, Form::Other(_)) =>
        {
            return Some(Static::Form(form));
        }
        _ => Constant::Storage(Storage::named(name)?),
    }))
}
