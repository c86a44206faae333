//! Finds the reads of a global that can run before the module's top-level code has assigned it.

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;
use xc_frontend::{BlockId, DefinitionKind, Environment, GlobalId, ModuleId, Operation};

use super::{InstanceId, Reach, Solver};
use crate::plan::{Node, Plan, reverse_postorder};

/// How many of a module's definite stores have surely run.
type Time = u32;
const AFTER_THE_MODULE: Time = Time::MAX;

/// The times in one module's top-level code.
struct Timeline {
    body: InstanceId,
    nodes: Vec<Time>,
    first_stores: FxHashMap<GlobalId, Time>,
    /// The earliest at which each instance can run.
    instances: SecondaryMap<InstanceId, Time>,
    /// Whether the program can go on after the code has raised, and call what it left behind.
    may_be_abandoned: bool,
}

impl Solver {
    /// Has each such read test its global, and gives whether there were any new ones.
    pub(super) fn check_early_reads(&mut self, env: &Environment, reach: &Reach) -> bool {
        let mut timelines: FxHashMap<ModuleId, Timeline> = FxHashMap::default();
        let guarded = self.solution.reach(&self.guarded_imports(env, reach));
        for &id in &reach.order {
            let definition = &env.definitions[self.solution.instances[id].routine.definition()];
            if matches!(definition.kind, DefinitionKind::Module) {
                timelines.insert(definition.module, self.timeline(id, guarded.contains(id)));
            }
        }
        let mut reads = Vec::new();
        for (id, instance) in &self.solution.instances {
            for (node, facts) in instance.all_facts() {
                reads.extend(facts.assumed_bound.iter().map(|&global| (id, node, global)));
            }
        }
        let known = self.solution.knowledge.checked_reads.len();
        for &(id, node, global) in reads.iter().filter(|(id, ..)| reach.contains(*id)) {
            if !timelines.get(&env.globals[global].module).is_some_and(|timeline| timeline.is_bound(global, id, node)) {
                self.solution
                    .knowledge
                    .checked_reads
                    .insert((self.solution.instances[id].routine.definition(), global));
                self.solution.knowledge.checked_globals.insert(global);
            }
        }
        if self.solution.knowledge.checked_reads.len() == known {
            return false;
        }
        reads.retain(|&(id, _, global)| {
            let instance = &self.solution.instances[id];
            instance.replaced_by.is_none()
                && self.solution.knowledge.checked_reads.contains(&(instance.routine.definition(), global))
        });
        for &(id, node, _) in &reads {
            self.agenda.push(&mut self.solution.instances, (id, node));
        }
        true
    }

    /// What the user's code calls under an `except`, in a program that has modules for that to import.
    fn guarded_imports(&self, env: &Environment, reach: &Reach) -> Vec<InstanceId> {
        let definition = |id: InstanceId| &env.definitions[self.solution.instances[id].routine.definition()];
        if reach.order.iter().filter(|&&id| matches!(definition(id).kind, DefinitionKind::Module)).count() < 2 {
            return Vec::new();
        }
        let users = reach.order.iter().copied().filter(|&id| !definition(id).library);
        let calls = users.flat_map(|id| self.solution.calls(id).map(move |(node, callee)| (id, node, callee)));
        calls
            .filter(|&(id, node, _)| !self.solution.instances[id].plan.part(node).0.caught.is_empty())
            .map(|it| it.2)
            .collect()
    }

    fn timeline(&self, body: InstanceId, may_be_abandoned: bool) -> Timeline {
        let (nodes, first_stores) = store_times(&self.solution.instances[body].plan);
        let mut starts: Vec<_> =
            self.solution.calls(body).map(|(node, callee)| (nodes[node as usize], callee)).collect();
        // An uncaught exception can be reported at any time, and that runs the user's `__str__`.
        starts.extend(self.solution.services.uncaught.map(|uncaught| (0, uncaught)));
        starts.sort_unstable();
        let mut instances = SecondaryMap::with_default(AFTER_THE_MODULE);
        instances[body] = 0;
        for (time, start) in starts {
            let mut pending = vec![start];
            while let Some(id) = pending.pop() {
                if instances[id] == AFTER_THE_MODULE {
                    instances[id] = time;
                    pending.extend(self.solution.calls(id).map(|(_, callee)| callee));
                }
            }
        }
        Timeline { body, nodes, first_stores, instances, may_be_abandoned }
    }
}

impl Timeline {
    fn is_bound(&self, global: GlobalId, reader: InstanceId, node: Node) -> bool {
        let time = if reader == self.body { self.nodes[node as usize] } else { self.instances[reader] };
        let is_sure = time != AFTER_THE_MODULE || !self.may_be_abandoned;
        is_sure && self.first_stores.get(&global).is_some_and(|&stored| stored <= time)
    }
}

/// The time at each constraint, and the time from which each global is bound. Every later path passes a definite store.
fn store_times(plan: &Plan) -> (Vec<Time>, FxHashMap<GlobalId, Time>) {
    let (mut nodes, mut first_stores) = (vec![0; plan.len()], FxHashMap::default());
    let mut entering: SecondaryMap<BlockId, Time> = SecondaryMap::with_default(Time::MAX);
    entering[BlockId::new(0)] = 0;
    for id in reverse_postorder(&plan.body) {
        let (block, mut time) = (&plan.body.blocks[id], entering[id]);
        if let Some(handler) = &block.handler {
            entering[handler.block] = entering[handler.block].min(time);
        }
        let start = plan.start(id) as usize;
        for (index, step) in block.steps.iter().enumerate() {
            nodes[start + 1 + index] = time;
            if let Operation::StoreGlobal { global, definite: true, .. } = step.operation {
                time += 1;
                first_stores.entry(global).or_insert(time);
            }
        }
        nodes[start + 1 + block.steps.len()] = time;
        for edge in block.exit.edges() {
            entering[edge.block] = entering[edge.block].min(time);
        }
    }
    (nodes, first_stores)
}
