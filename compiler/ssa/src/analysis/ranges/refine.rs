//! The ranges that hold at one point of a walk down the dominator tree.

use cranelift_entity::EntityRef;

use super::{Definition, Interval, Structure};
use crate::il::*;

/// How far a fact about a value is carried back to its operands.
const DEPTH: u32 = 4;

pub struct Scope<'a> {
    structure: &'a Structure<'a>,
    pub ranges: Vec<Interval>,
    /// Each value that a condition has narrowed, with the range that it had before.
    pub log: Vec<(ValueId, Interval)>,
}

impl<'a> Scope<'a> {
    pub fn new(structure: &'a Structure<'a>) -> Self {
        Scope { structure, ranges: vec![Interval::EMPTY; structure.function.values.len()], log: Vec::new() }
    }

    pub fn get(&self, value: ValueId) -> Interval {
        self.ranges[value.index()]
    }

    pub fn rewind(&mut self, length: usize) {
        for (value, earlier) in self.log.drain(length..).rev() {
            self.ranges[value.index()] = earlier;
        }
    }

    /// Gives whether that was news.
    pub fn restrict(&mut self, value: ValueId, range: Interval) -> bool {
        let earlier = self.get(value);
        let is_news = !range.contains(earlier);
        if is_news {
            self.log.push((value, earlier));
            self.ranges[value.index()] = earlier.meet(range);
        }
        is_news
    }

    pub fn assume_condition(&mut self, condition: ValueId, truth: bool) {
        let truth = Interval::point(truth.into());
        self.restrict(condition, truth);
        self.deduce(condition, truth, DEPTH);
    }

    fn assume(&mut self, value: ValueId, range: Interval, depth: u32) {
        if self.restrict(value, range) && depth > 0 {
            self.deduce(value, self.get(value), depth - 1);
        }
    }

    /// Narrows the operands of a value that is known to lie in `range`.
    fn deduce(&mut self, value: ValueId, range: Interval, depth: u32) {
        let bits = self.structure.width(value);
        if let Some((operator, left, right)) = self.structure.arithmetic(value) {
            return self
                .deduce_terms(operator, [left, right], depth, |operator, term| range.checked(operator, term, bits));
        }
        let Definition::Operation(operation) = self.structure.definition(value) else { return };
        let wrapping = |operator, term| range.wrapping(operator, term, bits);
        match *operation {
            Operation::Compare(operator, left, right) if self.structure.width(left) != 0 => {
                let Some(truth) = range.as_point() else { return };
                let (new_left, new_right) = self.get(left).assuming(operator, self.get(right), truth == 1);
                self.assume(left, new_left, depth);
                self.assume(right, new_right, depth);
            }
            Operation::Unary(UnaryOp::Not, operand) => self.assume(operand, range.unary(UnaryOp::Not, 1), depth),
            Operation::Binary(operator @ (BinaryOp::And | BinaryOp::Or), left, right)
                if bits == 1 && range == Interval::point((operator == BinaryOp::And).into()) =>
            {
                self.assume(left, range, depth);
                self.assume(right, range, depth);
            }
            Operation::Binary(BinaryOp::Add, left, right) => {
                self.deduce_terms(CheckedOp::Add, [left, right], depth, wrapping)
            }
            Operation::Binary(BinaryOp::Sub, left, right) => {
                self.deduce_terms(CheckedOp::Sub, [left, right], depth, wrapping)
            }
            Operation::Assume { value: source, .. } | Operation::Convert(Conversion::SignExtend, source) => {
                self.assume(source, range, depth);
            }
            Operation::Convert(Conversion::ZeroExtend, source) if self.structure.limits(source).contains(range) => {
                self.assume(source, range, depth);
            }
            Operation::Convert(Conversion::Truncate, source)
                if self.structure.limits(value).contains(self.get(source)) =>
            {
                self.assume(source, range, depth);
            }
            _ => {}
        }
    }

    /// `undo` applies an operator to the range of the result and that of one term.
    fn deduce_terms(
        &mut self,
        operator: CheckedOp,
        [left, right]: [ValueId; 2],
        depth: u32,
        undo: impl Fn(CheckedOp, Interval) -> Interval,
    ) {
        match operator {
            CheckedOp::Add => {
                self.assume(left, undo(CheckedOp::Sub, self.get(right)), depth);
                self.assume(right, undo(CheckedOp::Sub, self.get(left)), depth);
            }
            CheckedOp::Sub => self.assume(left, undo(CheckedOp::Add, self.get(right)), depth),
            CheckedOp::Mul | CheckedOp::Shl => {}
        }
    }
}
