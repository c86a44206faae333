//! Finds the loads and checks that can be done once, before a loop.
//!
//! A check on a linear function of the loop's counter holds in every turn if it holds in the first and the last.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::body::Body;
use crate::analysis::ranges::{Definition, Interval};
use crate::analysis::{Location, Writes};
use crate::il::*;

/// Longer chains of operations are left in the loop.
const MOST_DEPTH: u32 = 12;

/// How the gate computes a value of the loop.
#[derive(Clone)]
pub enum Recipe {
    /// Another value.
    Same(ValueId),
    Operation(Operation),
    /// Arithmetic that does not wrap.
    Exact(CheckedOp, ValueId, ValueId),
    Counter,
}

/// A value that moves one way only, and ends the loop when it passes a limit.
#[derive(Clone, Copy)]
pub struct Counter {
    pub value: ValueId,
    /// The header's parameter, of which `value` may be an extension.
    pub parameter: ValueId,
    pub extension: Option<Conversion>,
    pub limit: ValueId,
    pub rises: bool,
    pub includes_limit: bool,
    /// What every turn adds, if that is known and may be more than 1.
    pub stride: Option<ValueId>,
}

#[derive(Default)]
pub struct Predicates {
    pub recipes: FxHashMap<ValueId, Recipe>,
    /// The values with recipes that depend on the counter.
    pub linear: FxHashSet<ValueId>,
    depths: FxHashMap<ValueId, u32>,
    pub counter: Option<Counter>,
    pub loads: Vec<ValueId>,
    /// Branches, each with its condition and the way that it goes.
    pub branches: Vec<(BlockId, ValueId, bool)>,
    /// Checked arithmetic, each with its result. The check can go if the gate computes that anyway.
    pub arithmetic: Vec<(BlockId, ValueId)>,
}

impl Predicates {
    pub fn new(body: &Body, program: &Program, writes: &Writes, is_cold: &SecondaryMap<BlockId, bool>) -> Predicates {
        let function = body.structure.function;
        let is_unchanged = unchanged_locations(body, program, writes);
        let mut found = Predicates::default();
        for &id in &body.spine {
            let block = &function.blocks[id];
            for value in block.definitions() {
                found.find_recipe(body, value, &is_unchanged);
            }
            let Transfer::Branch { condition, ref then, ref otherwise } = block.transfer else { continue };
            let (truth, other) = match (body.contains(then.block), body.contains(otherwise.block)) {
                (true, false) => (true, otherwise.block),
                (false, true) => (false, then.block),
                _ => continue,
            };
            if is_cold[other] && found.can_settle(body, condition, truth) {
                found.branches.push((id, condition, truth));
            } else if found.counter.is_none() {
                found.find_counter(body, condition, truth);
            }
        }
        found
    }

    /// Instructions in each turn.
    pub fn saving(&self) -> usize {
        let is_linear = |branch: &&(_, ValueId, _)| self.linear.contains(&branch.1);
        self.branches.len() + self.branches.iter().filter(is_linear).count()
    }

    fn is_known(&self, body: &Body, value: ValueId) -> bool {
        !body.defines(value) || self.recipes.contains_key(&value)
    }

    pub fn is_invariant(&self, body: &Body, value: ValueId) -> bool {
        self.is_known(body, value) && !self.linear.contains(&value)
    }

    fn find_recipe(&mut self, body: &Body, value: ValueId, is_unchanged: &impl Fn(Place) -> bool) {
        let is_invariant = |value: &ValueId| self.is_invariant(body, *value);
        let (recipe, operands): (Recipe, Values) =
            match (body.structure.arithmetic(value), body.structure.definition(value)) {
                _ if body.original(value) != value => {
                    (Recipe::Same(body.original(value)), [body.original(value)][..].into())
                }
                (Some((operator, left, right)), _) => {
                    let is_linear = match operator {
                        CheckedOp::Add | CheckedOp::Sub => true,
                        CheckedOp::Mul => is_invariant(&left) || is_invariant(&right),
                        CheckedOp::Shl => is_short_count(body, right),
                    };
                    if !is_linear {
                        return;
                    }
                    (Recipe::Exact(operator, left, right), [left, right][..].into())
                }
                (_, Definition::Operation(operation)) => {
                    let operands: Values = operation.operands().into_iter().copied().collect();
                    let is_test = matches!(operation, Operation::Compare(..));
                    if !can_move(body, value, operation, is_unchanged)
                        || !(is_test || operands.iter().all(is_invariant))
                    {
                        return;
                    }
                    (Recipe::Operation(operation.clone()), operands)
                }
                _ => return,
            };
        let depth = operands.iter().filter_map(|operand| self.depths.get(operand)).max().map_or(0, |depth| depth + 1);
        if depth > MOST_DEPTH || !operands.iter().all(|&operand| self.is_known(body, operand)) {
            return;
        }
        if operands.iter().any(|operand| self.linear.contains(operand)) {
            self.linear.insert(value);
        }
        match (&recipe, body.structure.definition(value)) {
            (Recipe::Operation(Operation::Load(_)), _) => self.loads.push(value),
            (_, Definition::Checked(block, ..)) => self.arithmetic.push((block, value)),
            _ => {}
        }
        self.depths.insert(value, depth);
        self.recipes.insert(value, recipe);
    }

