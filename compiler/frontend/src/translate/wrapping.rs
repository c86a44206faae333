//! Integer arithmetic under a constant mask, whose upper bits do not matter and so may wrap.

use ruff_python_ast::{self as ast, Expr, UnaryOp};

use super::Translator;
use super::expression::{binary_operator, unary_operator};
use super::names::low_bits;
use crate::declare::Static;
use crate::flow::Local;
use crate::*;

/// The operations whose low bits depend only on their operands' low bits, over operands that are already evaluated.
enum Term<'t> {
    Operand {
        exact: Local,
        low_bits: Option<Local>,
    },
    Unary(&'t ast::ExprUnaryOp, Box<Term<'t>>),
    Binary(&'t ast::ExprBinOp, Box<[Term<'t>; 2]>),
    /// With its value, or `Unbound` if it is on integers and so has waited.
    Early(Local, Box<Term<'t>>),
}

pub fn wrapping_hook(operator: ast::Operator) -> Option<Hook> {
    match operator {
        ast::Operator::Add => Some(Hook::MaskedAdd),
        ast::Operator::Sub => Some(Hook::MaskedSub),
        ast::Operator::Mult => Some(Hook::MaskedMul),
        ast::Operator::LShift => Some(Hook::MaskedLshift),
        _ => None,
    }
}

fn is_bitwise(operator: ast::Operator) -> bool {
    matches!(operator, ast::Operator::BitOr | ast::Operator::BitXor)
}

/// Whether the types could show the expression to be a constant.
fn may_be_constant(expression: &Expr) -> bool {
    match expression {
        Expr::NumberLiteral(_) | Expr::Name(_) => true,
        Expr::Attribute(attribute) => may_be_constant(&attribute.value),
        Expr::BinOp(binary) => may_be_constant(&binary.left) && may_be_constant(&binary.right),
        _ => false,
    }
}

