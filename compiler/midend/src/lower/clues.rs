//! Collects what it takes to read the optimiser's findings about overflows.

use cranelift_entity::EntitySet;
use xc_frontend::{Hook, KnownClass};
use xc_ssa::PositionId;
use xc_ssa::analysis::{CallGraph, Doubt};

use super::Lowering;
use crate::widths::Clues;

const DOUBTS: [(Hook, Doubt); 5] = [
    (Hook::Overflow, Doubt::Overflow),
    (Hook::TooWide, Doubt::TooWide),
    (Hook::LargePower, Doubt::LargePower),
    (Hook::NegativePower, Doubt::NegativePower),
    (Hook::ComplexPower, Doubt::ComplexPower),
];

impl Lowering<'_> {
    pub(super) fn clues(&mut self) -> Clues {
        let operators = std::mem::take(&mut self.solution.knowledge.operators);
        let (program, mut clues) = (&self.program, Clues { operators, ..Clues::default() });
        let place = |position: PositionId| self.spans[position].map(|span| (span.file, span.start));
        for id in self.spans.keys() {
            let position = program.positions[id];
            if !program.positions.origins[position.origin].is_library() {
                clues.places.extend(place(id).map(|place| ((position.origin, position.line, position.column), place)));
            }
        }
        let overflow = self.env.known_class(KnownClass::OverflowError);
        for (&definition, &origin) in &self.origins {
            clues.catches_overflow |= !self.env.definitions[definition].library
                && self.env.body(definition).blocks.values().any(|block| block.caught.contains(&overflow));
            let hook = self.env.definitions[definition].hook;
            clues.doubts.extend(DOUBTS.iter().find(|it| Some(it.0) == hook).map(|it| (origin, it.1)));
        }
        let mut pending: Vec<_> = program.interrupt.into_iter().chain(self.no_alloc.clone()).collect();
        let (graph, mut seen) = ((!pending.is_empty()).then(|| CallGraph::new(program)), EntitySet::new());
        while let (Some(id), Some(graph)) = (pending.pop(), &graph) {
            if seen.insert(id) {
                clues.barred.extend(program.functions[id].blocks.values().filter_map(|block| place(block.position)));
                pending.extend(graph.callees(id));
            }
        }
        clues
    }
}
