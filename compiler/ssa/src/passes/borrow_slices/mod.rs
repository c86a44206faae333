//! Reads a slice in its source, where it is only read and the source cannot change meanwhile.
//!
//! A *slice* is a new array that one copy fills. Its *view* is the source with an offset and a length. A function that is
//! given one gets a copy which takes those two as well.

mod carriers;
#[cfg(test)]
mod tests;

use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;

use self::carriers::{Carriers, Path};
use super::inline::{cold_blocks, size};
use super::rewrite::{append, has_effect, is_zero, take_block};
use super::simplify::simplify;
use crate::OptimisationLevel;
use crate::analysis::array_writes::{ArrayWrites, Origin, written_by};
use crate::analysis::{Flow, timed_types};
use crate::il::*;

/// In the inliner's units.
const LARGEST_COPIED_FUNCTION: usize = 250;
const DEEPEST_CALL: usize = 4;
/// Each costs a walk over its function.
const MOST_SLICES: usize = 64;

struct Slice {
    /// The block that allocates it, and the one that fills it.
    maker: BlockId,
    filler: BlockId,
    copy: usize,
    array: ValueId,
    source: ValueId,
    window: Window,
}

#[derive(Clone, Copy)]
struct Window {
    offset: ValueId,
    length: ValueId,
    /// Whether the source is known never to change.
    is_settled: bool,
}

struct Borrower<'a> {
    program: &'a mut Program,
    level: OptimisationLevel,
    writes: ArrayWrites,
    /// For a function, a parameter and where in that a view lies, the copy that takes it, if there can be one.
    copies: FxHashMap<(FunctionId, usize, Path), Option<FunctionId>>,
}

/// The functions are simplified. What this leaves unused is for `prune`.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    if program.functions.values().all(|function| slices(program, function).is_empty()) {
        return;
    }
    let (writes, timed) = (ArrayWrites::new(program), timed_types(&program.types));
    let shares_bytes = program.externs.values().any(|it| it.symbol == Extern::SHARE_BYTES);
    let mut borrower = Borrower { program, level, writes, copies: FxHashMap::default() };
    for id in borrower.program.functions.keys() {
        let (mut tried, mut changed) = (EntitySet::new(), false);
        // Found afresh, since a slice of a slice has a new source once the first is a view.
        for _ in 0..MOST_SLICES {
            let function = &borrower.program.functions[id];
            let Some(slice) = slices(borrower.program, function).into_iter().find(|it| tried.insert(it.maker)) else {
                break;
            };
            let ty = function.values[slice.array];
            let is_exposed =
                (shares_bytes && ty == TypeId::MEMORY) || borrower.writes.at_any_time(borrower.program, ty);
            changed |= !timed.contains(ty) && (slice.window.is_settled || !is_exposed) && borrower.borrow(id, &slice);
        }
        if changed {
            simplify(borrower.program, id, level);
        }
    }
}

fn slices(program: &Program, function: &Function) -> Vec<Slice> {
    let slice = |(maker, block): (BlockId, &Block)| {
        let Transfer::Try { operation: Fallible::NewArray { length, .. }, success, .. } = &block.transfer else {
            return None;
        };
        let filler = &function.blocks[success.block];
        let &[array] = &filler.parameters[..] else { return None };
        let acts =
            |it: &Statement| has_effect(&it.operation, &program.externs) || it.operation.operands().contains(&&array);
        let copy = filler.statements.iter().position(acts)?;
        let Operation::Copy { target, target_start, source, source_start, count, is_settled } =
            filler.statements[copy].operation
        else {
            return None;
        };
        let fills = target == array && source != array && count == *length && is_zero(function, target_start);
        let window = Window { offset: source_start, length: count, is_settled };
        fills.then_some(Slice { maker, filler: success.block, copy, array, source, window })
    };
    function.blocks.iter().filter_map(slice).collect()
}

