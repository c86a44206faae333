//! What a solved kernel tells its host.

use xc_frontend::{Constant, DefinitionId, HiddenField, Marker, Symbol};

use super::Solution;
use crate::types::Member;

impl Solution {
    /// For each instance of these functions: the attributes that any code reads of its first argument, whether or
    /// not that has them.
    pub fn attributes_read(&mut self, is_wanted: impl Fn(DefinitionId) -> bool) -> Vec<(DefinitionId, Symbol)> {
        let mut found = Vec::new();
        for id in self.reach(&self.roots()).order {
            let definition = self.instances[id].routine.definition();
            let Some(subject) = self.instances[id].parameters().next().filter(|_| is_wanted(definition)) else {
                continue;
            };
            for &member in self.types.members(subject).iter() {
                let Member::Cell(cell) = member else { continue };
                let names = self.slots.field_type(self.types.root(cell), HiddenField::HostRead.symbol());
                for &name in self.types.members(names).iter() {
                    if let Some(&Constant::Marker(Marker::Name(name))) = self.types.member_constant(name) {
                        found.push((definition, name));
                    }
                }
            }
        }
        found
    }
}
