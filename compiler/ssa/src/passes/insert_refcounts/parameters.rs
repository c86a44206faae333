//! Decides which parameters of a function receive a count.

use cranelift_entity::EntitySet;

use super::Subject;
use crate::il::Transfer;

/// A parameter is owned if the function gives it away on every path that returns: the count that it would have to add
/// is then often one that the caller is done with. One that can reach a finalizer is owned so that it dies in time.
pub fn owned(subject: Subject) -> Vec<bool> {
    let parameters = subject.function.parameters();
    if subject.facts.callbacks.contains(subject.analyses.id) {
        return vec![false; parameters.len()];
    }
    let dominators = &subject.analyses.dominators;
    let returns = subject.blocks().filter(|(_, block)| matches!(block.transfer, Transfer::Return(_))).map(|(id, _)| id);
    let last_in_common = returns.reduce(|mut common, block| {
        while !dominators.dominates(common, block) {
            common = dominators.immediate(common).expect("the entry dominates every block");
        }
        common
    });
    let mut given_away = EntitySet::new();
    for (id, block) in subject.blocks() {
        if last_in_common.is_none_or(|common| dominators.dominates(id, common)) {
            given_away.extend(subject.given_away(block));
        }
    }
    parameters.iter().map(|&parameter| given_away.contains(parameter) || subject.is_finalizing(parameter)).collect()
}
