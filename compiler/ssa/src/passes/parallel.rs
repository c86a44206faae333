//! Changes functions side by side, with a result that does not depend on the number of cores.

use cranelift_entity::EntityRef;
use rayon::prelude::*;

use super::simplify::{Tables, simplify, simplify_with};
use crate::OptimisationLevel;
use crate::activity::Activity;
use crate::il::*;

/// Gives each function to `change`, and simplifies those that it says it has changed. Gives those.
pub fn change_each(
    program: &mut Program,
    level: OptimisationLevel,
    change: impl Fn(FunctionId, &mut Function, &Types) -> bool + Sync,
) -> Vec<FunctionId> {
    let Program { types, data, frozen, externs, functions, .. } = program;
    let visit = |own_types: &mut Option<Types>, (index, function): (usize, &mut Function)| {
        let (id, _activity) = (FunctionId::new(index), Activity::function(function.name.clone()));
        change(id, function, types).then_some(())?;
        let (mut simplified, copy) = (function.clone(), own_types.get_or_insert_with(|| types.clone()));
        simplify_with(&mut simplified, Tables { types: copy, data, frozen, externs }, level);
        // The number of a new type would depend on the schedule, so a function that needs one waits for its turn.
        let waits = copy.count() != types.count();
        if waits {
            *own_types = None;
        } else {
            *function = simplified;
        }
        Some((id, waits))
    };
    let functions = functions.values_mut().into_slice().par_iter_mut().enumerate();
    let changed: Vec<_> = functions.map_init(|| None, visit).flatten_iter().collect();
    changed.iter().filter(|(_, waits)| *waits).for_each(|&(id, _)| simplify(program, id, level));
    changed.into_iter().map(|(id, _)| id).collect()
}

/// What `analyse` makes of each function, in order.
pub fn map_each<T: Send>(program: &Program, analyse: impl Fn(FunctionId, &Function) -> T + Sync) -> Vec<T> {
    let functions = program.functions.values().as_slice().par_iter().enumerate();
    let visit = |(index, function): (usize, &Function)| {
        let _activity = Activity::function(&function.name);
        analyse(FunctionId::new(index), function)
    };
    functions.map(visit).collect()
}
