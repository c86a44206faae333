//! Takes the safe points out of the user's loops that only compute, where they would cost more than they are worth.

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use rustc_hash::FxHashSet;
use xc_ssa::analysis::{CallGraph, Flow, Location, Loop, Loops};
use xc_ssa::{BlockId, Extern, Function, FunctionId, Inlining, Operation, Program, Transfer, TypeId};

/// What raising an exception asks of the runtime.
const BOOKKEEPING: [&str; 2] = ["xc_trace_extend", "xc_note_overflow"];

/// What some code does, with all that it calls.
#[derive(Clone, Copy, Default)]
struct Work {
    /// Whether it uses hardware or the host, or reads what a handler writes. A loop that does may be waiting.
    looks_outside: bool,
    /// Kept apart, since nearly every handler writes some bytes, if only those of a text that it makes.
    reads_written_bytes: bool,
    runs_users_code: bool,
    /// Of its loops, a recursion counting as one.
    depth: u32,
}

struct Summaries<'a> {
    program: &'a Program,
    written_by_handlers: FxHashSet<Location>,
    work: SecondaryMap<FunctionId, Work>,
}

/// The calls of `safe_point` that can go. One stays in a loop that may wait, and in one whose turns are long.
pub fn needless_safe_points(
    program: &Program,
    safe_point: FunctionId,
    in_passing: Option<FunctionId>,
    server: FunctionId,
) -> Vec<(FunctionId, BlockId)> {
    let calls = CallGraph::new(program);
    let written_by_handlers = written_from(program, &calls, program.interrupt.into_iter().chain([server]).collect());
    let mut summaries = Summaries { program, written_by_handlers, work: SecondaryMap::new() };
    let loops: Vec<_> =
        program.functions.values().map(|it| (!it.blocks.is_empty()).then(|| Loops::new(&Flow::new(it)))).collect();
    let loops_of = |id: FunctionId| loops[id.index()].as_ref();
    for component in calls.components() {
        let mut whole = Work::default();
        for (&id, loops) in component.iter().filter_map(|id| Some((id, loops_of(*id)?))) {
            let function = &program.functions[id];
            whole.runs_users_code |= !program.positions.origins[function.origin].is_library();
            whole = whole.and(summaries.work_in(function, loops, function.blocks.keys()));
        }
        whole.depth += u32::from(calls.is_recursive(component[0]));
        // One pass over some bytes or items, such as a list's growth, is no long turn.
        let first = &program.functions[component[0]];
        if first.inlining == Inlining::Never && !whole.runs_users_code && whole.depth == 1 {
            whole.depth = 0;
        }
        component.iter().for_each(|&id| summaries.work[id] = whole);
    }
    let (mut needless, mut is_repeated) = (Vec::new(), EntitySet::new());
    for (&id, loops) in calls.components().iter().rev().flatten().filter_map(|id| Some((id, loops_of(*id)?))) {
        let function = &program.functions[id];
        let repeats = is_repeated.contains(id) || calls.is_recursive(id);
        for (block, callee) in function.blocks.iter().filter_map(|(id, block)| Some((id, block.transfer.callee()?))) {
            if repeats || loops.depth(block) > 0 {
                is_repeated.insert(callee);
            }
            let is_in_passing = Some(callee) == in_passing;
            let is_users =
                (callee == safe_point || is_in_passing) && !program.positions.origins[function.origin].is_library();
            let Some(around) = loops.loops.iter().filter(|_| is_users).find(|it| it.blocks.contains(&block)) else {
                continue;
            };
            let work = summaries.work_in(function, loops, around.blocks.iter().copied());
            let (inner_depth, is_outermost) = (work.depth - loops.depth(block), !repeats && loops.depth(block) == 1);
            // The iterator's step comes next, and may ask the user's code whether to end.
            let step = function.blocks[function.blocks[block].transfer.edges()[0].block].transfer.callee();
            let runs_to_end = is_in_passing && step.is_some_and(|step| !summaries.work[step].runs_users_code);
            let may_wait = work.looks_outside || (work.reads_written_bytes && !runs_to_end);
            if !may_wait && can_end(function, around) && inner_depth < if is_outermost { 1 } else { 2 } {
                needless.push((id, block));
            }
        }
    }
    needless
}

impl Work {
    fn and(self, other: Work) -> Work {
        Work {
            looks_outside: self.looks_outside || other.looks_outside,
            reads_written_bytes: self.reads_written_bytes || other.reads_written_bytes,
            runs_users_code: self.runs_users_code || other.runs_users_code,
            depth: self.depth.max(other.depth),
        }
    }
}

impl Summaries<'_> {
    fn work_in(&self, function: &Function, loops: &Loops, blocks: impl Iterator<Item = BlockId>) -> Work {
        blocks.fold(Work::default(), |work, id| {
            let block = &function.blocks[id];
            let callee = block.transfer.callee().filter(|&it| self.program.functions[it].inlining != Inlining::Cold);
            let called = callee.map_or_else(Work::default, |callee| self.work[callee]);
            let own = block.statements.iter().map(|it| self.work_of(function, &it.operation));
            own.fold(work.and(Work { depth: called.depth + loops.depth(id), ..called }), Work::and)
        })
    }

    fn work_of(&self, function: &Function, operation: &Operation) -> Work {
        let outside = |looks_outside| Work { looks_outside, ..Work::default() };
        let reading = |location: Location| match self.written_by_handlers.contains(&location) {
            true if location == Location::Elements(TypeId::MEMORY) => {
                Work { reads_written_bytes: true, ..outside(false) }
            }
            is_written => outside(is_written),
        };
        match *operation {
            Operation::Load(place) => Location::of(function, place).map_or(outside(true), reading),
            Operation::Store(place, _) => outside(Location::of(function, place).is_none()),
            Operation::Copy { source, .. } => reading(Location::Elements(function.values[source])),
            Operation::Extern(id, _) => {
                let Extern { pure, symbol, .. } = &self.program.externs[id];
                outside(!pure && !BOOKKEEPING.contains(&symbol.as_str()))
            }
            _ => outside(false),
        }
    }
}

/// By a test of its own, and not just by an exception.
fn can_end(function: &Function, around: &Loop) -> bool {
    let inside: FxHashSet<_> = around.blocks.iter().copied().collect();
    let mut tests = around.blocks.iter().map(|&block| &function.blocks[block].transfer);
    tests.any(|transfer| {
        matches!(transfer, Transfer::Branch { .. } | Transfer::Case { .. })
            && transfer.edges().iter().any(|edge| !inside.contains(&edge.block))
    })
}

fn written_from(program: &Program, calls: &CallGraph, mut pending: Vec<FunctionId>) -> FxHashSet<Location> {
    let (mut written, mut seen) = (FxHashSet::default(), EntitySet::new());
    while let Some(id) = pending.pop() {
        if seen.insert(id) {
            let function = &program.functions[id];
            let statements = function.blocks.values().flat_map(|block| &block.statements);
            written.extend(statements.filter_map(|it| Location::written_by(function, &it.operation)));
            pending.extend(calls.callees(id));
        }
    }
    written
}
