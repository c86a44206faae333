//! Infers types and makes instances, starting from the roots. `docs/architecture.md` describes the algorithm.

mod host;
mod instantiate;
mod machine;
mod propagate;
mod reach;
mod repetition;
mod slots;
mod solution;
mod timeline;

use std::rc::Rc;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use xc_frontend::{DefinitionId, Environment, GlobalId, Hook, KnownClass, ModuleId, ParameterKind, Symbol, ValueId};

pub use reach::Reach;
pub use repetition::{compared_mark, told_apart_mark};
pub use slots::{SlotId, Slots};
pub use solution::Solution;

use crate::annotations;
use crate::failure::Failure;
use crate::plan::{Node, Plan};
use crate::prescan::user_definitions;
use crate::semantics::{Routine, Variable};
use crate::types::{CellId, Ty};
use instantiate::{Key, Table};

crate::id!(InstanceId, "instance");

/// One constraint of one instance.
pub type Site = (InstanceId, Node);

/// A routine at one list of argument types.
pub struct Instance {
    pub routine: Routine,
    pub plan: Rc<Plan>,
    pub values: SecondaryMap<ValueId, Ty>,
    pub result: SlotId,
    nodes: Vec<NodeState>,
    /// Its entry in the table.
    entry: usize,
    creator: Option<InstanceId>,
    depth: u32,
    /// How many constraints have ever called it.
    users: u32,
    /// Whether calls with other objects that look alike were sent to it, since its definition had many instances.
    pub is_shared_when_alike: bool,
    /// The instance that took its place when their keys became equal.
    replaced_by: Option<InstanceId>,
}

#[derive(Default)]
struct NodeState {
    live: bool,
    queued: bool,
    facts: Option<Box<Facts>>,
}

/// What a constraint did when it last ran.
#[derive(Default)]
pub struct Facts {
    /// In the order of the calls. Lowering makes the same calls in the same order.
    pub targets: SmallVec<[Option<InstanceId>; 2]>,
    pub failures: Vec<Failure>,
    /// What it read, and what it stored with the type that it stored there.
    pub accesses: Vec<(Location, Option<Ty>)>,
    pub is_speculative: bool,
    assumed_bound: SmallVec<[GlobalId; 2]>,
    waiting: Vec<Key>,
    /// The rest is kept from run to run.
    pub cells: SmallVec<[CellId; 2]>,
    ever_called: SmallVec<[InstanceId; 2]>,
    unbounded: SmallVec<[Routine; 1]>,
}

/// What several instances may read and store.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Location {
    Variable(Variable),
    Field(CellId, Symbol),
}

/// The functions that the compiled program needs although nothing in it calls them.
#[derive(Default)]
pub struct Services {
    pub uncaught: Option<InstanceId>,
    pub stack_exhausted: Option<InstanceId>,
    /// `enter_frame` and `shift_depth`.
    pub count_frames: Option<[InstanceId; 2]>,
}

/// A `Solution` in the making. Nothing else can change one.
pub struct Solver {
    pub solution: Solution,
    table: Table,
    plans: FxHashMap<Routine, Rc<Plan>>,
    agenda: propagate::Agenda,
}

impl Instance {
    pub fn parameters(&self) -> impl Iterator<Item = Ty> {
        self.plan.parameters().iter().map(|&parameter| self.values[parameter])
    }

    pub fn facts(&self, node: Node) -> Option<&Facts> {
        self.nodes[node as usize].facts.as_deref()
    }

    pub fn all_facts(&self) -> impl Iterator<Item = (Node, &Facts)> {
        self.nodes.iter().enumerate().filter_map(|(node, state)| Some((node as Node, state.facts.as_deref()?)))
    }

    pub fn is_live(&self, node: Node) -> bool {
        self.nodes[node as usize].live
    }

    pub fn live_nodes(&self) -> impl Iterator<Item = Node> {
        self.nodes.iter().enumerate().filter(|(_, state)| state.live).map(|(node, _)| node as Node)
    }
}

impl Solver {
    pub fn new(env: &Environment, main: ModuleId, seed: Option<u64>) -> Solver {
        let (table, plans, agenda) = (Table::default(), FxHashMap::default(), propagate::Agenda::new(seed));
        let mut solver = Solver { solution: Solution::empty(env), table, plans, agenda };
        let body = env.modules[main].body.expect("the main module has top-level code");
        solver.solution.main = solver.root(env, Routine::Definition(body), &[]);
        solver
    }

