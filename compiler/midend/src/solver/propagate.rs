//! Runs constraints until none has anything to add.

use std::collections::VecDeque;

use cranelift_entity::PrimaryMap;
use xc_frontend::{Edge, Environment, Exit, Operation, Step, ValueId};
use xc_ssa::activity::Activity;

use super::machine::Run;
use super::{Instance, InstanceId, Site, Solver};
use crate::plan::Part;
use crate::semantics::{Machine, Value};
use crate::types::Ty;

type Instances = PrimaryMap<InstanceId, Instance>;

/// A constraint with more calls than this runs again only when no other is ready, so that it sees many results at once.
const MOST_EAGER_CALLS: usize = 4;

/// The work that is left.
#[derive(Default)]
pub struct Agenda {
    ready: Vec<Site>,
    costly: VecDeque<Site>,
    deferred: Vec<Site>,
    /// Constraints with a call that has no instance yet.
    pub waiting: Vec<Site>,
    /// Those whose call only raises a failure's exception. Most failures go away as types grow, so these come last.
    pub failing: Vec<Site>,
    shuffle: Option<u64>,
}

impl Agenda {
    pub fn new(shuffle: Option<u64>) -> Agenda {
        Agenda { shuffle, ..Agenda::default() }
    }

    pub fn push(&mut self, instances: &mut Instances, (instance, node): Site) {
        let state = &mut instances[instance].nodes[node as usize];
        if state.live && !std::mem::replace(&mut state.queued, true) {
            match state.facts.as_ref().is_some_and(|facts| facts.targets.len() > MOST_EAGER_CALLS) {
                true => self.costly.push_back((instance, node)),
                false => self.ready.push((instance, node)),
            }
        }
    }

    pub fn make_live(&mut self, instances: &mut Instances, (instance, node): Site) {
        if !std::mem::replace(&mut instances[instance].nodes[node as usize].live, true) {
            self.push(instances, (instance, node));
        }
    }

    pub fn defer(&mut self, sites: Vec<Site>) {
        self.deferred.extend(sites);
    }

    pub fn release_deferred(&mut self, instances: &mut Instances) -> bool {
        for site in std::mem::take(&mut self.deferred) {
            self.push(instances, site);
        }
        !self.ready.is_empty() || !self.costly.is_empty()
    }

    fn pop(&mut self) -> Option<Site> {
        match &mut self.shuffle {
            Some(state) if !self.ready.is_empty() => {
                *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
                Some(self.ready.swap_remove((*state >> 33) as usize % self.ready.len()))
            }
            _ => self.ready.pop().or_else(|| self.costly.pop_front()),
        }
    }
}

impl Solver {
    pub(super) fn propagate(&mut self, env: &Environment) {
        self.absorb_merges();
        while let Some((id, node)) = self.agenda.pop() {
            let instance = &mut self.solution.instances[id];
            instance.nodes[node as usize].queued = false;
            if instance.replaced_by.is_some() {
                continue;
            }
            self.solution.work += 1;
            let _activity = Activity::function(env.definitions[instance.routine.definition()].qualified_name);
            let plan = instance.plan.clone();
            let goes_on = match plan.part(node) {
                (block, Part::Enter) => {
                    if let Some(handler) = &block.handler {
                        self.follow(id, handler, Some(Ty::RAISED));
                    }
                    true
                }
                (_, Part::Step(step)) => self.run_step(env, (id, node), step),
                (block, Part::Exit) => {
                    self.run_exit(env, (id, node), &block.exit);
                    false
                }
            };
            if goes_on {
                self.agenda.make_live(&mut self.solution.instances, (id, node + 1));
            }
            self.absorb_merges();
        }
    }

    /// Gives whether the code after the step is live.
    fn run_step(&mut self, env: &Environment, site: Site, step: &Step) -> bool {
        let instance = &self.solution.instances[site.0];
        let recovers = self.solution.recovering && !env.definitions[instance.routine.definition()].library;
        let result = if let Operation::Constant(constant) = &step.operation {
            Some(self.solution.types.literal(constant))
        } else {
            let operands = step.operation.operands();
            if operands.iter().any(|&&operand| instance.values[operand] == Ty::NEVER) {
                return recovers;
            }
            let mut operands: smallvec::SmallVec<[(ValueId, Ty); 4]> =
                operands.iter().map(|&&operand| (operand, instance.values[operand])).collect();
            operands.sort_unstable();
            let read = |wanted| Value::of(operands[operands.partition_point(|&(operand, _)| operand < wanted)].1);
            Run::at(self, env, site, |machine| machine.step(&step.operation, &read)).map(|value| value.ty)
        };
        if let Some(ty) = result {
            self.flow_into_value(site.0, step.result, ty);
        }
        result.is_some() || (recovers && !matches!(step.operation, Operation::Narrow { .. }))
    }

    fn run_exit(&mut self, env: &Environment, site: Site, exit: &Exit) {
        let id = site.0;
        let operand = exit.operands().map_or(Ty::NEVER, |&value| self.solution.instances[id].values[value]);
        match exit {
            Exit::Goto(edge) => self.follow(id, edge, None),
            Exit::Branch { then, otherwise, .. } => {
                for (edge, impossible) in [(otherwise, Ty::TRUE), (then, Ty::FALSE)] {
                    if operand != impossible {
                        self.follow(id, edge, None);
                    }
                }
            }
            Exit::Return { .. } => self.flow_into_slot(self.solution.instances[id].result, operand),
            Exit::Raise { .. } if operand != Ty::NEVER && operand != Ty::RAISED => {
                Run::at(self, env, site, |machine: &mut dyn Machine| machine.raisable(Value::of(operand)));
            }
            Exit::Raise { .. } | Exit::Unreachable => {}
        }
    }

    fn follow(&mut self, id: InstanceId, edge: &Edge, first: Option<Ty>) {
        let plan = self.solution.instances[id].plan.clone();
        let (made, passed) = plan.body.blocks[edge.block].parameters.split_at(usize::from(first.is_some()));
        for (&parameter, ty) in made.iter().zip(first) {
            self.flow_into_value(id, parameter, ty);
        }
        for (&parameter, &argument) in passed.iter().zip(&edge.arguments) {
            self.flow_into_value(id, parameter, self.solution.instances[id].values[argument]);
        }
        self.agenda.make_live(&mut self.solution.instances, (id, plan.start(edge.block)));
    }

    pub(super) fn flow_into_value(&mut self, id: InstanceId, value: ValueId, ty: Ty) {
        let Some(grown) = self.grown(self.solution.instances[id].values[value], ty) else { return };
        self.solution.instances[id].values[value] = grown;
        let plan = self.solution.instances[id].plan.clone();
        for &reader in plan.readers[value].iter().rev() {
            self.agenda.push(&mut self.solution.instances, (id, reader));
        }
    }

    /// An error ends its path, so this goes on past each one, to find the rest in the same run.
    pub(crate) fn recover(&mut self, env: &Environment) {
        self.solution.recovering = true;
        for id in self.solution.reach(&self.solution.roots()).order {
            if !env.definitions[self.solution.instances[id].routine.definition()].library {
                for node in self.solution.instances[id].live_nodes().collect::<Vec<_>>() {
                    self.agenda.push(&mut self.solution.instances, (id, node));
                }
            }
        }
        self.settle(env);
    }
}
