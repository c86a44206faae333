//! For an editor: each name in the user's text, and what can be told of it without types.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, ExprContext, Stmt};
use ruff_text_size::{Ranged, TextLen, TextRange, TextSize};
use rustc_hash::FxHashMap;

use super::{Declarer, Static};
use crate::parsed::prefixes;
use crate::parsed::scopes::{Node, ScopeId, Source, VariableId};
use crate::syntax::name_of;
use crate::*;

/// Modules can import a name from each other in a circle.
const MOST_IMPORTS_FOLLOWED: usize = 32;

#[derive(Clone, Debug)]
pub struct Mention {
    pub name: Symbol,
    pub span: Span,
    /// The expression that ends with it.
    pub whole: Span,
    pub role: Role,
}

#[derive(Clone, Debug)]
pub enum Role {
    Variable {
        surroundings: Surroundings,
        /// Its first assignment, past any imports.
        definition: Option<Span>,
        constant: Option<Constant>,
        /// What its place or its one assignment shows that it holds.
        instance_of: Option<ClassId>,
    },
    Attribute {
        object: Span,
        is_store: bool,
    },
    Keyword {
        callee: Span,
    },
    /// A module in an import, or a name that is taken `from` one.
    Imported {
        from: Option<ModuleId>,
        definition: Option<Span>,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    scope: ScopeId,
    /// Of the call whose argument the name is.
    pub callee: Option<Span>,
}

impl<'t> Declarer<'t> {
    /// In the order of their places.
    pub(crate) fn mentions(&mut self) -> Vec<Mention> {
        let scopes: Vec<_> = self.parsed.units.values().filter(|it| !it.is_hidden()).map(|it| it.scope).collect();
        let mut found = Vec::new();
        for scope in scopes {
            let Node::Module(body) = self.parsed.scopes[scope].node else { continue };
            Walker { env: self, scope, found: &mut found, unassigned: FxHashMap::default() }.visit_body(body);
        }
        found.sort_by_key(|mention| mention.span);
        found
    }

    /// Innermost first, and each with its value if that is fixed.
    pub(crate) fn visible_names(
        &mut self,
        Surroundings { scope, .. }: Surroundings,
    ) -> Vec<(Symbol, Option<Constant>)> {
        let builtins = self.module_with(ModuleRole::BuiltinNames);
        let scopes = &self.parsed.scopes;
        let seen = scopes.ancestors(scope).filter(|&outer| outer == scope || !scopes[outer].is_class());
        let mut names: Vec<_> = seen.flat_map(|outer| scopes[outer].variables.keys().copied()).collect();
        names.extend(self.parsed.exports(builtins).names);
        names.into_iter().map(|name| (name, self.constant_named(scope, name, TextSize::new(u32::MAX)))).collect()
    }

    /// Where an `import` can go: before the first statement that is no docstring and no `__future__` import.
    pub(crate) fn place_for_import(&self, file: FileId) -> Option<Span> {
        let unit = self.parsed.units.values().find(|unit| unit.file == file)?;
        let Node::Module(body) = self.parsed.scopes[unit.scope].node else { return None };
        let leads = |statement: &&Stmt| match statement {
            Stmt::Expr(text) => text.value.is_string_literal_expr(),
            Stmt::ImportFrom(import) => import.module.as_deref() == Some("__future__"),
            _ => false,
        };
        Some(Span::of(file, TextRange::empty(body.iter().find(|statement| !leads(statement))?.start())))
    }

    pub(crate) fn definition_in_module(&mut self, module: ModuleId, name: Symbol) -> Option<Span> {
        self.follow_member(module, name, MOST_IMPORTS_FOLLOWED)
    }

    /// In the class's own body.
    pub(crate) fn definition_in_class(&mut self, class: ClassId, name: Symbol) -> Option<Span> {
        self.definition_in_body(self.declarations.class_info.get(&class)?.scope?, name)
    }

    fn definition_in_body(&mut self, class: ScopeId, name: Symbol) -> Option<Span> {
        let Node::Class(node) = self.parsed.scopes[class].node else { return None };
        let mut fields = node.body.iter().filter_map(Stmt::as_ann_assign_stmt).map(|field| &*field.target);
        let declared = fields.find(|target| name_of(target) == Some(name.as_str()));
        declared
            .map(|target| self.parsed.span(class, target))
            .or_else(|| self.follow_variable(*self.parsed.scopes[class].variables.get(&name)?, MOST_IMPORTS_FOLLOWED))
    }

    fn follow_member(&mut self, module: ModuleId, name: Symbol, patience: usize) -> Option<Span> {
        let variable = self.parsed.scopes[self.parsed.units[module].scope].variables.get(&name).copied();
        let assigned = variable.and_then(|variable| self.follow_variable(variable, patience.checked_sub(1)?));
        assigned.or_else(|| self.parsed.submodule(module, name, false).map(|inner| self.start_of(inner)))
    }

