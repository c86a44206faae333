//! Chooses what the fast copy takes for granted about the values that come into a turn.

use rustc_hash::{FxHashMap, FxHashSet};

use super::body::Body;
use super::predicates::Predicates;
use crate::analysis::ranges::{Definition, Interval};
use crate::il::*;

/// The sizes to guess, in bits besides the sign. Each value gets the first that costs no more than the last does.
const SIZES: [u32; 4] = [31, 30, 24, 20];
/// A range that reaches this far was not proved by a mask or a modulus, whose results do fill their ranges.
const UNPROVED: u64 = 1 << 60;
/// A value that one turn can take from the least size to this is meant to be large.
const MEANT_LARGE: u64 = 1 << 36;
/// Choosing takes time in proportion to this many times the loop's size.
const MOST_SOURCES: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// The same in every turn, so tested in the gate.
    Invariant,
    /// A parameter of the header: tested in the gate and on the way round.
    Carried,
    /// Tested where it is loaded or returned.
    Fresh,
}

pub struct Guess {
    pub value: ValueId,
    pub source: Source,
    pub range: Interval,
}

pub struct Guesses {
    pub numbers: Vec<Guess>,
    /// Parameters of the header that are unions, each with the only members that a turn can put in it.
    pub members: Vec<(ValueId, Vec<TypeId>)>,
    /// Instructions in each turn.
    pub saving: usize,
}

impl Guesses {
    pub fn new(body: &Body, predicates: &Predicates) -> Guesses {
        let parameters = body.structure.function.blocks[body.header()].parameters.iter();
        let members: Vec<_> = parameters.filter_map(|&union| Some((union, settled_members(body, union)?))).collect();
        let unguessed = Trial::new(body, &[]).cost;
        let numbers = choose_sizes(body, candidates(body, predicates));
        let saving = unguessed.saturating_sub(Trial::new(body, &numbers).cost);
        Guesses { numbers: if saving == 0 { Vec::new() } else { numbers }, saving: saving + 4 * members.len(), members }
    }
}

fn of_size(bits: u32) -> Interval {
    Interval::new(-1 << bits, (1 << bits) - 1)
}

/// Each with the least size that is worth guessing for it.
fn candidates(body: &Body, predicates: &Predicates) -> Vec<Guess> {
    let (structure, function) = (body.structure, body.structure.function);
    let mut seen = FxHashSet::default();
    let used = body.blocks.iter().flat_map(|&block| function.blocks[block].uses());
    let guess = |value: ValueId| {
        let source = match structure.definition(value) {
            _ if !body.defines(value) => Source::Invariant,
            Definition::Joined(block, _) if block == body.header() => Source::Carried,
            Definition::Operation(Operation::Load(_)) if predicates.is_invariant(body, value) => Source::Invariant,
            Definition::Opaque
            | Definition::Operation(Operation::Load(_) | Operation::Select(..) | Operation::Cast(_)) => Source::Fresh,
            _ => return None,
        };
        let known = body.ranges.of(value);
        let is_sum = body.ranges.step(value).is_some() && known.narrow().is_none();
        let range = of_size(if is_sum && source == Source::Carried { SIZES[1] } else { SIZES[SIZES.len() - 1] });
        let is_open = is_sum || known.magnitude() >= UNPROVED;
        (is_open && !known.meet(range).is_empty()).then_some(Guess { value, source, range })
    };
    used.filter(|&value| structure.width(value) == 64 && seen.insert(value))
        .filter_map(guess)
        .take(MOST_SOURCES)
        .collect()
}

fn choose_sizes(body: &Body, mut guesses: Vec<Guess>) -> Vec<Guess> {
    loop {
        let (trial, count) = (Trial::new(body, &guesses), guesses.len());
        let stays_small = |input: &ValueId| trial.range(*input).magnitude() < MEANT_LARGE;
        guesses.retain(|guess| guess.source != Source::Carried || body.inputs(guess.value).iter().all(stays_small));
        if guesses.len() == count {
            break;
        }
    }
    let mut cost = Trial::new(body, &guesses).cost;
    for index in (0..guesses.len()).rev() {
        let least = guesses[index].range;
        let larger = [Interval::ALL].into_iter().chain(SIZES.map(of_size)).take_while(|&range| range != least);
        let is_as_good = |&range: &Interval| {
            guesses[index].range = range;
            let trial = Trial::new(body, &guesses).cost;
            let is_as_good = trial <= cost;
            cost = cost.min(trial);
            is_as_good
        };
        guesses[index].range = larger.into_iter().find(is_as_good).unwrap_or(least);
    }
    guesses.retain(|guess| guess.range != Interval::ALL);
    guesses
}

