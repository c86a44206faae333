//! Replaces calls by their callees' bodies, callees first, simplifying each function before it is copied.

pub mod base_cases;
#[cfg(test)]
mod tests;

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};

use super::rewrite::{append, cost, map_uses, roots};
use super::simplify::simplify;
use crate::OptimisationLevel;
use crate::analysis::{CallGraph, Flow, Loops, reverse_postorder};
use crate::il::*;

// The limits are in the units of `size`.
/// What a call costs besides its arguments. A callee that is no larger is inlined wherever it is called.
const CALL_SIZE: usize = 4;
/// For a call in a loop.
const LOOP_LIMIT: usize = 120;
/// For a call in a function that is recursive or is reached from a loop.
const REPEATED_LIMIT: usize = 36;
/// For such a call that gives a new object or is given one, which may then never be made.
const TEMPORARY_LIMIT: usize = 100;
/// For such a call of the user's with this many constant arguments, as of a driver's routine that sets up a bus.
const MANY_CONSTANTS: usize = 3;
const CONSTANTS_LIMIT: usize = 80;
/// For a function's only call.
const ONLY_CALL_LIMIT: usize = 500;
/// LLVM's time grows faster than a function does, so a caller stops growing here.
const CALLER_LIMIT: usize = 1200;
/// The library's calls to itself seldom gain from what the caller knows, and every program has many.
const LIBRARY_SHARE: usize = 3;

/// Inlines the functions that are marked `Always`, and those that are no larger than a call.
pub fn run_wrappers(program: &mut Program, level: OptimisationLevel) {
    Inliner::new(program, level, false).run();
}

/// Inlines whatever pays at this level. Calls can only be counted once the wrappers are gone.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    Inliner::new(program, level, true).run();
}

struct Inliner<'a> {
    program: &'a mut Program,
    level: OptimisationLevel,
    weighs_calls: bool,
    graph: CallGraph,
    /// Known once a function is finished, and never for one that calls itself.
    sizes: SecondaryMap<FunctionId, Option<usize>>,
    gives_new: SecondaryMap<FunctionId, bool>,
    calls: SecondaryMap<FunctionId, u32>,
    is_repeated: SecondaryMap<FunctionId, bool>,
}

impl<'a> Inliner<'a> {
    fn new(program: &'a mut Program, level: OptimisationLevel, weighs_calls: bool) -> Self {
        let graph = CallGraph::new(program);
        let (sizes, gives_new, calls, is_repeated) = Default::default();
        Inliner { program, level, weighs_calls, graph, sizes, gives_new, calls, is_repeated }
    }

    fn run(mut self) {
        let order = self.callees_first();
        if self.weighs_calls {
            self.survey(&order);
        }
        for &id in &order {
            if self.inline_into(id) || !self.weighs_calls {
                simplify(self.program, id, self.level);
            }
            let function = &mut self.program.functions[id];
            turn_into_hint(function);
            if callees(function).all(|callee| callee != id) {
                self.sizes[id] = Some(size(function));
            }
            if self.weighs_calls {
                let function = &self.program.functions[id];
                let new = self.new_objects(function);
                let is_new = |block: &Block| matches!(block.transfer, Transfer::Return(value) if new.contains(value));
                self.gives_new[id] = function.blocks.values().any(is_new);
            }
        }
    }

    /// The functions that the roots reach. Within a cycle the wrappers come first, so that the others can inline them.
    fn callees_first(&self) -> Vec<FunctionId> {
        let mut order = Vec::new();
        let mut is_seen = SecondaryMap::<FunctionId, bool>::new();
        let mut stack: Vec<_> = roots(self.program).into_iter().map(|root| (root, false)).collect();
        while let Some((function, is_finished)) = stack.pop() {
            if is_finished {
                order.push(function);
            } else if !std::mem::replace(&mut is_seen[function], true) {
                stack.push((function, true));
                stack.extend(self.graph.callees(function).iter().map(|&callee| (callee, false)));
            }
        }
        let is_wrapper = |function| self.program.functions[function].inlining == Inlining::Always;
        order.sort_by_key(|&function| (self.graph.component_of(function), !is_wrapper(function)));
        order
    }

