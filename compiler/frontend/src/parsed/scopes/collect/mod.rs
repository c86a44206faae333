//! One walk over a module, which opens its scopes and notes every assignment and mention.

mod imports;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{ExprContext, Pattern};
use ruff_text_size::Ranged;

use super::*;
use crate::BuiltinMethod;
use crate::micropython::is_micropythons_clock;
use crate::parsed::UnitKind;
use crate::syntax::{live_clauses, name_of};

pub(super) fn collect<'t>(env: &mut ParsedModules<'t>, module: ModuleId, body: &'t [Stmt]) -> Vec<Mention> {
    let scope = env.scopes.scopes.next_key();
    let whole = TextRange::up_to(TextSize::new(u32::MAX));
    env.scopes.scopes.push(new_scope(Node::Module(body), module, scope, "<module>".into(), whole));
    let place = Context { scope, suite_end: whole.end(), loop_start: None, clause: None, guarded: false };
    let is_user = env.units[module].runs();
    let mut collector = Collector {
        env,
        module,
        is_user,
        place,
        bound_at: TextSize::new(0),
        mentions: Vec::new(),
        texts: Vec::new(),
        imports_by_call: false,
    };
    if collector.env.units[module].kind == UnitKind::Embedded {
        collector.embedded(body);
    } else {
        collector.visit_body(body);
    }
    if collector.imports_by_call {
        for name in collector.env.candidates_for_import(module, &collector.texts) {
            collector.env.scopes.user_imports.push_back((name, None));
            collector.env.units[module].imports.push((name, None));
        }
    }
    if collector.env.scopes.reflection.reads_globals.contains(&module) {
        let Scopes { scopes, variables, .. } = &mut collector.env.scopes;
        scopes[scope].variables.values().for_each(|&variable| variables[variable].home = Home::Global);
    }
    collector.mentions
}

fn new_scope<'t>(node: Node<'t>, module: ModuleId, frame: ScopeId, name: Symbol, range: TextRange) -> Scope<'t> {
    Scope {
        node,
        module,
        parent: None,
        frame,
        name,
        qualified_name: name,
        range,
        variables: NameMap::default(),
        declared: FxHashMap::default(),
        loop_start: None,
        captures: Vec::new(),
        own_name: None,
        is_generator: matches!(node, Node::Generator(_)),
        is_async: matches!(node, Node::Function(function) if function.is_async),
        consumer: None,
        single_use: false,
        annotated_attributes: Vec::new(),
    }
}

struct Collector<'a, 't> {
    env: &'a mut ParsedModules<'t>,
    module: ModuleId,
    is_user: bool,
    place: Context,
    /// Where the targets now being visited take their values.
    bound_at: TextSize,
    mentions: Vec<Mention>,
    /// The string literals, any of which may name a module for a call to import.
    texts: Vec<&'t str>,
    imports_by_call: bool,
}

#[derive(Clone, Copy)]
struct Context {
    scope: ScopeId,
    suite_end: TextSize,
    loop_start: Option<TextSize>,
    clause: Option<ClauseId>,
    /// In a `try` or a `with`.
    guarded: bool,
}

