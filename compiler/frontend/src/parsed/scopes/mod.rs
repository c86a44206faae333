//! Scopes, their variables, and where each variable lives.

mod capture;
mod collect;

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use cranelift_entity::PrimaryMap;
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{TextRange, TextSize};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::parsed::ParsedModules;
use crate::parsed::reflection::Reflection;
use crate::syntax::address;
use crate::{ModuleId, NameMap, Symbol};

crate::id!(ScopeId, "scope");
crate::id!(VariableId, "variable");
crate::id!(ClauseId, "clause");

pub fn analyse<'t>(env: &mut ParsedModules<'t>, module: ModuleId, body: &'t [Stmt]) {
    env.scopes.mangling.extend(env.units[module].runs().then_some(module));
    let mentions = collect::collect(env, module, body);
    if env.units[module].runs() && uses_micropythons_builtins(&mut env.scopes, &mentions) {
        env.units[module].micropython = true;
    }
    if env.units[module].micropython {
        env.scopes.mangling.remove(&module);
    } else if env.units[module].runs() {
        let mut own = env.scopes.scopes.values().filter(|scope| scope.module == module);
        env.scopes.has_finalizers |= own.any(|scope| scope.variables.contains_key(&Symbol::from("__del__")));
    }
    let is_id = |it: &Mention| it.name.as_str() == "id" && env.scopes.target(it.scope, it.name).is_none();
    env.scopes.has_finalizers |= env.units[module].runs() && mentions.iter().any(is_id);
    env.scopes.has_finalizers |= env.scopes.has_guarded_coroutines && env.scopes.drives_coroutines;
    capture::place_variables(env, &mentions);
}

/// MicroPython's compiler knows these names by itself, so what an `except` assigns to one is only for CPython.
fn uses_micropythons_builtins(scopes: &mut Scopes, mentions: &[Mention]) -> bool {
    let mut is_used = false;
    for mention in mentions {
        if !matches!(
            (mention.name.as_str(), mention.kind),
            ("const", MentionKind::Call) | ("micropython", MentionKind::Read)
        ) {
            continue;
        }
        let found = scopes.target(mention.scope, mention.name).map(|id| &scopes.variables[id]);
        let is_fallback = |assignment: &Assignment| {
            let mut clauses = std::iter::successors(assignment.clause, |&clause| scopes.clauses[clause].parent);
            clauses.any(|clause| matches!(scopes.clauses[clause].kind, ClauseKind::Handler(..)))
        };
        if found.is_none_or(|variable| variable.assignments.iter().all(is_fallback)) {
            is_used = true;
            if let Some(scope) = found.map(|variable| variable.scope) {
                scopes[scope].variables.shift_remove(&mention.name);
            }
        }
    }
    is_used
}

#[derive(Default)]
pub struct Scopes<'t> {
    pub scopes: PrimaryMap<ScopeId, Scope<'t>>,
    pub variables: PrimaryMap<VariableId, Variable<'t>>,
    pub clauses: PrimaryMap<ClauseId, Clause<'t>>,
    /// The modules whose private names are mangled, which MicroPython's are not.
    mangling: FxHashSet<ModuleId>,
    by_node: FxHashMap<usize, ScopeId>,
    /// The modules that the user's code imports and that are still to be read, each with the name taken from it.
    pub user_imports: VecDeque<(Symbol, Option<Symbol>)>,
    /// The attributes that the user's code assigns or deletes, on anything.
    pub stored_attributes: FxHashSet<Symbol>,
    pub reflection: Reflection,
    /// The variables, by name, on which it assigns attributes.
    pub given_attributes: FxHashSet<Symbol>,
    /// The names of the user's decorated methods, which may be properties.
    pub decorated_methods: FxHashSet<Symbol>,
    /// The names of the user's functions that start with two underscores.
    pub special_methods: FxHashSet<&'t str>,
    /// Whether freeing one of the user's objects or generators can run code, or give its `id` to another.
    pub has_finalizers: bool,
    /// Whether one of the user's coroutines has a `try` or a `with`.
    pub has_guarded_coroutines: bool,
    /// Whether the user's code may run a coroutine by hand. Only then can one be dropped half way, as the loop keeps
    /// its tasks.
    pub drives_coroutines: bool,
    /// The comprehensions that each frame runs: the whole text, and the first iterable.
    pub comprehensions: FxHashMap<ScopeId, Vec<[TextRange; 2]>>,
}