    /// Counts the calls of each function, and finds those that may run many times.
    fn survey(&mut self, order: &[FunctionId]) {
        roots(self.program).into_iter().for_each(|root| self.calls[root] += 1);
        for &id in order.iter().rev() {
            self.is_repeated[id] |= self.graph.is_recursive(id);
            let function = &self.program.functions[id];
            self.is_repeated[id] &= function.inlining != Inlining::Cold;
            for site in call_sites(self.program, function) {
                self.calls[site.callee] += 1;
                self.is_repeated[site.callee] |= !site.is_cold && (site.is_in_loop || self.is_repeated[id]);
            }
        }
    }

    /// The values that may be or hold an object which the function has just got. It is simplified.
    fn new_objects(&self, function: &Function) -> EntitySet<ValueId> {
        let mut new = EntitySet::new();
        for block in function.blocks.values() {
            for Statement { result, operation, .. } in &block.statements {
                let wraps = matches!(operation, Operation::Tuple(_) | Operation::Cast(_) | Operation::Select(..));
                if wraps && operation.operands().into_iter().any(|&it| new.contains(it)) {
                    new.extend(self.program.types.is_counted(function.values[*result]).then_some(*result));
                }
            }
            let makes = match &block.transfer {
                Transfer::Try { operation, .. } => matches!(operation, Fallible::New(..) | Fallible::NewArray { .. }),
                Transfer::Call { callee, next, .. } => next.is_some() && self.gives_new[*callee],
                _ => false,
            };
            new.extend(makes.then(|| function.blocks[block.transfer.edges()[0].block].parameters[0]));
        }
        new
    }

    fn inline_into(&mut self, caller: FunctionId) -> bool {
        let function = &self.program.functions[caller];
        let mut sites = if self.weighs_calls { call_sites(self.program, function) } else { plain_call_sites(function) };
        if self.weighs_calls {
            let new = self.new_objects(function);
            let entry = function.blocks[function.entry].statements.iter();
            let constants: FxHashSet<_> =
                entry.filter(|it| matches!(it.operation, Operation::Constant(_))).map(|it| it.result).collect();
            for site in &mut sites {
                let mut arguments = function.blocks[site.block].transfer.operands().into_iter();
                let is_number = |&&it: &&ValueId| constants.contains(&it) && function.values[it] == TypeId::I64;
                site.constants = arguments.clone().filter(is_number).count();
                site.has_temporary = self.gives_new[site.callee] || arguments.any(|&it| new.contains(it));
            }
        }
        sites.sort_by_key(|site| !site.is_in_loop);
        let mut caller_size = if self.weighs_calls { size(function) } else { 0 };
        let mut changed = false;
        for site in sites {
            let Some(callee_size) = self.sizes[site.callee] else { continue };
            if self.pays(caller, caller_size, &site, callee_size) {
                self.calls[site.callee] = self.calls[site.callee].saturating_sub(1);
                if self.calls[site.callee] > 0 {
                    callees(&self.program.functions[site.callee]).for_each(|inner| self.calls[inner] += 1);
                }
                inline_call(self.program, caller, site.block);
                caller_size += callee_size;
                changed = true;
            }
        }
        changed
    }

