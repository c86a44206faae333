//! Ranges within one function.
//!
//! Each sweep walks the dominator tree, narrowing values by the conditions above them. Sweeps first widen the
//! parameters of loop headers until they hold what comes round, and then tighten them again.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::growth::Growth;
use super::refine::Scope;
use super::{Definition, Interval, Structure};
use crate::il::*;

/// How often a loop's parameter may grow before it is widened, unless it plainly counts.
const FREE_GROWTHS: u8 = 3;
const WIDENING_POWERS: &[u32] = &[31, 32];
/// After this many sweeps whatever still grows is given up on, and after twice as many every loop is.
const PATIENCE: usize = 16;
const MOST_TIGHTENINGS: usize = 5;
/// A join forgets what its edges know if they have learnt more than this since they parted.
const MOST_EDGE_FACTS: usize = 24;

/// Bounds that hold on every path. They are empty in code that never runs.
pub struct Ranges {
    values: Vec<Interval>,
    uses: Uses,
    /// For a loop's parameter, what one turn adds to it.
    steps: Vec<(ValueId, Interval)>,
}

/// The ranges of operands where they are used, which conditions may have narrowed.
pub(super) struct Uses {
    ranges: Vec<Interval>,
    of_statement: Vec<u32>,
    of_transfer: Vec<u32>,
}

impl Uses {
    pub(super) fn of_value(&self, structure: &Structure, value: ValueId) -> &[Interval] {
        match structure.definition(value) {
            Definition::Checked(block, ..) => self.at(self.of_transfer[block.index()]),
            _ => self.at(self.of_statement[value.index()]),
        }
    }

    /// Code that was never reached shares the empty ranges at the start.
    fn at(&self, start: u32) -> &[Interval] {
        &self.ranges[start as usize..]
    }
}

impl Ranges {
    /// Knows nothing of what comes from outside the function.
    pub fn new(structure: &Structure) -> Ranges {
        Ranges::with_inputs(structure, &vec![Interval::ALL; structure.function.values.len()])
    }

    /// `inputs` bounds parameters, loads and the like by their own ids, and a call's result by its receiver's.
    pub fn with_inputs(structure: &Structure, inputs: &[Interval]) -> Ranges {
        let mut solver = Solver::new(structure, inputs);
        if !structure.headers.is_empty() {
            solver.widen();
        }
        let steps = solver.tighten();
        Ranges { values: solver.scope.ranges, uses: solver.uses, steps }
    }

    /// Where the value is defined.
    pub fn of(&self, value: ValueId) -> Interval {
        self.values[value.index()]
    }

    /// An operand of the statement that defines `result`.
    pub fn operand(&self, result: ValueId, index: usize) -> Interval {
        self.used(self.uses.of_statement[result.index()], index)
    }

    pub fn transfer_operand(&self, block: BlockId, index: usize) -> Interval {
        self.used(self.uses.of_transfer[block.index()], index)
    }

    /// Both operands of a binary operation, checked or not.
    pub fn terms(&self, structure: &Structure, value: ValueId) -> [Interval; 2] {
        let ranges = self.uses.of_value(structure, value);
        [ranges[0], ranges[1]]
    }

    /// What one turn of its loop adds to a header's parameter.
    pub fn step(&self, parameter: ValueId) -> Option<Interval> {
        self.steps.iter().find(|step| step.0 == parameter).map(|step| step.1)
    }

    fn used(&self, start: u32, index: usize) -> Interval {
        if start == 0 { Interval::EMPTY } else { self.uses.at(start)[index] }
    }
}

type Facts = SmallVec<[(ValueId, Interval); 4]>;

#[derive(Clone, Copy, Default)]
struct Parameter {
    /// What the edges that do not retreat have passed in this sweep.
    entering: Interval,
    /// What the retreating edges have passed in this sweep.
    returning: Interval,
    /// What the retreating edges are taken to pass.
    carried: Interval,
    /// What all the turns of its loop can add.
    total: Option<Interval>,
    growths: u8,
}

struct Solver<'a> {
    structure: &'a Structure<'a>,
    inputs: &'a [Interval],
    scope: Scope<'a>,
    parameters: Vec<Parameter>,
    /// What holds on all the edges so far into a block that has been reached.
    facts: Vec<Option<Facts>>,
    /// The length of the log at the end of each block.
    marks: Vec<usize>,
    uses: Uses,
    /// While widening, no edge is ruled out: otherwise each loop would have to settle before the next could start.
    is_widening: bool,
}

impl<'a> Solver<'a> {
    fn new(structure: &'a Structure<'a>, inputs: &'a [Interval]) -> Self {
        let (values, blocks) = (structure.function.values.len(), structure.function.blocks.len());
        Solver {
            structure,
            inputs,
            scope: Scope::new(structure),
            parameters: vec![Parameter::default(); values],
            facts: vec![None; blocks],
            marks: vec![0; blocks],
            uses: Uses { ranges: Vec::new(), of_statement: vec![0; values], of_transfer: vec![0; blocks] },
            is_widening: false,
        }
    }

