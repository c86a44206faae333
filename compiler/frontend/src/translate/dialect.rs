//! ARTIQ's dialect: everything in which its kernels' code means something other than Python's.
//!
//! The arithmetic itself is in `_xc.artiq.arithmetic`, and `widths` says where an integer is converted.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::Translator;
use super::expression::{binary_operator, unary_operator};
use crate::declare::Declarer;
use crate::flow::Local;
use crate::parsed::scopes::ScopeId;
use crate::widths::{Builtin, Width};
use crate::*;

impl<'t> Declarer<'t> {
    pub(crate) fn is_artiq(&self, scope: ScopeId) -> bool {
        self.dialect() == Dialect::Artiq && self.parsed.unit_of(scope).kind == parsed::UnitKind::Embedded
    }

    /// An integer's annotation converts it, and no other means anything.
    pub(crate) fn artiq_annotation(&mut self, annotation: Annotation) -> Annotation {
        let Annotation::Class(class, _) = annotation else { return Annotation::Any };
        let known = match self.artiq_width(class) {
            Some(Width::Narrow) => KnownClass::ArtiqInt32,
            Some(Width::Wide) => KnownClass::ArtiqInt64,
            None => return Annotation::Any,
        };
        Annotation::Class(self.declared_class(known), Vec::new())
    }

    /// What the class means as an annotation.
    pub(crate) fn artiq_width(&self, class: ClassId) -> Option<Width> {
        match self.classes[class].known? {
            KnownClass::Int | KnownClass::Int32 | KnownClass::ArtiqInt32 => Some(Width::Narrow),
            KnownClass::Int64 | KnownClass::ArtiqInt64 => Some(Width::Wide),
            _ => None,
        }
    }
}

impl<'t> Translator<'_, 't> {
    /// `None` where the expression means what it does in Python.
    pub(super) fn dialect_expression(&mut self, expression: &'t Expr) -> Option<Local> {
        if !self.env.is_artiq(self.scope) {
            return None;
        }
        if let Some((number, function)) = self.dialect_integer(expression) {
            let value = self.at(expression).integer(number);
            return Some(function.map_or(value, |function| self.hook(function, &[value])));
        }
        match expression {
            Expr::BinOp(binary) if !binary.left.is_string_literal_expr() => {
                let operands = [&binary.left, &binary.right].map(|operand| self.expression(operand));
                Some(self.at(binary).dialect_operator(Operator::Binary(binary_operator(binary.op)), &operands))
            }
            Expr::UnaryOp(unary) if unary.op != ast::UnaryOp::Not => {
                let operand = self.expression(&unary.operand);
                Some(self.at(unary).dialect_operator(unary_operator(unary.op), &[operand]))
            }
            Expr::Call(call) => self.builtin_call(call),
            _ => None,
        }
    }

    /// The value of the expression, at the width that it has in ARTIQ.
    pub(super) fn dialect_value(&mut self, expression: &'t Expr, value: Local) -> Local {
        let is_made_at_width = match expression {
            Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_) => false,
            Expr::Call(call) if self.inferred_width(call.range()).is_some() => {
                let builtin = self.env.artiq_builtin(self.scope, &call.func);
                matches!(builtin, Some(Builtin::Int | Builtin::Int32 | Builtin::Int64 | Builtin::Round))
            }
            _ => true,
        };
        if is_made_at_width { value } else { self.at_inferred_width(expression.range(), value) }
    }

    pub(super) fn at_inferred_width(&mut self, range: TextRange, value: Local) -> Local {
        match self.inferred_width(range) {
            Some(Width::Narrow) => self.at(range).hook(Hook::ArtiqNarrowed, &[value]),
            Some(Width::Wide) => self.at(range).hook(Hook::ArtiqWidened, &[value]),
            None => value,
        }
    }

    fn inferred_width(&self, range: TextRange) -> Option<Width> {
        let embedded = self.env.embedded.as_ref().filter(|_| self.env.is_artiq(self.scope))?;
        embedded.widths.at(self.env.parsed.scopes[self.scope].module, range)
    }

    /// A literal with its sign, so that it stays a constant, and the function that gives it its width.
    pub(super) fn dialect_integer(&self, expression: &Expr) -> Option<(i64, Option<Hook>)> {
        let negated = expression.as_unary_op_expr().filter(|unary| unary.op == ast::UnaryOp::USub);
        let literal = negated.map_or(expression, |unary| &unary.operand).as_number_literal_expr()?;
        let magnitude = literal.value.as_int()?.as_u64()? as i64;
        let number = if negated.is_some() { magnitude.wrapping_neg() } else { magnitude };
        let function = match (self.inferred_width(literal.range).unwrap_or(Width::of(number)), Width::of(number)) {
            (Width::Wide, _) => Some(Hook::ArtiqWide),
            (Width::Narrow, Width::Wide) => Some(Hook::ArtiqLowHalf),
            (Width::Narrow, Width::Narrow) => None,
        };
        Some((number, function))
    }

    /// For the operation or the statement that is being drafted.
    pub(super) fn dialect_operator(&mut self, operator: Operator, operands: &[Local]) -> Local {
        let hook = match operator {
            _ if !self.env.is_artiq(self.scope) => return self.operator(operator, operands),
            Operator::Binary(binary) => arithmetic_hooks(binary)[0],
            Operator::InPlace(binary) => arithmetic_hooks(binary)[1],
            Operator::Compare(comparison) => return self.hook(comparison_hook(comparison), operands),
            Operator::Negate => return self.hook(Hook::ArtiqNegate, operands),
            Operator::Invert => return self.hook(Hook::ArtiqInvert, operands),
            _ => return self.operator(operator, operands),
        };
        let operands: Vec<Local> =
            operands.iter().map(|&operand| self.at_inferred_width(self.range, operand)).collect();
        self.hook(hook, &operands)
    }

    fn builtin_call(&mut self, call: &'t ast::ExprCall) -> Option<Local> {
        let (builtin, written) = (self.env.artiq_builtin(self.scope, &call.func)?, &call.arguments);
        if !written.keywords.is_empty() || written.args.iter().any(Expr::is_starred_expr) {
            return None;
        }
        let is_wide = self.inferred_width(call.range()) == Some(Width::Wide);
        let hook = match (builtin, written.args.len()) {
            (Builtin::Int64, 1) => Hook::ArtiqInt64,
            (Builtin::Int, 1) if is_wide => Hook::ArtiqInt64,
            (Builtin::Int, 1) | (Builtin::Int32, 1) => Hook::ArtiqInt32,
            (Builtin::Round, 1) => {
                if is_wide {
                    Hook::ArtiqRound64
                } else {
                    Hook::ArtiqRound32
                }
            }
            (Builtin::Abs, 1) => Hook::ArtiqAbs,
            (Builtin::Min, 2) => Hook::ArtiqMin,
            (Builtin::Max, 2) => Hook::ArtiqMax,
            (Builtin::Rint, 1) => {
                let argument = self.expression(&written.args[0]);
                return Some(self.at(call).construct(KnownClass::ArtiqRint, &[argument]));
            }
            _ => return None,
        };
        let arguments: Vec<Local> = written.args.iter().map(|argument| self.expression(argument)).collect();
        Some(self.at(call).hook(hook, &arguments))
    }

    /// Drafts `with parallel` and its kin, and gives whether it was one.
    pub(super) fn timeline_block(&mut self, items: &'t [ast::WithItem], body: &'t [Stmt]) -> bool {
        let [item] = items else { return false };
        match self.env.form(self.scope, &item.context_expr) {
            Some(Form::Sequential) => self.suite(body),
            Some(Form::Parallel) => {
                let start = self.at(item).hook(Hook::ArtiqCursor, &[]);
                let end = self.snapshot(start);
                for statement in body {
                    self.at(statement.range()).hook(Hook::ArtiqMoveCursor, &[start]);
                    self.suite(std::slice::from_ref(statement));
                    let later = self.at(item).hook(Hook::ArtiqLaterOf, &[end]);
                    self.set(end, later);
                }
                self.hook(Hook::ArtiqMoveCursor, &[end]);
            }
            Some(Form::Interleave) => _ = self.error(item, "'interleave' is not supported", "use 'with parallel'"),
            _ => return false,
        }
        true
    }
}