    fn pays(&self, caller: FunctionId, caller_size: usize, site: &Site, size: usize) -> bool {
        let callee = &self.program.functions[site.callee];
        match callee.inlining {
            Inlining::Always => return true,
            Inlining::Never | Inlining::Cold | Inlining::Precomputed => return false,
            Inlining::Auto if size <= CALL_SIZE + callee.parameters().len() => return true,
            Inlining::Auto if !self.weighs_calls => return false,
            Inlining::Auto => {}
        }
        let is_library = |function: &Function| self.program.positions.origins[function.origin].is_library();
        let share = if is_library(&self.program.functions[caller]) { LIBRARY_SHARE } else { 1 };
        let is_hot = site.is_in_loop || self.is_repeated[caller];
        let limit = match self.level {
            _ if site.is_cold => 0,
            // In a recursive caller, the callee's locals would take stack at every level.
            _ if self.calls[site.callee] == 1 && !self.graph.is_recursive(caller) => ONLY_CALL_LIMIT,
            OptimisationLevel::Speed if site.is_in_loop && !is_library(callee) => LOOP_LIMIT,
            OptimisationLevel::Speed if is_hot && site.has_temporary => TEMPORARY_LIMIT,
            OptimisationLevel::Speed if is_hot && site.constants >= MANY_CONSTANTS && !is_library(callee) => {
                CONSTANTS_LIMIT
            }
            OptimisationLevel::Speed if site.is_in_loop => LOOP_LIMIT / 2 / share,
            OptimisationLevel::Speed if is_hot => REPEATED_LIMIT / share,
            // An object can only live in registers if its `__init__` is inlined.
            OptimisationLevel::Speed if !is_library(callee) => REPEATED_LIMIT / 2,
            OptimisationLevel::Size if is_hot && site.has_temporary => TEMPORARY_LIMIT / 2,
            OptimisationLevel::Size if site.is_in_loop => LOOP_LIMIT / 5,
            OptimisationLevel::Size if is_hot => REPEATED_LIMIT / 3,
            _ => 0,
        };
        size <= limit && caller_size + size <= if site.is_in_loop { 2 * CALLER_LIMIT } else { CALLER_LIMIT }
    }
}

/// Calling a `Cold` function that does nothing only says that the call is unlikely.
fn turn_into_hint(function: &mut Function) {
    let returns_at_once = matches!(function.blocks[function.entry].transfer, Transfer::Return(_));
    let is_constant = |statement: &Statement| matches!(statement.operation, Operation::Constant(_));
    if function.inlining == Inlining::Cold
        && returns_at_once
        && function.blocks[function.entry].statements.iter().all(is_constant)
    {
        append(function, function.entry, TypeId::NONE, Operation::Unlikely);
        function.inlining = Inlining::Always;
    }
}

struct Site {
    block: BlockId,
    callee: FunctionId,
    is_in_loop: bool,
    is_cold: bool,
    has_temporary: bool,
    constants: usize,
}

fn plain_call_sites(function: &Function) -> Vec<Site> {
    let site = |block| match function.blocks[block].transfer {
        Transfer::Call { callee, .. } => {
            Some(Site { block, callee, is_in_loop: false, is_cold: false, has_temporary: false, constants: 0 })
        }
        _ => None,
    };
    reverse_postorder(function).into_iter().filter_map(site).collect()
}

fn call_sites(program: &Program, function: &Function) -> Vec<Site> {
    let mut sites = plain_call_sites(function);
    if !sites.is_empty() {
        let flow = Flow::new(function);
        let loops = Loops::new(&flow);
        let is_cold = cold_blocks(program, function, &flow.order);
        for site in &mut sites {
            site.is_in_loop = loops.depth(site.block) > 0;
            site.is_cold = is_cold[site.block];
        }
    }
    sites
}

/// The blocks from which every normal path leads to a `Cold` call or out of the function by an exception.
pub fn cold_blocks(program: &Program, function: &Function, order: &[BlockId]) -> SecondaryMap<BlockId, bool> {
    let mut is_cold = SecondaryMap::<BlockId, bool>::new();
    for &block in order.iter().rev() {
        is_cold[block] = match &function.blocks[block].transfer {
            _ if function.blocks[block].is_unlikely() => true,
            Transfer::Bug | Transfer::Raise { handler: None, .. } => true,
            Transfer::Return(_) => false,
            Transfer::Call { callee, .. } if program.functions[*callee].inlining == Inlining::Cold => true,
            Transfer::Call { next, .. } => next.as_ref().is_some_and(|next| is_cold[next.block]),
            transfer => transfer.edges().iter().all(|edge| is_cold[edge.block]),
        };
    }
    is_cold
}

