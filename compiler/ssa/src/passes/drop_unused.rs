//! Removes the parameters that functions ignore, and the stores to globals that nothing reads.

use cranelift_entity::SecondaryMap;

use super::rewrite::{for_each_use, roots};
use super::simplify::simplify;
use crate::OptimisationLevel;
use crate::analysis::{CallGraph, reverse_postorder};
use crate::il::*;

/// The functions are simplified.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    let is_needed = needed_globals(program);
    let roots = roots(program);
    let graph = CallGraph::new(program);
    // For each function that has lost a parameter, which of the old ones it has kept.
    let mut kept = SecondaryMap::<FunctionId, Vec<bool>>::new();
    for component in graph.components() {
        let is_recursive = graph.is_recursive(component[0]);
        for &id in component {
            let function = &mut program.functions[id];
            if drop_stores(function, &is_needed) | drop_arguments(function, |callee| &kept[callee]) {
                simplify(program, id, level);
            }
        }
        for &id in component.iter().filter(|id| !roots.contains(id)) {
            kept[id] = drop_parameters(&mut program.functions[id]);
        }
        for &id in component.iter().filter(|_| is_recursive) {
            let is_sibling = |callee| graph.component_of(callee) == graph.component_of(id);
            drop_arguments(&mut program.functions[id], |callee| if is_sibling(callee) { &kept[callee] } else { &[] });
        }
    }
}

/// A global that nothing reads still keeps an object alive, which a finalizer or the heap's figures could tell.
fn needed_globals(program: &Program) -> SecondaryMap<GlobalId, bool> {
    let mut is_needed = SecondaryMap::new();
    for function in program.functions.values() {
        let mut is_constant = SecondaryMap::<ValueId, bool>::new();
        for statement in reverse_postorder(function).into_iter().flat_map(|block| &function.blocks[block].statements) {
            match statement.operation {
                Operation::Constant(_) | Operation::Tuple(_) | Operation::Cast(_) => {
                    is_constant[statement.result] =
                        statement.operation.operands().into_iter().all(|&it| is_constant[it]);
                }
                Operation::Load(Place::Global(global)) => is_needed[global] = true,
                Operation::Store(Place::Global(global), value) => {
                    is_needed[global] |= !is_constant[value] && program.types.is_counted(function.values[value]);
                }
                _ => {}
            }
        }
    }
    is_needed
}

fn drop_stores(function: &mut Function, is_needed: &SecondaryMap<GlobalId, bool>) -> bool {
    let mut changed = false;
    for statement in function.blocks.values_mut().flat_map(|block| &mut block.statements) {
        if matches!(statement.operation, Operation::Store(Place::Global(global), _) if !is_needed[global]) {
            statement.operation = Operation::Constant(Constant::Tag);
            changed = true;
        }
    }
    changed
}

fn drop_arguments<'a>(function: &mut Function, kept: impl Fn(FunctionId) -> &'a [bool]) -> bool {
    let mut changed = false;
    for block in function.blocks.values_mut() {
        if let Transfer::Call { callee, arguments, .. } = &mut block.transfer
            && !kept(*callee).is_empty()
        {
            let mut flags = kept(*callee).iter();
            arguments.retain(|_| flags.next() == Some(&true));
            changed = true;
        }
    }
    changed
}

/// Gives which parameters are kept, or nothing if all are.
fn drop_parameters(function: &mut Function) -> Vec<bool> {
    let mut is_used = SecondaryMap::<ValueId, bool>::new();
    function.blocks.values().for_each(|block| for_each_use(block, |value| is_used[value] = true));
    let kept: Vec<bool> = function.parameters().iter().map(|&parameter| is_used[parameter]).collect();
    function.blocks[function.entry].parameters.retain(|parameter| is_used[*parameter]);
    if kept.contains(&false) { kept } else { Vec::new() }
}
