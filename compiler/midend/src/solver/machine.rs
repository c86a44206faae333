//! The machine that runs a step on types alone.

use cranelift_entity::packed_option::ReservedValue;
use xc_frontend::{ClassId, ClassKind, Constant, DefinitionId, Environment, GlobalId, Hook, Symbol};
use xc_ssa as il;

use super::instantiate::Key;
use super::slots::listing_field;
use super::{Facts, Location, Site, SlotId, Solution, Solver};
use crate::failure::{Failure, Problem, Refusal};
use crate::semantics::{Label, Lvalue, Machine, Register, Routine, Value, Variable, element_field};
use crate::types::{CellId, CellKind, Member, Ty};
use crate::world::World;

pub struct Run<'a> {
    solver: &'a mut Solver,
    env: &'a Environment,
    site: Site,
    facts: Facts,
}

impl Run<'_> {
    /// Runs `work` as the constraint at `site`, and keeps what it did in place of the last run's facts.
    pub fn at<T>(solver: &mut Solver, env: &Environment, site: Site, work: impl FnOnce(&mut dyn Machine) -> T) -> T {
        let earlier = solver.solution.instances[site.0].nodes[site.1 as usize].facts.take();
        let facts = earlier.map_or_else(Facts::default, |earlier| {
            let Facts { cells, ever_called, unbounded, .. } = *earlier;
            Facts { cells, ever_called, unbounded, ..Facts::default() }
        });
        let mut run = Run { solver, env, site, facts };
        let result = work(&mut run);
        let facts = run.facts;
        let did_nothing = facts.targets.is_empty()
            && facts.failures.is_empty()
            && facts.assumed_bound.is_empty()
            && facts.accesses.is_empty()
            && facts.cells.is_empty()
            && facts.ever_called.is_empty();
        if !did_nothing {
            solver.solution.instances[site.0].nodes[site.1 as usize].facts = Some(Box::new(facts));
        }
        result
    }

    fn slot(&mut self, place: Lvalue) -> SlotId {
        let (object, name) = match place {
            Lvalue::Variable(variable) => return self.solver.variable_slot(self.env, variable),
            Lvalue::Field(object, name) => (object, name),
            Lvalue::Element(buffer, _) => (buffer, element_field()),
        };
        let cell = self.solver.solution.types.root(self.solver.solution.types.cell_of(object.ty));
        self.solver.solution.slots.field(cell, name)
    }

    fn note_access(&mut self, place: Lvalue, stored: Option<Ty>) {
        let location = match place {
            Lvalue::Variable(variable) => Location::Variable(variable),
            Lvalue::Field(object, name) => Location::Field(self.solver.solution.types.cell_of(object.ty), name),
            Lvalue::Element(buffer, _) => {
                Location::Field(self.solver.solution.types.cell_of(buffer.ty), element_field())
            }
        };
        self.facts.accesses.push((location, stored));
    }

    /// The cell that this constraint allocates.
    fn cell(&mut self, kind: CellKind) -> CellId {
        let Solution { types, slots, .. } = &mut self.solver.solution;
        if let CellKind::Object(class) = kind
            && self.env.classes[class].kind == ClassKind::Shared
        {
            return *slots.shared_cells.entry(class).or_insert_with(|| types.new_cell(kind));
        }
        if let Some(&cell) = self.facts.cells.iter().find(|&&cell| types.cell_kind(cell) == kind) {
            return cell;
        }
        let cell = types.new_cell(kind);
        slots.allocators[cell] = Some(self.site.0);
        self.facts.cells.push(cell);
        cell
    }

    fn value_of_cell(&mut self, kind: CellKind) -> Value {
        let cell = self.cell(kind);
        Value::of(self.solver.solution.types.single(Member::Cell(cell)))
    }

    fn may_fail(&mut self, hook: Hook) {
        let hook = self.world().hook(hook);
        self.enter(Routine::Definition(hook), &[]);
    }

    fn wait_for(&mut self, key: Key) {
        if self.facts.unbounded.contains(&key.routine) {
            let problem = Problem::Refusal(Refusal::EverNewTypes(key.routine.definition()));
            return self.report(Failure { problem, exception: None });
        }
        let only_fails = self.world().only_fails(key.routine);
        let agenda = &mut self.solver.agenda;
        if only_fails { &mut agenda.failing } else { &mut agenda.waiting }.push(self.site);
        self.facts.waiting.push(key);
    }
}

