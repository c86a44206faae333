//! The `class` statement. The class itself is fixed at compile time, so this only fills its variables.

use ruff_python_ast::{self as ast, Expr};

use super::Translator;
use crate::declare::{Static, callee, is_dunder, keyword};
use crate::flow::Local;
use crate::parsed::scopes::{ScopeId, Source, VariableId};
use crate::syntax::is_literal;
use crate::*;

/// The decorators that the frontend has already applied.
const EXPANDED: [Form; 6] =
    [Form::Value, Form::Dataclass, Form::HostClass, Form::TotalOrdering, Form::FinalDecorator, Form::RuntimeCheckable];

impl<'t> Translator<'_, 't> {
    pub(super) fn class_statement(&mut self, node: &'t ast::StmtClassDef) {
        let scope = self.env.parsed.scopes.opened_by(node);
        if self
            .target(&node.name)
            .and_then(|id| self.env.variable_meaning(id))
            .is_some_and(|meaning| meaning.is_compile_time_only())
        {
            return;
        }
        let Some(class) = self.env.class_of(scope) else { return };
        self.env.complete_classes();
        let mut decorators = Vec::new();
        for decorator in node.decorator_list.iter().map(|decorator| &decorator.expression) {
            if !self.env.form(self.scope, callee(decorator)).is_some_and(|form| EXPANDED.contains(&form)) {
                decorators.push((decorator, self.expression(decorator)));
            }
        }
        let unknown_bases = node.bases().iter().filter_map(|base| self.check_base(base)).collect();
        if let Some(fault) = self.env.info(class).fault.clone() {
            self.at(&node.name).emit(Operation::Fail(fault.into(), unknown_bases));
            return;
        }
        let keywords = node.keywords().iter().filter_map(|keyword| Some((keyword.arg.as_deref()?, &keyword.value)));
        let keywords = keywords
            .filter(|&(name, _)| name != "metaclass")
            .map(|(name, value)| (name.into(), self.expression(value)));
        let keywords = keywords.collect();
        if !self.env.parsed.scopes.is_opened_once(scope) {
            self.at(&node.name).allow_repetition(class, scope);
        }

        let mut value = self.at(&node.name).constant(Constant::Class(class));
        self.in_scope(scope, |this| this.class_body(class, value, node));
        self.at(&node.name).require_special_methods(scope);
        self.at(&node.name).name_descriptors(class, value);
        self.at(&node.name).announce_subclass(class, value, keywords);
        for (decorator, callee) in decorators.into_iter().rev() {
            value = self.at(decorator).call_with(callee, &[value]);
            if self.target(&node.name).is_some_and(|variable| self.is_named_statically(variable)) {
                let class = self.constant(Constant::Class(class));
                self.hook(Hook::RequireSameClass, &[value, class]);
            }
        }
        self.at(&node.name).store_name(&node.name, value);
    }

    /// A second run stops the program, if that could tell the two classes apart.
    fn allow_repetition(&mut self, class: ClassId, scope: ScopeId) {
        if self.env.is_enum(class) || self.has_state(scope) {
            return self.run_only_once(scope, "a class with class variables can be defined only once");
        }
        let is_in_loop = self.env.parsed.scopes[scope].loop_start.is_some();
        self.env.classes[class].repetition =
            Some(if is_in_loop { Repetition::Loop } else { Repetition::Call(self.definition) });
        let (class, [told_apart, after]) =
            (self.constant(Constant::Class(class)), [self.new_block(), self.new_block()]);
        let is_told_apart = self.intrinsic(Intrinsic::IsToldApart, &[class]);
        self.branch(is_told_apart, told_apart, after);
        self.block = told_apart;
        self.run_only_once(
            scope,
            "a class that is compared, and that outlives its function's call, can be defined only once",
        );
        self.flow_into(after);
    }

    /// The class was declared with the base that the name most likely holds. Gives the value of one that is unknown.
    fn check_base(&mut self, base: &'t Expr) -> Option<Local> {
        match self.env.likely_meaning(self.scope, base) {
            Some(Static::Constant(expected @ Constant::Class(_))) => {
                let arguments = [self.expression(base), self.constant(expected)];
                self.at(base).hook(Hook::RequireBase, &arguments);
            }
            None if !base.is_subscript_expr() => return Some(self.expression(base)),
            _ => self.check_annotation_names(base),
        }
        None
    }

    /// Whether a class has a special method is fixed at compile time, even where its body leaves that to a condition.
    fn require_special_methods(&mut self, scope: ScopeId) {
        for (name, variable) in self.env.parsed.scopes[scope].variables.clone() {
            let assignments = self.env.assignments(variable);
            let is_doubtful =
                self.env.parsed.scopes.variables[variable].deleted || assignments.iter().all(|it| it.clause.is_some());
            if is_dunder(name) && is_doubtful && !assignments.is_empty() {
                let class = self.env.class_of(scope).expect("the class is being defined");
                let arguments = [self.constant(Constant::Class(class)), self.text(name.as_str())];
                self.hook(Hook::RequireSpecialMethod, &arguments);
            }
        }
    }

    /// Whether running the statement again could be told from making a new class.
    fn has_state(&mut self, scope: ScopeId) -> bool {
        self.env.parsed.scopes[scope].variables.clone().into_iter().any(|(name, variable)| {
            self.env.assignments(variable).iter().any(|assignment| match assignment.source {
                Source::Value(Expr::Call(call)) => call.arguments.find_keyword("default_factory").is_none(),
                Source::Value(value) => !is_literal(value) || self.env.parsed.may_be_given_to_a_class(Some(name)),
                Source::Definition(method) => !self.env.kept_defaults(method).is_empty(),
                _ => false,
            })
        })
    }

    /// Inner functions take the name of a function's class to mean that class, whatever its decorators gave.
    fn is_named_statically(&self, variable: VariableId) -> bool {
        let scopes = &self.env.parsed.scopes;
        scopes.is_fixed(variable) && !scopes[scopes[scopes.variables[variable].scope].frame].is_module()
    }

    fn name_descriptors(&mut self, class: ClassId, owner: Local) {
        // A host script has done this for its own classes, whose variables have no value until a call begins.
        if self.env.classes[class].host.is_some() {
            return;
        }
        if !self.env.parsed.scopes.special_methods.contains("__set_name__") && !self.env.parsed.makes_properties() {
            return;
        }
        for (name, member) in self.env.classes[class].members.clone() {
            if let ClassMember::Variable(global) = member {
                let (name, [is_set, after]) = (self.text(name.as_str()), [self.new_block(), self.new_block()]);
                let has_value = self.intrinsic(Intrinsic::HasOwnValue, &[owner, name]);
                self.branch(has_value, is_set, after);
                self.block = is_set;
                let arguments = [self.emit(Operation::LoadGlobal(global)), owner, name];
                self.hook(Hook::NameDescriptor, &arguments);
                self.flow_into(after);
            }
        }
    }

    fn announce_subclass(&mut self, class: ClassId, receiver: Local, keywords: Vec<(Symbol, Local)>) {
        let name = static_symbol!("__init_subclass__");
        let mut bases = self.env.classes[class].order[1..].iter().map(|&base| &self.env.classes[base]);
        if !keywords.is_empty() || bases.any(|base| !base.library && base.members.contains_key(&name)) {
            let callee = self.emit(Operation::SuperAttribute { class, receiver, name });
            self.emit(Operation::Call { callee, arguments: Arguments { keywords, ..Arguments::default() } });
        }
    }

    /// Drafts an assignment in a class body, and gives true, if it is more than a store.
    pub(super) fn class_assignment(&mut self, name: &ast::ExprName, value: &'t Expr) -> bool {
        let scope = self.scope;
        let Some(class) = self.env.parsed.scopes[scope].is_class().then(|| self.env.class_of(scope)).flatten() else {
            return false;
        };
        if value.is_call_expr() && self.env.assigned_member(class, scope, value).is_some() {
            return true;
        }
        if self.env.form(scope, callee(value)) == Some(Form::Field) && self.env.info(class).data_fields.is_some() {
            self.dataclass_field(name, value);
            return true;
        }
        self.enum_assignment(name, value)
    }

    fn dataclass_field(&mut self, name: &ast::ExprName, options: &'t Expr) {
        if let Some(default) = keyword(options, "default") {
            let default = self.expression(default);
            self.at(name).store_name(&name.id, default);
        }
        if let Some(factory) = keyword(options, "default_factory") {
            let (value, global) = (self.expression(factory), self.env.hidden_global(self.scope, factory, &name.id));
            self.store_global(global, value);
        }
    }
}
