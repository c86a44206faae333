//! The instances that the roots reach through the calls as they now stand.

use cranelift_entity::SecondaryMap;

use super::{InstanceId, Site, Solution};
use crate::plan::Node;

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
