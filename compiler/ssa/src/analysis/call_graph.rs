//! Which function calls which, and which of them are recursive.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::reverse_postorder;
use crate::il::{FunctionId, Program, Transfer};

/// The calls in the reachable blocks of every function, except those of `uncaught`, which end the program.
pub struct CallGraph {
    callees: SecondaryMap<FunctionId, Vec<FunctionId>>,
    callers: SecondaryMap<FunctionId, Vec<FunctionId>>,
    components: Vec<Vec<FunctionId>>,
    component_of: SecondaryMap<FunctionId, usize>,
}

impl CallGraph {
    pub fn new(program: &Program) -> CallGraph {
        let mut callees = SecondaryMap::<FunctionId, Vec<FunctionId>>::new();
        let mut callers = callees.clone();
        // While a program is lowered, some of its functions have no code yet.
        for (caller, function) in program.functions.iter().filter(|(_, function)| !function.blocks.is_empty()) {
            for block in reverse_postorder(function) {
                if let Transfer::Call { callee, .. } = function.blocks[block].transfer
                    && program.uncaught != Some(callee)
                    && callers[callee].last() != Some(&caller)
                {
                    callers[callee].push(caller);
                    callees[caller].push(callee);
                }
            }
        }
        let components = strongly_connected_components(program.functions.len(), |function| &callees[function]);
        let mut component_of = SecondaryMap::new();
        for (index, component) in components.iter().enumerate() {
            for &function in component {
                component_of[function] = index;
            }
        }
        CallGraph { callees, callers, components, component_of }
    }

    /// Each callee once.
    pub fn callees(&self, function: FunctionId) -> &[FunctionId] {
        &self.callees[function]
    }

    /// Each caller once.
    pub fn callers(&self, function: FunctionId) -> &[FunctionId] {
        &self.callers[function]
    }

    /// The groups of functions that call one another, each after all the groups that it calls.
    pub fn components(&self) -> &[Vec<FunctionId>] {
        &self.components
    }

    /// An index into `components`.
    pub fn component_of(&self, function: FunctionId) -> usize {
        self.component_of[function]
    }

    pub fn is_recursive(&self, function: FunctionId) -> bool {
        self.components[self.component_of[function]].len() > 1 || self.callees[function].contains(&function)
    }
}

/// Tarjan's method, on the nodes `0..count`. Each component comes after all those that it has an edge to.
pub fn strongly_connected_components<'a, Node: EntityRef + 'a>(
    count: usize,
    successors: impl Fn(Node) -> &'a [Node],
) -> Vec<Vec<Node>> {
    const UNSEEN: usize = usize::MAX;
    const FINISHED: usize = usize::MAX - 1;
    let mut components = Vec::new();
    // For each open node, the lowest place in `open` that it is known to reach.
    let mut lowest = vec![UNSEEN; count];
    let mut open = Vec::new();
    let mut path = Vec::new();
    for root in (0..count).map(Node::new) {
        let mut entered = (lowest[root.index()] == UNSEEN).then_some(root);
        loop {
            if let Some(node) = entered.take() {
                lowest[node.index()] = open.len();
                path.push((node, open.len(), successors(node)));
                open.push(node);
            }
            let Some((node, place, rest)) = path.last_mut() else { break };
            match rest.first() {
                Some(&next) if lowest[next.index()] == UNSEEN => entered = Some(next),
                Some(&next) => {
                    lowest[node.index()] = lowest[node.index()].min(lowest[next.index()]);
                    *rest = &rest[1..];
                }
                None => {
                    if lowest[node.index()] == *place {
                        let component = open.split_off(*place);
                        component.iter().for_each(|member| lowest[member.index()] = FINISHED);
                        components.push(component);
                    }
                    path.pop();
                }
            }
        }
    }
    components
}