    /// Whether the counter's values that pass the test form one interval.
    fn can_settle(&self, body: &Body, condition: ValueId, truth: bool) -> bool {
        match self.recipes.get(&condition) {
            _ if self.is_invariant(body, condition) => true,
            Some(Recipe::Operation(Operation::Compare(CompareOp::Lt | CompareOp::Le, ..))) => true,
            Some(&Recipe::Operation(Operation::Compare(CompareOp::LtUnsigned | CompareOp::LeUnsigned, _, limit))) => {
                truth && self.is_invariant(body, limit) && body.ranges.of(limit).is_natural()
            }
            _ => false,
        }
    }

    /// The loop goes on while `condition` is `truth`.
    fn find_counter(&mut self, body: &Body, condition: ValueId, truth: bool) {
        let Definition::Operation(&Operation::Compare(operator @ (CompareOp::Lt | CompareOp::Le), left, right)) =
            body.structure.definition(condition)
        else {
            return;
        };
        let (lower, upper) = if truth { (left, right) } else { (right, left) };
        let includes_limit = (operator == CompareOp::Le) == truth;
        for (value, limit, rises) in [(lower, upper, true), (upper, lower, false)] {
            let value = body.original(value);
            let (parameter, extension) = match body.structure.definition(value) {
                Definition::Operation(&Operation::Convert(extension, source))
                    if extension == Conversion::SignExtend
                        || extension == Conversion::ZeroExtend && body.ranges.of(source).is_natural() =>
                {
                    (body.original(source), Some(extension))
                }
                _ => (value, None),
            };
            let is_carried = body.structure.function.blocks[body.header()].parameters.contains(&parameter);
            let Some(step) = body.ranges.step(parameter).filter(|step| is_carried && !step.is_empty()) else {
                continue;
            };
            if self.is_invariant(body, limit) && if rises { step.low >= 0 } else { step.high <= 0 } {
                let stride = self.find_stride(body, parameter).filter(|_| rises && step.high > 1);
                self.counter = Some(Counter { value, parameter, extension, limit, rises, includes_limit, stride });
                self.recipes.insert(value, Recipe::Counter);
                self.linear.insert(value);
                return self.note_copies_of(body, value);
            }
        }
    }

    fn find_stride(&self, body: &Body, parameter: ValueId) -> Option<ValueId> {
        let [next] = body.inputs(parameter)[..] else { return None };
        let (operator, left, right) = body.structure.arithmetic(body.original(next))?;
        (operator == CheckedOp::Add && body.original(left) == parameter && self.is_invariant(body, right))
            .then_some(right)
    }

    /// The test itself may read the counter through an `Assume`, which the rest of the turn then shares.
    fn note_copies_of(&mut self, body: &Body, counter: ValueId) {
        let values = body.spine.iter().flat_map(|&block| body.structure.function.blocks[block].definitions());
        for value in values.filter(|&value| value != counter && body.original(value) == counter) {
            self.recipes.insert(value, Recipe::Same(counter));
            self.linear.insert(value);
        }
    }
}

fn is_short_count(body: &Body, count: ValueId) -> bool {
    !body.defines(count)
        && body.ranges.of(count).is_within(Interval::new(0, i64::from(body.structure.width(count)) - 1))
}

/// Whether the gate can run the operation early, after testing what it needs.
fn can_move(body: &Body, result: ValueId, operation: &Operation, is_unchanged: &impl Fn(Place) -> bool) -> bool {
    use BinaryOp::*;
    match *operation {
        Operation::Binary(Add | Sub | Mul | And | Or | Xor, ..)
        | Operation::Unary(UnaryOp::Not, _)
        | Operation::Convert(Conversion::SignExtend | Conversion::ZeroExtend | Conversion::Truncate, _)
        | Operation::Select(..)
        | Operation::Length(_) => true,
        Operation::Binary(Shl | Shr | ShrUnsigned, _, count) => is_short_count(body, count),
        Operation::Compare(_, left, _) => body.structure.width(left) != 0,
        Operation::Load(place @ (Place::Global(_) | Place::Field(..))) => is_unchanged(place),
        // Foreign code and devices may write the elements that are numbers.
        Operation::Load(place @ Place::Element(..)) => {
            body.types.is_counted(body.structure.function.values[result]) && is_unchanged(place)
        }
        _ => false,
    }
}

/// A callee may write anything, and an interrupt handler may run in an extern.
fn unchanged_locations<'a>(body: &'a Body, program: &Program, writes: &'a Writes) -> impl Fn(Place) -> bool + use<'a> {
    let function = body.structure.function;
    let blocks = || body.blocks.iter().map(|&block| &function.blocks[block]);
    let operations = || blocks().flat_map(|block| &block.statements).map(|statement| &statement.operation);
    let written: FxHashSet<_> =
        operations().filter_map(|operation| Location::written_by(function, operation)).collect();
    let may_write = |callee: &Extern| !callee.pure && callee.symbol != Extern::POLL;
    let calls_out = blocks().any(|block| matches!(block.transfer, Transfer::Call { .. }))
        || operations()
            .any(|operation| matches!(*operation, Operation::Extern(id, _) if may_write(&program.externs[id])));
    move |place| {
        let is_unchanged = |location| !written.contains(&location) && !writes.at_any_time(location);
        !calls_out && Location::of(function, place).is_some_and(is_unchanged)
    }
}