pub struct Scope<'t> {
    pub node: Node<'t>,
    pub module: ModuleId,
    pub parent: Option<ScopeId>,
    /// The function or module whose body runs this scope's code. Class bodies and comprehensions are inlined.
    pub frame: ScopeId,
    pub name: Symbol,
    pub qualified_name: Symbol,
    pub range: TextRange,
    pub variables: NameMap<VariableId>,
    pub declared: FxHashMap<Symbol, Declared>,
    /// Where the outermost loop that encloses it in its parent's frame starts.
    pub loop_start: Option<TextSize>,
    /// The enclosing functions' variables that it or its inner functions use.
    pub captures: Vec<VariableId>,
    /// The variable by which a nested function calls itself.
    pub own_name: Option<VariableId>,
    pub is_generator: bool,
    pub is_async: bool,
    /// The callee, for a lambda or a generator expression that is written as an argument.
    pub consumer: Option<&'t Expr>,
    /// Whether a class inside it uses its variables. Those are globals, so it may run only once.
    pub single_use: bool,
    /// For a class: its methods' `self.name: T`, each with its method's scope.
    pub annotated_attributes: Vec<(ScopeId, &'t ast::Identifier, &'t Expr)>,
}

#[derive(Clone, Copy)]
pub enum Node<'t> {
    Module(&'t [Stmt]),
    Class(&'t ast::StmtClassDef),
    Function(&'t ast::StmtFunctionDef),
    Lambda(&'t ast::ExprLambda),
    Generator(&'t ast::ExprGenerator),
    Comprehension,
}

impl<'t> Node<'t> {
    pub fn parameters(self) -> Option<&'t ast::Parameters> {
        match self {
            Node::Function(function) => Some(&function.parameters),
            Node::Lambda(lambda) => lambda.parameters.as_deref(),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Declared {
    Global,
    Nonlocal,
}

pub struct Variable<'t> {
    pub name: Symbol,
    pub scope: ScopeId,
    /// Those in its own frame, in the order of the text.
    pub assignments: Vec<Assignment<'t>>,
    pub annotation: Option<&'t Expr>,
    pub home: Home,
    pub assigned_elsewhere: bool,
    pub deleted: bool,
    /// Whether some mention of it is not plainly preceded by an assignment.
    pub may_be_unbound: bool,
    /// Whether it is mentioned other than after `**` in a call of its own frame.
    pub inspected: bool,
    /// Whether it is read other than to be called.
    pub used_as_value: bool,
    /// Whether an inner scope mentions it.
    pub is_shared: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    /// Closures take its value, since it does not change once they are made.
    Local,
    Boxed,
    Global,
}

#[derive(Clone, Copy)]
pub struct Assignment<'t> {
    pub source: Source<'t>,
    /// The text that can only be reached through this assignment. It starts where the assignment takes effect.
    pub covers: TextRange,
    pub loop_start: Option<TextSize>,
    /// The innermost clause around it in its own scope. `ParsedModules::assignments` drops one that surely runs.
    pub clause: Option<ClauseId>,
    /// Where its target is written.
    pub offset: TextSize,
}

/// A part of a compound statement, which may not run.
#[derive(Clone, Copy)]
pub struct Clause<'t> {
    pub kind: ClauseKind<'t>,
    pub scope: ScopeId,
    pub parent: Option<ClauseId>,
}

#[derive(Clone, Copy)]
pub enum ClauseKind<'t> {
    /// With its place among the statement's `live_clauses`.
    Branch(&'t ast::StmtIf, usize),
    /// The body of a `try`, or its `else`.
    Attempt(&'t ast::StmtTry),
    Handler(&'t ast::StmtTry, usize),
    Other,
}

#[derive(Clone, Copy)]
pub enum Source<'t> {
    Parameter,
    Definition(ScopeId),
    Class(ScopeId),
    Value(&'t Expr),
    Module(Symbol),
    /// A module, and a name imported from it.
    Member(Symbol, Symbol),
    Other,
}

/// A read of a name, or a store that may belong to another scope.
struct Mention {
    scope: ScopeId,
    name: Symbol,
    range: TextRange,
    kind: MentionKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum MentionKind {
    Read,
    Call,
    /// After `**` in a call.
    Forward,
    Store,
    Delete,
    Nonlocal,
}

impl<'t> Variable<'t> {
    /// Its assignment, if it has exactly one.
    pub fn only_source(&self) -> Option<Source<'t>> {
        match self.assignments[..] {
            [only] if !self.assigned_elsewhere && !self.deleted => Some(only.source),
            _ => None,
        }
    }
}

impl<'t> Scope<'t> {
    pub fn is_class(&self) -> bool {
        matches!(self.node, Node::Class(_))
    }

    pub fn is_module(&self) -> bool {
        matches!(self.node, Node::Module(_))
    }
}

impl<'t> Scopes<'t> {
    /// The scope that a `def`, `class`, lambda or comprehension opens.
    pub fn opened_by<T>(&self, node: &T) -> ScopeId {
        self.by_node[&address(node)]
    }

    /// A clause that never runs opens none.
    pub fn perhaps_opened_by<T>(&self, node: &T) -> Option<ScopeId> {
        self.by_node.get(&address(node)).copied()
    }

    pub fn ancestors(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> + '_ {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    /// The variable that an assignment to the name changes.
    pub fn target(&self, scope: ScopeId, name: Symbol) -> Option<VariableId> {
        self.lookup(scope, name, TextSize::new(u32::MAX))
    }

    /// The variable that a name at this offset means. `None` leaves the builtins.
    pub fn lookup(&self, start: ScopeId, mut name: Symbol, offset: TextSize) -> Option<VariableId> {
        // Within its class a private name is always spelt alike, so it is mangled only on the way out.
        let outside = self.mangled(start, name);
        let module_variable = || self[self.ancestors(start).last()?].variables.get(&outside).copied();
        for id in self.ancestors(start) {
            let scope = &self[id];
            if scope.is_class() && id != start {
                name = outside;
                continue;
            }
            if scope.declared.get(&name) == Some(&Declared::Global) {
                return module_variable();
            }
            let Some(&variable) = scope.variables.get(&name) else {
                name = if scope.is_class() { outside } else { name };
                continue;
            };
            // A class body reads the module's variable until it has assigned its own.
            let first = self.variables[variable].assignments.first();
            let too_early = scope.is_class() && first.is_some_and(|first| offset < first.covers.start());
            return if too_early { module_variable() } else { Some(variable) };
        }
        None
    }

    /// What CPython makes of a name like `__level` in a class.
    pub fn mangled(&self, scope: ScopeId, name: Symbol) -> Symbol {
        if !name.as_str().starts_with("__")
            || name.as_str().ends_with("__")
            || !self.mangling.contains(&self[scope].module)
        {
            return name;
        }
        let class = self.enclosing_class(scope).map(|class| self[class].name.as_str().trim_start_matches('_'));
        class.filter(|class| !class.is_empty()).map_or(name, |class| format!("_{class}{name}").into())
    }

    /// The class whose body holds this scope, directly or not.
    pub fn enclosing_class(&self, scope: ScopeId) -> Option<ScopeId> {
        self.ancestors(scope).find(|&scope| self[scope].is_class())
    }

    /// Whether the function that a `def` or a lambda makes can be told from the one that it makes next time.
    pub fn may_be_kept(&self, scope: ScopeId) -> bool {
        match self[scope].node {
            Node::Lambda(_) => self[scope].consumer.is_none(),
            Node::Function(_) => {
                let variable = self[scope].parent.and_then(|parent| self.target(parent, self[scope].name));
                variable.is_some_and(|variable| self.variables[variable].used_as_value)
            }
            _ => false,
        }
    }

    /// Whether the `def` or `class` that opens this scope is executed at most once.
    pub fn is_opened_once(&self, scope: ScopeId) -> bool {
        let parent = self[scope].parent;
        self[scope].loop_start.is_none() && parent.is_none_or(|parent| self[self[parent].frame].is_module())
    }
}

impl<'t> Index<ScopeId> for Scopes<'t> {
    type Output = Scope<'t>;

    fn index(&self, scope: ScopeId) -> &Scope<'t> {
        &self.scopes[scope]
    }
}

impl<'t> IndexMut<ScopeId> for Scopes<'t> {
    fn index_mut(&mut self, scope: ScopeId) -> &mut Scope<'t> {
        &mut self.scopes[scope]
    }
}

impl Scope<'_> {
    pub fn has_frame(&self) -> bool {
        self.is_generator || self.is_async
    }

    pub fn is_coroutine(&self) -> bool {
        self.is_async && !self.is_generator
    }
}
