//! Writes out a loop that makes a few turns, so that its indices are constants and a small array can be variables.

use cranelift_entity::EntitySet;

use super::inline::block_size;
use super::parallel::change_each;
use super::repair::Repair;
use super::rewrite::{bindings, copy_blocks, definitions};
use super::simplify::arithmetic;
use crate::OptimisationLevel;
use crate::analysis::{Flow, Loop, Loops};
use crate::il::*;

/// LLVM unrolls a longer loop too, and recognises some, such as a CRC's eight turns.
const FEW_TURNS: usize = 4;
/// For a loop that indexes a small array of the function's own.
const MOST_TURNS: usize = 16;

/// The functions are simplified.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    change_each(program, level, |_, function, types| {
        let chosen = choose(function, types, level);
        let mut repair = Repair::default();
        chosen.iter().for_each(|(found, turns)| unroll(function, found, *turns, &mut repair));
        if !chosen.is_empty() {
            repair.run(function);
        }
        !chosen.is_empty()
    });
}

fn choose(function: &Function, types: &Types, level: OptimisationLevel) -> Vec<(Loop, usize)> {
    if !function.has_cycle() || function.inlining == Inlining::Cold {
        return Vec::new();
    }
    let flow = Flow::new(function);
    let counter = TurnCounter { function, types, flow: &flow, definitions: definitions(function, &flow.order) };
    let small_arrays = counter.small_arrays();
    let indexes_small_array = |statement: &Statement| match statement.operation {
        Operation::Load(place) | Operation::Store(place, _) => {
            place.operands().iter().any(|&&it| small_arrays.contains(it))
        }
        _ => false,
    };
    let plan = |found: Loop| {
        let blocks = || found.blocks.iter().map(|&block| &function.blocks[block]);
        let frees_an_array = blocks().any(|block| {
            let passes_one = |edge: &&Edge| edge.arguments.iter().any(|&it| small_arrays.contains(it));
            block.statements.iter().any(indexes_small_array) || block.transfer.edges().iter().any(passes_one)
        });
        // In the inliner's units, for all the turns together.
        let (most_turns, largest) = match (level, frees_an_array) {
            (OptimisationLevel::Speed, true) => (MOST_TURNS, 320),
            (OptimisationLevel::Speed, false) => (FEW_TURNS, 160),
            (_, true) => (MOST_TURNS, 160),
            (_, false) => (FEW_TURNS, 60),
        };
        let turns = counter.turns(&found, most_turns)?;
        (turns * blocks().map(block_size).sum::<usize>() <= largest).then_some((found, turns))
    };
    let loops = Loops::new(&flow).loops.into_iter();
    loops.filter(|found| found.is_innermost && !flow.is_irreducible_header(found.header)).filter_map(plan).collect()
}

struct TurnCounter<'a> {
    function: &'a Function,
    types: &'a Types,
    flow: &'a Flow,
    definitions: cranelift_entity::SecondaryMap<ValueId, Option<&'a Operation>>,
}