impl Borrower<'_> {
    fn borrow(&mut self, id: FunctionId, slice: &Slice) -> bool {
        let function = &self.program.functions[id];
        let (flow, copy) = (Flow::new(function), function.blocks[slice.filler].statements[slice.copy].result);
        let Some(carriers) = Carriers::new(function, &flow.order, (slice.array, Path::new()), Some(copy)) else {
            return false;
        };
        let may_change = || !slice.window.is_settled && self.source_may_change(function, &flow, slice, &carriers);
        if flow.predecessors[slice.filler].len() != 1 || may_change() {
            return false;
        }
        // A cold path is not worth a copy of any function.
        let is_cold = cold_blocks(self.program, function, &flow.order)[slice.maker];
        let Some(callees) = self.callees_for(&carriers, if is_cold { DEEPEST_CALL } else { 0 }) else { return false };
        let function = &mut self.program.functions[id];
        function.blocks[slice.filler].statements[slice.copy].operation = Operation::Constant(Constant::Tag);
        function.blocks[slice.filler].parameters.clear();
        function.blocks[slice.maker].transfer = Transfer::Goto(Edge::to(slice.filler));
        rewrite(function, &carriers, slice.window, &callees);
        for block in function.blocks.values_mut() {
            block.replace_uses(|value| if value == slice.array { slice.source } else { value });
        }
        true
    }

    /// Whether anything between the copy and a use may write an array that is older than the slice.
    fn source_may_change(&self, function: &Function, flow: &Flow, slice: &Slice, carriers: &Carriers) -> bool {
        let origins = self.writes.origins(self.program, function);
        let threatens = |(origin, ty): (Origin, TypeId)| {
            let is_younger = matches!(origin, Origin::Made(block) if flow.dominators.dominates(slice.filler, block));
            ty == function.values[slice.array] && !is_younger
        };
        let uses = |block: BlockId| function.blocks[block].uses().any(|value| carriers.holds(value));
        let mut pending: Vec<_> = flow.order.iter().copied().filter(|&block| uses(block)).collect();
        let mut is_needed_after = EntitySet::new();
        while let Some(block) = pending.pop() {
            let sources = flow.predecessors[block].iter().filter(|_| block != slice.filler);
            pending.extend(sources.filter(|&&source| is_needed_after.insert(source)));
        }
        flow.order.iter().any(|&id| {
            let block = &function.blocks[id];
            let goes_on = is_needed_after.contains(id) || block.transfer.uses().any(|value| carriers.holds(value));
            let reads = |it: &Statement| it.operation.operands().iter().any(|&&value| carriers.holds(value));
            let end = if goes_on {
                block.statements.len()
            } else {
                block.statements.iter().rposition(reads).map_or(0, |last| last + 1)
            };
            let statements = block.statements[..end].iter().skip(if id == slice.filler { slice.copy + 1 } else { 0 });
            statements.filter_map(|it| written_by(self.program, function, &it.operation, &origins)).any(threatens)
                || (goes_on && self.writes.written_by_call(&block.transfer, &origins).into_iter().any(threatens))
        })
    }

    /// For each call that is given the view, the function to call instead.
    fn callees_for(&mut self, carriers: &Carriers, depth: usize) -> Option<Vec<(BlockId, FunctionId)>> {
        let callee_for = |(block, callee, index, path): &(BlockId, FunctionId, usize, Path)| {
            let key = (*callee, *index, path.clone());
            if depth >= DEEPEST_CALL || self.level != OptimisationLevel::Speed {
                return None;
            }
            if !self.copies.contains_key(&key) {
                // A recursion finds this, and gives up.
                self.copies.insert(key.clone(), None);
                let copy = self.copy_for(*callee, *index, path.clone(), depth + 1);
                self.copies.insert(key.clone(), copy);
            }
            Some((*block, self.copies[&key]?))
        };
        carriers.calls.iter().map(callee_for).collect()
    }

    fn copy_for(&mut self, id: FunctionId, index: usize, path: Path, depth: usize) -> Option<FunctionId> {
        let mut function = Some(&self.program.functions[id]).filter(|it| size(it) <= LARGEST_COPIED_FUNCTION)?.clone();
        let carriers =
            Carriers::new(&function, &Flow::new(&function).order, (function.parameters()[index], path), None)?;
        let callees = self.callees_for(&carriers, depth)?;
        let [offset, length] = [(); 2].map(|()| function.values.push(TypeId::I32));
        function.blocks[function.entry].parameters.extend([offset, length]);
        rewrite(&mut function, &carriers, Window { offset, length, is_settled: false }, &callees);
        function.name = format!("{} on view {}", function.name, self.program.functions.len());
        let copy = self.program.functions.push(function);
        self.writes.copy(id, copy);
        simplify(self.program, copy, self.level);
        Some(copy)
    }
}

fn rewrite(function: &mut Function, carriers: &Carriers, window: Window, callees: &[(BlockId, FunctionId)]) {
    for id in function.blocks.keys() {
        let old = take_block(function, id);
        for mut statement in old.statements {
            function.blocks[id].position = statement.position;
            if let Operation::Copy { source, is_settled, .. } = &mut statement.operation
                && carriers.holds(*source)
            {
                *is_settled = window.is_settled;
            }
            match &mut statement.operation {
                Operation::Length(array) if carriers.holds(*array) => {
                    statement.operation = Operation::Cast(window.length)
                }
                Operation::Load(Place::Element(array, index))
                | Operation::Copy { source: array, source_start: index, .. }
                    if carriers.holds(*array) =>
                {
                    *index =
                        append(function, id, TypeId::I32, Operation::Binary(BinaryOp::AddExact, window.offset, *index));
                }
                _ => {}
            }
            function.blocks[id].statements.push(statement);
        }
        (function.blocks[id].transfer, function.blocks[id].position) = (old.transfer, old.position);
    }
    for &(block, copy) in callees {
        let Transfer::Call { callee, arguments, .. } = &mut function.blocks[block].transfer else {
            unreachable!("it is a call")
        };
        *callee = copy;
        arguments.extend([window.offset, window.length]);
    }
}
