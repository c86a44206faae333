//! The types of the builtins and of the syscalls.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::constraints::Constraint;
use super::types::{Type, TypeId, Width};
use super::{Inference, Site};
use crate::declare::Declarer;
use crate::declare::Static;
use crate::parsed::scopes::{Node, ScopeId};
use crate::syntax::items_of;
use crate::*;

/// What ARTIQ's compiler has a rule of its own for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Builtin {
    Abs,
    Array,
    Float,
    Full,
    Int,
    Int32,
    Int64,
    Len,
    List,
    Max,
    Min,
    Range,
    Rint,
    Round,
    Transpose,
}

impl<'t> Declarer<'t> {
    pub(crate) fn artiq_builtin(&mut self, scope: ScopeId, callee: &'t Expr) -> Option<Builtin> {
        Some(match self.named_item(scope, callee)? {
            LangItem::Hook(Hook::Abs) => Builtin::Abs,
            LangItem::Hook(Hook::Len) => Builtin::Len,
            LangItem::Hook(Hook::Max) => Builtin::Max,
            LangItem::Hook(Hook::Min) => Builtin::Min,
            LangItem::Hook(Hook::Round) => Builtin::Round,
            LangItem::Hook(Hook::NumpyArray) => Builtin::Array,
            LangItem::Hook(Hook::NumpyFull) => Builtin::Full,
            LangItem::Hook(Hook::NumpyTranspose) => Builtin::Transpose,
            LangItem::Class(KnownClass::Float) => Builtin::Float,
            LangItem::Class(KnownClass::Int) => Builtin::Int,
            LangItem::Class(KnownClass::List) => Builtin::List,
            LangItem::Class(KnownClass::Range) => Builtin::Range,
            LangItem::Class(KnownClass::Int32) => Builtin::Int32,
            LangItem::Class(KnownClass::Int64) => Builtin::Int64,
            LangItem::Class(KnownClass::NumpyRint) => Builtin::Rint,
            _ => return None,
        })
    }
}

impl<'t> Inference<'_, 't> {
    /// `None` for a form of call that ARTIQ has not, and then nothing of it has been read.
    pub(super) fn builtin_call(&mut self, builtin: Builtin, call: &'t ast::ExprCall) -> Option<TypeId> {
        let (arguments, keywords) = (&call.arguments.args[..], &call.arguments.keywords[..]);
        if arguments.iter().any(Expr::is_starred_expr) {
            return None;
        }
        Some(match (builtin, arguments, keywords) {
            (Builtin::Int | Builtin::Int32 | Builtin::Int64 | Builtin::Round, [argument], []) => {
                let result = self.conversion(builtin, argument);
                self.site(call.range(), Site::Source, result)
            }
            (Builtin::Float, [argument], []) => {
                self.expression(argument);
                self.types.add(Type::Float)
            }
            (Builtin::Abs | Builtin::Transpose, [_], []) | (Builtin::Min | Builtin::Max, [_, _], []) => {
                self.common_type(arguments)
            }
            (Builtin::Range, [_, ..], []) => {
                let (item, bounds) = (self.types.open_integer(), self.common_type(arguments));
                self.types.unify(item, bounds);
                self.types.add(Type::Range(item))
            }
            (Builtin::Len, [subject], []) => {
                let subject = self.expression(subject);
                let length = self.outcome(|result| Constraint::Length { subject, result });
                self.site(call.range(), Site::Read, length)
            }
            (Builtin::List, [subject], []) => {
                let item = self.item_of(subject);
                self.types.add(Type::List(item))
            }
            (Builtin::Array, [subject], [] | [_]) => {
                let element = match keywords {
                    [] => None,
                    _ => Some(self.dtype(&call.arguments.find_keyword("dtype")?.value)?),
                };
                let subject = self.expression(subject);
                let array = self.outcome(|result| Constraint::Array { subject, rank: 0, element, result });
                self.site(call.range(), Site::Source, array)
            }
            (Builtin::Full, [shape, filler], []) => {
                let rank = shape.as_tuple_expr().map_or(1, |sizes| sizes.len());
                let (_, element) = (self.expression(shape), self.expression(filler));
                let array = self.types.add(Type::Array(element, rank));
                self.site(call.range(), Site::Source, array)
            }
            _ => return None,
        })
    }

    fn conversion(&mut self, builtin: Builtin, argument: &'t Expr) -> TypeId {
        let result = match builtin {
            Builtin::Int32 => self.types.integer(Width::Narrow),
            Builtin::Int64 => self.types.integer(Width::Wide),
            _ => self.types.open_integer(),
        };
        let position = self.bodies[self.current].conversions.len();
        self.bodies[self.current].conversions.push((result, None));
        let converted = self.expression(argument);
        // An operation keeps the width of its operands.
        if builtin != Builtin::Round && !argument.is_bin_op_expr() {
            self.bodies[self.current].conversions[position].1 = Some(converted);
        }
        result
    }

    fn dtype(&mut self, expression: &'t Expr) -> Option<TypeId> {
        match self.env.artiq_builtin(self.scope, expression)? {
            Builtin::Int32 => Some(self.types.integer(Width::Narrow)),
            Builtin::Int64 => Some(self.types.integer(Width::Wide)),
            Builtin::Float => Some(self.types.add(Type::Float)),
            _ => None,
        }
    }

    /// A syscall's annotations say `Int32` and `Int64` where ARTIQ's do. Each use has a type of its own.
    pub(super) fn library_signature(&mut self, function: ScopeId) -> Option<TypeId> {
        let (Node::Function(node), scope) =
            (self.env.parsed.scopes[function].node, self.env.parsed.scopes[function].parent?)
        else {
            return None;
        };
        if !self.env.has_role(self.env.parsed.scopes[function].module, ModuleRole::Syscalls) {
            return None;
        }
        let parameters = node.parameters.iter_non_variadic_params();
        let parameters =
            parameters.map(|it| (it.name().as_str().into(), self.annotated(scope, it.annotation()))).collect();
        let result = self.annotated(scope, node.returns.as_deref());
        Some(self.types.add(Type::Function(parameters, result)))
    }

    /// An integer, or a list or a tuple of those.
    pub(super) fn annotated(&mut self, scope: ScopeId, annotation: Option<&'t Expr>) -> TypeId {
        let kind = match annotation {
            Some(Expr::Subscript(applied)) => {
                let items: Vec<TypeId> =
                    items_of(&applied.slice).iter().map(|item| self.annotated(scope, Some(item))).collect();
                match (self.env.artiq_builtin(scope, &applied.value), &items[..]) {
                    (Some(Builtin::List), &[item]) => Type::List(item),
                    _ if self.env.is_artiq(scope) => Type::Unknown,
                    _ => Type::Tuple(items.into()),
                }
            }
            Some(annotation) => match self.env.likely_meaning(scope, annotation) {
                Some(Static::Constant(Constant::Class(class))) => match self.env.artiq_width(class) {
                    Some(width) => return self.types.integer(width),
                    None => Type::Unknown,
                },
                _ => Type::Unknown,
            },
            None => Type::Unknown,
        };
        self.types.add(kind)
    }

    pub(super) fn is_exception(&mut self, class: ClassId) -> bool {
        let base = self.env.declared_class(KnownClass::BaseException);
        self.env.classes[class].order.contains(&base)
    }
}
