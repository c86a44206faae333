//! Writes chains of tests, each of which leaves for the original loop when it fails.

use rustc_hash::{FxHashMap, FxHashSet};

use super::predicates::{Counter, Predicates, Recipe};
use crate::analysis::ranges::Interval;
use crate::il::*;
use crate::passes::rewrite::{add_block, append};

pub struct Tests<'a> {
    pub function: &'a mut Function,
    /// The end of the chain so far. It has no transfer yet.
    block: BlockId,
    failure: BlockId,
}

impl<'a> Tests<'a> {
    /// Replaces the transfer of `block`.
    pub fn new(function: &'a mut Function, block: BlockId, on_failure: Edge) -> Self {
        let failure = add_block(function, Transfer::Goto(on_failure), function.blocks[block].position);
        append(function, failure, TypeId::NONE, Operation::Unlikely);
        Tests { function, block, failure }
    }

    pub fn finish(self, edge: Edge) {
        self.function.blocks[self.block].transfer = Transfer::Goto(edge);
    }

    pub fn add(&mut self, ty: TypeId, operation: Operation) -> ValueId {
        append(self.function, self.block, ty, operation)
    }

    fn constant_like(&mut self, value: ValueId, constant: Constant) -> ValueId {
        self.add(self.function.values[value], Operation::Constant(constant))
    }

    fn go_on(&mut self, transfer: impl FnOnce(Edge, Edge) -> Transfer) {
        let next = add_block(self.function, Transfer::Bug, self.function.blocks[self.block].position);
        self.function.blocks[self.block].transfer = transfer(Edge::to(next), Edge::to(self.failure));
        self.block = next;
    }

    pub fn require(&mut self, condition: ValueId, truth: bool) {
        self.go_on(|next, failure| {
            let (then, otherwise) = if truth { (next, failure) } else { (failure, next) };
            Transfer::Branch { condition, then, otherwise }
        });
    }

    fn require_that(&mut self, left: ValueId, operator: CompareOp, right: ValueId) {
        let condition = self.add(TypeId::BOOL, Operation::Compare(operator, left, right));
        self.require(condition, true);
    }

    /// An end that ranges prove is removed later.
    pub fn require_within(&mut self, value: ValueId, range: Interval) {
        let [low, high] = [range.low, range.high].map(|end| self.constant_like(value, Constant::Int(end)));
        self.require_that(low, CompareOp::Le, value);
        self.require_that(value, CompareOp::Le, high);
    }

    fn require_present(&mut self, reference: ValueId) {
        let vacant = self.constant_like(reference, Constant::Vacant);
        self.require_that(reference, CompareOp::Ne, vacant);
    }

    fn checked(&mut self, operator: CheckedOp, left: ValueId, right: ValueId) -> ValueId {
        let operation = Fallible::Checked(operator, left, right);
        self.go_on(|success, failure| Transfer::Try { operation, success, failure });
        let result = self.function.values.push(self.function.values[left]);
        self.function.blocks[self.block].parameters.push(result);
        result
    }

    /// Runs an operation ahead of the tests that made it safe in the loop.
    fn ahead(&mut self, ty: TypeId, operation: Operation) -> ValueId {
        match operation {
            Operation::Load(Place::Field(reference, _)) | Operation::Length(reference) => {
                self.require_present(reference)
            }
            Operation::Load(Place::Element(array, index)) => {
                let length = self.ahead(TypeId::I32, Operation::Length(array));
                self.require_that(index, CompareOp::LtUnsigned, length);
            }
            _ => {}
        }
        self.add(ty, operation)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Turn {
    First,
    Last,
}

/// Computes the loop's values before it starts.
pub struct Gate<'a> {
    pub tests: Tests<'a>,
    predicates: &'a Predicates,
    computed: FxHashMap<(ValueId, Turn), ValueId>,
    /// The loop's arithmetic that has been shown not to overflow in any turn.
    pub proved: FxHashSet<ValueId>,
}

impl<'a> Gate<'a> {
    pub fn new(tests: Tests<'a>, predicates: &'a Predicates) -> Self {
        Gate { tests, predicates, computed: FxHashMap::default(), proved: FxHashSet::default() }
    }

    pub fn value(&mut self, value: ValueId, turn: Turn) -> ValueId {
        let Some(recipe) = self.predicates.recipes.get(&value) else { return value };
        let is_linear = self.predicates.linear.contains(&value);
        let turn = if is_linear { turn } else { Turn::First };
        if let Some(&known) = self.computed.get(&(value, turn)) {
            return known;
        }
        let ty = self.tests.function.values[value];
        let result = match recipe.clone() {
            Recipe::Same(other) => self.value(other, turn),
            Recipe::Operation(mut operation) => {
                operation.operands_mut().into_iter().for_each(|operand| *operand = self.value(*operand, turn));
                self.tests.ahead(ty, operation)
            }
            Recipe::Exact(operator, left, right) => {
                let (left, right) = (self.value(left, turn), self.value(right, turn));
                self.proved.extend((!is_linear || turn == Turn::Last).then_some(value));
                self.tests.checked(operator, left, right)
            }
            Recipe::Counter => match (self.predicates.counter.expect("a counter has been found"), turn) {
                (Counter { parameter, extension: None, .. }, Turn::First) => parameter,
                (Counter { parameter, extension: Some(extension), .. }, Turn::First) => {
                    self.tests.add(ty, Operation::Convert(extension, parameter))
                }
                (counter, Turn::Last) => self.last_count(counter),
            },
        };
        self.computed.insert((value, turn), result);
        result
    }

    /// Nothing that passes the loop's test lies beyond this.
    fn last_count(&mut self, counter: Counter) -> ValueId {
        let (first, limit) = (self.value(counter.value, Turn::First), self.value(counter.limit, Turn::First));
        let (lower, upper) = if counter.rises { (first, limit) } else { (limit, first) };
        self.tests.require_that(lower, if counter.includes_limit { CompareOp::Le } else { CompareOp::Lt }, upper);
        let ty = self.tests.function.values[limit];
        let short = i64::from(!counter.includes_limit) * if counter.rises { -1 } else { 1 };
        let short = self.tests.constant_like(limit, Constant::Int(short));
        let last = self.tests.add(ty, Operation::Binary(BinaryOp::AddExact, limit, short));
        let Some(stride) = counter.stride.filter(|_| counter.extension.is_none()) else { return last };
        let (stride, zero) = (self.value(stride, Turn::First), self.tests.constant_like(limit, Constant::Int(0)));
        self.tests.require_that(zero, CompareOp::Lt, stride);
        let distance = self.tests.checked(CheckedOp::Sub, last, first);
        let distance = self.tests.add(ty, Operation::Assume { value: distance, low: 0, high: i64::MAX });
        let excess = self.tests.add(ty, Operation::Binary(BinaryOp::RemUnsigned, distance, stride));
        self.tests.add(ty, Operation::Binary(BinaryOp::SubExact, last, excess))
    }
}