impl Machine for Run<'_> {
    fn world(&mut self) -> World<'_> {
        self.solver.solution.world(self.env)
    }

    fn span(&self) -> xc_frontend::Span {
        self.solver.solution.instances[self.site.0].plan.span(self.site.1)
    }

    fn routine(&self) -> Routine {
        self.solver.solution.instances[self.site.0].routine
    }

    fn instance_number(&self) -> u32 {
        self.site.0.as_u32()
    }

    fn peek(&mut self, place: Lvalue) -> Ty {
        let slot = self.slot(place);
        self.solver.solution.slots.watch(slot, self.site)
    }

    fn load(&mut self, place: Lvalue) -> Option<Value> {
        self.note_access(place, None);
        Some(self.peek(place)).filter(|&ty| ty != Ty::NEVER).map(Value::of)
    }

    fn note_identity(&mut self, ty: Ty) {
        let solution = &mut self.solver.solution;
        for &member in solution.types.members(ty).iter() {
            if let (true, Member::Cell(cell)) = (self.env.has_finalizers(), member) {
                solution.knowledge.identified.insert(solution.types.cell_kind(cell));
            }
        }
    }

    fn store(&mut self, place: Lvalue, value: Value) {
        if let (true, Lvalue::Field(object, name)) = (self.env.has_finalizers(), place)
            && let CellKind::Object(class) =
                self.solver.solution.types.cell_kind(self.solver.solution.types.cell_of(object.ty))
        {
            self.solver.solution.knowledge.stored_fields.insert((class, name));
        }
        let slot = self.slot(place);
        if self.solver.solution.slots.ty(slot) == Ty::NEVER {
            self.solver.note_new_name(place);
        }
        self.note_access(place, Some(value.ty));
        self.solver.flow_into_slot(slot, value.ty);
    }

    fn widen_type(&mut self, place: Lvalue, ty: Ty) {
        self.store(place, Value::of(ty));
    }

    fn clear(&mut self, _: Lvalue) {}

    fn is_set(&mut self, _: Lvalue) -> Value {
        Value::of(Ty::BOOL)
    }

    fn stored_names(&mut self, owner: Value) -> Vec<Symbol> {
        match self.solver.solution.types.only(owner.ty) {
            Some(Member::Cell(_)) => self.peek(Lvalue::Field(owner, listing_field())),
            Some(Member::Literal(owner)) => self.peek(Lvalue::Variable(Variable::Attached(owner, listing_field()))),
            _ => Ty::NEVER,
        };
        self.solver.solution.stored_names(owner.ty)
    }

    fn speculate(&mut self) {
        self.facts.is_speculative = true;
    }

    fn assume_bound(&mut self, global: GlobalId) {
        self.facts.assumed_bound.push(global);
    }

    fn new_object(&mut self, kind: CellKind, fields: &[(Symbol, Value)]) -> Value {
        self.may_fail(Hook::OutOfMemory);
        let object = self.value_of_cell(kind);
        for &(name, value) in fields {
            self.store(Lvalue::Field(object, name), value);
        }
        object
    }

    fn static_object(&mut self, class: ClassId) -> Value {
        self.value_of_cell(CellKind::Object(class))
    }

    fn new_buffer(&mut self, length: Option<Register>) -> Value {
        if length.is_some() {
            self.may_fail(Hook::OutOfMemory);
        }
        self.value_of_cell(CellKind::Buffer)
    }

    fn array(&mut self, buffer: Value) -> Register {
        buffer.register
    }

    fn fill_buffer(&mut self, buffer: Value, items: &[Value]) {
        let types: Vec<Ty> = items.iter().map(|item| self.solver.solution.types.erase(item.ty)).collect();
        let joined = self.solver.solution.types.join_all(&types);
        self.store(Lvalue::Field(buffer, element_field()), Value::of(joined));
    }

    fn constant_at(&mut self, _: Ty, _: &[Constant], _: Register) -> Register {
        Register::reserved_value()
    }

    fn set_finalizer(&mut self, object: Value, method: DefinitionId) {
        self.enter(Routine::Definition(method), &[object]);
    }

    fn same_object(&mut self, _: Value, _: Value) -> Value {
        Value::of(Ty::BOOL)
    }

    fn enter(&mut self, routine: Routine, arguments: &[Value]) -> Option<Value> {
        let solver = &mut *self.solver;
        solver.solution.work += 1;
        let fresh = self.env.definitions[routine.definition()].marks.fresh;
        let types = arguments.iter().map(|argument| solver.solution.types.canonical(argument.ty));
        let key = Key { routine, arguments: types.collect(), site: fresh.then_some(self.site) };
        let target = solver.find_or_make_simple(self.env, &key, self.site.0);
        self.facts.targets.push(target);
        let Some(target) = target else {
            self.wait_for(key);
            return None;
        };
        if !self.facts.ever_called.contains(&target) {
            self.facts.ever_called.push(target);
            solver.solution.instances[target].users += 1;
        }
        let result = solver.solution.slots.watch(solver.solution.instances[target].result, self.site);
        (result != Ty::NEVER).then(|| Value::of(result))
    }

    fn report(&mut self, failure: Failure) {
        self.facts.failures.push(failure);
    }

    fn raised(&mut self, class: ClassId) -> Ty {
        let slot = self.solver.solution.slots.raised(class);
        self.solver.solution.slots.watch(slot, self.site)
    }

    fn as_raised(&mut self, exception: Value) -> Value {
        for &member in self.solver.solution.types.members(exception.ty).iter() {
            let (class, ty) = (self.world().class_of(member), self.solver.solution.types.single(member));
            for &base in &self.env.classes[class].order {
                let slot = self.solver.solution.slots.raised(base);
                self.solver.flow_into_slot(slot, ty);
            }
        }
        Value::of(Ty::RAISED)
    }

    fn raised_is(&mut self, _: Value, _: Ty) -> Value {
        Value::of(Ty::BOOL)
    }

    fn open_raised(&mut self, _: Value, members: Ty) -> Value {
        Value::of(members)
    }

    fn throw(&mut self, _: Value) {}

    fn convert(&mut self, _: Value, ty: Ty) -> Value {
        Value::of(ty)
    }

    fn is_among(&mut self, _: Value, _: Ty) -> Value {
        Value::of(Ty::BOOL)
    }

    fn build(&mut self, ty: Ty, _: &[Value]) -> Value {
        Value::of(ty)
    }

    fn select(&mut self, record: Value, index: usize) -> Value {
        Value::of(self.solver.solution.types.record_in(record.ty).fields[index])
    }

    fn cases(&mut self, _: Value, groups: &[Ty]) -> Vec<Label> {
        vec![Label::reserved_value(); groups.len()]
    }

    fn branch_labels(&mut self, _: Value) -> [Label; 2] {
        [Label::reserved_value(); 2]
    }

    fn resume(&mut self, _: Label) {}

    fn current_label(&self) -> Label {
        Label::reserved_value()
    }

    fn merge(&mut self, _: &[(Label, Value)], ty: Ty) -> Value {
        Value::of(ty)
    }

    fn register(&mut self, value: Value) -> Register {
        value.register
    }

    fn emit(&mut self, _: il::TypeId, _: il::Operation) -> Register {
        Register::reserved_value()
    }

    fn attempt(&mut self, _: il::TypeId, _: il::Fallible, hook: Hook) -> Register {
        self.may_fail(hook);
        Register::reserved_value()
    }

    fn il_type(&mut self, _: Ty) -> il::TypeId {
        il::TypeId::NONE
    }

    fn declare_extern(&mut self, _: il::Extern, _: &[Register]) -> Register {
        Register::reserved_value()
    }
}
