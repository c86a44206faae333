//! The user's lines that can allocate, and so collect, after one timed event and before the next.

use std::collections::BTreeSet;

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashSet;

use super::allocation::failing_blocks;
use super::{CallGraph, reverse_postorder};
use crate::il::*;

/// What a call of an extern means for the timeline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    Event,
    /// The program looks at the clock, and so can make up for lost time.
    Break,
    /// Events are only recorded from here until a `Resume`.
    Suspend,
    Resume,
}

/// A set of the three states that the timeline can be in.
type States = u8;
const IDLE: States = 1;
const RUNNING: States = 2;
const SUSPENDED: States = 4;
const STATES: [States; 3] = [IDLE, RUNNING, SUSPENDED];

/// A set of what can come with no break before it.
type Ahead = u8;
const EVENT: Ahead = 1;
const RETURN: Ahead = 2;
const RAISE: Ahead = 4;

#[derive(Clone, Copy, Default, PartialEq)]
struct Summary {
    /// For each state at the entry, those at a return and at a raise.
    exits: [[States; 2]; 3],
    ahead: Ahead,
    /// In the library's own code, on a path that does not raise.
    allocates: bool,
}

struct Analysis<'a> {
    program: &'a Program,
    timings: SecondaryMap<ExternId, Option<Timing>>,
    failing: SecondaryMap<FunctionId, EntitySet<BlockId>>,
    summaries: SecondaryMap<FunctionId, Summary>,
}

/// Each file and line once, in order.
pub fn timed_allocations(program: &Program, timing_of: fn(&str) -> Option<Timing>) -> Vec<(String, u32)> {
    let timings: SecondaryMap<_, _> = program.externs.iter().map(|(id, it)| (id, timing_of(&it.symbol))).collect();
    if timings.values().all(Option::is_none) {
        return Vec::new();
    }
    let mut analysis = Analysis { program, timings, failing: failing_blocks(program), summaries: SecondaryMap::new() };
    let graph = CallGraph::new(program);
    for component in graph.components() {
        while component.iter().filter(|&&id| analysis.summarise(id)).count() > 0 && graph.is_recursive(component[0]) {}
    }
    analysis.lines().into_iter().collect()
}

