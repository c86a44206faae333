//! Writes one function for all the switches that do the same to much the same members.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use xc_ssa as il;

use super::builder::Builder;
use super::{Lowering, Signature};
use crate::semantics::{Machine, Values};
use crate::solver::{InstanceId, Reach};
use crate::types::{Kind, Member, Ty};

/// A switch with no more calls than this is inlined, which saves a call where a few hot loops use it.
const MOST_COPIES: usize = 3;

type Arm = (Member, InstanceId);

#[derive(Default)]
pub struct Switches {
    merged: Vec<MergedSwitch>,
    by_signature: FxHashMap<Signature, usize>,
}

struct MergedSwitch {
    /// Takes the members of all the arms, and gives all their results.
    signature: Signature,
    subject: usize,
    arms: BTreeMap<Kind, Arm>,
    results: BTreeMap<Kind, Member>,
    calls: usize,
}

impl Lowering<'_> {
    /// Comes before any function is lowered, as a call must know the union that its callee takes.
    pub(super) fn merge_switches(&mut self) {
        if self.solution.knowledge.dispatches.is_empty() {
            return;
        }
        let reach = self.solution.reach(&self.solution.program_roots());
        let exact = self.switches_under_promises(&reach);
        let mut candidates: FxHashMap<Signature, Vec<usize>> = FxHashMap::default();
        for (id, subject) in self.called_switches(&reach) {
            let signature = self.closed.signature(self.solution, id);
            let index = self.switches.by_signature.get(&signature).copied().unwrap_or_else(|| {
                let mut family = signature.clone();
                if !exact.contains(&signature) {
                    (family.parameters[subject], family.result) = (Ty::NEVER, Ty::NEVER);
                }
                self.add_switch(id, subject, signature, candidates.entry(family).or_default())
            });
            self.switches.merged[index].calls += 1;
        }
        for switch in &mut self.switches.merged {
            let members: Vec<_> = switch.arms.values().map(|&(member, _)| member).collect();
            switch.signature.parameters[switch.subject] = self.solution.types.intern(&members);
            switch.signature.result = self.solution.types.intern(&switch.results.values().copied().collect::<Vec<_>>());
        }
    }

    /// Once for each call that is not another switch's, with the position of its union.
    fn called_switches(&self, reach: &Reach) -> Vec<(InstanceId, usize)> {
        let solution = &*self.solution;
        let callers = reach.order.iter().copied().filter(|&id| solution.subject_of_switch(id).is_none());
        let callees = callers.flat_map(|id| solution.calls(id));
        callees.filter_map(|(_, callee)| Some((callee, solution.subject_of_switch(callee)?))).collect()
    }

    /// What a function promises is proved of all that it can call, so those switches gain no arms.
    fn switches_under_promises(&mut self, reach: &Reach) -> FxHashSet<Signature> {
        let mut roots = reach.order.clone();
        roots.retain(|&id| self.solution.makes_a_promise(self.env, id));
        let called = self.called_switches(&self.solution.reach(&roots));
        called.into_iter().map(|(id, _)| self.closed.signature(self.solution, id)).collect()
    }

    /// Joins the first candidate that has at least half of its arms, or else becomes one.
    fn add_switch(
        &mut self,
        id: InstanceId,
        subject: usize,
        signature: Signature,
        candidates: &mut Vec<usize>,
    ) -> usize {
        let types = &self.solution.types;
        let [members, results] = [signature.parameters[subject], signature.result].map(|ty| types.members(ty));
        let mut overlaps = candidates.iter().filter_map(|&index| {
            let MergedSwitch { arms, results: known, .. } = &self.switches.merged[index];
            let agrees = |&result: &Member| known.get(&types.kind(result)).is_none_or(|&other| other == result);
            let common = members.iter().try_fold(0, |count, &member| match arms.get(&types.kind(member)) {
                Some(&(other, _)) => (other == member).then_some(count + 1),
                None => Some(count),
            })?;
            (2 * common >= members.len() && results.iter().all(agrees)).then_some((index, common))
        });
        let (index, common) = overlaps.next().unwrap_or((self.switches.merged.len(), 0));
        if common == 0 {
            candidates.push(index);
            let empty = MergedSwitch {
                signature: signature.clone(),
                subject,
                arms: BTreeMap::new(),
                results: BTreeMap::new(),
                calls: 0,
            };
            self.switches.merged.push(empty);
        }
        self.switches.merged[index].results.extend(results.iter().map(|&result| (types.kind(result), result)));
        if common < members.len() {
            for arm in self.solution.arms_of(id) {
                let ty = self.closed.signature(self.solution, arm).parameters[subject];
                let member = self.solution.types.only(ty).expect("an arm takes one member");
                self.switches.merged[index].arms.entry(self.solution.types.kind(member)).or_insert((member, arm));
            }
        }
        self.switches.by_signature.insert(signature, index);
        index
    }

    fn merged_switch(&mut self, id: InstanceId) -> Option<&MergedSwitch> {
        self.solution.subject_of_switch(id)?;
        let signature = self.closed.signature(self.solution, id);
        Some(&self.switches.merged[self.switches.by_signature[&signature]])
    }

    /// Of the function that stands for the instance.
    pub(super) fn signature(&mut self, id: InstanceId) -> Signature {
        let merged = self.merged_switch(id).map(|switch| switch.signature.clone());
        merged.unwrap_or_else(|| self.closed.signature(self.solution, id))
    }

    /// An arm always goes into its switch.
    pub(super) fn inlining_of_shared(&mut self, id: InstanceId) -> il::Inlining {
        match self.merged_switch(id) {
            Some(switch) if switch.calls > MOST_COPIES => il::Inlining::Auto,
            _ => il::Inlining::Always,
        }
    }

    /// Gives whether the instance is a switch.
    pub(super) fn lower_switch(&mut self, function: il::FunctionId, id: InstanceId) -> bool {
        let Some(switch) = self.merged_switch(id) else { return false };
        let (signature, subject) = (switch.signature.clone(), switch.subject);
        let arms: Vec<Arm> = switch.arms.values().copied().collect();
        self.define_service(function, |builder| builder.write_switch(&signature, subject, &arms));
        true
    }
}

impl Builder<'_, '_> {
    fn write_switch(&mut self, signature: &Signature, subject: usize, arms: &[Arm]) {
        let mut operands: Values = signature.parameters.iter().map(|&ty| self.receive(self.block, ty)).collect();
        let groups: Vec<Ty> = arms.iter().map(|&(member, _)| self.lowering.solution.types.single(member)).collect();
        let union = operands[subject];
        for ((label, &group), &(_, arm)) in self.cases(union, &groups).into_iter().zip(&groups).zip(arms) {
            self.block = label;
            operands[subject] = self.convert_to(union, group);
            if let Some(result) = self.call_instance(arm, &operands) {
                self.return_as(result, signature.result);
            }
        }
    }
}
