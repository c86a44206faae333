//! ARTIQ's dialect: everything in which its kernels' code means something other than Python's.
//!
//! The arithmetic itself is in `_xc.artiq.arithmetic`, which explains what it is to *settle* an integer.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;
use rustc_hash::FxHashSet;

use super::Lowerer;
use super::expression::{binary_operator, unary_operator};
use crate::declare::Static;
use crate::flow::Slot;
use crate::scopes::{Node, ScopeId};
use crate::*;

const ARITHMETIC: &str = "_xc.artiq.arithmetic";
const FUNCTIONS: &str = "_xc.artiq.functions";
const TIMELINE: &str = "_xc.artiq.timeline";

impl Environment {
    pub(crate) fn is_artiq(&self, scope: ScopeId) -> bool {
        self.dialect() == Dialect::Artiq && self.unit_of(scope).kind == modules::UnitKind::Embedded
    }

    pub(super) fn wide_variables(&self, scope: ScopeId) -> FxHashSet<&'static str> {
        match self.scopes[scope].node {
            Node::Function(function) if self.is_artiq(scope) => super::widths::wide_variables(function),
            _ => FxHashSet::default(),
        }
    }

    /// An integer's annotation converts it, and no other means anything.
    pub(crate) fn artiq_annotation(&mut self, annotation: Annotation) -> Annotation {
        let Annotation::Class(class, _) = annotation else { return Annotation::Any };
        match self.classes[class].name.as_str() {
            "int" | "int32" | "Int32" => Annotation::Class(self.library_class(ARITHMETIC, "Int32"), Vec::new()),
            "int64" | "Int64" => Annotation::Class(self.library_class(ARITHMETIC, "Int64"), Vec::new()),
            _ => Annotation::Any,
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
        if let Some(number) = self.literal_integer(expression) {
            let value = self.at(expression).integer(number);
            return Some(if i32::try_from(number).is_ok() {
                value
            } else {
                self.call_library(ARITHMETIC, "wide", &[value])
            });
        }
        match expression {
            Expr::BinOp(binary) if !binary.left.is_string_literal_expr() => {
                let operands = [&binary.left, &binary.right].map(|operand| self.operand(operand));
                Some(self.at(binary).dialect_operator(Operator::Binary(binary_operator(binary.op)), &operands))
            }
            Expr::UnaryOp(unary) if !unary.operand.is_number_literal_expr() && unary.op != ast::UnaryOp::Not => {
                let operand = self.expression(&unary.operand);
                Some(self.at(unary).dialect_operator(unary_operator(unary.op), &[operand]))
            }
            Expr::Call(call) => self.dialect_call(call),
            _ => None,
        }
    }

    fn literal_integer(&mut self, expression: &'static Expr) -> Option<i64> {
        let is_literal =
            expression.as_unary_op_expr().map_or(expression, |unary| &unary.operand).is_number_literal_expr();
        match self.env.meaning(self.scope, expression).filter(|_| is_literal)? {
            Static::Constant(Constant::Int(number)) => Some(number),
            Static::Wide(number) => u64::try_from(number).ok().map(|bits| bits as i64),
            _ => None,
        }
    }

    /// An operation that is itself an operand takes no width from beyond it.
    fn operand(&mut self, expression: &'static Expr) -> Slot {
        let value = self.expression(expression);
        if expression.is_bin_op_expr() { self.settled(value, expression) } else { value }
    }

    /// The value of the expression, for a use that gives it no width.
    pub(super) fn settled(&mut self, value: Slot, expression: &Expr) -> Slot {
        let is_settled = syntax::is_literal(expression) && !expression.is_bin_op_expr();
        if is_settled || expression.is_compare_expr() || !self.env.is_artiq(self.scope) {
            return value;
        }
        self.at(expression).call_library(ARITHMETIC, "settle", &[value])
    }

    /// The value at the width of the variable that is to keep it.
    pub(super) fn as_variable(&mut self, name: &str, value: Slot) -> Slot {
        if self.wide_variables.contains(name) { self.call_library(ARITHMETIC, "widened", &[value]) } else { value }
    }

    /// The value at the width that the attribute has.
    pub(super) fn as_attribute(&mut self, object: Slot, name: Symbol, value: Slot) -> Slot {
        if !self.env.is_artiq(self.scope) {
            return value;
        }
        let name = self.text(name.as_str());
        self.call_library(ARITHMETIC, "as_attribute", &[object, name, value])
    }

    pub(super) fn dialect_operator(&mut self, operator: Operator, operands: &[Slot]) -> Slot {
        let name = match operator {
            _ if !self.env.is_artiq(self.scope) => return self.operator(operator, operands),
            Operator::Binary(binary) => format!("{binary:?}").to_lowercase() + "_",
            Operator::InPlace(binary) => format!("i{binary:?}").to_lowercase() + "_",
            Operator::Compare(comparison) => format!("{comparison:?}").to_lowercase() + "_",
            Operator::Negate => "negate".to_owned(),
            Operator::Invert => "invert".to_owned(),
            Operator::SetItem => "set_item".to_owned(),
            _ => return self.operator(operator, operands),
        };
        self.call_library(ARITHMETIC, &name, operands)
    }

    /// A conversion is the dialect's own, and the rest of the library takes settled integers.
    fn dialect_call(&mut self, call: &'static ast::ExprCall) -> Option<Slot> {
        let (name, module) = match self.env.meaning(self.scope, &call.func)? {
            Static::Constant(Constant::Function(id)) => {
                (self.env.definitions[id].name, self.env.definitions[id].module)
            }
            Static::Constant(Constant::Class(id)) => (self.env.classes[id].name, self.env.classes[id].module),
            _ => return None,
        };
        let written = &call.arguments;
        let is_plain =
            !written.args.iter().any(Expr::is_starred_expr) && written.keywords.iter().all(|it| it.arg.is_some());
        if !is_plain
            || !self.env.units[module].is_library()
            || self.env.modules[module].name.as_str().starts_with("_xc.artiq")
        {
            return None;
        }
        if let ("int" | "int32" | "int64" | "round", [argument], []) =
            (name.as_str(), &written.args[..], &written.keywords[..])
        {
            let argument = self.operand(argument);
            return Some(self.at(call).call_library(ARITHMETIC, &format!("{name}_"), &[argument]));
        }
        if let ("min" | "max", [first, second], []) = (name.as_str(), &written.args[..], &written.keywords[..]) {
            let arguments = [first, second].map(|argument| self.expression(argument));
            return Some(self.at(call).call_library(ARITHMETIC, &format!("{name}_"), &arguments));
        }
        let callee = match (name.as_str() == "rint").then(|| self.env.library_constant(FUNCTIONS, "rint")).flatten() {
            Some(rint) => self.constant(rint),
            None => self.expression(&call.func),
        };
        let mut arguments = Arguments::default();
        for (keyword, expression) in written
            .args
            .iter()
            .map(|it| (None, it))
            .chain(written.keywords.iter().map(|it| (it.arg.as_ref(), &it.value)))
        {
            let value = self.classes_argument(expression);
            let value = self.settled(value, expression);
            match keyword {
                Some(keyword) => arguments.keywords.push((keyword.as_str().into(), value)),
                None => arguments.positional.push(value),
            }
        }
        Some(self.at(call).emit(Operation::Call { callee, arguments }))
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