/// One turn's ranges under some guesses, and the instructions that its 64-bit arithmetic and its tests would take.
struct Trial<'a> {
    body: &'a Body<'a>,
    ranges: FxHashMap<ValueId, Interval>,
    cost: usize,
}

impl<'a> Trial<'a> {
    fn new(body: &'a Body, guesses: &[Guess]) -> Self {
        let mut trial = Trial { body, ranges: FxHashMap::default(), cost: 0 };
        for guess in guesses.iter().filter(|guess| guess.range != Interval::ALL) {
            trial.ranges.insert(guess.value, guess.range);
            trial.cost += match guess.source {
                Source::Invariant => 0,
                Source::Carried => 2,
                Source::Fresh if guess.range == Interval::I32 => 2,
                Source::Fresh => 4,
            };
        }
        for &block in &body.blocks {
            for value in
                body.structure.function.blocks[block].definitions().filter(|&value| body.structure.width(value) != 0)
            {
                if let Some(range) = trial.evaluate(value) {
                    trial.ranges.insert(value, range);
                }
            }
        }
        trial
    }

    fn range(&self, value: ValueId) -> Interval {
        self.ranges.get(&value).map_or(Interval::ALL, |range| *range).meet(self.body.ranges.of(value))
    }

    fn evaluate(&mut self, value: ValueId) -> Option<Interval> {
        let (structure, known) = (self.body.structure, self.body.ranges);
        match structure.definition(value) {
            Definition::Joined(block, _) if block != self.body.header() => {
                self.body.inputs(value).into_iter().map(|input| self.range(input)).reduce(Interval::hull)
            }
            Definition::Checked(_, operator, left, right) => {
                let [first, second] = known.terms(structure, value);
                let (first, second) = (first.meet(self.range(left)), second.meet(self.range(right)));
                let result = first.checked(operator, second, structure.width(value));
                self.cost += match operator {
                    CheckedOp::Mul if first.may_overflow(operator, second, 64) => 12,
                    _ if first.may_overflow(operator, second, 64) => 7,
                    _ if result.narrow().is_none() => 3,
                    _ => 0,
                };
                Some(result)
            }
            Definition::Operation(operation) => {
                let operand = |index, operand| known.operand(value, index).meet(self.range(operand));
                let result = structure.evaluate(value, operation, operand);
                let operands = operation.operands().into_iter().enumerate().filter(|(_, o)| structure.width(**o) == 64);
                let mut ranges = operands.map(|(index, &value)| operand(index, value)).chain(result);
                if ranges.any(|range| range.narrow().is_none()) {
                    self.cost += wide_cost(operation);
                }
                result
            }
            Definition::Joined(..) | Definition::Opaque => None,
        }
    }
}

/// What an operation takes in 64 bits beyond what it takes in 32. Those that wrap mostly need only the lower half.
fn wide_cost(operation: &Operation) -> usize {
    use BinaryOp::*;
    match operation {
        Operation::Binary(AddExact | SubExact | MulExact | Shr | ShrUnsigned, ..) | Operation::Compare(..) => 3,
        Operation::Binary(FloorDiv | FloorMod | DivUnsigned | RemUnsigned, ..) => 6,
        _ => 0,
    }
}

/// The members that a union has once any turn has assigned it, if they are not all of them and the loop tests it.
fn settled_members(body: &Body, parameter: ValueId) -> Option<Vec<TypeId>> {
    let function = body.structure.function;
    let Type::Union(all) = &body.types[function.values[parameter]] else { return None };
    let mut members = Vec::new();
    let mut seen = FxHashSet::from_iter([parameter]);
    let mut pending = body.inputs(parameter);
    while let Some(value) = pending.pop() {
        match body.structure.definition(value) {
            _ if !seen.insert(value) => {}
            Definition::Operation(&Operation::Cast(source)) => {
                members
                    .extend(body.types.members(&function.values[source]).iter().filter(|member| all.contains(member)));
            }
            Definition::Joined(block, _) if block != body.header() && body.contains(block) => {
                pending.extend(body.inputs(value));
            }
            _ => return None,
        }
    }
    members.sort_unstable();
    members.dedup();
    let tests = |block: &Block| {
        let asks = |statement: &Statement| matches!(statement.operation, Operation::Is(value, _) if value == parameter);
        block.statements.iter().any(asks)
            || matches!(block.transfer, Transfer::Case { value, .. } if value == parameter)
    };
    let is_tested = body.blocks.iter().any(|&block| tests(&function.blocks[block]));
    (is_tested && (1..all.len()).contains(&members.len())).then_some(members)
}
