//! Keeps what can reach a finalizer alive as long as CPython holds it, and lets go of it in CPython's order.

use rustc_hash::{FxHashMap, FxHashSet};
use xc_frontend::{ClassId, Exit, KnownClass, Operation, Protocol, Symbol, ValueId, is_private};
use xc_ssa as il;

use super::Lowering;
use super::builder::Builder;
use super::frames::Links;
use super::survivors::Survivors;
use super::tracebacks::{Tracebacks, frames_field};
use crate::semantics::{Label, Register, Value};
use crate::types::{CellId, CellKind, Member, Ty};

#[derive(Default)]
pub struct Lifetimes {
    reached: FxHashMap<Ty, Finalizers>,
    /// Those of the whole program.
    pub finalizers: Finalizers,
    pub tracebacks: Tracebacks,
    pub links: Option<Links>,
    pub survivors: Survivors,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finalizers {
    #[default]
    None,
    /// No code runs, but a new object may get an `id` that the program remembers.
    Identity,
    /// Such as a file's. They print nothing, so no traceback has to delay them.
    Library,
    User,
}

/// What an exception leaves behind at some point of a function.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Held {
    /// It lets go of these at once.
    temporaries: Vec<Register>,
    /// It takes these along: the variables of comprehensions.
    inner: Vec<Register>,
    /// And these if it leaves the function. Each comes with its number among the function's variables.
    variables: Vec<(usize, Register)>,
}

impl Lowering<'_> {
    pub(super) fn prescan_finalizers(&mut self) {
        let types = &self.solution.types;
        let cells = (0..types.cell_count() as u32).map(CellId::from_u32);
        let kinds: FxHashSet<_> = cells.map(|cell| types.cell_kind(cell)).collect();
        self.lifetimes.finalizers = kinds.into_iter().map(|kind| self.finalizer_of(kind)).max().unwrap_or_default();
    }

    fn finalizer_of(&mut self, kind: CellKind) -> Finalizers {
        match kind {
            CellKind::Object(class) if self.world().finalizer(class).is_some() => {
                let is_users = self.env.modules[self.env.classes[class].module].body.is_some();
                if is_users { Finalizers::User } else { Finalizers::Library }
            }
            _ if self.solution.knowledge.identified.contains(&kind) => Finalizers::Identity,
            _ => Finalizers::None,
        }
    }

    /// The finalizers that letting go of a value may run.
    pub(super) fn finalizers_in(&mut self, ty: Ty) -> Finalizers {
        let most = self.lifetimes.finalizers;
        if most == Finalizers::None {
            return most;
        }
        if let Some(&known) = self.lifetimes.reached.get(&ty) {
            return known;
        }
        let (mut pending, mut seen, mut found) = (vec![ty], FxHashSet::default(), Finalizers::None);
        while let Some(ty) = pending.pop().filter(|_| found < most) {
            for &member in self.solution.types.members(ty).iter().filter(|&&member| seen.insert(member)) {
                match member {
                    // Any exception may hold the variables of the frames that it has left.
                    Member::Raised if most == Finalizers::User => found = most,
                    Member::Record(record) => pending.extend(self.solution.types.record_of(record).fields.iter()),
                    Member::Cell(cell) => {
                        found = found.max(self.finalizer_of(self.solution.types.cell_kind(cell)));
                        pending.extend(self.is_exception(cell).then_some(Ty::RAISED));
                        for (_, field) in self.solution.slots().fields_of(cell) {
                            pending.push(self.close(field));
                        }
                    }
                    _ => {}
                }
            }
        }
        *self.lifetimes.reached.entry(ty).or_insert(found)
    }

    fn is_exception(&mut self, cell: CellId) -> bool {
        let base = self.world().class(KnownClass::BaseException);
        self.world().is_instance(Member::Cell(cell), base)
    }

    /// A cell's fields. If a finalizer could tell, they are in the order that CPython lets go of them.
    pub(super) fn fields_in_order(&mut self, cell: CellId) -> Vec<(Symbol, Ty)> {
        let mut fields = self.solution.slots().fields_of(cell);
        let ty = self.solution.types.single(Member::Cell(cell));
        if self.finalizers_in(ty) != Finalizers::User {
            return fields;
        }
        match self.solution.types.cell_kind(cell) {
            CellKind::Object(class) => fields.sort_by_cached_key(|&(name, _)| self.rank_of_field(class, name)),
            CellKind::Closure(definition) => {
                let order = self.env.closure_order(definition);
                let index = |name: Symbol| name.as_str().strip_prefix('$')?.parse::<usize>().ok();
                fields.sort_by_key(|&(name, _)| order.iter().position(|&it| Some(it) == index(name)));
            }
            CellKind::Buffer => {}
        }
        if self.keeps_frames() && self.is_exception(cell) {
            // Its type is still to be found.
            let cause = fields.iter().position(|&(name, _)| name == Protocol::Cause.symbol());
            fields.insert(cause.unwrap_or(fields.len()), (frames_field(), Ty::RAISED));
        }
        fields
    }

    /// Slots come first, by class and by name, then attributes as they are first stored, then a builtin's contents.
    fn rank_of_field(&self, class: ClassId, name: Symbol) -> (bool, usize, Option<usize>) {
        let order = &self.env.classes[class].order;
        let has_slot = |&base: &ClassId| self.env.classes[base].slots.as_ref().is_some_and(|it| it.contains(&name));
        match order.iter().position(has_slot) {
            Some(owner) => (false, owner, None),
            None => {
                let stored = self.solution.knowledge.stored_fields.get_index_of(&(class, name));
                (is_private(name), order.len(), stored)
            }
        }
    }

    pub(super) fn drops_forwards(&mut self, kind: CellKind) -> bool {
        matches!(kind, CellKind::Object(class) if self.lifetimes.finalizers >= Finalizers::Library
            && self.world().defines(class, Protocol::DropsForwards.symbol()))
    }
}

