//! The machine that writes a step's IL. All its types are closed.

use xc_frontend::{ClassId, Constant, DefinitionId, GlobalId, Hook, Symbol};
use xc_ssa::{self as il, TypeId};

use super::builder::Builder;
use super::layout::Home;
use super::lifetimes::Finalizers;
use crate::failure::Failure;
use crate::semantics::{Label, Lvalue, Machine, Register, Routine, Value, Values};
use crate::solver::InstanceId;
use crate::types::{CellId, CellKind, Member, Ty};
use crate::world::World;

impl Builder<'_, '_> {
    fn home(&mut self, place: Lvalue) -> Home<il::Place> {
        match place {
            Lvalue::Variable(variable) => self.lowering.variable_home(variable).map(il::Place::Global),
            Lvalue::Field(object, name)
                if self.lowering.solution.slots().field_type(self.cell_of(object), name) == Ty::NEVER =>
            {
                Home::EMPTY
            }
            Lvalue::Field(object, name) => {
                let layout = self.lowering.object_layout(self.cell_of(object));
                layout.get(&name).copied().unwrap_or(Home::EMPTY).map(|index| il::Place::Field(object.register, index))
            }
            Lvalue::Element(buffer, index) => {
                let ty = self.lowering.element_of(self.cell_of(buffer));
                let value = (!self.lowering.is_static(ty)).then(|| il::Place::Element(self.array(buffer), index));
                Home { ty, value, ..Home::EMPTY }
            }
        }
    }

    fn cell_of(&self, object: Value) -> CellId {
        self.lowering.solution.types.cell_of(object.ty)
    }

    fn set_flag(&mut self, flag: Option<il::Place>, is_set: bool) {
        if let Some(flag) = flag {
            let is_set = self.constant(TypeId::BOOL, il::Constant::Bool(is_set));
            self.put(flag, is_set);
        }
    }

    /// The cell that the solver gave this constraint, and its type.
    fn allocated(&mut self, kind: CellKind) -> (CellId, Ty) {
        let solution = &mut *self.lowering.solution;
        let shared = if let CellKind::Object(class) = kind { solution.slots().shared_cells.get(&class) } else { None };
        let own = solution.instance(self.site.0).facts(self.site.1).into_iter().flat_map(|facts| &facts.cells);
        let cell = shared.into_iter().chain(own).find(|&&cell| solution.types.cell_kind(cell) == kind);
        let cell = *cell.expect("the solver made the same allocation");
        let ty = solution.types.single(Member::Cell(cell));
        let ty = self.lowering.close(ty);
        (self.lowering.solution.types.cell_of(ty), ty)
    }

    fn next_target(&mut self, routine: Routine) -> InstanceId {
        let solution = &self.lowering.solution;
        let facts = solution.instance(self.site.0).facts(self.site.1);
        let target = facts.and_then(|facts| *facts.targets.get(self.calls_made)?);
        self.calls_made += 1;
        target.filter(|&target| solution.instance(target).routine == routine).unwrap_or_else(|| {
            let callee = self.lowering.env.definitions[routine.definition()].qualified_name;
            panic!("the solver saw no call of {callee} here in {}", self.function.name)
        })
    }

    pub fn call_instance(&mut self, target: InstanceId, arguments: &[Value]) -> Option<Value> {
        let signature = self.lowering.signature(target);
        let mut passed = Values::new();
        for (&argument, &ty) in arguments.iter().zip(&signature.parameters) {
            if !self.lowering.is_static(ty) {
                passed.push(self.convert_to(argument, ty));
            }
        }
        let (callee, returns) = (self.lowering.function_of(target), signature.result != Ty::NEVER);
        let register = match self.lowering.solution.is_shared_step(target) {
            true => self.call(callee, passed.iter().map(|argument| argument.register).collect(), returns),
            false => self.call_holding(callee, &passed, returns),
        };
        // A switch's function may serve others too, and give more than this one does.
        let own = self.lowering.close(self.lowering.solution.result_of(target));
        (own != Ty::NEVER).then(|| self.convert_to(Value { ty: signature.result, register }, own))
    }

    fn boolean(&mut self, operation: il::Operation) -> Value {
        Value { ty: Ty::BOOL, register: self.statement(TypeId::BOOL, operation) }
    }

