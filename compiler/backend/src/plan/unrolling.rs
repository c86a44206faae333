//! Finds the loops that `# xc: unroll` names.

use xc_ssa::analysis::{Flow, Loop, Loops};
use xc_ssa::{BlockId, Function, Positions};

/// Their headers. A loop with a fast copy is on its line twice, and the copy is the inner one.
pub fn unrolled_loops(positions: &Positions, function: &Function) -> Vec<BlockId> {
    if positions.unrolled.is_empty() {
        return Vec::new();
    }
    let line = |found: &Loop| positions[function.blocks[found.header].position].line;
    let mut loops = Loops::new(&Flow::new(function)).loops;
    loops.retain(|found| positions.is_unrolled(function.blocks[found.header].position));
    let holds_copy =
        |outer: &Loop| loops.iter().any(|it| outer.blocks[1..].contains(&it.header) && line(it) == line(outer));
    loops.iter().filter(|found| !holds_copy(found)).map(|found| found.header).collect()
}
