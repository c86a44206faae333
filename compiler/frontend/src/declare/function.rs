//! Declares functions, lambdas, generator expressions and top-level code.

use ruff_python_ast::{self as ast, AnyParameterRef, Expr};
use ruff_text_size::TextRange;

use super::{callee, keyword};
use crate::declare::Declarer;
use crate::parsed::UnitKind;
use crate::parsed::scopes::{Node, ScopeId};
use crate::syntax::{docstring, is_literal, text_of};
use crate::*;

/// What a definition's body is lowered from.
#[derive(Clone, Copy)]
pub enum Origin<'t> {
    Scope(ScopeId),
    /// The value of a library variable.
    Initialiser(ScopeId, &'t Expr),
    /// A generator's `_resume`, which is lowered along with its function.
    Resume,
}

/// A decorator that the compiler has no special meaning for, and so calls.
pub type Wrapper<'t> = &'t Expr;

/// Decorators that say something of a function and leave it as it is.
const MARKS: &[Form] = &[
    Form::Lang,
    Form::Native,
    Form::Viper,
    Form::Replaces,
    Form::RarelyNone,
    Form::Inline,
    Form::NeverInline,
    Form::Cold,
    Form::Precomputed,
    Form::Fresh,
    Form::Split,
    Form::TakesWidePairs,
    Form::Extern,
    Form::AbstractMethod,
    Form::FinalDecorator,
    Form::Overload,
    Form::NoAlloc,
    Form::InterruptEntry,
];

/// A decorator that makes a method another kind of member.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Descriptor {
    Property,
    StaticMethod,
    ClassMethod,
    CachedProperty,
    Getter,
    Setter,
    Deleter,
}

impl Descriptor {
    /// For `@name.setter` and its kin.
    pub fn of_accessor(accessor: &ast::ExprAttribute) -> Option<Descriptor> {
        match accessor.attr.as_str() {
            "getter" => Some(Descriptor::Getter),
            "setter" => Some(Descriptor::Setter),
            "deleter" => Some(Descriptor::Deleter),
            _ => None,
        }
    }
}

impl<'t> Declarer<'t> {
    pub(crate) fn definition_of(&mut self, scope: ScopeId) -> DefinitionId {
        if let Some(&known) = self.declarations.definitions.get(&scope) {
            return known;
        }
        let (node, name) = (self.parsed.scopes[scope].node, self.parsed.scopes[scope].name);
        let range = match node {
            Node::Function(function) => function.name.range,
            Node::Module(_) => TextRange::default(),
            _ => self.parsed.scopes[scope].range,
        };
        let id = self.bare_definition(scope, name, range, Origin::Scope(scope));
        self.declarations.definitions.insert(scope, id);
        self.definitions[id].qualified_name = self.parsed.scopes[scope].qualified_name;
        self.definitions[id].closure = self.needs_closure(scope);
        self.definitions[id].marks.generator = self.parsed.scopes[scope].has_frame();
        self.definitions[id].marks.coroutine = self.parsed.scopes[scope].is_coroutine();
        match node {
            Node::Module(_) => self.definitions[id].kind = DefinitionKind::Module,
            Node::Generator(_) => {
                let (name, span) = (static_symbol!(".0"), self.definitions[id].span);
                let source =
                    Parameter { name, span, kind: ParameterKind::PositionalOnly, has_default: false, annotation: None };
                self.definitions[id].parameters.push(source);
            }
            Node::Function(function) => self.declare_function(id, scope, function),
            _ => self.declare_parameters(id, scope),
        }
        id
    }

    /// A definition with no parameters.
    pub(crate) fn bare_definition(
        &mut self,
        scope: ScopeId,
        name: Symbol,
        range: TextRange,
        origin: Origin<'t>,
    ) -> DefinitionId {
        let id = self.definitions.push(Definition {
            name,
            qualified_name: name,
            module: self.parsed.scopes[scope].module,
            span: self.parsed.span(scope, range),
            documentation: None,
            kind: DefinitionKind::Python,
            library: self.parsed.unit_of(scope).is_hidden(),
            closure: false,
            parameters: Vec::new(),
            returns: None,
            owner: None,
            marks: Marks::default(),
            hook: None,
        });
        self.declarations.origins.insert(id, origin);
        id
    }

