//! Infers types and makes instances, starting from the roots. `docs/architecture.md` describes the algorithm.

mod host;
mod instantiate;
mod machine;
mod propagate;
mod reach;
mod repetition;
mod slots;
mod timeline;

use std::rc::Rc;

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use xc_frontend::{DefinitionId, Environment, GlobalId, Hook, KnownClass, ModuleId, ParameterKind, Symbol, ValueId};

pub use reach::Reach;
pub use repetition::{compared_mark, told_apart_mark};
pub use slots::{SlotId, Slots};

use crate::annotations;
use crate::failure::Failure;
use crate::plan::{Node, Plan};
use crate::semantics::{Routine, Variable};
use crate::survey::{Survey, user_definitions};
use crate::types::{CellId, Ty, Types};
use crate::world::{Knowledge, World};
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

/// A program's types and instances.
pub struct Solution {
    pub(crate) types: Types,
    pub(crate) knowledge: Knowledge,
    pub(crate) instances: PrimaryMap<InstanceId, Instance>,
    pub(crate) slots: Slots,
    pub(crate) main: InstanceId,
    pub(crate) services: Services,
    /// Calls of annotated functions, made up to check them.
    pub(crate) examples: Vec<InstanceId>,
    table: Table,
    plans: FxHashMap<Routine, Rc<Plan>>,
    agenda: propagate::Agenda,
    /// Whether the user's code goes on after a step that has no value.
    recovering: bool,
    work: usize,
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

impl Solution {
    pub(crate) fn new(env: &Environment, main: ModuleId, seed: Option<u64>) -> Solution {
        let mut knowledge = Knowledge::default();
        knowledge.survey = Survey::of(env);
        let mut solution = Solution {
            types: Types::new(env.known_class(KnownClass::Str), env.known_class(KnownClass::Bytes)),
            knowledge,
            instances: PrimaryMap::new(),
            slots: Slots::default(),
            main: InstanceId::new(0),
            services: Services::default(),
            examples: Vec::new(),
            table: Table::default(),
            plans: FxHashMap::default(),
            agenda: propagate::Agenda::new(seed),
            recovering: false,
            work: 0,
        };
        let body = env.modules[main].body.expect("the main module has top-level code");
        solution.main = solution.root(env, Routine::Definition(body), &[]);
        solution
    }

    /// How often any constraint has run or made a call, which does not depend on the machine.
    pub fn work(&self) -> usize {
        self.work
    }

    /// The definitions that the program reaches, some of them more than once.
    pub fn reached_definitions(&self) -> Vec<DefinitionId> {
        self.reach(&self.roots()).order.into_iter().map(|id| self.instances[id].routine.definition()).collect()
    }

    pub(crate) fn is_recovering(&self) -> bool {
        self.recovering
    }

    pub(crate) fn world<'a>(&'a mut self, env: &'a Environment) -> World<'a> {
        World { env, types: &mut self.types, knowledge: &mut self.knowledge }
    }

    /// Works until nothing grows and no call waits.
    pub(crate) fn settle(&mut self, env: &Environment) {
        loop {
            self.propagate(env);
            if self.decide_waiting_calls(env) || self.agenda.release_deferred(&mut self.instances) {
                continue;
            }
            let reach = self.reach(&self.roots());
            let grew = self.check_early_reads(env, &reach)
                || self.mark_repeated_classes(env, &reach)
                || self.decide_failing_calls(env, &reach)
                || self.add_services(env, &reach);
            if !grew {
                return;
            }
        }
    }

    /// Where the compiled program starts, without the examples.
    pub(crate) fn program_roots(&self) -> Vec<InstanceId> {
        let roots = [Some(self.main), self.services.uncaught, self.services.stack_exhausted];
        roots.into_iter().flatten().chain(self.services.count_frames.into_iter().flatten()).collect()
    }

    pub(crate) fn roots(&self) -> Vec<InstanceId> {
        [self.program_roots(), self.examples.clone()].concat()
    }

    fn add_services(&mut self, env: &Environment, reach: &Reach) -> bool {
        if self.services.stack_exhausted.is_none() && reach.is_recursive {
            let hook = self.world(env).hook(Hook::StackExhausted);
            self.services.stack_exhausted = Some(self.root(env, Routine::Definition(hook), &[]));
            return true;
        }
        let limiter = Routine::Definition(self.world(env).hook(Hook::LimitDepth));
        if self.services.count_frames.is_none() && reach.order.iter().any(|&id| self.instances[id].routine == limiter) {
            let hooks = [(Hook::EnterFrame, &[][..]), (Hook::ShiftDepth, &[Ty::INT])];
            self.services.count_frames = Some(hooks.map(|(hook, arguments)| {
                let hook = self.world(env).hook(hook);
                self.root(env, Routine::Definition(hook), arguments)
            }));
            return true;
        }
        let base = self.world(env).class(KnownClass::BaseException);
        if self.services.uncaught.is_none() && self.slots.raised_type(base) != Ty::NEVER {
            // A kernel's own exceptions go to the host, so it needs no report.
            let hook = if env.is_embedding() { Hook::Abandon } else { Hook::Uncaught };
            let hook = self.world(env).hook(hook);
            self.services.uncaught = Some(self.root(env, Routine::Definition(hook), &[Ty::RAISED]));
            return true;
        }
        false
    }

    /// Solves each fully annotated function that nothing calls, or that has type variables, at its declared types.
    pub(crate) fn add_examples(&mut self, env: &Environment) {
        let mut reached: SecondaryMap<DefinitionId, bool> = SecondaryMap::new();
        for id in self.reach(&self.roots()).order {
            reached[self.instances[id].routine.definition()] = true;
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
                self.examples.push(example);
            }
        }
        self.settle(env);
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

    fn plan(&mut self, env: &Environment, routine: Routine) -> Rc<Plan> {
        let plan = self.plans.entry(routine).or_insert_with(|| {
            let definition = &env.definitions[routine.definition()];
            Rc::new(match routine {
                Routine::Definition(id) => Plan::new(env.body(id)),
                Routine::Dispatcher(_) => {
                    Plan::of_one_step(definition.parameters.len() + usize::from(definition.closure), definition.span)
                }
                Routine::Shared(_, id) => {
                    Plan::of_one_step(self.knowledge.dispatches[id].operand_count, definition.span)
                }
                Routine::Example(_) => Plan::of_one_step(0, definition.span),
            })
        });
        plan.clone()
    }
}