    pub fn unwrap_raised(&mut self, raised: Value) -> Value {
        let register = self.statement(self.lowering.program.exception, il::Operation::Select(raised.register, 0));
        Value { ty: self.lowering.exceptions, register }
    }

    pub fn wrap_raised(&mut self, exception: Register) -> Value {
        let ty = self.lowering.il_type(Ty::RAISED);
        Value { ty: Ty::RAISED, register: self.statement(ty, il::Operation::Tuple([exception].into_iter().collect())) }
    }

    pub fn raise_value(&mut self, raised: Value, fresh: bool) {
        let (exception, handler) = (self.unwrap_raised(raised).register, self.handler_edge());
        self.end(il::Transfer::Raise { exception, fresh, handler });
        self.block = self.new_block();
    }
}

impl Machine for Builder<'_, '_> {
    fn world(&mut self) -> World<'_> {
        self.lowering.world()
    }

    fn span(&self) -> xc_frontend::Span {
        self.lowering.solution.instance(self.site.0).plan.span(self.site.1)
    }

    fn routine(&self) -> Routine {
        self.lowering.solution.instance(self.site.0).routine
    }

    fn instance_number(&self) -> u32 {
        self.site.0.as_u32()
    }

    fn peek(&mut self, place: Lvalue) -> Ty {
        self.home(place).ty
    }

    fn load(&mut self, place: Lvalue) -> Option<Value> {
        let Home { ty, storage, value, .. } = self.home(place);
        let Some(place) = value else { return (ty != Ty::NEVER).then(|| Value::of(ty)) };
        let stored_type = self.lowering.stored_type(ty, storage);
        let register = self.statement(stored_type, il::Operation::Load(place));
        Some(storage.map_or(Value { ty, register }, |storage| (self as &mut dyn Machine).widen(storage, register)))
    }

    fn store(&mut self, place: Lvalue, value: Value) {
        let home = self.home(place);
        self.set_flag(home.flag, true);
        if let Some(place) = home.value {
            let value = self.convert_to(value, home.ty);
            let register =
                home.storage.map_or(value.register, |storage| (self as &mut dyn Machine).shrink(storage, value));
            self.put(place, register);
        }
    }

    fn widen_type(&mut self, _: Lvalue, _: Ty) {}

    fn clear(&mut self, place: Lvalue) {
        let home = self.home(place);
        self.set_flag(home.flag, false);
        let ty = self.lowering.il_type(home.ty);
        if let Some(place) = home.value.filter(|_| self.lowering.program.types.is_counted(ty)) {
            let vacant = self.constant(ty, il::Constant::Vacant);
            self.put(place, vacant);
        }
    }

    fn is_set(&mut self, place: Lvalue) -> Value {
        let home = self.home(place);
        let always = il::Operation::Constant(il::Constant::Bool(home.ty != Ty::NEVER));
        self.boolean(home.flag.map_or(always, il::Operation::Load))
    }

    fn stored_names(&mut self, owner: Value) -> Vec<Symbol> {
        self.lowering.solution.stored_names(owner.ty)
    }

    fn speculate(&mut self) {}

    fn assume_bound(&mut self, _: GlobalId) {}

    fn new_object(&mut self, kind: CellKind, fields: &[(Symbol, Value)]) -> Value {
        let (cell, ty) = self.allocated(kind);
        let (object, layout) = (self.lowering.object_of(cell), self.lowering.object_layout(cell));
        let allocation = if let CellKind::Closure(_) = kind {
            let mut given = vec![None; self.lowering.program.types.objects[object].fields.len()];
            for (name, value) in fields {
                if let Some(index) = layout[name].value {
                    given[index as usize] = Some(self.convert_to(*value, layout[name].ty).register);
                }
            }
            let variables = given.into_iter().enumerate().map(|(index, given)| {
                let ty = self.lowering.program.types.objects[object].fields[index].ty;
                given.unwrap_or_else(|| self.constant(ty, il::Constant::Vacant))
            });
            il::Fallible::NewClosure(object, variables.collect())
        } else {
            il::Fallible::New(object, il::Values::new())
        };
        let il_type = self.lowering.il_type(ty);
        let register = self.attempt(il_type, allocation, Hook::OutOfMemory);
        self.clear_link_of(register);
        Value { ty, register }
    }

    fn static_object(&mut self, class: ClassId) -> Value {
        let (cell, ty) = self.allocated(CellKind::Object(class));
        let (object, il_type) = (self.lowering.object_of(cell), self.lowering.il_type(ty));
        Value { ty, register: self.constant(il_type, il::Constant::Static(object)) }
    }

    fn new_buffer(&mut self, length: Option<Register>) -> Value {
        let (cell, ty) = self.allocated(CellKind::Buffer);
        let (element, array_type) = (self.lowering.element_type(cell), self.lowering.array_type(cell));
        let before = self.calls_made;
        let array = match length {
            Some(length) => {
                let unfilled = !self.lowering.program.types.is_counted(element);
                self.attempt(array_type, il::Fallible::NewArray { element, length, unfilled }, Hook::OutOfMemory)
            }
            None => self.constant(array_type, il::Constant::EmptyArray),
        };
        if !self.lowering.is_boxed(cell) {
            return Value { ty, register: array };
        }
        let (object, il_type) = (self.lowering.object_of(cell), self.lowering.il_type(ty));
        if length.is_none() {
            let empty = self.constant(il_type, il::Constant::Static(object));
            self.put(il::Place::Field(empty, 0), array);
            return Value { ty, register: empty };
        }
        // The solver saw one allocation, so both fail through its call.
        self.calls_made = before;
        let boxed = il::Fallible::New(object, [array].into_iter().collect());
        Value { ty, register: self.attempt(il_type, boxed, Hook::OutOfMemory) }
    }

    fn array(&mut self, buffer: Value) -> Register {
        if buffer.ty == Ty::MEMORY || !self.lowering.is_boxed(self.cell_of(buffer)) {
            return buffer.register;
        }
        let ty = self.lowering.array_type(self.cell_of(buffer));
        self.statement(ty, il::Operation::Load(il::Place::Field(buffer.register, 0)))
    }

    fn fill_buffer(&mut self, buffer: Value, items: &[Value]) {
        let element = self.lowering.element_of(self.cell_of(buffer));
        if self.fill_with_numbers(buffer, element, items) {
            return;
        }
        for (position, &item) in items.iter().enumerate() {
            let position = self.constant(TypeId::I32, il::Constant::Int(position as i64));
            self.store(Lvalue::Element(buffer, position), item);
        }
    }

    fn constant_at(&mut self, ty: Ty, constants: &[Constant], index: Register) -> Register {
        self.read_constant(ty, constants, index)
    }

    fn set_finalizer(&mut self, object: Value, method: DefinitionId) {
        let target = self.next_target(Routine::Definition(method));
        self.lowering.attach_finalizer(self.cell_of(object), target);
    }

    fn reaches_finalizer(&mut self, ty: Option<Ty>) -> Value {
        let finalizers = ty.map_or(self.lowering.lifetimes.finalizers, |ty| self.lowering.finalizers_in(ty));
        Value::from_bool(finalizers >= Finalizers::Library)
    }

    fn are_held_alike(&mut self, first: Value, second: Value) -> Value {
        let [first, second] = [first, second].map(|buffer| self.lowering.array_type(self.cell_of(buffer)));
        Value::from_bool(first == second)
    }

    fn drop_frames(&mut self, raised: Value) {
        self.clear_traceback(raised);
    }

    fn end_program(&mut self) {
        self.finalize_survivors();
    }

    fn same_object(&mut self, left: Value, right: Value) -> Value {
        self.boolean(match left.ty == right.ty {
            true => il::Operation::Compare(il::CompareOp::Eq, left.register, right.register),
            false => il::Operation::Constant(il::Constant::Bool(false)),
        })
    }

    fn enter(&mut self, routine: Routine, arguments: &[Value]) -> Option<Value> {
        let target = self.next_target(routine);
        self.call_instance(target, arguments)
    }

    fn report(&mut self, _: Failure) {}

    fn raised(&mut self, class: ClassId) -> Ty {
        self.lowering.close(self.lowering.solution.slots().raised_type(class))
    }

    fn as_raised(&mut self, exception: Value) -> Value {
        let exception = self.convert_to(exception, self.lowering.exceptions);
        self.wrap_raised(exception.register)
    }

    fn raised_is(&mut self, raised: Value, members: Ty) -> Value {
        let exception = self.unwrap_raised(raised);
        self.is_among(exception, members)
    }

    fn open_raised(&mut self, raised: Value, members: Ty) -> Value {
        let exception = self.unwrap_raised(raised);
        self.convert_to(exception, members)
    }

    fn throw(&mut self, raised: Value) {
        self.raise_value(raised, true);
    }

    fn convert(&mut self, value: Value, ty: Ty) -> Value {
        self.convert_to(value, ty)
    }

    fn is_among(&mut self, value: Value, members: Ty) -> Value {
        let operation = match value.ty == members {
            true => il::Operation::Constant(il::Constant::Bool(true)),
            false => il::Operation::Is(value.register, self.lowering.il_type(members)),
        };
        self.boolean(operation)
    }

    fn build(&mut self, ty: Ty, fields: &[Value]) -> Value {
        if self.lowering.is_static(ty) {
            return Value::of(ty);
        }
        let record = self.lowering.solution.types.record_in(ty);
        let kept = self.lowering.kept_fields(&record).into_iter().map(|(index, storage)| match storage {
            Some(storage) => (self as &mut dyn Machine).shrink(storage, fields[index]),
            None => fields[index].register,
        });
        let (kept, il_type) = (kept.collect(), self.lowering.il_type(ty));
        Value { ty, register: self.statement(il_type, il::Operation::Tuple(kept)) }
    }

    fn select(&mut self, value: Value, index: usize) -> Value {
        let record = self.lowering.solution.types.record_in(value.ty);
        let (ty, kept) = (record.fields[index], self.lowering.kept_fields(&record));
        let Some(position) = kept.iter().position(|&(kept, _)| kept == index) else { return Value::of(ty) };
        let storage = kept[position].1;
        let stored_type = self.lowering.stored_type(ty, storage);
        let register = self.statement(stored_type, il::Operation::Select(value.register, position as u32));
        storage.map_or(Value { ty, register }, |storage| (self as &mut dyn Machine).widen(storage, register))
    }

    fn cases(&mut self, value: Value, groups: &[Ty]) -> Vec<Label> {
        let labels: Vec<_> = groups.iter().map(|_| self.new_block()).collect();
        let arms =
            groups.iter().zip(&labels).map(|(&group, &label)| (self.lowering.il_type(group), il::Edge::to(label)));
        let arms = arms.collect();
        self.end(il::Transfer::Case { value: value.register, arms });
        labels
    }

    fn branch_labels(&mut self, condition: Value) -> [Label; 2] {
        let labels = [self.new_block(), self.new_block()];
        let [then, otherwise] = labels.map(il::Edge::to);
        self.end(il::Transfer::Branch { condition: condition.register, then, otherwise });
        labels
    }

    fn resume(&mut self, label: Label) {
        self.block = label;
    }

    fn current_label(&self) -> Label {
        self.block
    }

    fn merge(&mut self, arms: &[(Label, Value)], ty: Ty) -> Value {
        let (join, is_kept) = (self.new_block(), !self.lowering.is_static(ty));
        for &(label, value) in arms {
            self.block = label;
            let value = self.convert_to(value, ty);
            self.goto(join, is_kept.then_some(value.register).into_iter().collect());
        }
        self.block = join;
        self.receive(join, ty)
    }

    fn register(&mut self, value: Value) -> Register {
        self.materialise(value)
    }

    fn emit(&mut self, ty: TypeId, operation: il::Operation) -> Register {
        self.statement(ty, operation)
    }

    fn attempt(&mut self, ty: TypeId, operation: il::Fallible, hook: Hook) -> Register {
        let (success, failure) = (self.new_block(), self.new_block());
        self.end(il::Transfer::Try { operation, success: il::Edge::to(success), failure: il::Edge::to(failure) });
        self.block = failure;
        let hook = self.world().hook(hook);
        self.enter(Routine::Definition(hook), &[]);
        self.block = success;
        self.parameter(success, ty)
    }

    fn il_type(&mut self, ty: Ty) -> il::TypeId {
        self.lowering.il_type(ty)
    }

    fn declare_extern(&mut self, declaration: il::Extern, arguments: &[Register]) -> Register {
        let result = declaration.result;
        let index = self.lowering.externs.insert_full(declaration).0;
        self.statement(result, il::Operation::Extern(il::ExternId::from_u32(index as u32), arguments.into()))
    }
}
