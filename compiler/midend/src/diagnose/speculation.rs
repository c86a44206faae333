//! Tells the instances that a program asks for from those that only the types make possible.

use rustc_hash::FxHashSet;
use xc_frontend::Operation;

use super::Diagnosis;
use super::provenance::{Arrival, Holder};
use crate::plan::Part;
use crate::solver::{InstanceId, Site};
use crate::types::Ty;

impl Diagnosis<'_> {
    pub(super) fn intended_instances(&self, roots: &[InstanceId]) -> FxHashSet<InstanceId> {
        let (mut intended, mut pending) = (FxHashSet::default(), roots.to_vec());
        while let Some(id) = pending.pop() {
            if intended.insert(id) {
                let calls = self.solution.calls(id).filter(|&(node, _)| !self.chooses_a_callee((id, node)));
                pending.extend(calls.map(|(_, callee)| callee));
            }
        }
        intended
    }

    /// Whether this passes arguments to one of several functions, as with a table of handlers.
    pub(super) fn chooses_a_callee(&self, (id, node): Site) -> bool {
        let instance = self.solution.instance(id);
        if instance.facts(node).is_some_and(|facts| facts.is_speculative) {
            return true;
        }
        let (_, Part::Step(step)) = instance.plan.part(node) else { return false };
        let Operation::Call { callee, arguments } = &step.operation else { return false };
        let callees = self.solution.types.count(instance.values[*callee]);
        callees > 1 && arguments.operands().next().is_some() && !self.has_no_value((id, node))
    }

    /// Whether the callee is one of several that the program keeps apart, and so gives each its own arguments.
    pub(super) fn chooses_by_key(&mut self, site: Site) -> bool {
        let Some(&callee) = self.operands(site).first().filter(|_| self.chooses_a_callee(site)) else { return false };
        let members = self.solution.types.members(self.solution.instance(site.0).values[callee]);
        let kinds: Vec<_> = members.iter().map(|&member| self.solution.types.kind(member)).collect();
        kinds.len() == 1
            || kinds.into_iter().all(|kind| self.arrival(Holder::Value(site.0, callee), kind) == Arrival::Accounted)
    }

    pub(super) fn sometimes_works(&self, (id, node): Site) -> bool {
        self.succeeding.contains(&(self.definition(id), node))
    }

    /// For a constraint that never gives a value. A generic function may have a branch that these types never take,
    /// so it counts only if the failure leads back to a line that cannot work at any types.
    pub(super) fn dooms_its_callers(&self, site: Site) -> bool {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![site]);
        while let Some(site) = pending.pop() {
            if self.is_users(site.0) && !self.sometimes_works(site) {
                return true;
            }
            if !self.is_users(site.0) && self.callers[site.0].is_empty() {
                return true;
            }
            if self.solution.result_of(site.0) == Ty::NEVER && seen.insert(site.0) {
                pending.extend(self.callers[site.0].iter().filter(|&&caller| self.has_no_value(caller)));
            }
        }
        false
    }
}