    fn carried_values(&self) -> Vec<ValueId> {
        let parameters =
            self.structure.headers.iter().flat_map(|&header| &self.structure.function.blocks[header].parameters);
        parameters.copied().filter(|&parameter| self.structure.width(parameter) != 0).collect()
    }

    fn widen(&mut self) {
        self.is_widening = true;
        let carried = self.carried_values();
        for &value in &carried {
            let adds_to_itself = |&(_, input): &(BlockId, ValueId)| matches!(self.structure.arithmetic(input), Some((CheckedOp::Add | CheckedOp::Sub, left, right)) if left == value && self.structure.ends_of_step(left, right).is_none());
            if self.structure.inputs(value).iter().any(adds_to_itself) {
                self.parameters[value.index()].growths = FREE_GROWTHS;
            }
        }
        for sweep in 0..2 * PATIENCE {
            self.sweep();
            let mut changed = false;
            for &value in &carried {
                let (range, parameter) = (self.scope.get(value), &mut self.parameters[value.index()]);
                if !range.contains(parameter.returning) {
                    parameter.carried = match parameter.growths {
                        ..FREE_GROWTHS => range.hull(parameter.returning),
                        _ => range.widened(parameter.returning, if sweep < PATIENCE { WIDENING_POWERS } else { &[] }),
                    };
                    parameter.growths += 1;
                    changed = true;
                }
            }
            if !changed {
                return carried.iter().for_each(|value| self.parameters[value.index()].settle());
            }
        }
        carried.iter().for_each(|value| self.parameters[value.index()].carried = Interval::ALL);
    }

    /// Every sweep here starts from true bounds, and so ends with true bounds. Gives the steps of loops' parameters.
    fn tighten(&mut self) -> Vec<(ValueId, Interval)> {
        self.is_widening = false;
        let carried = self.carried_values();
        let mut steps = Vec::new();
        for _ in 0..MOST_TIGHTENINGS {
            self.sweep();
            let mut growth = Growth::new(self.structure, &self.scope.ranges, &self.uses);
            let mut changed = false;
            steps.clear();
            for &value in &carried {
                let parameter = &mut self.parameters[value.index()];
                parameter.settle();
                parameter.total = growth.total(value);
                steps.extend(growth.step(value).map(|step| (value, step)));
                changed |= !parameter.range(self.structure.limits(value)).contains(self.scope.get(value));
            }
            if !changed {
                break;
            }
        }
        steps
    }

    fn sweep(&mut self) {
        let (structure, function) = (self.structure, self.structure.function);
        for parameter in structure.flow.order.iter().flat_map(|&block| &function.blocks[block].parameters) {
            let parameter = &mut self.parameters[parameter.index()];
            (parameter.entering, parameter.returning) = (Interval::EMPTY, Interval::EMPTY);
        }
        for parameter in function.parameters() {
            self.parameters[parameter.index()].entering = self.inputs[parameter.index()];
        }
        if !self.is_widening {
            self.scope.ranges.fill(Interval::EMPTY);
            self.uses.ranges = vec![Interval::EMPTY; 2];
            self.uses.of_statement.fill(0);
            self.uses.of_transfer.fill(0);
        }
        self.facts[function.entry.index()] = Some(Facts::new());
        let mut rest = structure.flow.dominators.preorder();
        while let Some(&block) = rest.first() {
            let mut facts = self.facts[block.index()].take();
            if structure.flow.is_header(block) && structure.flow.is_irreducible_header(block) {
                facts = Some(Facts::new());
            }
            rest = &rest[if facts.is_some() { 1 } else { structure.flow.dominators.dominated(block).len() }..];
            if let Some(facts) = facts {
                self.visit(block, &facts);
            }
        }
        self.scope.rewind(0);
    }

    fn mark_above(&self, block: BlockId) -> usize {
        self.structure.flow.dominators.immediate(block).map_or(0, |above| self.marks[above.index()])
    }

    fn visit(&mut self, id: BlockId, facts: &Facts) {
        self.scope.rewind(self.mark_above(id));
        for &(value, range) in facts {
            self.scope.restrict(value, range);
        }
        self.marks[id.index()] = self.scope.log.len();
        let block = &self.structure.function.blocks[id];
        for &parameter in &block.parameters {
            self.scope.ranges[parameter.index()] =
                self.parameters[parameter.index()].range(self.structure.limits(parameter));
        }
        for statement in &block.statements {
            if !self.is_widening {
                self.uses.of_statement[statement.result.index()] = self.record(statement.operation.operands());
            }
            if self.structure.width(statement.result) != 0 {
                let range =
                    self.structure.evaluate(statement.result, &statement.operation, |_, value| self.scope.get(value));
                let input = self.inputs[statement.result.index()].meet(self.structure.limits(statement.result));
                let between = match statement.operation {
                    Operation::Binary(BinaryOp::AddExact, left, right) => self.between(left, right),
                    _ => None,
                };
                self.scope.ranges[statement.result.index()] = between.or(range).unwrap_or(input);
            }
        }
        if !self.is_widening {
            self.uses.of_transfer[id.index()] = self.record(block.transfer.operands());
        }
        self.leave(id, &block.transfer);
    }