impl<'t> Translator<'_, 't> {
    /// Drafts the arithmetic twice, wrapping and exact. The types decide which of the two is compiled.
    pub(super) fn masked_arithmetic(&mut self, whole: &'t ast::ExprBinOp) -> Option<Local> {
        let modulus = whole.op == ast::Operator::Mod;
        if !modulus && whole.op != ast::Operator::BitAnd {
            return None;
        }
        if modulus
            && let Some(Static::Constant(Constant::Int(divisor))) = self.env.meaning(self.scope, &whole.right)
            && divisor.count_ones() != 1
        {
            return None;
        }
        let mask_is_first = !(may_be_constant(&whole.right) && self.may_overflow(&whole.left));
        if mask_is_first && (modulus || !may_be_constant(&whole.left) || !self.may_overflow(&whole.right)) {
            return None;
        }
        let mut leaves = Values::new();
        let first_mask = mask_is_first.then(|| self.expression(&whole.left));
        let term = self.term(if mask_is_first { &whole.right } else { &whole.left }, &mut leaves);
        let term = if mask_is_first { term } else { self.before(&whole.right, term, &leaves) };
        let mask = first_mask.unwrap_or_else(|| self.expression(&whole.right));
        let (may_wrap, blocks) =
            (self.at(whole).emit(Operation::MayWrap { mask, modulus, leaves }), [self.new_block(), self.new_block()]);
        self.branch(may_wrap, blocks[0], blocks[1]);
        let value = self.choose(blocks, |this, wraps| this.evaluate(&term, wraps));
        let operands = if mask_is_first { [mask, value] } else { [value, mask] };
        Some(self.at(whole).operator(Operator::Binary(binary_operator(whole.op)), &operands))
    }

    fn may_overflow(&mut self, expression: &'t Expr) -> bool {
        match (expression, self.env.meaning(self.scope, expression)) {
            (_, Some(meaning)) => matches!(meaning, Static::Wide(_)),
            (Expr::BinOp(binary), _) if is_bitwise(binary.op) => {
                self.may_overflow(&binary.left) || self.may_overflow(&binary.right)
            }
            (Expr::BinOp(binary), _) => wrapping_hook(binary.op).is_some(),
            (Expr::UnaryOp(unary), _) => {
                unary.op == UnaryOp::USub || (unary.op == UnaryOp::Invert && self.may_overflow(&unary.operand))
            }
            _ => false,
        }
    }

    fn term(&mut self, expression: &'t Expr, leaves: &mut Values) -> Term<'t> {
        match (expression, self.env.meaning(self.scope, expression)) {
            (_, Some(Static::Wide(number))) => {
                Term::Operand { exact: self.expression(expression), low_bits: Some(self.integer(low_bits(&number))) }
            }
            (Expr::BinOp(binary), None) if is_bitwise(binary.op) || wrapping_hook(binary.op).is_some() => {
                let first = leaves.len();
                let left = self.term(&binary.left, leaves);
                let left = self.before(&binary.right, left, &leaves[first..]);
                let is_count = binary.op == ast::Operator::LShift;
                let right = if is_count { self.leaf(&binary.right, leaves) } else { self.term(&binary.right, leaves) };
                Term::Binary(binary, Box::new([left, right]))
            }
            (Expr::UnaryOp(unary), None) if matches!(unary.op, UnaryOp::USub | UnaryOp::Invert) => {
                Term::Unary(unary, Box::new(self.term(&unary.operand, leaves)))
            }
            _ => self.leaf(expression, leaves),
        }
    }

    /// Integers wait for the mask. Any other operation has to run before what follows it, which could tell.
    fn before(&mut self, next: &'t Expr, term: Term<'t>, leaves: &[Local]) -> Term<'t> {
        if matches!(term, Term::Operand { .. }) || next.is_name_expr() || self.env.meaning(self.scope, next).is_some() {
            return term;
        }
        let (mask, blocks) = (self.integer(1), [self.new_block(), self.new_block()]);
        let are_integers = self.emit(Operation::MayWrap { mask, modulus: false, leaves: leaves.into() });
        self.branch(are_integers, blocks[0], blocks[1]);
        let early = self.choose(blocks, |this, waits| {
            if !waits {
                return this.evaluate(&term, false);
            }
            // Only for the error of a negative shift.
            this.evaluate(&term, true);
            this.constant(Constant::Marker(Marker::Unbound))
        });
        Term::Early(early, Box::new(term))
    }

    fn leaf(&mut self, expression: &'t Expr, leaves: &mut Values) -> Term<'t> {
        let exact = self.expression(expression);
        leaves.push(exact);
        Term::Operand { exact, low_bits: None }
    }

    fn evaluate(&mut self, term: &Term<'t>, wraps: bool) -> Local {
        match term {
            Term::Operand { exact, low_bits } => low_bits.filter(|_| wraps).unwrap_or(*exact),
            Term::Early(_, term) if wraps => self.evaluate(term, true),
            Term::Early(early, term) => {
                let (early, blocks) = (self.snapshot(*early), [self.new_block(), self.new_block()]);
                self.branch_on_test(early, Test::IsMarker(Marker::Unbound), &[early], blocks);
                self.choose(blocks, |this, has_waited| if has_waited { this.evaluate(term, false) } else { early })
            }
            Term::Unary(unary, operand) => {
                let operand = [self.evaluate(operand, wraps)];
                self.at(unary);
                if wraps {
                    self.hook(if unary.op == UnaryOp::USub { Hook::MaskedNeg } else { Hook::MaskedInvert }, &operand)
                } else {
                    self.operator(unary_operator(unary.op), &operand)
                }
            }
            Term::Binary(binary, operands) => {
                let operands = [self.evaluate(&operands[0], wraps), self.evaluate(&operands[1], wraps)];
                self.at(binary);
                let bitwise = if binary.op == ast::Operator::BitOr { Hook::MaskedOr } else { Hook::MaskedXor };
                match wraps.then(|| wrapping_hook(binary.op).unwrap_or(bitwise)) {
                    Some(hook) => self.hook(hook, &operands),
                    None => self.operator(Operator::Binary(binary_operator(binary.op)), &operands),
                }
            }
        }
    }
}
