//! Whether a program can do without freeing. One that allocates only while it starts, and once an error ends it, takes
//! its memory from an *arena*, and links neither the heap nor any counting.

use cranelift_entity::{EntitySet, SecondaryMap};
use xc_ssa::analysis::CallGraph;
use xc_ssa::{Block, BlockId, Constant, Fallible, Function, FunctionId, Inlining, Operation, Program, Transfer};

use super::heat::blocks_in_loops;
use super::layout::{BLOCK_GRAIN, BLOCK_PREFIX, ELEMENTS_OFFSET, Layouts};
use super::usage::{Usage, finalizer_of};

/// The runtime's functions with which a program could tell.
const HEAP_FUNCTIONS: [&str; 3] = ["xc_collect", "xc_heap_used", "xc_heap_free"];

/// How often a function may run.
#[derive(Clone, Copy, Default)]
struct Runs {
    /// While the program goes on.
    times: u64,
    /// Any number of times, to report that error.
    at_the_end: bool,
}

const OFTEN: u64 = u64::MAX;

/// What might have been freed may take `most_bytes` at most.
pub fn suffices(
    program: &Program,
    usage: &Usage,
    layouts: &Layouts,
    raising: &EntitySet<FunctionId>,
    most_bytes: u32,
) -> bool {
    if program.externs.values().any(|it| HEAP_FUNCTIONS.contains(&it.symbol.as_str()))
        || usage.allocated.iter().any(|&ty| finalizer_of(program, ty).is_some())
    {
        return false;
    }
    let (graph, mut runs, mut bytes) = (CallGraph::new(program), SecondaryMap::<FunctionId, Runs>::new(), 0_u64);
    usage.roots.iter().for_each(|&root| runs[root].times = OFTEN);
    runs[program.main].times = 1;
    program.uncaught.into_iter().for_each(|id| runs[id] = Runs { at_the_end: true, ..Runs::default() });
    let stops = |transfer: &Transfer| match *transfer {
        Transfer::Call { callee, next: None, handler: None, .. } => {
            program.functions[callee].inlining == Inlining::Cold && !raising.contains(callee)
        }
        _ => false,
    };
    for component in graph.components().iter().rev() {
        let is_recursive = graph.is_recursive(component[0]);
        let mut own = Runs { at_the_end: component.iter().any(|&id| runs[id].at_the_end), ..runs[component[0]] };
        let has_users_code =
            || component.iter().flat_map(|&id| program.functions[id].blocks.values()).any(|it| is_users(program, it));
        if is_recursive && (component.iter().any(|&id| runs[id].times > 0) || has_users_code()) {
            own.times = OFTEN;
        }
        for &id in component.iter().filter(|id| usage.functions.contains(*id)) {
            let (function, order) = (&program.functions[id], &usage.blocks[id]);
            let (in_loop, doomed) = (blocks_in_loops(function, order), doomed_blocks(function, order, raising, stops));
            for &block_id in order {
                let block = &function.blocks[block_id];
                let here = match own {
                    _ if stops(&block.transfer) => Runs { at_the_end: true, ..Runs::default() },
                    Runs { at_the_end: true, .. } if is_users(program, block) => Runs { times: OFTEN, ..own },
                    _ if doomed.contains(block_id) => Runs { times: own.times.min(1), ..own },
                    Runs { times: 1.., .. } if in_loop.contains(block_id) => Runs { times: OFTEN, ..own },
                    _ => own,
                };
                match &block.transfer {
                    Transfer::Call { callee, .. } => {
                        let runs = &mut runs[*callee];
                        runs.times = runs.times.saturating_add(here.times);
                        runs.at_the_end |= here.at_the_end;
                    }
                    Transfer::Try { operation, .. } => {
                        bytes = bytes
                            .saturating_add(here.times.saturating_mul(size_of(operation, function, usage, layouts)));
                    }
                    _ => {}
                }
            }
        }
    }
    bytes <= most_bytes.into()
}

fn is_users(program: &Program, block: &Block) -> bool {
    !program.positions.origins[program.positions[block.position].origin].is_library()
}

/// Those from which every path leads straight to a stop.
fn doomed_blocks(
    function: &Function,
    order: &[BlockId],
    raising: &EntitySet<FunctionId>,
    stops: impl Fn(&Transfer) -> bool,
) -> EntitySet<BlockId> {
    let mut doomed = EntitySet::new();
    for &block in order.iter().rev() {
        let (transfer, edges) = (&function.blocks[block].transfer, function.blocks[block].transfer.edges());
        let may_leave = matches!(transfer, Transfer::Call { callee, handler: None, .. } if raising.contains(*callee));
        if stops(transfer) || (!may_leave && !edges.is_empty() && edges.iter().all(|edge| doomed.contains(edge.block)))
        {
            doomed.insert(block);
        }
    }
    doomed
}

/// Of the block that an operation takes.
fn size_of(operation: &Fallible, function: &Function, usage: &Usage, layouts: &Layouts) -> u64 {
    let Some(record) = usage.made_by(operation).map(|ty| layouts.record(ty)) else { return 0 };
    let Fallible::NewArray { length, .. } = operation else { return record.block_size().into() };
    match function.blocks[function.entry].statements.iter().find(|it| it.result == *length).map(|it| &it.operation) {
        Some(&Operation::Constant(Constant::Int(length))) => {
            length as u64 * u64::from(record.size) + u64::from(BLOCK_PREFIX + ELEMENTS_OFFSET + BLOCK_GRAIN)
        }
        _ => OFTEN,
    }
}
