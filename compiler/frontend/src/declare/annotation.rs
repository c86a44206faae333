//! Reads type annotations.

use ruff_python_ast::{self as ast, Expr};

use super::Static;
use crate::declare::Declarer;
use crate::parsed::scopes::ScopeId;
use crate::syntax::{items_of, name_of};
use crate::*;

/// The builtin classes that take type arguments. Those of `collections` and its kin all do.
const GENERIC_BUILTINS: [KnownClass; 8] = [
    KnownClass::List,
    KnownClass::Dict,
    KnownClass::Set,
    KnownClass::Frozenset,
    KnownClass::Tuple,
    KnownClass::Type,
    KnownClass::Enumerate,
    KnownClass::Ndarray,
];

/// Aliases of aliases can double a type's size at each step.
const MOST_PARTS: usize = 10_000;

impl<'t> Declarer<'t> {
    /// Whatever it cannot make out bounds nothing.
    pub(crate) fn annotation(&mut self, scope: ScopeId, expression: &'t Expr) -> Annotation {
        let annotation = self.python_annotation(scope, expression);
        if self.is_artiq(scope) { self.artiq_annotation(annotation) } else { annotation }
    }

    fn python_annotation(&mut self, scope: ScopeId, expression: &'t Expr) -> Annotation {
        match expression {
            Expr::StringLiteral(text) => {
                let parsed = self.parsed.trees.parse_expression(text.value.to_str());
                parsed.map_or(Annotation::Any, |parsed| self.annotation(scope, parsed))
            }
            Expr::BinOp(binary) if binary.op == ast::Operator::BitOr => {
                union([&binary.left, &binary.right].map(|side| self.annotation(scope, side)))
            }
            Expr::Subscript(subscript) => {
                let annotation = self.applied(scope, subscript);
                if size(&annotation) <= MOST_PARTS {
                    return annotation;
                }
                self.error(scope, expression, format!("this type is too large: the limit is {MOST_PARTS} parts"), "");
                Annotation::Any
            }
            _ => match self.likely_meaning(scope, expression) {
                Some(Static::Constant(Constant::None)) => Annotation::None,
                Some(Static::Constant(Constant::Class(class))) => Annotation::Class(class, Vec::new()),
                Some(Static::Constant(Constant::Storage(storage))) => Annotation::Storage(storage),
                Some(Static::Annotation(annotation) | Static::NewType(annotation)) => annotation,
                Some(Static::Form(Form::NoReturn | Form::Never)) => Annotation::Never,
                Some(Static::Form(Form::Callable)) => Annotation::Callable,
                _ => Annotation::Any,
            },
        }
    }

    /// The library's annotations only say how a value is passed or kept.
    pub(super) fn library_annotation(expression: &Expr) -> Option<Annotation> {
        match name_of(expression)? {
            "Const" => Some(Annotation::Const),
            name => Storage::named(name).map(Annotation::Storage),
        }
    }

    fn applied(&mut self, scope: ScopeId, subscript: &'t ast::ExprSubscript) -> Annotation {
        let items = if subscript.slice.is_list_expr() { &[] } else { items_of(&subscript.slice) };
        let arguments =
            |env: &mut Declarer<'t>| items.iter().map(|item| env.annotation(scope, item)).collect::<Vec<_>>();
        match self.likely_meaning(scope, &subscript.value) {
            Some(Static::Form(Form::Optional)) => union(arguments(self).into_iter().chain([Annotation::None])),
            Some(Static::Form(Form::Union)) => union(arguments(self)),
            Some(Static::Form(Form::Callable)) => Annotation::Callable,
            Some(Static::Form(Form::Literal)) => union(items.iter().map(|item| self.class_of_literal(scope, item))),
            Some(Static::Form(
                Form::Final | Form::ClassVar | Form::Annotated | Form::InitVar | Form::Required | Form::NotRequired,
            )) => items.first().map_or(Annotation::Any, |first| self.annotation(scope, first)),
            Some(Static::Constant(Constant::Class(class))) => {
                let mut arguments = arguments(self);
                match (self.classes[class].known, items) {
                    (Some(KnownClass::Tuple), [_, Expr::EllipsisLiteral(_)]) => {
                        Annotation::VariableTuple(Box::new(arguments.swap_remove(0)))
                    }
                    (Some(KnownClass::Tuple), _) => Annotation::Tuple(arguments),
                    (Some(KnownClass::Type), [_]) => Annotation::Type(Box::new(arguments.swap_remove(0))),
                    _ => Annotation::Class(class, arguments),
                }
            }
            Some(Static::Annotation(alias)) => alias,
            _ => Annotation::Any,
        }
    }

    fn class_of_literal(&mut self, scope: ScopeId, literal: &'t Expr) -> Annotation {
        let class = match self.meaning(scope, literal) {
            Some(Static::Constant(Constant::None)) => return Annotation::None,
            Some(Static::Constant(Constant::Bool(_))) => KnownClass::Bool,
            Some(Static::Constant(Constant::Int(_))) => KnownClass::Int,
            Some(Static::Constant(Constant::Str(_))) => KnownClass::Str,
            Some(Static::Constant(Constant::Bytes(_))) => KnownClass::Bytes,
            _ => return Annotation::Any,
        };
        Annotation::Class(self.declared_class(class), Vec::new())
    }

    /// Whether `class[...]` is a type, and not an item of the class.
    pub(super) fn takes_type_arguments(&self, class: ClassId) -> bool {
        self.classes[class].order.iter().map(|&class| &self.classes[class]).any(|class| {
            !class.type_parameters.is_empty()
                || class.known.is_some_and(|known| GENERIC_BUILTINS.contains(&known))
                || self.has_role(class.module, ModuleRole::GenericClasses)
        })
    }

    /// The form that an annotation starts with, as `ClassVar` in `ClassVar[int]`.
    pub(crate) fn qualifier(&mut self, scope: ScopeId, annotation: &'t Expr) -> Option<Form> {
        self.form(scope, annotation.as_subscript_expr().map_or(annotation, |subscript| &subscript.value))
    }

    /// The numpy scalar type that the annotation pins its variable to.
    pub(crate) fn pinned_class(&mut self, annotation: &Annotation) -> Option<ClassId> {
        self.complete_classes();
        annotation.machine_type(&self.classes)
    }
}

fn union(parts: impl IntoIterator<Item = Annotation>) -> Annotation {
    let mut members = Vec::new();
    for part in parts {
        match part {
            Annotation::Any => return Annotation::Any,
            Annotation::Union(inner) => members.extend(inner),
            _ => members.push(part),
        }
    }
    let mut members: Vec<_> = members.into_iter().collect::<indexmap::IndexSet<_>>().into_iter().collect();
    if members.len() == 1 { members.swap_remove(0) } else { Annotation::Union(members) }
}

fn size(annotation: &Annotation) -> usize {
    1 + match annotation {
        Annotation::Class(_, parts) | Annotation::Tuple(parts) | Annotation::Union(parts) => {
            parts.iter().map(size).sum()
        }
        Annotation::VariableTuple(part) | Annotation::Type(part) => size(part),
        _ => 0,
    }
}
