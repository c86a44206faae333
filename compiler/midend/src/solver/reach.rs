//! The instances that the roots reach through the calls as they now stand.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::{InstanceId, Site, Solution};
use crate::plan::Node;
use crate::semantics::Routine;

pub struct Reach {
    /// Each instance after those that it calls, apart from recursion.
    pub order: Vec<InstanceId>,
    /// The call by which each was first reached.
    pub caller: SecondaryMap<InstanceId, Option<Site>>,
    pub is_recursive: bool,
    marks: SecondaryMap<InstanceId, Mark>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Mark {
    #[default]
    Unseen,
    Open,
    Finished,
}

impl Reach {
    pub fn contains(&self, id: InstanceId) -> bool {
        self.marks[id] != Mark::Unseen
    }
}

impl Solution {
    pub(crate) fn calls(&self, id: InstanceId) -> impl Iterator<Item = (Node, InstanceId)> {
        let facts = self.instances[id].all_facts();
        facts.flat_map(|(node, facts)| facts.targets.iter().flatten().map(move |&target| (node, target)))
    }

    /// Which of a switch's parameters is its union. Any other instance has none.
    pub(crate) fn subject_of_switch(&self, id: InstanceId) -> Option<usize> {
        let Routine::Shared(_, dispatch) = self.instances[id].routine else { return None };
        let subject = self.knowledge.dispatches[dispatch].subject;
        (self.types.count(self.instances[id].parameters().nth(subject)?) > 1).then_some(subject)
    }

    pub(crate) fn arms_of(&self, id: InstanceId) -> Vec<InstanceId> {
        match self.subject_of_switch(id) {
            Some(_) => self.calls(id).flat_map(|(_, branch)| self.arms_of(branch)).collect(),
            None => vec![id],
        }
    }

    /// Whether it is a switch or an arm that stands for its callers' steps.
    pub(crate) fn is_shared_step(&self, id: InstanceId) -> bool {
        self.knowledge.dispatches.is_shared_step(self.instances[id].routine)
    }

    /// Like `calls`, with a shared step's callees in its place, unless it has been `seen`.
    pub(crate) fn written_calls(&self, id: InstanceId, seen: &mut FxHashSet<InstanceId>) -> Vec<(Node, InstanceId)> {
        let mut found = Vec::new();
        for (node, callee) in self.calls(id) {
            if !self.is_shared_step(callee) {
                found.push((node, callee));
            } else if seen.insert(callee) {
                found.extend(self.written_calls(callee, seen).into_iter().map(|(_, inner)| (node, inner)));
            }
        }
        found
    }

    pub(crate) fn reach(&self, roots: &[InstanceId]) -> Reach {
        let (caller, marks) = (SecondaryMap::new(), SecondaryMap::new());
        let mut reach = Reach { order: Vec::new(), caller, is_recursive: false, marks };
        for &root in roots {
            if reach.contains(root) {
                continue;
            }
            reach.marks[root] = Mark::Open;
            let mut stack = vec![(root, self.calls(root))];
            while let Some((id, calls)) = stack.last_mut() {
                let id = *id;
                match calls.next() {
                    Some((node, callee)) if !reach.contains(callee) => {
                        reach.marks[callee] = Mark::Open;
                        reach.caller[callee] = Some((id, node));
                        stack.push((callee, self.calls(callee)));
                    }
                    Some((_, callee)) => reach.is_recursive |= reach.marks[callee] == Mark::Open,
                    None => {
                        reach.marks[id] = Mark::Finished;
                        reach.order.push(id);
                        stack.pop();
                    }
                }
            }
        }
        reach
    }
}
