//! Expressions, apart from those with a file of their own.

use ruff_python_ast::{self as ast, CmpOp, Expr, Number, UnaryOp};
use ruff_text_size::{Ranged, TextRange};

use super::Translator;
use crate::declare::Static;
use crate::flow::Local;
use crate::*;

impl<'t> Translator<'_, 't> {
    /// Gives a new local, which the caller is free to change.
    pub(super) fn expression(&mut self, expression: &'t Expr) -> Local {
        let value = self.unpinned_expression(expression);
        self.observe(expression.range(), value);
        let value = self.dialect_value(expression, value);
        self.pinned_if_marked(expression, value)
    }

    fn unpinned_expression(&mut self, expression: &'t Expr) -> Local {
        if let Some(value) = self
            .dialect_expression(expression)
            .or_else(|| self.viper_expression(expression))
            .or_else(|| self.known_value(expression))
        {
            return value;
        }
        match expression {
            Expr::Name(name) => self.load_name(name),
            Expr::Attribute(attribute) => self.attribute(attribute),
            Expr::Subscript(_) if parsed::reflection::is_own_module(expression) => self.own_module(),
            Expr::Subscript(subscript) => self.subscript(subscript),
            Expr::Slice(slice) => {
                let bounds = self.bounds(slice);
                self.at(slice).construct(KnownClass::Slice, &bounds)
            }
            Expr::Call(call) => self.call(call),
            Expr::BinOp(binary) => self.masked_arithmetic(binary).unwrap_or_else(|| {
                let operands = [self.expression(&binary.left), self.expression(&binary.right)];
                self.at(binary).operator(Operator::Binary(binary_operator(binary.op)), &operands)
            }),
            Expr::UnaryOp(unary) => {
                let operand = self.expression(&unary.operand);
                self.at(unary).operator(unary_operator(unary.op), &[operand])
            }
            Expr::BoolOp(operation) => self.boolean_operation(operation),
            Expr::Compare(compare) => self.comparisons(compare),
            Expr::If(choice) => self.nested(|this| {
                let blocks = [this.new_block(), this.new_block()];
                this.condition(&choice.test, blocks);
                this.choose(blocks, |this, holds| this.expression(if holds { &choice.body } else { &choice.orelse }))
            }),
            Expr::Named(named) => {
                let value = self.expression(&named.value);
                self.assign(&named.target, value);
                value
            }
            Expr::Lambda(lambda) => self.function_value(self.env.parsed.scopes.opened_by(lambda)),
            Expr::Generator(generator) => {
                let state = self.clause_state(&generator.generators[0]);
                let function = self.function_value(self.env.parsed.scopes.opened_by(generator));
                self.call_with(function, &[state])
            }
            Expr::Yield(_) | Expr::YieldFrom(_) => self.yield_expression(expression, true),
            Expr::Tuple(tuple) => self.tuple_display(tuple),
            Expr::List(list) => self.list_display(list),
            Expr::Set(set) => self.set_display(set),
            Expr::Dict(dict) => self.dict_display(dict),
            Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) => self.comprehension(expression),
            Expr::FString(text) => self.formatted_text(text),
            Expr::NumberLiteral(ast::ExprNumberLiteral { value: Number::Complex { real, imag }, .. }) => {
                let parts = [real, imag].map(|part| self.at(expression).constant(Constant::Float(part.to_bits())));
                self.construct(KnownClass::Complex, &parts)
            }
            Expr::NumberLiteral(_) => self.refuse(expression, "this number has too many digits", ""),
            Expr::Await(awaited) => self.await_expression(awaited),
            Expr::Starred(_) => self.error(expression, "can't use starred expression here", ""),
            Expr::StringLiteral(_)
            | Expr::BytesLiteral(_)
            | Expr::BooleanLiteral(_)
            | Expr::NoneLiteral(_)
            | Expr::EllipsisLiteral(_) => {
                unreachable!("a literal has a known value")
            }
            Expr::TString(_) | Expr::IpyEscapeCommand(_) => self.error(expression, "invalid syntax", ""),
        }
    }

    pub(super) fn optional(&mut self, expression: Option<&'t Expr>) -> Local {
        match expression {
            Some(expression) => self.expression(expression),
            None => self.none(),
        }
    }

    /// For literals, folded constants and types.
    fn known_value(&mut self, expression: &'t Expr) -> Option<Local> {
        if expression.is_name_expr() {
            return None;
        }
        let meaning = self.env.meaning(self.scope, expression)?;
        match expression {
            Expr::Attribute(_) if self.is_user && !meaning.is_compile_time_only() => return None,
            Expr::StringLiteral(text) => self.refuse_surrogates(text.value.to_str(), text.range),
            Expr::Call(_) if let Static::Constant(Constant::Class(class)) = meaning => {
                self.at(expression).define_listed_members(class, declare::keyword(expression, "start"))
            }
            Expr::BinOp(_) | Expr::UnaryOp(_) if self.is_user && !meaning.is_compile_time_only() => {
                self.touch_names(expression)
            }
            _ => {}
        }
        Some(self.at(expression).static_value(meaning))
    }

    /// Reads the variables in a folded expression, in case one has no value yet.
    fn touch_names(&mut self, expression: &'t Expr) {
        match expression {
            Expr::BinOp(binary) => {
                [&binary.left, &binary.right].into_iter().for_each(|operand| self.touch_names(operand))
            }
            Expr::UnaryOp(unary) => self.touch_names(&unary.operand),
            Expr::Name(name) => _ = self.load_name(name),
            _ => {}
        }
    }

    pub(super) fn attribute_name(&self, attribute: &ast::ExprAttribute) -> Symbol {
        self.env.attribute_name(self.scope, &attribute.attr)
    }

    /// In a chain over several lines, an error belongs to the line of the attribute's name.
    pub(super) fn at_attribute(&mut self, attribute: &ast::ExprAttribute, whole: TextRange) -> &mut Self {
        let file = &self.env.parsed.files[self.env.parsed.span(self.scope, whole).file];
        let is_one_line = !file.text[TextRange::new(attribute.value.start(), attribute.attr.start())].contains('\n');
        self.at(if is_one_line { whole } else { TextRange::new(attribute.attr.start(), whole.end()) })
    }

    fn attribute(&mut self, attribute: &'t ast::ExprAttribute) -> Local {
        if let Some(value) = self.super_attribute(attribute).or_else(|| self.probed_attribute(attribute)) {
            return value;
        }
        let (object, name) = (self.expression(&attribute.value), self.attribute_name(attribute));
        self.at_attribute(attribute, attribute.range).emit(Operation::GetAttribute { object, name })
    }

    fn subscript(&mut self, subscript: &'t ast::ExprSubscript) -> Local {
        let container = self.expression(&subscript.value);
        if let Expr::Slice(slice) = &*subscript.slice {
            let [start, stop, step] = self.bounds(slice);
            return self.at(subscript).operator(Operator::GetSlice, &[container, start, stop, step]);
        }
        let index = self.expression(&subscript.slice);
        self.at(subscript).operator(Operator::GetItem, &[container, index])
    }

    fn bounds(&mut self, slice: &'t ast::ExprSlice) -> [Local; 3] {
        [&slice.lower, &slice.upper, &slice.step].map(|bound| self.optional(bound.as_deref()))
    }

    fn comparisons(&mut self, chain: &'t ast::ExprCompare) -> Local {
        let (result, join) = (self.temporary(), self.new_block());
        let mut left = self.expression(&chain.left);
        for (index, (&operator, operand)) in chain.ops.iter().zip(&chain.comparators).enumerate() {
            let right = match operator {
                CmpOp::In | CmpOp::NotIn if chain.ops.len() == 1 => self.container_to_search(operand),
                _ => self.expression(operand),
            };
            let outcome = self.at(chain).comparison(operator, left, right);
            if chain.ops.len() == 1 {
                return outcome;
            }
            self.copy(result, outcome);
            let next = if index + 1 == chain.ops.len() { join } else { self.new_block() };
            if next == join {
                self.jump(join)
            } else {
                self.branch_on_test(outcome, Test::Truthy, &[result], [next, join])
            }
            (self.block, left) = (next, right);
        }
        result
    }

    fn comparison(&mut self, operator: CmpOp, left: Local, right: Local) -> Local {
        let outcome = match operator {
            CmpOp::Is | CmpOp::IsNot => self.identity(left, right),
            CmpOp::In | CmpOp::NotIn => self.operator(Operator::Contains, &[right, left]),
            CmpOp::Eq => self.dialect_operator(Operator::Compare(Comparison::Eq), &[left, right]),
            CmpOp::NotEq => self.dialect_operator(Operator::Compare(Comparison::Ne), &[left, right]),
            CmpOp::Lt => self.dialect_operator(Operator::Compare(Comparison::Lt), &[left, right]),
            CmpOp::LtE => self.dialect_operator(Operator::Compare(Comparison::Le), &[left, right]),
            CmpOp::Gt => self.dialect_operator(Operator::Compare(Comparison::Gt), &[left, right]),
            CmpOp::GtE => self.dialect_operator(Operator::Compare(Comparison::Ge), &[left, right]),
        };
        if matches!(operator, CmpOp::IsNot | CmpOp::NotIn) { self.operator(Operator::Not, &[outcome]) } else { outcome }
    }

    /// The name of the builtin or intrinsic that the expression means.
    pub(super) fn named_item(&mut self, expression: &'t Expr) -> Option<LangItem> {
        self.env.named_item(self.scope, expression)
    }

    /// For a call of a builtin or an intrinsic with plain positional arguments.
    pub(super) fn item_call(&mut self, expression: &'t Expr) -> Option<(LangItem, &'t [Expr])> {
        let ast::ExprCall { func, arguments, .. } = expression.as_call_expr()?;
        let is_plain = arguments.keywords.is_empty() && !arguments.args.iter().any(Expr::is_starred_expr);
        Some((self.named_item(func).filter(|_| is_plain)?, &arguments.args))
    }
}

pub fn unary_operator(operator: UnaryOp) -> Operator {
    match operator {
        UnaryOp::Invert => Operator::Invert,
        UnaryOp::Not => Operator::Not,
        UnaryOp::UAdd => Operator::Plus,
        UnaryOp::USub => Operator::Negate,
    }
}

pub fn binary_operator(operator: ast::Operator) -> BinaryOperator {
    match operator {
        ast::Operator::Add => BinaryOperator::Add,
        ast::Operator::Sub => BinaryOperator::Sub,
        ast::Operator::Mult => BinaryOperator::Mul,
        ast::Operator::MatMult => BinaryOperator::MatMul,
        ast::Operator::Div => BinaryOperator::TrueDiv,
        ast::Operator::Mod => BinaryOperator::Mod,
        ast::Operator::Pow => BinaryOperator::Pow,
        ast::Operator::LShift => BinaryOperator::LShift,
        ast::Operator::RShift => BinaryOperator::RShift,
        ast::Operator::BitOr => BinaryOperator::Or,
        ast::Operator::BitXor => BinaryOperator::Xor,
        ast::Operator::BitAnd => BinaryOperator::And,
        ast::Operator::FloorDiv => BinaryOperator::FloorDiv,
    }
}
