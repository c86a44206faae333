//! What the solver has found, as the later stages see it.

use cranelift_entity::{EntityRef, PrimaryMap};
use xc_frontend::{DefinitionId, Environment, KnownClass};

use super::{Instance, InstanceId, Services, Slots};
use crate::prescan::Prescan;
use crate::types::{Ty, Types};
use crate::world::{Knowledge, World};

/// A program's types and instances. Outside the solver they can only be read, though a question may intern a new type
/// or remember its answer, which is why some take `&mut self`.
pub struct Solution {
    pub(crate) types: Types,
    pub(crate) knowledge: Knowledge,
    pub(super) instances: PrimaryMap<InstanceId, Instance>,
    pub(super) slots: Slots,
    pub(super) main: InstanceId,
    pub(super) services: Services,
    pub(super) examples: Vec<InstanceId>,
    pub(super) recovering: bool,
    pub(super) work: usize,
}

impl Solution {
    pub(super) fn empty(env: &Environment) -> Solution {
        Solution {
            types: Types::new(env.known_class(KnownClass::Str), env.known_class(KnownClass::Bytes)),
            knowledge: Knowledge { prescan: Prescan::of(env), ..Knowledge::default() },
            instances: PrimaryMap::new(),
            slots: Slots::default(),
            main: InstanceId::new(0),
            services: Services::default(),
            examples: Vec::new(),
            recovering: false,
            work: 0,
        }
    }

    pub(crate) fn instance(&self, id: InstanceId) -> &Instance {
        &self.instances[id]
    }

    pub(crate) fn instance_ids(&self) -> impl Iterator<Item = InstanceId> {
        self.instances.keys()
    }

    pub(crate) fn slots(&self) -> &Slots {
        &self.slots
    }

    pub(crate) fn types_and_slots(&mut self) -> (&mut Types, &Slots) {
        (&mut self.types, &self.slots)
    }

    pub(crate) fn main(&self) -> InstanceId {
        self.main
    }

    pub(crate) fn services(&self) -> &Services {
        &self.services
    }

    /// Calls of annotated functions, made up to check them.
    pub(crate) fn examples(&self) -> &[InstanceId] {
        &self.examples
    }

    /// How often any constraint has run or made a call, which does not depend on the machine.
    pub fn work(&self) -> usize {
        self.work
    }

    /// Where the program stops at something that xc cannot do.
    pub fn refusals(&self) -> rustc_hash::FxHashSet<xc_frontend::Span> {
        let mut spans = rustc_hash::FxHashSet::default();
        for instance in self.instances.values() {
            for (node, state) in (0..).zip(&instance.nodes) {
                let mut failures = state.facts.iter().flat_map(|facts| &facts.failures);
                spans.extend(failures.any(|it| it.exception.is_none()).then(|| instance.plan.span(node)));
            }
        }
        spans
    }

    /// The definitions that the program reaches, some of them more than once.
    pub fn reached_definitions(&self) -> Vec<DefinitionId> {
        self.reach(&self.roots()).order.into_iter().map(|id| self.instances[id].routine.definition()).collect()
    }

    /// Whether the user's code goes on after a step that has no value.
    pub(crate) fn is_recovering(&self) -> bool {
        self.recovering
    }

    pub(crate) fn world<'a>(&'a mut self, env: &'a Environment) -> World<'a> {
        World { env, types: &mut self.types, knowledge: &mut self.knowledge }
    }

    /// Where the compiled program starts, without the examples.
    pub(crate) fn program_roots(&self) -> Vec<InstanceId> {
        let roots = [Some(self.main), self.services.uncaught, self.services.stack_exhausted];
        roots.into_iter().flatten().chain(self.services.count_frames.into_iter().flatten()).collect()
    }

    pub(crate) fn roots(&self) -> Vec<InstanceId> {
        [self.program_roots(), self.examples.clone()].concat()
    }

    /// The instance that now stands for this one.
    pub(crate) fn current(&self, mut id: InstanceId) -> InstanceId {
        while let Some(next) = self.instances[id].replaced_by {
            id = next;
        }
        id
    }

    pub(crate) fn result_of(&self, id: InstanceId) -> Ty {
        self.slots.ty(self.instances[id].result)
    }
}
