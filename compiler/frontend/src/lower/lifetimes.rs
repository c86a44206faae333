//! Makes values live as long as in CPython, in programs where freeing one can run a generator's clean-up.

use super::Lowerer;
use crate::flow::{Slot, mark_holdings};
use crate::scopes::{Home, VariableId};
use crate::*;

impl Lowerer<'_> {
    fn lifetimes_show(&self) -> bool {
        self.is_user && self.env.scopes.has_finalizers
    }

    /// Marks where CPython would let go of the value.
    pub(super) fn keep_alive(&mut self, slot: Slot) {
        if self.lifetimes_show() {
            self.emit(Operation::KeepAlive(slot));
        }
    }

    /// Drafts code whose exceptions leave these slots' values behind.
    pub(super) fn holding(&mut self, slots: &[Slot], lower: impl FnOnce(&mut Self)) {
        if !self.lifetimes_show() {
            return lower(self);
        }
        self.protection.held.extend_from_slice(slots);
        self.fresh_block();
        lower(self);
        self.protection.held.truncate(self.protection.held.len() - slots.len());
        self.fresh_block();
    }

    /// Drafts a comprehension, whose variables end with it.
    pub(super) fn with_own_variables(&mut self, lower: impl FnOnce(&mut Self)) {
        if !self.lifetimes_show() {
            return lower(self);
        }
        let variables = self.local_slots(self.env.scopes[self.scope].variables.values().copied().collect());
        self.holding(&variables, lower);
        let unbound = self.marker(Marker::Unbound);
        for slot in variables {
            self.keep_alive(slot);
            self.set(slot, unbound);
        }
    }

    pub(super) fn release_variables(&mut self) {
        if self.lifetimes_show() {
            self.variable_slots().into_iter().for_each(|slot| self.keep_alive(slot));
        }
    }

    /// Once the whole body is drafted.
    pub(super) fn hold_variables(&mut self) {
        if self.lifetimes_show() {
            let variables = self.variable_slots();
            mark_holdings(&mut self.draft, &variables);
        }
    }

    fn variable_slots(&mut self) -> Vec<Slot> {
        let scope = &self.env.scopes[self.scope];
        self.local_slots(scope.variables.values().chain(&scope.captures).copied().collect())
    }

    fn local_slots(&mut self, mut variables: Vec<VariableId>) -> Vec<Slot> {
        variables.retain(|&id| self.env.scopes.variables[id].home != Home::Global);
        variables.into_iter().map(|variable| self.slot(variable)).collect()
    }
}