impl TurnCounter<'_> {
    fn constant(&self, value: ValueId) -> Option<i64> {
        match self.definitions[value]? {
            Operation::Constant(Constant::Int(number)) => Some(*number),
            _ => None,
        }
    }

    /// With the parameters that they are passed to.
    fn small_arrays(&self) -> EntitySet<ValueId> {
        let mut arrays = EntitySet::new();
        for block in self.function.blocks.values() {
            if let Transfer::Try { operation: Fallible::NewArray { length, .. }, success, .. } = &block.transfer
                && self.constant(*length).is_some_and(|length| length <= MOST_TURNS as i64)
            {
                arrays.insert(self.function.blocks[success.block].parameters[0]);
            }
            for (parameter, argument) in block.transfer.edges().into_iter().flat_map(|it| bindings(self.function, it)) {
                if arrays.contains(argument) {
                    arrays.insert(parameter);
                }
            }
        }
        arrays
    }

    /// How often the loop can go round, by a test that every turn makes of a counter against a constant.
    fn turns(&self, found: &Loop, most: usize) -> Option<usize> {
        let latches = || self.flow.predecessors[found.header].iter().filter(|it| found.blocks.contains(it));
        let tests =
            found.blocks.iter().filter(|&&block| latches().all(|&it| self.flow.dominators.dominates(block, it)));
        tests.into_iter().find_map(|&block| {
            let Transfer::Branch { condition, then, otherwise } = &self.function.blocks[block].transfer else {
                return None;
            };
            let stays_if = found.blocks.contains(&then.block);
            let &Operation::Compare(operator, left, right) = self.definitions[*condition]? else { return None };
            let (left_at, right_at) = (self.sequence(found, left)?, self.sequence(found, right)?);
            let ty = &self.types[self.function.values[left]];
            let ends = |&turn: &usize| {
                let [left, right] =
                    [left_at, right_at].map(|(first, step)| first.wrapping_add(step.wrapping_mul(turn as i64)));
                arithmetic::compare(operator, Constant::Int(left), Constant::Int(right), ty) == Some(!stays_if)
            };
            (0..=most).find(ends).filter(|_| stays_if != found.blocks.contains(&otherwise.block))
        })
    }

    /// The value in the first turn, and what each turn adds.
    fn sequence(&self, found: &Loop, value: ValueId) -> Option<(i64, i64)> {
        if let Some(constant) = self.constant(value) {
            return Some((constant, 0));
        }
        let (counter, offset) = self.as_sum(value);
        let (mut first, mut step) = (None, None);
        for &source in &self.flow.predecessors[found.header] {
            for edge in self.function.blocks[source].transfer.edges().into_iter().filter(|it| it.block == found.header)
            {
                let (_, argument) = bindings(self.function, edge).find(|binding| binding.0 == counter)?;
                let (known, number) = match found.blocks.contains(&source) {
                    true => (&mut step, Some(self.as_sum(argument)).filter(|sum| sum.0 == counter)?.1),
                    false => (&mut first, self.constant(argument)?),
                };
                (*known.get_or_insert(number) == number).then_some(())?;
            }
        }
        Some((first?.checked_add(offset)?, step?))
    }

    /// Another value and a constant, taking no conversion to lose bits. A wrong count only costs flash.
    fn as_sum(&self, value: ValueId) -> (ValueId, i64) {
        let (inner, added) = match self.definitions[value] {
            Some(&(Operation::Convert(_, inner) | Operation::Assume { value: inner, .. })) => (inner, Some(0)),
            Some(&Operation::Binary(BinaryOp::Add | BinaryOp::AddExact, inner, step)) => (inner, self.constant(step)),
            Some(&Operation::Binary(BinaryOp::Sub | BinaryOp::SubExact, inner, step)) => {
                (inner, self.constant(step).map(i64::wrapping_neg))
            }
            _ => (value, None),
        };
        added.map_or((value, 0), |added| {
            let (base, offset) = self.as_sum(inner);
            (base, offset.wrapping_add(added))
        })
    }
}

/// The original blocks become the first turn. The last copy is still a loop, which the simplifier finds never to go round.
fn unroll(function: &mut Function, found: &Loop, turns: usize, repair: &mut Repair) {
    let mut bodies = vec![found.blocks.clone()];
    for _ in 0..=turns {
        let copies = copy_blocks(function, &found.blocks);
        repair.note_copies(function, &found.blocks, &copies);
        bodies.push(found.blocks.iter().map(|block| copies.blocks[block]).collect());
    }
    for pair in bodies.windows(2) {
        for &block in &pair[0] {
            let edges = function.blocks[block].transfer.edges_mut().into_iter();
            edges.filter(|edge| edge.block == pair[0][0]).for_each(|edge| edge.block = pair[1][0]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_emits;

    fn counting_to(limit: i64) -> String {
        format!(
            "fn f() -> None {{; none: None = tag; zero: i64 = 0; one: i64 = 1; limit: i64 = {limit}; goto head(zero)
            head(n: i64):; more: bool = lt n, limit; branch more -> turn else done
            turn:; call emit(n) -> emitted
            emitted(x: None):; next: i64 = add_exact n, one; goto head(next)
            done:; return none; }}
            fn main() -> None {{; call f() -> done; done(x: None):; return x; }}"
        )
    }

    #[test]
    fn a_loop_of_three_turns_is_written_out() {
        let text = assert_emits(run, &counting_to(3), &[0, 1, 2]);
        assert!(text.matches("call emit").count() == 3 && !text.contains("branch"), "{text}");
    }

    #[test]
    fn a_longer_one_stays() {
        let text = assert_emits(run, &counting_to(5), &[0, 1, 2, 3, 4]);
        assert_eq!(text.matches("call emit").count(), 1, "{text}");
    }
}