impl Builder<'_, '_> {
    fn finalizing_registers(&mut self, values: impl Iterator<Item = Value>) -> Vec<Register> {
        let finalizing = values.filter(|value| self.lowering.finalizers_in(value.ty) != Finalizers::None);
        finalizing.map(|value| value.register).collect()
    }

    pub fn mark_lifetime(&mut self, operation: &Operation, read: impl Fn(ValueId) -> Value) {
        let read = |value: &ValueId| read(*value);
        match operation {
            Operation::Hold(holding) => {
                let [temporaries, inner] =
                    [&holding.temporaries, &holding.inner].map(|it| self.finalizing_registers(it.iter().map(read)));
                let mut variables = Vec::new();
                for (number, value) in holding.variables.iter().map(read).enumerate() {
                    variables.extend(self.finalizing_registers([value].into_iter()).pop().map(|it| (number, it)));
                }
                if let Some(activation) = self.activation.take_if(|_| holding.ends_frame) {
                    self.end_frame(activation, &variables.iter().map(|it| it.1).collect::<Vec<_>>());
                }
                self.held = Some(Held { temporaries, inner, variables });
            }
            Operation::KeepAlive(value) => {
                let kept = self.finalizing_registers([read(value)].into_iter());
                self.keep_alive(&kept);
            }
            _ => {}
        }
    }

    pub fn mark_exit(&mut self, exit: &Exit) {
        match (exit, self.activation, self.held.clone()) {
            (Exit::Return { .. }, Some(activation), _) => self.suspend_frame(activation),
            // Its variables outlive its code.
            (Exit::Return { .. }, _, Some(held)) if self.is_main_module() => self.keep_until_the_end(&held.variables),
            _ => {}
        }
    }

    pub(super) fn is_main_module(&self) -> bool {
        self.site.0 == self.lowering.solution.main()
    }

    /// The library stands for C, which keeps its arguments until it ends. The user's functions keep their own.
    pub fn call_holding(&mut self, callee: il::FunctionId, arguments: &[Value], returns: bool) -> Register {
        let registers = arguments.iter().map(|argument| argument.register).collect();
        let program = &self.lowering.program;
        let is_library = program.positions.origins[program.functions[callee].origin].is_library();
        let Some(held) = self.held.clone().filter(|_| is_library) else { return self.call(callee, registers, returns) };
        let lent = self.finalizing_registers(arguments.iter().copied());
        self.held = Some(Held { temporaries: [&lent[..], &held.temporaries].concat(), ..held.clone() });
        let result = self.call(callee, registers, returns);
        self.held = Some(held);
        self.keep_alive(&lent);
        result
    }

    /// The way for an exception, through a block that deals with what is held.
    pub fn handler_edge(&mut self) -> Option<il::Edge> {
        let handler = self.landing_edge();
        let can_raise = self.lowering.program.exception != il::TypeId::NONE;
        let held = self.held.clone().unwrap_or_default();
        if !can_raise || (held == Held::default() && (handler.is_some() || self.activation.is_none())) {
            return handler;
        }
        let key = (held, handler.as_ref().map(|edge| edge.block));
        let block = self.unwinders.get(&key).copied().unwrap_or_else(|| self.write_unwinder(&key.0, handler));
        self.unwinders.insert(key, block);
        Some(il::Edge::to(block))
    }

    fn write_unwinder(&mut self, held: &Held, handler: Option<il::Edge>) -> Label {
        let (current, unwinder) = (self.block, self.new_block());
        self.block = unwinder;
        let exception = self.parameter(unwinder, self.lowering.program.exception);
        self.keep_alive(&held.temporaries);
        let variables: Vec<_> = held.variables.iter().map(|&(_, register)| register).collect();
        if handler.is_none() && !self.is_main_module() {
            self.activation.into_iter().for_each(|activation| self.end_frame(activation, &variables));
            self.give_to_traceback(exception, &[&held.inner[..], &variables].concat());
        } else {
            self.give_to_traceback(exception, &held.inner);
            match handler {
                Some(_) => self.keep_alive(&variables),
                None => self.keep_until_the_end(&held.variables),
            }
        }
        self.end(il::Transfer::Raise { exception, fresh: false, handler });
        self.block = current;
        unwinder
    }

    pub(super) fn keep_alive(&mut self, registers: &[Register]) {
        for &register in registers {
            self.statement(il::TypeId::NONE, il::Operation::KeepAlive(register));
        }
    }
}