    fn follow_variable(&mut self, id: VariableId, patience: usize) -> Option<Span> {
        let (name, scope) = (self.parsed.scopes.variables[id].name, self.parsed.scopes.variables[id].scope);
        let first = *self.assignments(id).first().or(self.parsed.scopes.variables[id].assignments.first())?;
        match first.source {
            Source::Module(module) => self.parsed.import_from(scope, module).ok().map(|found| self.start_of(found)),
            Source::Member(module, member) => {
                let module = self.parsed.import_from(scope, module).ok()?;
                self.follow_member(module, member, patience)
            }
            _ => Some(self.parsed.span(scope, TextRange::at(first.offset, name.as_str().text_len()))),
        }
    }

    fn start_of(&self, module: ModuleId) -> Span {
        Span { file: self.parsed.units[module].file, start: 0, end: 0 }
    }

    fn constant_named(&mut self, scope: ScopeId, name: Symbol, offset: TextSize) -> Option<Constant> {
        if let Static::Constant(constant) = self.name_meaning(scope, name, offset)? { Some(constant) } else { None }
    }

    fn evident_class(&mut self, id: VariableId) -> Option<ClassId> {
        let variable = &self.parsed.scopes.variables[id];
        let (name, scope) = (variable.name, variable.scope);
        let named = match variable.only_source()? {
            Source::Value(Expr::Call(call)) => &*call.func,
            Source::Parameter => {
                let mut parameters = self.parsed.scopes[scope].node.parameters()?.iter().enumerate();
                let (index, parameter) = parameters.find(|(_, parameter)| parameter.name() == name.as_str())?;
                match self.parsed.scopes[scope].parent.filter(|&parent| self.parsed.scopes[parent].is_class()) {
                    Some(class) if index == 0 && parameter.annotation().is_none() => return self.class_of(class),
                    _ => parameter.annotation()?,
                }
            }
            _ => return None,
        };
        if let Static::Constant(Constant::Class(class)) = self.meaning(scope, named)? { Some(class) } else { None }
    }
}

struct Walker<'a, 't> {
    env: &'a mut Declarer<'t>,
    scope: ScopeId,
    found: &'a mut Vec<Mention>,
    /// The first mention of each variable that only another scope assigns, or an import that fails.
    unassigned: FxHashMap<VariableId, Span>,
}

impl<'t> Visitor<'t> for Walker<'_, 't> {
    fn visit_stmt(&mut self, statement: &'t Stmt) {
        match statement {
            Stmt::FunctionDef(function) => {
                function.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                self.assigned(&function.name);
                self.visit_parameters(&function.parameters);
                function.returns.iter().for_each(|annotation| self.visit_expr(annotation));
                self.inside(function, Some(&function.parameters), |this| this.visit_body(&function.body));
            }
            Stmt::ClassDef(class) => {
                class.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                self.assigned(&class.name);
                class.arguments.iter().for_each(|arguments| self.visit_arguments(arguments));
                self.inside(class, None, |this| this.visit_body(&class.body));
            }
            Stmt::Import(import) => import.names.iter().for_each(|alias| {
                self.module_path(&alias.name, alias.name.as_str().into());
                alias.asname.iter().for_each(|name| self.assigned(name));
            }),
            Stmt::ImportFrom(import) => self.import_from(import),
            Stmt::Global(ast::StmtGlobal { names, .. }) | Stmt::Nonlocal(ast::StmtNonlocal { names, .. }) => {
                names.iter().for_each(|name| self.assigned(name));
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_except_handler(&mut self, handler: &'t ast::ExceptHandler) {
        let ast::ExceptHandler::ExceptHandler(ast::ExceptHandlerExceptHandler { name, .. }) = handler;
        name.iter().for_each(|name| self.assigned(name));
        visitor::walk_except_handler(self, handler);
    }

    fn visit_pattern(&mut self, pattern: &'t ast::Pattern) {
        if let ast::Pattern::MatchAs(ast::PatternMatchAs { name: Some(name), .. })
        | ast::Pattern::MatchStar(ast::PatternMatchStar { name: Some(name), .. }) = pattern
        {
            self.assigned(name);
        }
        visitor::walk_pattern(self, pattern);
    }

    fn visit_expr(&mut self, expression: &'t Expr) {
        match expression {
            Expr::Name(name) => self.variable(&name.id, name.range, name.ctx == ExprContext::Store, None),
            Expr::Attribute(attribute) => {
                self.visit_expr(&attribute.value);
                let (object, is_store) = (self.span(&*attribute.value), attribute.ctx == ExprContext::Store);
                self.add(&attribute.attr, attribute.attr.range, attribute.range, Role::Attribute { object, is_store });
            }
            Expr::Call(call) => self.call(call),
            Expr::Lambda(lambda) => {
                lambda.parameters.iter().for_each(|parameters| self.visit_parameters(parameters));
                self.inside(lambda, lambda.parameters.as_deref(), |this| this.visit_expr(&lambda.body));
            }
            Expr::Generator(it) => self.comprehension(it, &it.generators, [&*it.elt]),
            Expr::ListComp(it) => self.comprehension(it, &it.generators, [&*it.elt]),
            Expr::SetComp(it) => self.comprehension(it, &it.generators, [&*it.elt]),
            Expr::DictComp(it) => {
                self.comprehension(it, &it.generators, it.key.as_deref().into_iter().chain([&*it.value]))
            }
            _ => visitor::walk_expr(self, expression),
        }
    }
}

impl<'t> Walker<'_, 't> {
    fn span(&self, node: impl Ranged) -> Span {
        self.env.parsed.span(self.scope, node)
    }

    fn add(&mut self, name: &str, range: TextRange, whole: TextRange, role: Role) {
        self.found.push(Mention { name: name.into(), span: self.span(range), whole: self.span(whole), role });
    }

    fn inside<T>(&mut self, node: &T, parameters: Option<&ast::Parameters>, visit: impl FnOnce(&mut Self)) {
        let Some(inner) = self.env.parsed.scopes.perhaps_opened_by(node) else { return };
        let outer = std::mem::replace(&mut self.scope, inner);
        parameters.into_iter().flatten().for_each(|parameter| self.assigned(parameter.name()));
        visit(self);
        self.scope = outer;
    }

    fn comprehension<T>(
        &mut self,
        node: &T,
        clauses: &'t [ast::Comprehension],
        parts: impl IntoIterator<Item = &'t Expr>,
    ) {
        clauses.iter().take(1).for_each(|first| self.visit_expr(&first.iter));
        self.inside(node, None, |this| {
            let later = clauses.iter().skip(1).map(|clause| &clause.iter);
            let rest = clauses.iter().flat_map(|clause| clause.ifs.iter().chain([&clause.target]));
            later.chain(rest).chain(parts).for_each(|part| this.visit_expr(part));
        });
    }

    fn call(&mut self, call: &'t ast::ExprCall) {
        self.visit_expr(&call.func);
        let callee = self.span(&*call.func);
        for argument in &*call.arguments.args {
            match argument {
                Expr::Name(name) => self.variable(&name.id, name.range, false, Some(callee)),
                _ => self.visit_expr(argument),
            }
        }
        for keyword in &*call.arguments.keywords {
            keyword.arg.iter().for_each(|name| self.add(name, name.range, name.range, Role::Keyword { callee }));
            self.visit_expr(&keyword.value);
        }
    }

    fn assigned(&mut self, name: &ast::Identifier) {
        self.variable(name, name.range, true, None);
    }

    fn variable(&mut self, text: &str, range: TextRange, is_store: bool, callee: Option<Span>) {
        let (scope, name, span) = (self.scope, Symbol::from(text), self.span(range));
        let offset = if is_store { TextSize::new(u32::MAX) } else { range.start() };
        let id = self.env.parsed.scopes.lookup(scope, name, offset);
        let field = is_store.then(|| self.env.definition_in_body(scope, name)).flatten();
        let definition = field.or_else(|| match id {
            Some(id) => {
                let assigned = self.env.follow_variable(id, MOST_IMPORTS_FOLLOWED);
                assigned.or_else(|| Some(*self.unassigned.entry(id).or_insert(span)))
            }
            None => {
                let builtins = self.env.module_with(ModuleRole::BuiltinNames);
                self.env.definition_in_module(builtins, name)
            }
        });
        let (constant, instance_of) =
            (self.env.constant_named(scope, name, offset), id.and_then(|id| self.env.evident_class(id)));
        let surroundings = Surroundings { scope, callee };
        self.add(text, range, range, Role::Variable { surroundings, definition, constant, instance_of });
    }

    /// What is written is the end of the absolute name.
    fn module_path(&mut self, written: &ast::Identifier, absolute: Symbol) {
        let mut end = written.end();
        for (part, prefix) in written.rsplit('.').zip(Vec::from_iter(prefixes(absolute)).into_iter().rev()) {
            let range = TextRange::new(end.checked_sub(part.text_len()).unwrap_or_default(), end);
            let definition = self.env.parsed.import_from(self.scope, prefix).ok().map(|it| self.env.start_of(it));
            self.add(part, range, range, Role::Imported { from: None, definition });
            end = range.start().checked_sub(1.into()).unwrap_or_default();
        }
    }

    fn import_from(&mut self, import: &ast::StmtImportFrom) {
        let Some(absolute) = self.env.parsed.unit_of(self.scope).imported_name(import) else { return };
        import.module.iter().for_each(|written| self.module_path(written, absolute));
        let from = self.env.parsed.import_from(self.scope, absolute).ok();
        for ast::Alias { name, asname, .. } in &import.names {
            let definition = from.and_then(|module| self.env.definition_in_module(module, name.as_str().into()));
            self.add(name, name.range, name.range, Role::Imported { from, definition });
            asname.iter().for_each(|name| self.assigned(name));
        }
    }
}
