//! Bounds a sum by what each turn of its loop adds, times the number of turns that some counter allows.
//!
//! A difference of two 64-bit numbers may not fit in 64 bits, so here the least and greatest `i64` stand for no bound.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::local::Uses;
use super::{Definition, Interval, Structure};
use crate::il::*;

/// A longer chain of additions and joins is not followed.
const MOST_DEPTH: u32 = 48;

pub(super) struct Growth<'a> {
    structure: &'a Structure<'a>,
    ranges: &'a [Interval],
    uses: &'a Uses,
    differences: FxHashMap<(ValueId, ValueId), Option<Interval>>,
    turns: FxHashMap<BlockId, Option<i64>>,
    depth: u32,
}

impl<'a> Growth<'a> {
    pub fn new(structure: &'a Structure<'a>, ranges: &'a [Interval], uses: &'a Uses) -> Self {
        Growth { structure, ranges, uses, differences: FxHashMap::default(), turns: FxHashMap::default(), depth: 0 }
    }

    /// What a header's parameter can have gained since its loop was entered.
    pub fn total(&mut self, parameter: ValueId) -> Option<Interval> {
        let step = self.step(parameter)?.hull(Interval::point(0));
        let turns = self.turns(self.header_of(parameter)?);
        let scaled = |end: i64, unbounded| match end {
            0 => 0,
            _ => turns.and_then(|turns| end.checked_mul(turns)).unwrap_or(unbounded),
        };
        Some(Interval::new(scaled(step.low, i64::MIN), scaled(step.high, i64::MAX)))
    }

    /// What one turn adds to a header's parameter.
    pub fn step(&mut self, parameter: ValueId) -> Option<Interval> {
        self.over_inputs(parameter, parameter, true).filter(|_| self.header_of(parameter).is_some())
    }

    fn header_of(&self, parameter: ValueId) -> Option<BlockId> {
        let Definition::Joined(block, _) = self.structure.definition(parameter) else { return None };
        (self.structure.flow.is_header(block) && !self.structure.flow.is_irreducible_header(block)).then_some(block)
    }

    /// How often the loop can go round once it is entered.
    fn turns(&mut self, header: BlockId) -> Option<i64> {
        if let Some(&known) = self.turns.get(&header) {
            return known;
        }
        self.turns.insert(header, None);
        let parameters = &self.structure.function.blocks[header].parameters;
        let allowed = |&parameter: &ValueId| {
            let step = self.step(parameter).filter(|step| !step.is_empty() && (step.low > 0 || step.high < 0))?;
            let range = self.ranges[parameter.index()];
            let least_step = step.low.unsigned_abs().min(step.high.unsigned_abs());
            i64::try_from(range.high.abs_diff(range.low) / least_step).ok()
        };
        let turns = parameters.iter().filter_map(allowed).min();
        self.turns.insert(header, turns);
        turns
    }

    /// The difference from `base` of what a parameter receives on the retreating edges, or on the others.
    fn over_inputs(&mut self, parameter: ValueId, base: ValueId, retreating: bool) -> Option<Interval> {
        let Definition::Joined(block, _) = self.structure.definition(parameter) else { return None };
        let mut all = Interval::EMPTY;
        for (source, input) in self.structure.inputs(parameter) {
            if self.structure.flow.retreats(source, block) == retreating {
                all = all.hull(self.difference(input, base)?);
            }
        }
        Some(all)
    }

    /// Bounds `value - base`, where `base` is a parameter of the header of a loop around `value`.
    fn difference(&mut self, value: ValueId, base: ValueId) -> Option<Interval> {
        if value == base {
            return Some(Interval::point(0));
        }
        if self.depth == MOST_DEPTH || self.structure.width(value) < 8 {
            return None;
        }
        if let Some(&known) = self.differences.get(&(value, base)) {
            return known;
        }
        self.differences.insert((value, base), None);
        self.depth += 1;
        let difference = self.compute_difference(value, base);
        self.depth -= 1;
        self.differences.insert((value, base), difference);
        difference
    }

    fn compute_difference(&mut self, value: ValueId, base: ValueId) -> Option<Interval> {
        if let Some((operator, left, right)) = self.structure.arithmetic(value) {
            let terms = self.uses.of_value(self.structure, value);
            return match operator {
                CheckedOp::Add => match self.difference(left, base) {
                    Some(difference) => Some(difference.sum_within(terms[1])),
                    None => Some(self.difference(right, base)?.sum_within(terms[0])),
                },
                CheckedOp::Sub => Some(self.difference(left, base)?.sum_within(terms[1].negated())),
                CheckedOp::Mul | CheckedOp::Shl => None,
            };
        }
        match self.structure.definition(value) {
            Definition::Operation(&Operation::Assume { value, .. }) => self.difference(value, base),
            Definition::Operation(&Operation::Convert(conversion, source)) if self.structure.width(source) >= 8 => {
                let before = self.uses.of_value(self.structure, value)[0];
                let keeps_number = match conversion {
                    Conversion::SignExtend => true,
                    Conversion::ZeroExtend => before.is_natural(),
                    _ => before.is_within(self.structure.limits(value)),
                };
                self.difference(source, base).filter(|_| keeps_number)
            }
            Definition::Joined(block, _) => {
                let header = self.header_of(base)?;
                if block == header || !self.structure.flow.dominators.dominates(header, block) {
                    return None;
                }
                let entering = self.over_inputs(value, base, false)?;
                Some(if self.structure.flow.is_header(block) {
                    entering.sum_within(self.total(value)?)
                } else {
                    entering
                })
            }
            _ => None,
        }
    }
}

impl Interval {
    /// A sum in which the least and greatest `i64` stand for no bound at the low and the high end.
    pub(super) fn sum_within(self, other: Interval) -> Interval {
        if self.is_empty() || other.is_empty() {
            return Interval::EMPTY;
        }
        let add = |first: i64, second: i64, unbounded| {
            if first == unbounded || second == unbounded { unbounded } else { first.saturating_add(second) }
        };
        Interval::new(add(self.low, other.low, i64::MIN), add(self.high, other.high, i64::MAX))
    }

    fn negated(self) -> Interval {
        if self.is_empty() { self } else { Interval::new(self.high.saturating_neg(), self.low.saturating_neg()) }
    }
}
