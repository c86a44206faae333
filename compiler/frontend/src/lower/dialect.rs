//! ARTIQ's dialect: everything in which its kernels' code means something other than Python's.
//!
//! The arithmetic itself is in `_xc.artiq.arithmetic`, and `widths` says where an integer is converted.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::Lowerer;
use super::expression::{binary_operator, unary_operator};
use crate::flow::Slot;
use crate::scopes::ScopeId;
use crate::widths::{Builtin, Width};
use crate::*;

const ARITHMETIC: &str = "_xc.artiq.arithmetic";
const COMPARISONS: &str = "_xc.artiq.comparisons";
const FUNCTIONS: &str = "_xc.artiq.functions";
const INTEGERS: &str = "_xc.artiq.integers";
const TIMELINE: &str = "_xc.artiq.timeline";

impl Environment {
    pub(crate) fn is_artiq(&self, scope: ScopeId) -> bool {
        self.dialect() == Dialect::Artiq && self.unit_of(scope).kind == modules::UnitKind::Embedded
    }

    /// An integer's annotation converts it, and no other means anything.
    pub(crate) fn artiq_annotation(&mut self, annotation: Annotation) -> Annotation {
        let Annotation::Class(class, _) = annotation else { return Annotation::Any };
        let name = match self.artiq_width(class) {
            Some(Width::Narrow) => "Int32",
            Some(Width::Wide) => "Int64",
            None => return Annotation::Any,
        };
        Annotation::Class(self.library_class(INTEGERS, name), Vec::new())
    }

    /// What the class means as an annotation.
    pub(crate) fn artiq_width(&self, class: ClassId) -> Option<Width> {
        match self.classes[class].name.as_str() {
            _ if !self.classes[class].library => None,
            "int" | "int32" | "Int32" => Some(Width::Narrow),
            "int64" | "Int64" => Some(Width::Wide),
            _ => None,
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn call_library(&mut self, module: &str, name: &str, arguments: &[Slot]) -> Slot {
        let callee = self.env.library_constant(module, name).unwrap_or_else(|| panic!("{module} has no `{name}`"));
        let callee = self.constant(callee);
        self.call_with(callee, arguments)
    }

    /// `None` where the expression means what it does in Python.
    pub(super) fn dialect_expression(&mut self, expression: &'static Expr) -> Option<Slot> {
        if !self.env.is_artiq(self.scope) {
            return None;
        }
        if let Some(value) = self.integer_literal(expression) {
            return Some(value);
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
    pub(super) fn dialect_value(&mut self, expression: &'static Expr, value: Slot) -> Slot {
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

    pub(super) fn at_inferred_width(&mut self, range: TextRange, value: Slot) -> Slot {
        match self.inferred_width(range) {
            Some(Width::Narrow) => self.at(range).call_library(INTEGERS, "narrowed", &[value]),
            Some(Width::Wide) => self.at(range).call_library(INTEGERS, "widened", &[value]),
            None => value,
        }
    }

    fn inferred_width(&self, range: TextRange) -> Option<Width> {
        let embedded = self.env.embedded.as_ref().filter(|_| self.env.is_artiq(self.scope))?;
        embedded.widths.at(self.env.scopes[self.scope].module, range)
    }

    /// With its sign, so that it stays a constant.
    fn integer_literal(&mut self, expression: &'static Expr) -> Option<Slot> {
        let negated = expression.as_unary_op_expr().filter(|unary| unary.op == ast::UnaryOp::USub);
        let literal = negated.map_or(expression, |unary| &unary.operand).as_number_literal_expr()?;
        let magnitude = literal.value.as_int()?.as_u64()? as i64;
        let number = if negated.is_some() { magnitude.wrapping_neg() } else { magnitude };
        let value = self.at(expression).integer(number);
        Some(match (self.inferred_width(literal.range).unwrap_or(Width::of(number)), Width::of(number)) {
            (Width::Wide, _) => self.call_library(INTEGERS, "wide", &[value]),
            (Width::Narrow, Width::Wide) => self.call_library(INTEGERS, "low_half", &[value]),
            (Width::Narrow, Width::Narrow) => value,
        })
    }

    /// For the operation or the statement that is being drafted.
    pub(super) fn dialect_operator(&mut self, operator: Operator, operands: &[Slot]) -> Slot {
        let name = match operator {
            _ if !self.env.is_artiq(self.scope) => return self.operator(operator, operands),
            Operator::Binary(binary) => format!("{binary:?}").to_lowercase() + "_",
            Operator::InPlace(binary) => format!("i{binary:?}").to_lowercase() + "_",
            Operator::Compare(comparison) => {
                return self.call_library(COMPARISONS, &(format!("{comparison:?}").to_lowercase() + "_"), operands);
            }
            Operator::Negate => return self.call_library(ARITHMETIC, "negate", operands),
            Operator::Invert => return self.call_library(ARITHMETIC, "invert", operands),
            _ => return self.operator(operator, operands),
        };
        let operands: Vec<Slot> = operands.iter().map(|&operand| self.at_inferred_width(self.range, operand)).collect();
        self.call_library(ARITHMETIC, &name, &operands)
    }

    fn builtin_call(&mut self, call: &'static ast::ExprCall) -> Option<Slot> {
        let (builtin, written) = (self.env.artiq_builtin(self.scope, &call.func)?, &call.arguments);
        if !written.keywords.is_empty() || written.args.iter().any(Expr::is_starred_expr) {
            return None;
        }
        let is_wide = self.inferred_width(call.range()) == Some(Width::Wide);
        let (module, name) = match (builtin, written.args.len()) {
            (Builtin::Int64, 1) => (INTEGERS, "int64_"),
            (Builtin::Int, 1) if is_wide => (INTEGERS, "int64_"),
            (Builtin::Int, 1) | (Builtin::Int32, 1) => (INTEGERS, "int32_"),
            (Builtin::Round, 1) => (INTEGERS, if is_wide { "round64_" } else { "round32_" }),
            (Builtin::Abs, 1) => (ARITHMETIC, "abs_"),
            (Builtin::Min, 2) => (COMPARISONS, "min_"),
            (Builtin::Max, 2) => (COMPARISONS, "max_"),
            (Builtin::Rint, 1) => (FUNCTIONS, "rint"),
            _ => return None,
        };
        let arguments: Vec<Slot> = written.args.iter().map(|argument| self.expression(argument)).collect();
        Some(self.at(call).call_library(module, name, &arguments))
    }

    /// Drafts `with parallel` and its kin, and gives whether it was one.
    pub(super) fn timeline_block(&mut self, items: &'static [ast::WithItem], body: &'static [Stmt]) -> bool {
        let [item] = items else { return false };
        match self.env.form(self.scope, &item.context_expr) {
            Some("sequential") => self.suite(body),
            Some("parallel") => {
                let start = self.at(item).call_library(TIMELINE, "cursor", &[]);
                let end = self.snapshot(start);
                for statement in body {
                    self.at(statement.range()).call_library(TIMELINE, "move_cursor", &[start]);
                    self.suite(std::slice::from_ref(statement));
                    let later = self.at(item).call_library(TIMELINE, "later_of", &[end]);
                    self.set(end, later);
                }
                self.call_library(TIMELINE, "move_cursor", &[end]);
            }
            Some("interleave") => _ = self.error(item, "'interleave' is not supported", "use 'with parallel'"),
            _ => return false,
        }
        true
    }
}
