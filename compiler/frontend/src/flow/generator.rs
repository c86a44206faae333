//! Cuts a generator's draft at each `yield`, keeping what is live there in the frame.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::graph::{Graph, Liveness};
use super::{Draft, Local, edge};
use crate::{BlockId, ClassId, Constant, DefinitionId, Exit, Marker, Operation, Protocol, Test, frame_field};

/// A generator's `_resume`, and its parameters.
#[derive(Clone, Copy)]
pub struct Frame {
    pub class: ClassId,
    pub resume: DefinitionId,
    pub object: Local,
    pub state: Local,
    pub sent: Local,
    pub thrown: Local,
}

/// A `yield`, or the return of the new frame. It is drafted as a jump from `block`, which has no handler, to `resume`.
pub struct Suspension {
    pub block: BlockId,
    pub value: Local,
    pub resume: BlockId,
}

/// Gives the entry of `_resume`. What `entry` still reaches afterwards only makes the frame.
pub fn split_generator(draft: &mut Draft, entry: BlockId, frame: Frame, suspensions: &[Suspension]) -> BlockId {
    let parameters = [frame.object, frame.state, frame.sent, frame.thrown];
    let kept = live_locals(draft, entry, &parameters, suspensions);
    let span = draft.blocks[entry].span;
    let resume_entry = draft.new_block(span);
    draft.blocks[resume_entry].parameters.extend(parameters);
    let mut dispatch = resume_entry;
    for (number, (suspension, locals)) in suspensions.iter().zip(kept).enumerate() {
        let Some(mut locals) = locals else { continue };
        if !draft.variables.is_empty() {
            // A frame drops its fields in the order that they are stored: the latest temporary first.
            locals.sort_by_key(|local| (draft.variables.iter().position(|it| it == local), std::cmp::Reverse(*local)));
        }
        let (marker, object) = (Marker::Resume(number as u32), frame.object);
        let (restore, next) = (draft.new_block(span), draft.new_block(span));
        let span = draft.blocks[suspension.block].span;
        for local in locals {
            // A field for each place, since a variable may have another type at another `yield`.
            let variable = draft.locals[local]
                .map_or_else(|| local.index().to_string(), |name| format!("{name}.{}", local.index()));
            let name = frame_field(&variable, number);
            draft.emit(suspension.block, Operation::StoreField { object, name, value: local }, span);
            draft.assign(restore, local, Operation::TakeField { object, name }, span);
        }
        let value = draft.emit(suspension.block, Operation::Constant(Constant::Marker(marker)), span);
        draft.emit(suspension.block, Operation::StoreField { object, name: Protocol::State.symbol(), value }, span);
        draft.blocks[suspension.block].exit = Exit::Return { value: suspension.value, explicit: true };
        draft.blocks[restore].exit = Exit::Goto(edge(suspension.resume));

        let condition = draft.emit(dispatch, Operation::Test(frame.state, Test::IsMarker(marker)), span);
        draft.blocks[dispatch].exit = Exit::Branch { condition, then: edge(restore), otherwise: edge(next) };
        dispatch = next;
    }
    let value = draft.emit(dispatch, Operation::Constant(Constant::Marker(Marker::Stop)), span);
    draft.blocks[dispatch].exit = Exit::Return { value, explicit: true };
    resume_entry
}

/// The locals to keep at each suspension that can be reached.
fn live_locals(
    draft: &Draft,
    entry: BlockId,
    parameters: &[Local],
    suspensions: &[Suspension],
) -> Vec<Option<Vec<Local>>> {
    let graph = Graph::of(draft, entry);
    let mut liveness = Liveness::of(draft, &graph);
    let mut at_node: FxHashMap<usize, Vec<Local>> =
        suspensions.iter().map(|suspension| (2 * graph.position[suspension.resume], Vec::new())).collect();
    // Only the entry is at position 0, and so is every block that it does not reach.
    at_node.remove(&0);
    for local in draft.locals.keys().filter(|local| !parameters.contains(local)) {
        for node in liveness.trace(&graph, local) {
            at_node.entry(node).and_modify(|locals| locals.push(local));
        }
    }
    suspensions.iter().map(|suspension| at_node.remove(&(2 * graph.position[suspension.resume]))).collect()
}