/// For the operator and for its augmented form.
fn arithmetic_hooks(operator: BinaryOperator) -> [Hook; 2] {
    match operator {
        BinaryOperator::Add => [Hook::ArtiqAdd, Hook::ArtiqIadd],
        BinaryOperator::Sub => [Hook::ArtiqSub, Hook::ArtiqIsub],
        BinaryOperator::Mul => [Hook::ArtiqMul, Hook::ArtiqImul],
        BinaryOperator::MatMul => [Hook::ArtiqMatmul, Hook::ArtiqImatmul],
        BinaryOperator::TrueDiv => [Hook::ArtiqTruediv, Hook::ArtiqItruediv],
        BinaryOperator::FloorDiv => [Hook::ArtiqFloordiv, Hook::ArtiqIfloordiv],
        BinaryOperator::Mod => [Hook::ArtiqMod, Hook::ArtiqImod],
        BinaryOperator::Pow => [Hook::ArtiqPow, Hook::ArtiqIpow],
        BinaryOperator::LShift => [Hook::ArtiqLshift, Hook::ArtiqIlshift],
        BinaryOperator::RShift => [Hook::ArtiqRshift, Hook::ArtiqIrshift],
        BinaryOperator::And => [Hook::ArtiqAnd, Hook::ArtiqIand],
        BinaryOperator::Or => [Hook::ArtiqOr, Hook::ArtiqIor],
        BinaryOperator::Xor => [Hook::ArtiqXor, Hook::ArtiqIxor],
    }
}

fn comparison_hook(comparison: Comparison) -> Hook {
    match comparison {
        Comparison::Eq => Hook::ArtiqEq,
        Comparison::Ne => Hook::ArtiqNe,
        Comparison::Lt => Hook::ArtiqLt,
        Comparison::Le => Hook::ArtiqLe,
        Comparison::Gt => Hook::ArtiqGt,
        Comparison::Ge => Hook::ArtiqGe,
    }
}