    fn declare_function(&mut self, id: DefinitionId, scope: ScopeId, function: &'t ast::StmtFunctionDef) {
        let outer = self.parent_of(scope);
        if self.parsed.unit_of(scope).kind == UnitKind::Interface {
            self.definitions[id].kind = DefinitionKind::Extern { symbol: function.name.as_str().into(), pure: false };
        } else if self.has_role(self.parsed.scopes[scope].module, ModuleRole::Intrinsics) {
            let intrinsic = function.name.parse().unwrap_or_else(|_| panic!("`{}` is no intrinsic", function.name));
            self.definitions[id].kind = DefinitionKind::Intrinsic(intrinsic);
        } else if self.parsed.unit_of(scope).is_library()
            && let Some(LangItem::Hook(hook)) = LangItem::of(&function.decorator_list)
        {
            self.definitions[id].hook = Some(hook);
        }
        for decorator in &function.decorator_list {
            if let Some(mark) = self.form(outer, callee(&decorator.expression)) {
                apply_mark(&mut self.definitions[id], mark, &decorator.expression);
            }
        }
        self.definitions[id].documentation = docstring(&function.body).filter(|_| !self.definitions[id].library);
        self.definitions[id].owner = if self.parsed.scopes[outer].is_class() { self.class_of(outer) } else { None };
        self.definitions[id].returns = self.declared_annotation(id, outer, function.returns.as_deref());
        self.declare_parameters(id, scope);
    }

    fn declare_parameters(&mut self, id: DefinitionId, scope: ScopeId) {
        let Some(all) = self.parsed.scopes[scope].node.parameters() else { return };
        let positional = all.posonlyargs.len() + all.args.len();
        for (index, parameter) in all.iter().enumerate() {
            let kind = match parameter {
                AnyParameterRef::Variadic(_) if index == positional && all.vararg.is_some() => ParameterKind::Star,
                AnyParameterRef::Variadic(_) => ParameterKind::DoubleStar,
                _ if index < all.posonlyargs.len() => ParameterKind::PositionalOnly,
                _ if index < positional => ParameterKind::Positional,
                _ => ParameterKind::KeywordOnly,
            };
            let mut annotation = self.declared_annotation(id, self.parent_of(scope), parameter.annotation());
            // `limit: int = None` is an old and common way to write `Optional[int]`.
            if parameter.default().is_some_and(Expr::is_none_literal_expr) && !self.definitions[id].library {
                annotation = annotation.map(|annotation| Annotation::Union(vec![annotation, Annotation::None]));
            }
            // Each attribute gets an instance of its own, in which `getattr` can take the name.
            let is_hook =
                matches!(self.parsed.scopes[scope].name.as_str(), "__getattr__" | "__setattr__" | "__delattr__");
            let is_name = self.parsed.scopes.reflection.names.contains(&(scope, parameter.name().as_str().into()));
            if is_name
                || (is_hook
                    && index
                        == usize::from(self.parsed.scopes[self.parent_of(scope)].is_class() || self.is_embedded(scope)))
            {
                annotation = Some(Annotation::Const);
            }
            let (name, span) = (
                self.parsed.scopes.mangled(scope, parameter.name().as_str().into()),
                self.parsed.span(scope, parameter.name()),
            );
            let has_default = parameter.default().is_some();
            self.definitions[id].parameters.push(Parameter { name, span, kind, has_default, annotation });
        }
    }

    fn declared_annotation(
        &mut self,
        id: DefinitionId,
        scope: ScopeId,
        written: Option<&'t Expr>,
    ) -> Option<Annotation> {
        let is_ignored = self.is_installed(scope) || self.is_viper_definition(id);
        match &self.definitions[id] {
            Definition { library: true, kind: DefinitionKind::Python | DefinitionKind::Intrinsic(_), .. } => {
                Declarer::library_annotation(written?).filter(|annotation| *annotation == Annotation::Const)
            }
            Definition { kind: DefinitionKind::Python, .. } if is_ignored => None,
            _ => Some(self.annotation(scope, written?)),
        }
    }

    fn is_viper_definition(&mut self, id: DefinitionId) -> bool {
        let origin = self.declarations.origins[&id];
        matches!(origin, Origin::Scope(scope) if self.is_viper(scope))
    }

