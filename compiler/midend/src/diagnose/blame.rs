//! Carries failures in the library up to the user's call.

use xc_frontend::{Constant, Hook};

use std::cmp::Reverse;
use std::rc::Rc;

use cranelift_entity::SecondaryMap;

use super::Diagnosis;
use crate::failure::{Culprits, Failure, FailureKind};
use crate::solver::{InstanceId, Site};
use crate::types::Ty;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// For some members of a union, or on some path.
    Possible,
    /// The code never gives a value.
    Sure,
    Refused,
}

#[derive(Clone)]
pub struct Blame {
    pub failure: Rc<Failure>,
    pub kind: FailureKind,
    pub certainty: Certainty,
    /// Whether `None` is at fault, which the program has often ruled out in ways that types do not show.
    pub because_of_none: bool,
    /// The failure's own, or else the arguments of the library's function that it always ends.
    pub culprits: Culprits,
    /// Those of the outermost such function, for where the culprits are only what the message names.
    pub arguments: Culprits,
}

pub type Blames = SecondaryMap<InstanceId, Option<Blame>>;

impl Diagnosis<'_> {
    /// The worst failure of each instance that is not the user's.
    pub(super) fn blame_library(&mut self) -> Blames {
        let mut blames = Blames::new();
        let mut pending: Vec<_> = self.reach.order.iter().rev().copied().filter(|&id| !self.is_users(id)).collect();
        let mut seen: SecondaryMap<InstanceId, bool> = SecondaryMap::new();
        while let Some(id) = pending.pop() {
            seen[id] = true;
            let blame = self.blame_instance(id, &blames);
            if blame.as_ref().map(|blame| blame.certainty) > blames[id].as_ref().map(|blame| blame.certainty) {
                blames[id] = blame;
                // Callees come first, so only a recursion has a caller that has been seen.
                pending.extend(self.callers[id].iter().map(|&(caller, _)| caller).filter(|&caller| seen[caller]));
            }
        }
        blames
    }

    fn blame_instance(&mut self, id: InstanceId, blames: &Blames) -> Option<Blame> {
        let returns = self.solution.result_of(id) != Ty::NEVER;
        // Tuples stop comparing at the first items that differ, so a heap of (priority, serial, task) is sound.
        let compares_tuples = self.env.definitions[self.definition(id)].hook == Some(Hook::OrderTuples);
        let nodes: Vec<_> = self.solution.instance(id).all_facts().map(|(node, _)| node).collect();
        let uncaught = nodes.into_iter().filter_map(|node| {
            let blame = self.blame_at((id, node), blames)?;
            match blame.failure.exception {
                None => Some(blame),
                Some(_) if self.solution.is_shared_step(id) => Some(blame),
                Some(exception) if self.catches((id, node), exception) || (returns && compares_tuples) => None,
                // The library tries attributes that a format string, say, may never ask for.
                Some(_) if returns && matches!(blame.kind, FailureKind::MissingAttribute(..)) => None,
                Some(_) if returns => Some(Blame { certainty: Certainty::Possible, ..blame }),
                Some(_) => Some(blame),
            }
        });
        let mut blame = worst(uncaught)?;
        if !returns && !self.solution.is_shared_step(id) {
            let parameters = self.solution.instance(id).parameters();
            blame.arguments = parameters.flat_map(|ty| self.solution.types.members(ty).to_vec()).collect();
            if blame.culprits.is_empty() {
                blame.culprits = blame.arguments.clone();
            }
        }
        Some(blame)
    }

    /// The worst failure of one constraint, its own or in the library that it calls.
    pub(super) fn blame_at(&mut self, site: Site, blames: &Blames) -> Option<Blame> {
        let facts = self.solution.instance(site.0).facts(site.1).filter(|facts| !facts.is_speculative)?;
        let inherited: Vec<_> = facts.targets.iter().flatten().filter_map(|&target| blames[target].clone()).collect();
        // A member's own method that always raises leaves the step without a value too.
        let never_returns =
            |&target: &InstanceId| self.is_users(target) && self.solution.result_of(target) == Ty::NEVER;
        let may_end_on_purpose = facts.targets.iter().flatten().any(never_returns);
        let (failures, world) = (facts.failures.clone(), self.solution.world(self.env));
        let own = failures.into_iter().map(|failure| Blame {
            kind: failure.kind(&world),
            certainty: if failure.exception.is_none() { Certainty::Refused } else { Certainty::Sure },
            because_of_none: failure
                .culprits()
                .iter()
                .any(|&it| world.types.member_constant(it) == Some(&Constant::None)),
            culprits: failure.culprits(),
            arguments: Culprits::new(),
            failure: Rc::new(failure),
        });
        let mut blame = worst(own.chain(inherited))?;
        if blame.certainty == Certainty::Sure && (may_end_on_purpose || !self.has_no_value(site)) {
            blame.certainty = Certainty::Possible;
        }
        Some(blame)
    }
}

/// The first of the most certain, with one that `None` causes last.
fn worst(blames: impl Iterator<Item = Blame>) -> Option<Blame> {
    blames.min_by_key(|blame| (Reverse(blame.certainty), blame.kind != FailureKind::Fatal, blame.because_of_none))
}
