//! Makes safe what the program shares with its interrupt handlers.
//!
//! Each access to such a place gets a call of `program.interrupt` beside it. Every later pass then sees what can
//! really happen there, with no knowledge of interrupts; the back end makes those calls barriers that cost nothing.
//! An access that takes more than one instruction also masks interrupts.

use cranelift_entity::EntitySet;
use rustc_hash::FxHashSet;

use super::rewrite::{add_block, roots, take_block};
use crate::OptimisationLevel;
use crate::analysis::OrdinaryPaths;
use crate::il::*;

/// The one function of the runtime that a handler may call, but must not enter twice.
const WRITE: &str = "xc_write";

pub fn run(program: &mut Program, _: OptimisationLevel) {
    let Some(interrupt) = program.interrupt else { return };
    let mut shared = FxHashSet::default();
    for (function, block) in OrdinaryPaths::new(program, interrupt).blocks() {
        shared.extend(block.statements.iter().flat_map(|it| accesses(program, function, &it.operation)));
    }
    let mut declare = |symbol: &str, parameters, result| {
        let wanted = Extern { symbol: symbol.to_owned(), parameters, result, pure: false };
        let known = program.externs.iter().find(|(_, known)| **known == wanted).map(|(id, _)| id);
        known.unwrap_or_else(|| program.externs.push(wanted))
    };
    let mask = declare("xc_interrupts_mask", vec![], TypeId::I32);
    let restore = declare("xc_interrupts_restore", vec![TypeId::I32], TypeId::NONE);
    for id in interruptible(program, interrupt) {
        let mut function = program.functions[id].clone();
        let guard = Guard { program, shared: &shared, interrupt, mask, restore };
        function.blocks.keys().for_each(|block| guard.block(&mut function, block));
        program.functions[id] = function;
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Storage {
    Global(GlobalId),
    Field(TypeId, u32),
    Elements(TypeId),
    Output,
}

/// What an operation touches, and whether it writes there.
fn accesses(program: &Program, function: &Function, operation: &Operation) -> Vec<(Storage, bool)> {
    let elements = |array| Storage::Elements(function.values[array]);
    let storage = |place| match place {
        Place::Global(global) => Some(Storage::Global(global)),
        Place::Field(object, field) => Some(Storage::Field(function.values[object], field)),
        Place::Element(array, _) | Place::Bytes(array, _) => Some(elements(array)),
        Place::Address(_) => None,
    };
    match *operation {
        Operation::Load(place) => storage(place).map(|it| (it, false)).into_iter().collect(),
        Operation::Store(place, _) => storage(place).map(|it| (it, true)).into_iter().collect(),
        Operation::Copy { target, source, .. } => vec![(elements(target), true), (elements(source), false)],
        Operation::Extern(id, _) if program.externs[id].symbol == WRITE => vec![(Storage::Output, true)],
        _ => Vec::new(),
    }
}

/// The functions that can run outside a handler.
fn interruptible(program: &Program, interrupt: FunctionId) -> Vec<FunctionId> {
    let (mut pending, mut seen, mut found) = (roots(program), EntitySet::new(), Vec::new());
    while let Some(id) = pending.pop() {
        if id != interrupt && seen.insert(id) {
            found.push(id);
            pending.extend(program.functions[id].blocks.values().filter_map(|block| block.transfer.callee()));
        }
    }
    found
}

struct Guard<'a> {
    program: &'a Program,
    shared: &'a FxHashSet<(Storage, bool)>,
    interrupt: FunctionId,
    mask: ExternId,
    restore: ExternId,
}

impl Guard<'_> {
    fn block(&self, function: &mut Function, mut current: BlockId) {
        let old = take_block(function, current);
        for statement in old.statements {
            if !self.is_shared(function, &statement.operation) {
                function.blocks[current].statements.push(statement);
                continue;
            }
            let position = statement.position;
            let call = |function: &mut Function, block: BlockId, callee, arguments: &[ValueId]| {
                let result = function.values.push(self.program.externs[callee].result);
                let operation = Operation::Extern(callee, Values::from_slice(arguments));
                function.blocks[block].statements.push(Statement { result, operation, position });
                result
            };
            let state = (!self.is_atomic(function, &statement)).then(|| call(function, current, self.mask, &[]));
            current = self.allow_interrupt(function, current, position);
            function.blocks[current].statements.push(statement);
            current = self.allow_interrupt(function, current, position);
            state.map(|state| call(function, current, self.restore, &[state]));
        }
        (function.blocks[current].transfer, function.blocks[current].position) = (old.transfer, old.position);
    }

    fn is_shared(&self, function: &Function, operation: &Operation) -> bool {
        let conflicts = |(place, writes): (Storage, bool)| {
            self.shared.contains(&(place, true)) || (writes && self.shared.contains(&(place, false)))
        };
        accesses(self.program, function, operation).into_iter().any(conflicts)
    }

    fn is_atomic(&self, function: &Function, statement: &Statement) -> bool {
        let ty = match statement.operation {
            Operation::Load(_) => function.values[statement.result],
            Operation::Store(_, value) => function.values[value],
            _ => return false,
        };
        let types = &self.program.types;
        let is_word = |&member: &TypeId| types.is_reference(member) || matches!(types[member], Type::Tag(_));
        types.members(&ty).iter().all(is_word) || types.scalar_size(ty).is_some_and(|size| size <= 4)
    }

    /// Ends the block, and gives the one that follows it.
    fn allow_interrupt(&self, function: &mut Function, block: BlockId, position: PositionId) -> BlockId {
        let (next, nothing) = (add_block(function, Transfer::Bug, position), function.values.push(TypeId::NONE));
        function.blocks[next].parameters.push(nothing);
        let call = Transfer::Call {
            callee: self.interrupt,
            arguments: Values::new(),
            next: Some(Edge::to(next)),
            handler: None,
        };
        (function.blocks[block].transfer, function.blocks[block].position) = (call, position);
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_pass;

    #[test]
    fn only_what_a_handler_writes_is_read_afresh_and_only_what_is_wide_is_masked() {
        let declarations = "
            global $flag: bool
            global $count: i64
            global $limit: i64
            extern xc_interrupts_mask() -> i32
            extern xc_interrupts_restore(i32) -> None
            interrupt handler
            fn handler() -> None never_inline {
                limit: i64 = load $limit
                store $count, limit
                yes: bool = true
                done: None = store $flag, yes
                return done
            }";
        let before = "
            fn main() -> None {
                limit: i64 = load $limit
                flag: bool = load $flag
                count: i64 = load $count
                done: None = tag
                return done
            }";
        let after = "
            extern xc_interrupts_restore(i32) -> None
            fn main() -> None {
                limit: i64 = load $limit
                call handler() -> first
            first(a: None):
                flag: bool = load $flag
                call handler() -> second
            second(b: None):
                state: i32 = extern xc_interrupts_mask()
                call handler() -> third
            third(c: None):
                count: i64 = load $count
                call handler() -> fourth
            fourth(d: None):
                extern xc_interrupts_restore(state)
                done: None = tag
                return done
            }";
        assert_pass(|program| run(program, OptimisationLevel::Speed), &format!("{declarations}{before}"), after);
    }
}
