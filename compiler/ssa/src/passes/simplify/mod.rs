//! The local clean-up that follows every other transformation.

mod algebra;
pub mod arithmetic;
mod dead;
mod fold;
mod parameters;
#[cfg(test)]
mod tests;
mod thread;
mod tidy;

use cranelift_entity::PrimaryMap;

use super::parallel::change_each;
use crate::OptimisationLevel;
use crate::activity::Activity;
use crate::analysis::Flow;
use crate::il::*;

/// Each round takes linear time, and few functions need more than three.
const MOST_ROUNDS: usize = 8;

pub fn run(program: &mut Program, level: OptimisationLevel) {
    change_each(program, level, |_, _, _| true);
}

/// Afterwards the function's blocks are all reachable and numbered in reverse postorder, and its constants are in its
/// entry.
pub fn simplify(program: &mut Program, function: FunctionId, level: OptimisationLevel) {
    let tables =
        Tables { types: &mut program.types, data: &program.data, frozen: &program.frozen, externs: &program.externs };
    let _activity = Activity::function(program.functions[function].name.clone());
    simplify_with(&mut program.functions[function], tables, level);
}

pub(super) fn simplify_with(function: &mut Function, mut tables: Tables, level: OptimisationLevel) {
    tidy::run(function);
    let mut changed = true;
    for round in 1.. {
        let flow = Flow::new(function);
        let aliases = parameters::find_redundant(function, &flow);
        if !changed && aliases.is_empty() {
            break;
        }
        changed = fold::run(function, &flow, &mut tables, &aliases);
        dead::run(function, &tables);
        tidy::run(function);
        if round == MOST_ROUNDS || function.blocks.len() == 1 {
            break;
        }
        changed |= thread::run(function, tables.types, level) || parameters::split(function, tables.types);
    }
}

/// What the simplifier needs of the program while it edits one function.
pub(super) struct Tables<'a> {
    pub types: &'a mut Types,
    pub data: &'a PrimaryMap<DataId, Data>,
    pub frozen: &'a PrimaryMap<FrozenId, Frozen>,
    pub externs: &'a PrimaryMap<ExternId, Extern>,
}