    pub(crate) fn parent_of(&self, scope: ScopeId) -> ScopeId {
        self.parsed.scopes[scope].parent.expect("only a module has no parent")
    }

    /// The decorators of a function that are called, outermost first.
    pub(crate) fn wrappers(&mut self, scope: ScopeId) -> Vec<Wrapper<'t>> {
        let Node::Function(function) = self.parsed.scopes[scope].node else { return Vec::new() };
        let skipped = usize::from(self.descriptor(scope).is_some());
        self.unmarking_decorators(scope, function).split_off(skipped)
    }

    fn unmarking_decorators(&mut self, scope: ScopeId, function: &'t ast::StmtFunctionDef) -> Vec<&'t Expr> {
        let (outer, decorators) = (self.parent_of(scope), function.decorator_list.iter().map(|it| &it.expression));
        decorators.filter(|&it| !self.form(outer, callee(it)).is_some_and(|form| MARKS.contains(&form))).collect()
    }

    /// What a method's first decorator makes of it.
    pub(crate) fn descriptor(&mut self, scope: ScopeId) -> Option<Descriptor> {
        let (Node::Function(function), outer) = (self.parsed.scopes[scope].node, self.parsed.scopes[scope].parent?)
        else {
            return None;
        };
        self.parsed.scopes[outer].is_class().then_some(())?;
        match *self.unmarking_decorators(scope, function).first()? {
            Expr::Attribute(accessor) if let Some(descriptor) = Descriptor::of_accessor(accessor) => Some(descriptor),
            decorator => match self.form(outer, decorator)? {
                Form::Property => Some(Descriptor::Property),
                Form::StaticMethod => Some(Descriptor::StaticMethod),
                Form::ClassMethod => Some(Descriptor::ClassMethod),
                Form::CachedProperty => Some(Descriptor::CachedProperty),
                _ => None,
            },
        }
    }

    /// Whether each evaluation of the `def` or lambda makes an object of its own.
    pub(crate) fn needs_closure(&mut self, scope: ScopeId) -> bool {
        let info = &self.parsed.scopes[scope];
        let Some(outer) = info.parent else { return false };
        if !info.captures.is_empty() {
            return true;
        }
        if !self.parsed.unit_of(scope).runs()
            || self.parsed.scopes[outer].is_class()
            || self.parsed.scopes.is_opened_once(scope)
        {
            return false;
        }
        self.parsed.scopes.may_be_kept(scope)
            || self.parsed.scopes.given_attributes.contains(&info.name)
            || !self.kept_defaults(scope).is_empty()
            || !self.wrappers(scope).is_empty()
    }

    /// The defaults that are evaluated with the `def`, and kept in its closure or else in globals.
    pub(crate) fn kept_defaults(&self, scope: ScopeId) -> Vec<&'t Expr> {
        let parameters = self.parsed.scopes[scope]
            .node
            .parameters()
            .filter(|_| self.parsed.unit_of(scope).runs() && !self.is_embedded(scope));
        parameters
            .into_iter()
            .flatten()
            .filter_map(|parameter| parameter.default())
            .filter(|default| !is_literal(default))
            .collect()
    }
}

fn apply_mark(definition: &mut Definition, mark: Form, decorator: &Expr) {
    let marks = &mut definition.marks;
    match mark {
        Form::Inline => marks.inline = true,
        Form::NeverInline => marks.never_inline = true,
        Form::Cold => marks.cold = true,
        Form::Precomputed => marks.precomputed = true,
        Form::NoAlloc => marks.no_alloc = true,
        Form::InterruptEntry => (marks.interrupt_entry, marks.never_inline) = (true, true),
        Form::RarelyNone => marks.rarely_none = true,
        Form::Fresh => marks.fresh = true,
        Form::Split => marks.split = true,
        Form::TakesWidePairs => marks.takes_wide_pairs = true,
        Form::AbstractMethod => marks.is_abstract = true,
        Form::Extern => {
            let symbol = decorator.as_call_expr().and_then(|call| text_of(call.arguments.args.first()?));
            let symbol = symbol.map_or(definition.name, Symbol::from);
            definition.kind = DefinitionKind::Extern { symbol, pure: keyword(decorator, "pure").is_some() };
        }
        _ => {}
    }
}
