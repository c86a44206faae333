//! Which types the runtime must free in CPython's order, which is the slower way.

use cranelift_entity::EntitySet;
use xc_ssa::{Block, FunctionId, Program, Transfer, TypeId};

use super::usage::{Usage, finalizer_of};

/// Only a finalizer that runs the user's code can show the order. That of a `memoryview` or a file does not.
pub fn ordered_types(program: &Program, usage: &Usage) -> EntitySet<TypeId> {
    let own = usage.allocated.iter().filter_map(|&ty| Some((ty, finalizer_of(program, ty)?)));
    if reaches_users_code(program, own.clone().map(|(_, finalizer)| finalizer).collect()) {
        return usage.finalizing.clone();
    }
    let mut ordered = EntitySet::new();
    ordered.extend(own.map(|(ty, _)| ty));
    ordered
}

fn reaches_users_code(program: &Program, mut pending: Vec<FunctionId>) -> bool {
    let mut seen = EntitySet::new();
    while let Some(id) = pending.pop() {
        for block in program.functions[id].blocks.values() {
            if has_users_code(program, block) {
                return true;
            }
            if let Transfer::Call { callee, .. } = block.transfer
                && seen.insert(callee)
            {
                pending.push(callee);
            }
        }
    }
    false
}

fn has_users_code(program: &Program, block: &Block) -> bool {
    let positions = &program.positions;
    let own = block.statements.iter().map(|statement| statement.position).chain([block.position]);
    let mut with_callers = own.flat_map(|own| std::iter::successors(Some(own), |&inner| positions[inner].inlined_at));
    with_callers.any(|position| !positions.origins[positions[position].origin].is_library())
}
