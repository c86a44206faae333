//! Conditions, which narrow the variables that they test.

use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr, UnaryOp};

use super::Translator;
use crate::declare::Static;
use crate::flow::Local;
use crate::syntax::text_of;
use crate::*;

/// A test that a type answers, as it is written.
enum Written<'t> {
    Plain(Test),
    IsInstance(&'t Expr),
    HasClass(&'t Expr),
}

impl<'t> Translator<'_, 't> {
    /// Jumps to the first block if the expression is true, and else to the second.
    pub(super) fn condition(&mut self, expression: &'t Expr, [then, otherwise]: [BlockId; 2]) {
        match expression {
            Expr::BooleanLiteral(truth) => self.jump(if truth.value { then } else { otherwise }),
            Expr::UnaryOp(unary) if unary.op == UnaryOp::Not => self.condition(&unary.operand, [otherwise, then]),
            Expr::BoolOp(ast::ExprBoolOp { op, values, .. }) => {
                for value in &values[..values.len() - 1] {
                    let next = self.new_block();
                    self.condition(value, if *op == BoolOp::And { [next, otherwise] } else { [then, next] });
                    self.block = next;
                }
                self.condition(&values[values.len() - 1], [then, otherwise]);
            }
            _ => _ = self.tested_value(expression, [then, otherwise]),
        }
    }

    /// Branches on the expression, and gives a local that holds its value in both blocks.
    fn tested_value(&mut self, expression: &'t Expr, [then, otherwise]: [BlockId; 2]) -> Local {
        let Some((subject, written, negated)) = self.written_test(expression) else {
            let value = self.expression(expression);
            let narrowed: Values = [value].into_iter().chain(self.narrowable(expression)).collect();
            self.at(expression).branch_on_test(value, Test::Truthy, &narrowed, [then, otherwise]);
            return value;
        };
        let value = self.expression(subject);
        let test = match written {
            Written::Plain(test) => test,
            Written::IsInstance(classes) => Test::IsInstance(self.classes_argument(classes)),
            Written::HasClass(class) => Test::HasClass(self.expression(class)),
        };
        let narrowed: Values = self.narrowable(subject).into_iter().collect();
        let (result, blocks) = (self.temporary(), [self.new_block(), self.new_block()]);
        self.at(expression).branch_on_test(value, test, &narrowed, blocks);
        for (block, truth) in blocks.into_iter().zip([!negated, negated]) {
            self.block = block;
            let value = self.constant(Constant::Bool(truth));
            self.copy(result, value);
            self.jump(if truth { then } else { otherwise });
        }
        result
    }

    /// Branches on a test of the value. On either side, the `narrowed` locals take the members that lead there.
    pub(super) fn branch_on_test(&mut self, value: Local, test: Test, narrowed: &[Local], targets: [BlockId; 2]) {
        let condition = match test {
            Test::Truthy => self.operator(Operator::Truth, &[value]),
            _ => self.emit(Operation::Test(value, test)),
        };
        let sides = [self.new_block(), self.new_block()];
        self.branch(condition, sides[0], sides[1]);
        for (index, outcome) in [true, false].into_iter().enumerate() {
            self.block = sides[index];
            let value = self.emit(Operation::Narrow { value, test, outcome });
            narrowed.iter().for_each(|&local| self.copy(local, value));
            self.jump(targets[index]);
        }
    }

    /// The subject, the test, and whether it is negated.
    fn written_test(&mut self, expression: &'t Expr) -> Option<(&'t Expr, Written<'t>, bool)> {
        if let Expr::Compare(compare) = expression {
            let ([operator], [right]) = (&compare.ops[..], &compare.comparators[..]) else { return None };
            let (is_identity, negated) =
                (matches!(operator, CmpOp::Is | CmpOp::IsNot), matches!(operator, CmpOp::IsNot | CmpOp::NotEq));
            let test = match self.env.meaning(self.scope, right) {
                Some(Static::Constant(Constant::None)) if is_identity && right.is_none_literal_expr() => Test::IsNone,
                Some(Static::Constant(Constant::NotImplemented)) if is_identity => Test::IsNotImplemented,
                Some(Static::Constant(Constant::Marker(marker))) if is_identity => Test::IsMarker(marker),
                Some(Static::Constant(Constant::Class(_))) if is_identity || negated || *operator == CmpOp::Eq => {
                    let (LangItem::Class(KnownClass::Type) | LangItem::Intrinsic(Intrinsic::ClassOf), [subject]) =
                        self.item_call(&compare.left)?
                    else {
                        return None;
                    };
                    return Some((subject, Written::HasClass(right), negated));
                }
                _ => return None,
            };
            return Some((&compare.left, Written::Plain(test), negated));
        }
        let (subject, written) = match self.item_call(expression)? {
            (LangItem::Intrinsic(Intrinsic::IsInstance), [subject, classes])
                if self.env.form(self.scope, classes) == Some(Form::Callable) =>
            {
                (subject, Written::Plain(Test::IsCallable))
            }
            (LangItem::Intrinsic(Intrinsic::IsInstance), [subject, classes]) => (subject, Written::IsInstance(classes)),
            (LangItem::Hook(Hook::Callable) | LangItem::Intrinsic(Intrinsic::IsCallable), [subject]) => {
                (subject, Written::Plain(Test::IsCallable))
            }
            (LangItem::Intrinsic(Intrinsic::HasMethod), [subject, name]) => {
                (subject, Written::Plain(Test::HasMethod(self.env.attribute_name(self.scope, text_of(name)?))))
            }
            _ => return None,
        };
        Some((subject, written, false))
    }

    /// `and` and `or`, for their value.
    pub(super) fn boolean_operation(&mut self, operation: &'t ast::ExprBoolOp) -> Local {
        let (result, join) = (self.temporary(), self.new_block());
        for operand in &operation.values[..operation.values.len() - 1] {
            let [decides, next] = [self.new_block(), self.new_block()];
            let blocks = if operation.op == BoolOp::And { [next, decides] } else { [decides, next] };
            let decisive = match operand {
                _ if is_boolean(operand) => {
                    let decisive = self.constant(Constant::Bool(operation.op == BoolOp::Or));
                    self.nested(|this| this.condition(operand, blocks));
                    decisive
                }
                _ => self.nested(|this| this.tested_value(operand, blocks)),
            };
            self.block = decides;
            self.copy(result, decisive);
            self.jump_then(join, next);
        }
        let last = self.nested(|this| this.expression(&operation.values[operation.values.len() - 1]));
        self.copy(result, last);
        self.flow_into(join);
        result
    }
}

/// Whether the expression gives a `bool` whatever its operands are.
fn is_boolean(expression: &Expr) -> bool {
    match expression {
        Expr::UnaryOp(unary) => unary.op == UnaryOp::Not,
        Expr::BoolOp(operation) => operation.values.iter().all(is_boolean),
        Expr::Compare(compare) => {
            compare.ops.iter().all(|operator| matches!(operator, CmpOp::Is | CmpOp::IsNot | CmpOp::In | CmpOp::NotIn))
        }
        _ => false,
    }
}
