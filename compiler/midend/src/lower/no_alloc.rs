//! Proves that interrupt handlers and `@no_alloc` functions leave the heap alone, or shows the calls that do not.
//!
//! It reads the IL before any pass, so a program is accepted at every optimisation level or at none.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;
use xc_frontend::Diagnostic;
use xc_ssa::analysis::{HeapUse, Mortality, OrdinaryPaths};
use xc_ssa::{FunctionId, PositionId};

use super::Lowering;

impl Lowering<'_> {
    pub(super) fn prove_no_allocation(&self) -> Vec<Diagnostic> {
        let (mut broken, mut reported) = (Vec::new(), FxHashSet::default());
        let mortality = LazyCell::new(|| Mortality::new(&self.program));
        for root in self.program.interrupt.into_iter().chain(self.no_alloc.clone()) {
            for (kind, chain) in OrdinaryPaths::new(&self.program, root).heap_uses(&mortality) {
                if kind == HeapUse::Allocates || self.program.interrupt == Some(root) {
                    let diagnostic = self.broken_promise(root, kind, &chain);
                    broken.extend(reported.insert(diagnostic.span).then_some(diagnostic));
                }
            }
        }
        broken
    }

    fn broken_promise(&self, root: FunctionId, kind: HeapUse, chain: &[PositionId]) -> Diagnostic {
        let positions = &self.program.positions;
        let origin = |position: PositionId| &positions.origins[positions[position].origin];
        let span = |position: PositionId| self.spans[position].expect("what is lowered from a body has its span");
        let mut users: Vec<_> = chain.iter().copied().filter(|&position| !origin(position).is_library()).collect();
        if users.is_empty() {
            users.push(chain[0]);
        }
        let name = &origin(users[users.len() - 1]).name;
        let promise = match self.program.interrupt == Some(root) {
            true => format!("the interrupt handler '{name}'"),
            false => format!("'{name}', which is @no_alloc,"),
        };
        let (message, hint) = match kind {
            HeapUse::Allocates => (
                format!("{promise} can allocate memory here"),
                "make objects beforehand, and catch no exception; raising one that leaves the function is allowed",
            ),
            HeapUse::StoresReference => (
                format!("{promise} stores an object here, which could free another"),
                "a handler can store numbers, None and enums' members, and constant text where only constants are stored",
            ),
        };
        let calls = users.windows(2).map(|pair| (span(pair[1]), format!("'{}' is called here", origin(pair[0]).name)));
        Diagnostic { notes: calls.collect(), ..Diagnostic::error(span(users[0]), message).with_hint(hint) }
    }
}