impl Analysis<'_> {
    /// Gives whether the summary has grown.
    fn summarise(&mut self, id: FunctionId) -> bool {
        let function = &self.program.functions[id];
        let order = reverse_postorder(function);
        let summary = Summary {
            exits: STATES.map(|state| self.states_at_ends(function, &order, state).1),
            ahead: self.ahead_of_blocks(function, &order)[function.entry],
            allocates: order.iter().any(|&block| self.allocates(id, block) && self.user_line(id, block).is_none()),
        };
        std::mem::replace(&mut self.summaries[id], summary) != summary
    }

    fn timings<'b>(&'b self, block: &'b Block) -> impl Iterator<Item = Timing> + 'b {
        block.statements.iter().filter_map(|statement| match statement.operation {
            Operation::Extern(callee, _) => self.timings[callee],
            _ => None,
        })
    }

    /// The states before each block's transfer, and those at a return and at a raise.
    fn states_at_ends(
        &self,
        function: &Function,
        order: &[BlockId],
        entry: States,
    ) -> (SecondaryMap<BlockId, States>, [States; 2]) {
        let (mut starts, mut ends, mut exits) = (SecondaryMap::new(), SecondaryMap::new(), [0; 2]);
        starts[function.entry] = entry;
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &id in order {
                let block = &function.blocks[id];
                let states = self.timings(block).fold(starts[id], after);
                has_grown |= std::mem::replace(&mut ends[id], states) != states;
                match &block.transfer {
                    Transfer::Return(_) => exits[0] |= states,
                    Transfer::Raise { handler: None, .. } => exits[1] |= states,
                    Transfer::Call { callee, next, handler, .. } => {
                        let cases = STATES.iter().zip(self.summaries[*callee].exits).filter(|it| it.0 & states != 0);
                        let [returned, raised] = cases.fold([0; 2], |all, (_, it)| [all[0] | it[0], all[1] | it[1]]);
                        next.iter().for_each(|edge| starts[edge.block] |= returned);
                        *handler.as_ref().map_or(&mut exits[1], |edge| &mut starts[edge.block]) |= raised;
                    }
                    transfer => transfer.edges().iter().for_each(|edge| starts[edge.block] |= states),
                }
            }
        }
        (ends, exits)
    }

    fn ahead_of_blocks(&self, function: &Function, order: &[BlockId]) -> SecondaryMap<BlockId, Ahead> {
        let (mut ahead, mut has_grown) = (SecondaryMap::new(), true);
        while std::mem::take(&mut has_grown) {
            for &id in order.iter().rev() {
                let block = &function.blocks[id];
                let found = match (self.timings(block).next(), &block.transfer) {
                    (Some(timing), _) => EVENT * Ahead::from(timing == Timing::Event),
                    (_, Transfer::Return(_)) => RETURN,
                    (_, Transfer::Raise { handler: None, .. }) => RAISE,
                    (_, Transfer::Call { callee, next, handler, .. }) => {
                        within(self.summaries[*callee].ahead, after_call(next, handler, &ahead))
                    }
                    (_, transfer) => transfer.edges().iter().fold(0, |all, edge| all | ahead[edge.block]),
                };
                has_grown |= std::mem::replace(&mut ahead[id], found) != found;
            }
        }
        ahead
    }

    fn allocates(&self, function: FunctionId, block: BlockId) -> bool {
        let allocates = match self.program.functions[function].blocks[block].transfer {
            Transfer::Try { ref operation, .. } => !matches!(operation, Fallible::Checked(..) | Fallible::CheckStack),
            Transfer::Call { callee, .. } => self.summaries[callee].allocates,
            _ => false,
        };
        allocates && !self.failing[function].contains(block)
    }

    fn user_line(&self, function: FunctionId, block: BlockId) -> Option<(String, u32)> {
        let positions = &self.program.positions;
        let position = positions[self.program.functions[function].blocks[block].position];
        let origin = &positions.origins[position.origin];
        (!origin.is_library()).then(|| (origin.file.clone(), position.line))
    }

    /// A function is visited for each way that it is called: its states, and whether an event follows each of its exits.
    fn lines(&self) -> BTreeSet<(String, u32)> {
        let (mut lines, mut seen) = (BTreeSet::new(), FxHashSet::default());
        let mut pending = vec![(self.program.main, IDLE, [0; 2])];
        while let Some(visit @ (id, entry, exits)) = pending.pop() {
            if entry == 0 || !seen.insert(visit) {
                continue;
            }
            let function = &self.program.functions[id];
            let order = reverse_postorder(function);
            let (states, ahead) =
                (self.states_at_ends(function, &order, entry).0, self.ahead_of_blocks(function, &order));
            for &block in &order {
                let transfer = &function.blocks[block].transfer;
                if let Transfer::Call { callee, next, handler, .. } = transfer {
                    pending.push((
                        *callee,
                        states[block],
                        after_call(next, handler, &ahead).map(|it| within(it, exits)),
                    ));
                }
                let precedes_event = transfer.edges().first().is_some_and(|edge| within(ahead[edge.block], exits) != 0);
                if states[block] & RUNNING != 0 && precedes_event && self.allocates(id, block) {
                    lines.extend(self.user_line(id, block));
                }
            }
        }
        lines
    }
}

fn after(states: States, timing: Timing) -> States {
    let unless_suspended = |state| states & SUSPENDED | if states & !SUSPENDED != 0 { state } else { 0 };
    match timing {
        _ if states == 0 => 0,
        Timing::Event => unless_suspended(RUNNING),
        Timing::Break => unless_suspended(IDLE),
        Timing::Suspend => SUSPENDED,
        Timing::Resume => IDLE,
    }
}

/// What is ahead once a callee has returned, and once it has raised.
fn after_call(next: &Option<Edge>, handler: &Option<Edge>, ahead: &SecondaryMap<BlockId, Ahead>) -> [Ahead; 2] {
    [next.as_ref().map_or(0, |edge| ahead[edge.block]), handler.as_ref().map_or(RAISE, |edge| ahead[edge.block])]
}

/// What is ahead in a function, as its caller sees that.
fn within(ahead: Ahead, [returned, raised]: [Ahead; 2]) -> Ahead {
    ahead & EVENT | if ahead & RETURN != 0 { returned } else { 0 } | if ahead & RAISE != 0 { raised } else { 0 }
}