/// The function is simplified, so all its blocks count.
fn callees(function: &Function) -> impl Iterator<Item = FunctionId> {
    function.blocks.values().filter_map(|block| block.transfer.callee())
}

/// Roughly how many instructions a simplified function becomes.
pub fn size(function: &Function) -> usize {
    function.blocks.values().map(block_size).sum()
}

pub fn block_size(block: &Block) -> usize {
    let transfer = match &block.transfer {
        Transfer::Bug | Transfer::Goto(_) | Transfer::Return(_) => 0,
        Transfer::Branch { .. } | Transfer::Call { next: None, .. } => 1,
        Transfer::Case { arms, .. } => arms.len(),
        Transfer::Try { operation: Fallible::Checked(..) | Fallible::CheckStack, .. } | Transfer::Raise { .. } => 2,
        Transfer::Try { operation, .. } => CALL_SIZE + operation.operands().len(),
        Transfer::Call { arguments, .. } => 2 + arguments.len(),
    };
    transfer + block.statements.iter().map(|statement| cost(&statement.operation)).sum::<usize>()
}

/// Replaces the call that ends a block. The callee is simplified, and is not the caller.
fn inline_call(program: &mut Program, caller: FunctionId, site: BlockId) {
    let block = &mut program.functions[caller].blocks[site];
    let mut positions = InlinedPositions { call: block.position, known: FxHashMap::default() };
    let Transfer::Call { callee, arguments, next, handler } = std::mem::replace(&mut block.transfer, Transfer::Bug)
    else {
        panic!("a call site ends in a call");
    };
    let [caller, callee] = program.functions.get_disjoint_mut([caller, callee]).expect("no function inlines itself");
    let (first_block, first_value) = (caller.blocks.len(), caller.values.len());
    let new_block = |block: BlockId| BlockId::new(first_block + block.index());
    let new_value = |value: ValueId| ValueId::new(first_value + value.index());
    for &ty in callee.values.values() {
        caller.values.push(ty);
    }
    for mut block in callee.blocks.values().cloned() {
        map_uses(&mut block, new_value);
        block.parameters.iter_mut().for_each(|parameter| *parameter = new_value(*parameter));
        for statement in &mut block.statements {
            statement.result = new_value(statement.result);
            statement.position = positions.map(&mut program.positions, statement.position);
        }
        block.position = positions.map(&mut program.positions, block.position);
        block.transfer.edges_mut().into_iter().for_each(|edge| edge.block = new_block(edge.block));
        match &mut block.transfer {
            Transfer::Call { handler: inner @ None, .. } | Transfer::Raise { handler: inner @ None, .. } => {
                inner.clone_from(&handler);
            }
            &mut Transfer::Return(result) => {
                block.transfer = next.clone().map_or(Transfer::Bug, |mut next| {
                    next.arguments.insert(0, result);
                    Transfer::Goto(next)
                });
            }
            _ => {}
        }
        caller.blocks.push(block);
    }
    caller.blocks[site].transfer = Transfer::Goto(Edge { block: new_block(callee.entry), arguments });
}

/// A callee's positions as seen from one call. Library frames are left out, as tracebacks leave them out.
struct InlinedPositions {
    call: PositionId,
    known: FxHashMap<PositionId, PositionId>,
}

impl InlinedPositions {
    fn map(&mut self, positions: &mut Positions, id: PositionId) -> PositionId {
        if let Some(&known) = self.known.get(&id) {
            return known;
        }
        let position = positions[id];
        let outer = position.inlined_at.map_or(self.call, |outer| self.map(positions, outer));
        let is_library = positions.origins[position.origin].is_library();
        let mapped =
            if is_library { outer } else { positions.intern(Position { inlined_at: Some(outer), ..position }) };
        self.known.insert(id, mapped);
        mapped
    }
}
