//! Chooses which callbacks run in their interrupt, and which wait for a safe point of the main program.
//!
//! The library tries each callback through an instance of `run_in_interrupt`. One that fails the proof is emptied and gives
//! `False`, so the library queues it. Only then do the safe points become calls of `serve_deferred`.

use cranelift_entity::{EntitySet, SecondaryMap};
use xc_frontend::Hook;
use xc_ssa::analysis::{CallGraph, Mortality, OrdinaryPaths};
use xc_ssa::{Callback, Constant, FunctionId, PositionId, Transfer, TypeId};

use super::Lowering;
use super::safe_points::needless_safe_points;

/// The functions that the library's hooks became.
#[derive(Default)]
pub struct Deferral {
    attempts: Vec<FunctionId>,
    is_needed: bool,
    safe_point: Option<FunctionId>,
    in_passing: Option<FunctionId>,
    server: Option<FunctionId>,
}

impl Deferral {
    pub fn note(&mut self, hook: Hook, function: FunctionId) {
        match hook {
            Hook::RunInInterrupt => self.attempts.push(function),
            Hook::NeedSafePoints => self.is_needed = true,
            Hook::SafePoint => self.safe_point = Some(function),
            Hook::SafePointInPassing => self.in_passing = Some(function),
            Hook::ServeDeferred => self.server = Some(function),
            _ => {}
        }
    }
}

impl Lowering<'_> {
    pub(super) fn defer_callbacks(&mut self) {
        let Deferral { attempts, is_needed, safe_point, in_passing, server } = std::mem::take(&mut self.deferral);
        let (Some(safe_point), Some(server)) = (safe_point, server) else { return };
        let redirect = |lowering: &mut Self, is_in_scope: &dyn Fn(FunctionId) -> bool, from, to| {
            lowering.program.functions.keys().filter(|&id| is_in_scope(id)).for_each(|id| {
                lowering.redirect_calls(id, |callee| if callee == from { to } else { callee });
            });
        };
        // The library calls it once itself, only so that it is solved.
        redirect(self, &|_| true, server, safe_point);
        let mut failed = attempts;
        if !failed.is_empty() {
            let mortality = Mortality::new(&self.program);
            failed.retain(|&attempt| !self.passes_proof(attempt, &mortality));
        }
        failed.retain(|&attempt| self.env.is_firmware() && self.returns(attempt));
        failed.iter().for_each(|&attempt| self.empty(attempt));
        if is_needed || !failed.is_empty() {
            let without_heap = self.copy_code_without_heap(safe_point);
            let needless = needless_safe_points(&self.program, safe_point, in_passing, server);
            redirect(self, &|id| !without_heap.contains(id), safe_point, server);
            for (function, block) in needless {
                if let Transfer::Call { callee, .. } = &mut self.program.functions[function].blocks[block].transfer {
                    *callee = safe_point;
                }
            }
        }
    }

    fn passes_proof(&mut self, attempt: FunctionId, mortality: &Mortality) -> bool {
        let (paths, positions) = (OrdinaryPaths::new(&self.program, attempt), &self.program.positions);
        let is_users = |position: &PositionId| !positions.origins[positions[*position].origin].is_library();
        let obstacle = paths.heap_uses(mortality).into_iter().next();
        let passes = obstacle.is_none();
        let obstacle = obstacle.map(|(kind, chain)| (kind, chain.iter().copied().find(is_users).unwrap_or(chain[0])));
        let function =
            paths.blocks().map(|(function, _)| function.origin).find(|&it| !positions.origins[it].is_library());
        let callback = function.map(|function| Callback { function, obstacle });
        let callback = callback.filter(|callback| !positions.callbacks.contains(callback));
        self.program.positions.callbacks.extend(callback);
        passes
    }

    fn returns(&self, function: FunctionId) -> bool {
        self.program.functions[function].blocks.values().any(|block| matches!(block.transfer, Transfer::Return(_)))
    }

    fn empty(&mut self, id: FunctionId) {
        let function = &mut self.program.functions[id];
        let types: Vec<_> = function.blocks[function.entry].parameters.iter().map(|&it| function.values[it]).collect();
        function.blocks.clear();
        function.values.clear();
        self.define_service(id, |builder| {
            types.into_iter().for_each(|ty| _ = builder.parameter(builder.block, ty));
            let has_run = builder.constant(TypeId::BOOL, Constant::Bool(false));
            builder.end(Transfer::Return(has_run));
        });
    }

    /// Gives handlers and `@no_alloc` functions their own copies of what leads to a safe point. Gives those and the roots.
    fn copy_code_without_heap(&mut self, safe_point: FunctionId) -> EntitySet<FunctionId> {
        let calls = CallGraph::new(&self.program);
        let (mut leading, mut pending) = (EntitySet::new(), calls.callers(safe_point).to_vec());
        while let Some(function) = pending.pop() {
            if leading.insert(function) {
                pending.extend(calls.callers(function));
            }
        }
        let (mut copies, mut found) = (SecondaryMap::<_, Option<FunctionId>>::new(), EntitySet::new());
        pending.extend(self.program.interrupt.iter().chain(&self.no_alloc));
        pending.iter().for_each(|&root| copies[root] = Some(root));
        while let Some(original) = pending.pop() {
            for &callee in calls.callees(original).iter().filter(|&&callee| leading.contains(callee)) {
                if copies[callee].is_none() {
                    let mut copy = self.program.functions[callee].clone();
                    copy.name = self.unique(copy.name);
                    copies[callee] = Some(self.program.functions.push(copy));
                    pending.push(callee);
                }
            }
            let copy = copies[original].expect("it was copied when it was found");
            self.redirect_calls(copy, |callee| copies[callee].unwrap_or(callee));
            found.insert(copy);
        }
        found
    }

    fn redirect_calls(&mut self, function: FunctionId, target: impl Fn(FunctionId) -> FunctionId) {
        for block in self.program.functions[function].blocks.values_mut() {
            if let Transfer::Call { callee, .. } = &mut block.transfer {
                *callee = target(*callee);
            }
        }
    }
}