    /// Works until nothing grows and no call waits.
    pub(crate) fn settle(&mut self, env: &Environment) {
        loop {
            self.propagate(env);
            if self.decide_waiting_calls(env) || self.agenda.release_deferred(&mut self.solution.instances) {
                continue;
            }
            let reach = self.solution.reach(&self.solution.roots());
            let grew = self.check_early_reads(env, &reach)
                || self.mark_repeated_classes(env, &reach)
                || self.decide_failing_calls(env, &reach)
                || self.add_services(env, &reach);
            if !grew {
                return;
            }
        }
    }

    fn add_services(&mut self, env: &Environment, reach: &Reach) -> bool {
        if self.solution.services.stack_exhausted.is_none() && reach.is_recursive {
            let hook = self.solution.world(env).hook(Hook::StackExhausted);
            self.solution.services.stack_exhausted = Some(self.root(env, Routine::Definition(hook), &[]));
            return true;
        }
        let limiter = Routine::Definition(self.solution.world(env).hook(Hook::LimitDepth));
        if self.solution.services.count_frames.is_none()
            && reach.order.iter().any(|&id| self.solution.instances[id].routine == limiter)
        {
            let hooks = [(Hook::EnterFrame, &[][..]), (Hook::ShiftDepth, &[Ty::INT])];
            self.solution.services.count_frames = Some(hooks.map(|(hook, arguments)| {
                let hook = self.solution.world(env).hook(hook);
                self.root(env, Routine::Definition(hook), arguments)
            }));
            return true;
        }
        let base = self.solution.world(env).class(KnownClass::BaseException);
        if self.solution.services.uncaught.is_none() && self.solution.slots.raised_type(base) != Ty::NEVER {
            // A kernel's own exceptions go to the host, so it needs no report.
            let hook = if env.is_embedding() { Hook::Abandon } else { Hook::Uncaught };
            let hook = self.solution.world(env).hook(hook);
            self.solution.services.uncaught = Some(self.root(env, Routine::Definition(hook), &[Ty::RAISED]));
            return true;
        }
        false
    }

    /// Solves each fully annotated function that nothing calls, or that has type variables, at its declared types.
    pub(crate) fn add_examples(&mut self, env: &Environment) {
        let mut reached: SecondaryMap<DefinitionId, bool> = SecondaryMap::new();
        for id in self.solution.reach(&self.solution.roots()).order {
            reached[self.solution.instances[id].routine.definition()] = true;
        }
        for id in user_definitions(env) {
            let definition = &env.definitions[id];
            let declared = definition.parameters.iter().filter(|it| it.kind != ParameterKind::DoubleStar);
            let declared: Vec<_> = declared.map(|parameter| parameter.annotation.as_ref()).collect();
            let skipped = usize::from(definition.owner.is_some()).min(declared.len());
            let annotated = declared[skipped..].iter().all(Option::is_some)
                && (declared.len() > skipped || definition.returns.is_some());
            let generic = declared.iter().flatten().any(|it| !annotations::variables_in(it).is_empty());
            let is_own = !env.modules[definition.module].installed;
            if annotated && is_own && !definition.closure && !definition.marks.is_abstract && (generic || !reached[id])
            {
                let example = self.root(env, Routine::Example(id), &[]);
                self.solution.examples.push(example);
            }
        }
        self.settle(env);
    }

    fn plan(&mut self, env: &Environment, routine: Routine) -> Rc<Plan> {
        let plan = self.plans.entry(routine).or_insert_with(|| {
            let definition = &env.definitions[routine.definition()];
            Rc::new(match routine {
                Routine::Definition(id) => Plan::new(env.body(id)),
                Routine::Dispatcher(_) => {
                    Plan::of_one_step(definition.parameters.len() + usize::from(definition.closure), definition.span)
                }
                Routine::Shared(_, id) => {
                    Plan::of_one_step(self.solution.knowledge.dispatches[id].operand_count, definition.span)
                }
                Routine::Example(_) => Plan::of_one_step(0, definition.span),
            })
        });
        plan.clone()
    }
}
