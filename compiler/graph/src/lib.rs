//! The order and the dominators of a control-flow graph, whatever its nodes hold.

use cranelift_entity::EntityRef;

/// The nodes that the entry reaches, of `count` in all, each before those it dominates. A node's first successor tends
/// to come first.
pub fn reverse_postorder<Node: EntityRef, Successors: IntoIterator<Item = Node>>(
    count: usize,
    entry: Node,
    successors: impl Fn(Node) -> Successors,
) -> Vec<Node> {
    let (mut order, mut visited) = (Vec::with_capacity(count), vec![false; count]);
    let mut stack = vec![(entry, false)];
    while let Some((node, finished)) = stack.pop() {
        if finished {
            order.push(node);
        } else if !std::mem::replace(&mut visited[node.index()], true) {
            stack.push((node, true));
            stack.extend(successors(node).into_iter().filter(|next| !visited[next.index()]).map(|next| (next, false)));
        }
    }
    order.reverse();
    order
}

/// Each node's immediate dominator, by the iterative method of Cooper, Harvey and Kennedy. The nodes are numbered in
/// reverse postorder, and so are each one's predecessors. The entry is its own.
pub fn immediate_dominators<Predecessors: DoubleEndedIterator<Item = usize>>(
    count: usize,
    predecessors: impl Fn(usize) -> Predecessors,
) -> Vec<usize> {
    const UNKNOWN: usize = usize::MAX;
    let mut parents = vec![UNKNOWN; count];
    parents[0] = 0;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for node in 1..count {
            // The latest first: a node that a long chain leaves for then costs one walk up the chain in all.
            let known = predecessors(node).rev().filter(|&source| parents[source] != UNKNOWN);
            let common = known.reduce(|left, right| common_ancestor(&parents, left, right));
            let common = common.expect("a node comes after one of its predecessors");
            changed |= std::mem::replace(&mut parents[node], common) != common;
        }
    }
    parents
}

fn common_ancestor(parents: &[usize], mut left: usize, mut right: usize) -> usize {
    while left != right {
        if left > right { left = parents[left] } else { right = parents[right] }
    }
    left
}