impl<'t> Visitor<'t> for Collector<'_, 't> {
    fn visit_stmt(&mut self, statement: &'t Stmt) {
        self.bound_at = statement.end();
        match statement {
            Stmt::FunctionDef(function) => self.function(function),
            Stmt::ClassDef(class) => self.class(class),
            Stmt::Assign(assign) => {
                self.visit_expr(&assign.value);
                assign.targets.iter().for_each(|target| self.assign(target, &assign.value));
            }
            Stmt::AnnAssign(assign) => self.annotated(assign),
            Stmt::AugAssign(assign) => {
                if let Expr::Name(name) = &*assign.target {
                    self.mention(&name.id, name.range, MentionKind::Read);
                }
                visitor::walk_stmt(self, statement);
            }
            Stmt::If(statement) => {
                let clauses = live_clauses(statement, self.env.units[self.module].kind == UnitKind::Main);
                if let [(None, body)] = clauses[..] {
                    return self.visit_body(body);
                }
                for (index, (test, body)) in clauses.into_iter().enumerate() {
                    test.into_iter().for_each(|test| self.header(test));
                    self.clause(ClauseKind::Branch(statement, index), body, |_| {});
                }
            }
            Stmt::While(statement) => {
                self.repeated(statement.start(), |this| {
                    this.header(&statement.test);
                    this.suite(&statement.body, |_| {});
                });
                self.suite(&statement.orelse, |_| {});
            }
            Stmt::For(statement) => {
                self.header(&statement.iter);
                self.repeated(statement.iter.end(), |this| {
                    this.suite(&statement.body, |this| this.visit_expr(&statement.target));
                });
                self.suite(&statement.orelse, |_| {});
            }
            Stmt::With(statement) => self.guarded(|this| {
                this.suite(&statement.body, |this| {
                    for item in &statement.items {
                        this.bound_at = item.end();
                        this.visit_with_item(item);
                    }
                });
            }),
            Stmt::Try(statement) => self.guarded(|this| this.attempt(statement)),
            Stmt::Match(statement) => {
                self.header(&statement.subject);
                for case in &statement.cases {
                    self.suite(&case.body, |this| {
                        this.bound_at = case.pattern.end();
                        this.visit_pattern(&case.pattern);
                        case.guard.iter().for_each(|guard| this.header(guard));
                    });
                }
            }
            Stmt::Import(import) => import.names.iter().for_each(|alias| self.import(alias)),
            Stmt::ImportFrom(import) => self.import_from(import),
            Stmt::Global(global) => global.names.iter().for_each(|name| self.declare(name, Declared::Global)),
            Stmt::Nonlocal(nonlocal) => nonlocal.names.iter().for_each(|name| self.declare(name, Declared::Nonlocal)),
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'t Expr) {
        if self.is_user {
            self.env.scopes.note_reflection(self.place.scope, expression);
        }
        match expression {
            Expr::Name(name) => match name.ctx {
                ExprContext::Store => self.bind(&name.id, name.range, Source::Other),
                ExprContext::Del => self.bind_and_delete(&name.id, name.range),
                _ => self.mention(&name.id, name.range, MentionKind::Read),
            },
            Expr::Named(named) => self.walrus(named),
            Expr::Lambda(lambda) => {
                self.defaults(lambda.parameters.as_deref());
                self.open(lambda, Node::Lambda(lambda), "<lambda>", |this| this.visit_expr(&lambda.body));
            }
            Expr::Generator(generator) => {
                self.comprehension(generator, Node::Generator(generator), &generator.generators, &[&generator.elt]);
            }
            Expr::ListComp(list) => self.comprehension(list, Node::Comprehension, &list.generators, &[&list.elt]),
            Expr::SetComp(set) => self.comprehension(set, Node::Comprehension, &set.generators, &[&set.elt]),
            Expr::DictComp(dict) => {
                let parts: Vec<&Expr> = dict.key.as_deref().into_iter().chain([&*dict.value]).collect();
                self.comprehension(dict, Node::Comprehension, &dict.generators, &parts);
            }
            Expr::Call(call) => self.call(call),
            _ => {
                self.note(expression);
                visitor::walk_expr(self, expression);
            }
        }
    }

    fn visit_pattern(&mut self, pattern: &'t Pattern) {
        visitor::walk_pattern(self, pattern);
        if let Pattern::MatchAs(ast::PatternMatchAs { name: Some(name), .. })
        | Pattern::MatchStar(ast::PatternMatchStar { name: Some(name), .. })
        | Pattern::MatchMapping(ast::PatternMatchMapping { rest: Some(name), .. }) = pattern
        {
            self.bind(name, name.range, Source::Other);
        }
    }
}

impl<'t> Collector<'_, 't> {
    fn within(&mut self, place: Context, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.place, place);
        visit(self);
        self.place = outer;
    }

    /// `targets` visits what is bound on the way in.
    fn suite(&mut self, body: &'t [Stmt], targets: impl FnOnce(&mut Self)) {
        self.clause(ClauseKind::Other, body, targets);
    }

    fn new_clause(&mut self, kind: ClauseKind<'t>) -> Option<ClauseId> {
        Some(self.env.scopes.clauses.push(Clause { kind, scope: self.place.scope, parent: self.place.clause }))
    }

    fn clause(&mut self, kind: ClauseKind<'t>, body: &'t [Stmt], targets: impl FnOnce(&mut Self)) {
        let Some(last) = body.last() else { return };
        let clause = self.new_clause(kind);
        self.within(Context { suite_end: last.end(), clause, ..self.place }, |this| {
            targets(this);
            this.visit_body(body);
        });
    }

    fn repeated(&mut self, start: TextSize, visit: impl FnOnce(&mut Self)) {
        self.within(Context { loop_start: self.place.loop_start.or(Some(start)), ..self.place }, visit);
    }

    fn guarded(&mut self, visit: impl FnOnce(&mut Self)) {
        let scopes = &mut self.env.scopes;
        scopes.has_guarded_coroutines |= self.is_user && scopes[self.place.scope].is_async;
        self.within(Context { guarded: true, ..self.place }, visit);
    }

    fn header(&mut self, expression: &'t Expr) {
        self.bound_at = expression.end();
        self.visit_expr(expression);
    }

    fn attempt(&mut self, statement: &'t ast::StmtTry) {
        self.clause(ClauseKind::Attempt(statement), &statement.body, |_| {});
        for (index, ast::ExceptHandler::ExceptHandler(handler)) in statement.handlers.iter().enumerate() {
            handler.type_.iter().for_each(|classes| self.header(classes));
            self.clause(ClauseKind::Handler(statement, index), &handler.body, |this| {
                handler.name.iter().for_each(|name| this.bind_and_delete(name, name.range));
            });
        }
        self.clause(ClauseKind::Attempt(statement), &statement.orelse, |_| {});
        self.suite(&statement.finalbody, |_| {});
    }

    fn open<T: Ranged>(&mut self, key: &T, node: Node<'t>, name: &str, visit: impl FnOnce(&mut Self)) -> ScopeId {
        let scopes = &mut self.env.scopes;
        let (id, parent, range) = (scopes.scopes.next_key(), self.place.scope, key.range());
        let inlined = matches!(node, Node::Class(_) | Node::Comprehension);
        let frame = if inlined { scopes[parent].frame } else { id };
        let qualified_name = match scopes[parent].node {
            Node::Module(_) => name.into(),
            Node::Function(_) | Node::Lambda(_) => format!("{}.<locals>.{name}", scopes[parent].qualified_name).into(),
            _ => format!("{}.{name}", scopes[parent].qualified_name).into(),
        };
        let scope = new_scope(node, self.module, frame, name.into(), range);
        scopes.scopes.push(Scope { parent: Some(parent), qualified_name, loop_start: self.place.loop_start, ..scope });
        scopes.by_node.insert(address(key), id);

        let loop_start = self.place.loop_start.filter(|_| inlined);
        let bound_at = std::mem::replace(&mut self.bound_at, range.start());
        self.within(Context { scope: id, suite_end: range.end(), loop_start, clause: None, guarded: false }, |this| {
            for parameter in node.parameters().into_iter().flatten() {
                this.bind(parameter.name(), parameter.name().range, Source::Parameter);
            }
            visit(this);
        });
        self.bound_at = bound_at;
        id
    }

    /// Opens the module's one function without binding its name, which may mean something else within it.
    fn embedded(&mut self, body: &'t [Stmt]) {
        self.env.scopes[self.place.scope].variables = std::mem::take(&mut self.env.host_names);
        let statement = body.first().map(|first| first.as_if_stmt().map_or(first, |indented| &indented.body[0]));
        match statement {
            Some(Stmt::FunctionDef(function)) => {
                self.open(function, Node::Function(function), &function.name, |this| this.visit_body(&function.body));
            }
            Some(Stmt::Expr(statement)) if let Expr::Lambda(lambda) = &*statement.value => {
                self.open(lambda, Node::Lambda(lambda), "<lambda>", |this| this.visit_expr(&lambda.body));
            }
            _ => {}
        }
    }

    fn defaults(&mut self, parameters: Option<&'t ast::Parameters>) {
        let defaults = parameters.into_iter().flatten().filter_map(|parameter| parameter.default());
        defaults.for_each(|default| self.visit_expr(default));
    }

    fn function(&mut self, function: &'t ast::StmtFunctionDef) {
        function.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
        if self.is_user && !function.decorator_list.is_empty() && self.env.scopes[self.place.scope].is_class() {
            self.env.scopes.decorated_methods.insert(function.name.as_str().into());
        }
        if self.is_user && function.name.starts_with("__") {
            self.env.scopes.special_methods.insert(&function.name);
        }
        self.defaults(Some(&function.parameters));
        let scope =
            self.open(function, Node::Function(function), &function.name, |this| this.visit_body(&function.body));
        self.bind(&function.name, function.name.range, Source::Definition(scope));
    }

    fn class(&mut self, class: &'t ast::StmtClassDef) {
        class.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
        class.arguments.iter().for_each(|arguments| self.visit_arguments(arguments));
        let scope = self.open(class, Node::Class(class), &class.name, |this| this.visit_body(&class.body));
        self.bind(&class.name, class.name.range, Source::Class(scope));
    }

    fn comprehension<T: Ranged>(
        &mut self,
        key: &T,
        node: Node<'t>,
        clauses: &'t [ast::Comprehension],
        parts: &[&'t Expr],
    ) {
        self.visit_expr(&clauses[0].iter);
        if matches!(node, Node::Comprehension) {
            let frame = self.env.scopes[self.place.scope].frame;
            self.env.scopes.comprehensions.entry(frame).or_default().push([key.range(), clauses[0].iter.range()]);
        }
        let name = if matches!(node, Node::Comprehension) { "<listcomp>" } else { "<genexpr>" };
        self.open(key, node, name, |this| {
            if clauses.iter().any(|clause| clause.is_async) {
                this.note_awaiting();
            }
            this.repeated(key.start(), |this| {
                for (index, clause) in clauses.iter().enumerate() {
                    if index > 0 {
                        this.visit_expr(&clause.iter);
                    }
                    this.visit_expr(&clause.target);
                    clause.ifs.iter().for_each(|test| this.visit_expr(test));
                }
                parts.iter().for_each(|part| this.visit_expr(part));
            });
        });
    }

    /// That makes a generator expression asynchronous.
    fn note_awaiting(&mut self) {
        let frame = self.env.scopes[self.place.scope].frame;
        let frame = &mut self.env.scopes[frame];
        frame.is_async |= matches!(frame.node, Node::Generator(_));
    }

    fn call(&mut self, call: &'t ast::ExprCall) {
        match &*call.func {
            Expr::Name(name) => self.mention(&name.id, name.range, MentionKind::Call),
            callee => self.visit_expr(callee),
        }
        self.note_import_call(call);
        let positional = call.arguments.args.iter().map(|argument| (argument, None));
        let keywords = call.arguments.keywords.iter().map(|keyword| (&keyword.value, Some(keyword.arg.as_deref())));
        for (argument, keyword) in positional.chain(keywords) {
            if let (Expr::Name(name), Some(None)) = (argument, keyword) {
                self.mention(&name.id, name.range, MentionKind::Forward);
                continue;
            }
            self.visit_expr(argument);
            let consumed = match (argument, keyword) {
                (Expr::Generator(generator), None) if call.arguments.args.len() == 1 => {
                    self.env.scopes.opened_by(generator)
                }
                (Expr::Lambda(lambda), Some(Some("key"))) => self.env.scopes.opened_by(lambda),
                _ => continue,
            };
            self.env.scopes[consumed].consumer = Some(&call.func);
        }
    }

    fn note(&mut self, expression: &'t Expr) {
        let (scopes, unit) = (&mut self.env.scopes, &mut self.env.units[self.module]);
        let is_in_plain_function = matches!(scopes[self.place.scope].node, Node::Function(it) if !it.is_async);
        // CPython would refuse that, which in a library is no slip.
        unit.micropython |= unit.installed && is_in_plain_function && expression.is_await_expr();
        let is_micropython = unit.micropython;
        match expression {
            Expr::Attribute(attribute) if self.is_user && attribute.ctx != ExprContext::Load => {
                scopes.given_attributes.extend(name_of(&attribute.value).map(Symbol::from));
            }
            Expr::Attribute(attribute) if name_of(&attribute.value) == Some("time") => {
                let user = &mut self.env.units[self.module];
                user.micropython |= is_micropythons_clock(&attribute.attr, user);
            }
            Expr::StringLiteral(text) if self.is_user => self.texts.push(text.value.to_str()),
            Expr::Attribute(method)
                if method.attr.parse() == Ok(BuiltinMethod::Send) || &method.attr == "__await__" =>
            {
                scopes.drives_coroutines |= self.is_user;
            }
            // To MicroPython `await` is `yield from`, in any function.
            Expr::Await(_) if is_micropython && is_in_plain_function => {
                scopes[self.place.scope].is_generator = true;
            }
            Expr::Await(_) => self.note_awaiting(),
            // It has no asynchronous generators.
            Expr::Yield(_) | Expr::YieldFrom(_) if is_micropython && scopes[self.place.scope].is_async => {}
            Expr::Yield(_) | Expr::YieldFrom(_) => {
                let scope = &mut scopes[self.place.scope];
                scope.is_generator |= matches!(scope.node, Node::Function(_) | Node::Lambda(_));
                scopes.has_finalizers |= self.place.guarded && self.is_user;
            }
            _ => {}
        }
    }

    fn assign(&mut self, target: &'t Expr, value: &'t Expr) {
        match target {
            Expr::Name(name) => {
                self.bind(&name.id, name.range, Source::Value(value));
                if value.as_call_expr().is_some_and(|call| name_of(&call.func) == Some("const")) {
                    self.env.units[self.module].constants.insert(name.id.as_str().into(), (self.place.scope, value));
                }
            }
            _ => self.visit_expr(target),
        }
    }

    fn annotated(&mut self, assign: &'t ast::StmtAnnAssign) {
        if let Some(value) = &assign.value {
            self.visit_expr(value);
            self.assign(&assign.target, value);
        }
        let id = self.place.scope;
        let scope = &self.env.scopes[id];
        match &*assign.target {
            Expr::Name(_) if scope.is_class() && assign.value.is_none() => {}
            Expr::Name(name) if !scope.declared.contains_key(&name.id.as_str().into()) => {
                let variable = self.variable(id, name.id.as_str().into());
                self.env.scopes.variables[variable].annotation.get_or_insert(&assign.annotation);
            }
            Expr::Attribute(attribute) => {
                let receiver = scope.node.parameters().and_then(|parameters| parameters.iter().next());
                if let Some(class) = scope.parent.filter(|&parent| self.env.scopes[parent].is_class())
                    && receiver.is_some_and(|receiver| name_of(&attribute.value) == Some(receiver.name()))
                {
                    self.env.scopes[class].annotated_attributes.push((id, &attribute.attr, &assign.annotation));
                }
            }
            _ => {}
        }
    }

    /// The name belongs to the scope around any comprehensions.
    fn walrus(&mut self, named: &'t ast::ExprNamed) {
        self.visit_expr(&named.value);
        let Expr::Name(name) = &*named.target else { return };
        let scopes = &self.env.scopes;
        let owner = scopes
            .ancestors(self.place.scope)
            .find(|&scope| !matches!(scopes[scope].node, Node::Comprehension | Node::Generator(_)));
        let (owner, inner) = (owner.expect("a module encloses everything"), self.place.scope);
        // It may not be evaluated, so it covers nothing.
        let clause = self.new_clause(ClauseKind::Other);
        self.within(Context { scope: owner, suite_end: self.bound_at, clause, ..self.place }, |this| {
            this.bind(&name.id, name.range, Source::Other);
        });
        if owner != inner {
            self.mention(&name.id, name.range, MentionKind::Store);
        }
    }

    fn declare(&mut self, name: &ast::Identifier, declared: Declared) {
        let (id, symbol) = (self.place.scope, Symbol::from(name.as_str()));
        let word = if declared == Declared::Global { "global" } else { "nonlocal" };
        // The variables of an embedded closure are names of its module.
        let mut outer = self.env.scopes.ancestors(id).skip(1).map(|scope| &self.env.scopes[scope]);
        let is_hosts = self.env.units[self.module].kind == UnitKind::Embedded
            && outer.find(|scope| scope.variables.contains_key(&symbol)).is_some_and(Scope::is_module);
        drop(outer);
        let declared = if is_hosts { Declared::Global } else { declared };
        let scope = &mut self.env.scopes[id];
        if scope.is_module() {
            if declared == Declared::Nonlocal {
                self.env.error(id, name, "nonlocal declaration not allowed at module level");
            }
        } else if scope.variables.contains_key(&symbol) {
            self.env.error(id, name, format!("name '{name}' is assigned to before {word} declaration"));
        } else if scope.declared.insert(symbol, declared).is_some_and(|earlier| earlier != declared) {
            self.env.error(id, name, format!("name '{name}' is nonlocal and global"));
        } else if declared == Declared::Nonlocal {
            self.mention(name, name.range, MentionKind::Nonlocal);
        }
    }

    fn mention(&mut self, name: &str, range: TextRange, kind: MentionKind) {
        self.env.scopes.has_finalizers |= self.is_user && name.parse().is_ok_and(crate::Builtin::result_has_finalizer);
        self.mentions.push(Mention { scope: self.place.scope, name: name.into(), range, kind });
    }

    fn bind(&mut self, name: &str, range: TextRange, source: Source<'t>) {
        let Context { scope, suite_end, loop_start, clause, .. } = self.place;
        let symbol = Symbol::from(name);
        if let Some(&declared) = self.env.scopes[scope].declared.get(&symbol) {
            if declared == Declared::Global {
                // Whether the module mangles names shows only at its end.
                for spelling in [symbol, self.env.scopes.mangled(scope, symbol)] {
                    self.variable(self.env.units[self.module].scope, spelling);
                }
            }
            return self.mention(name, range, MentionKind::Store);
        }
        let variable = self.variable(scope, symbol);
        let assignments = &mut self.env.scopes.variables[variable].assignments;
        let covers = TextRange::new(self.bound_at, suite_end.max(self.bound_at));
        assignments.push(Assignment { source, covers, loop_start, clause, offset: range.start() });
        if assignments.len() > 1 && matches!(source, Source::Parameter) {
            self.env.error(scope, range, format!("duplicate argument '{name}' in function definition"));
        }
    }

    fn bind_and_delete(&mut self, name: &str, range: TextRange) {
        self.bind(name, range, Source::Other);
        self.mention(name, range, MentionKind::Delete);
    }

    fn variable(&mut self, scope: ScopeId, name: Symbol) -> VariableId {
        let Scopes { scopes, variables, .. } = &mut self.env.scopes;
        // Any module can reach a class's variables, and those of a module that it can import.
        let is_open = scopes[scope].is_class()
            || (scopes[scope].is_module() && self.env.units[self.module].kind != UnitKind::Main);
        *scopes[scope].variables.entry(name).or_insert_with(|| {
            variables.push(Variable {
                name,
                scope,
                assignments: Vec::new(),
                annotation: None,
                home: if is_open { Home::Global } else { Home::Local },
                assigned_elsewhere: false,
                deleted: false,
                may_be_unbound: false,
                inspected: false,
                used_as_value: false,
                is_shared: false,
            })
        })
    }
}