    /// Bounds a sum that is a step from one value towards another.
    fn between(&self, left: ValueId, right: ValueId) -> Option<Interval> {
        let ends = self.structure.ends_of_step(left, right);
        ends.map(|[start, target]| self.scope.get(start).hull(self.scope.get(target)))
    }

    fn record(&mut self, operands: SmallVec<[&ValueId; 4]>) -> u32 {
        let start = self.uses.ranges.len() as u32;
        self.uses.ranges.extend(operands.into_iter().map(|&value| self.scope.get(value)));
        start
    }

    fn leave(&mut self, block: BlockId, transfer: &Transfer) {
        match *transfer {
            Transfer::Branch { condition, ref then, ref otherwise } => {
                let known = self.scope.get(condition).as_point();
                for (edge, truth) in [(then, true), (otherwise, false)] {
                    if self.is_widening || known != Some((!truth).into()) {
                        self.scope.assume_condition(condition, truth);
                        self.pass(block, edge, None);
                        self.scope.rewind(self.marks[block.index()]);
                    }
                }
            }
            Transfer::Try { operation: Fallible::Checked(operator, left, right), ref success, ref failure } => {
                let bits = self.structure.width(left);
                let between = if operator == CheckedOp::Add { self.between(left, right) } else { None };
                let (left, right) = (self.scope.get(left), self.scope.get(right));
                self.pass(block, success, between.or(Some(left.checked(operator, right, bits))));
                if self.is_widening || left.may_overflow(operator, right, bits) {
                    self.pass(block, failure, None);
                }
            }
            _ => transfer.edges().into_iter().for_each(|edge| self.pass(block, edge, None)),
        }
    }

    fn pass(&mut self, source: BlockId, edge: &Edge, made: Option<Interval>) {
        let target = &self.structure.function.blocks[edge.block];
        let retreats = self.structure.flow.retreats(source, edge.block);
        let made = edge.made_parameter(target).map(|value| (value, made.unwrap_or(self.inputs[value.index()])));
        let arguments = edge.bindings(target).map(|(parameter, argument)| (parameter, self.scope.get(argument)));
        for (value, range) in made.into_iter().chain(arguments) {
            let parameter = &mut self.parameters[value.index()];
            let side = if retreats { &mut parameter.returning } else { &mut parameter.entering };
            *side = side.hull(range.meet(self.structure.limits(value)));
        }
        if retreats {
            return;
        }
        let learnt = &self.scope.log[self.mark_above(edge.block)..];
        let learnt = &learnt[learnt.len().saturating_sub(MOST_EDGE_FACTS)..];
        match &mut self.facts[edge.block.index()] {
            slot @ None => *slot = Some(learnt.iter().map(|&(value, _)| (value, self.scope.get(value))).collect()),
            Some(facts) => facts.retain(|(value, range)| {
                *range = range.hull(self.scope.get(*value));
                learnt.iter().any(|fact| fact.0 == *value)
            }),
        }
    }
}

impl Parameter {
    fn range(&self, limits: Interval) -> Interval {
        let reach = self.total.map_or(limits, |total| self.entering.sum_within(total));
        self.entering.hull(self.carried).meet(reach).meet(limits)
    }

    fn settle(&mut self) {
        self.carried = self.returning;
    }
}

impl Structure<'_> {
    /// The range of an operation on integers, from each operand's place and id. `None` if its result comes from
    /// elsewhere, as a load's does.
    pub fn evaluate(
        &self,
        result: ValueId,
        operation: &Operation,
        range: impl Fn(usize, ValueId) -> Interval,
    ) -> Option<Interval> {
        let bits = self.width(result);
        Some(match *operation {
            Operation::Constant(Constant::Int(number)) => Interval::point(number),
            Operation::Constant(Constant::Bool(truth)) => Interval::point(truth.into()),
            Operation::Unary(operator, value) => range(0, value).unary(operator, bits),
            Operation::Binary(operator, left, right) => range(0, left).binary(operator, range(1, right), bits),
            Operation::Compare(operator, left, right) if self.width(left) != 0 => {
                range(0, left).compare(operator, range(1, right))
            }
            Operation::Convert(conversion, value) if self.width(value) != 0 => {
                range(0, value).converted(conversion, self.width(value), bits)
            }
            Operation::Choose { then, otherwise, .. } => range(1, then).hull(range(2, otherwise)),
            Operation::Assume { value, low, high } => range(0, value).meet(Interval::new(low, high)),
            Operation::Cast(value) if self.width(value) != 0 => range(0, value),
            _ => return None,
        })
    }
}
