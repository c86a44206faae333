//! What each step of a body does, written against an abstract machine.
//!
//! An operation gives `None` where it has no value: it raises, never returns, or waits for a type that is still empty.
//! Every rule is monotone: given larger types, it reaches everything that it reached before.

mod assignment;
mod attribute;
mod big;
mod bind;
mod call;
mod computed;
mod control;
mod cpython;
mod descriptor;
mod dispatch;
mod example;
mod failure;
mod fold;
mod global;
mod host;
mod identity;
mod intrinsic;
mod lifetime;
mod memory;
mod missing;
mod module;
mod namespace;
mod numeric;
mod operator;
mod step;
mod test;

use cranelift_entity::packed_option::ReservedValue;
use smallvec::SmallVec;
use xc_frontend::{ClassId, Constant, DefinitionId, Environment, GlobalId, Hook, Span, Symbol};
use xc_ssa as il;

pub use dispatch::{DispatchId, Dispatches};
pub use fold::{fold, truth};
pub use memory::{element_field, storage_type};

use crate::failure::{Failure, MOST_MEMBERS, MOST_TUPLES, Refusal};
use crate::types::{CellKind, LiteralId, Member, RecordKind, Ty, Types};
use crate::world::World;

pub type Register = il::ValueId;
pub type Label = il::BlockId;
pub type Values = SmallVec<[Value; 4]>;

#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub ty: Ty,
    /// Means nothing while solving, or if the type has only one value.
    pub register: Register,
}

impl Value {
    pub fn none() -> Value {
        Value::of(Ty::NONE)
    }

    /// A value of which only the type matters.
    pub fn of(ty: Ty) -> Value {
        Value { ty, register: Register::reserved_value() }
    }

    pub fn from_bool(truth: bool) -> Value {
        Value::of(if truth { Ty::TRUE } else { Ty::FALSE })
    }
}

/// What can be instantiated.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub enum Routine {
    Definition(DefinitionId),
    /// Takes unions, and calls the instance of a `@split` definition that their members select.
    Dispatcher(DefinitionId),
    /// A switch over a wide union, or one of its arms. Its code is credited to the definition.
    Shared(DefinitionId, DispatchId),
    /// Calls a fully annotated definition with values of the declared types.
    Example(DefinitionId),
}

impl Routine {
    pub fn definition(self) -> DefinitionId {
        let (Routine::Definition(id) | Routine::Dispatcher(id) | Routine::Shared(id, _) | Routine::Example(id)) = self;
        id
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Variable {
    Declared(GlobalId),
    /// An attribute of a class or a plain function that its definition does not give it.
    Attached(LiteralId, Symbol),
}

#[derive(Clone, Copy, Debug)]
pub enum Lvalue {
    Variable(Variable),
    /// Of a value that is one cell.
    Field(Value, Symbol),
    /// Of a value that is one buffer, at an `i32` index.
    Element(Value, Register),
}

/// The solver is a machine on types alone, for which the methods that write IL do nothing.
pub trait Machine {
    fn world(&mut self) -> World<'_>;
    fn routine(&self) -> Routine;
    fn instance_number(&self) -> u32;
    /// Of the step.
    fn span(&self) -> Span;

    /// The type of what the place holds so far.
    fn peek(&mut self, place: Lvalue) -> Ty;
    /// The place must be set.
    fn load(&mut self, place: Lvalue) -> Option<Value>;
    fn store(&mut self, place: Lvalue, value: Value);
    /// Adds to the place's type, and does nothing at run time.
    fn widen_type(&mut self, place: Lvalue, ty: Ty);
    fn clear(&mut self, place: Lvalue);
    /// A `bool`, for a place that has a flag.
    fn is_set(&mut self, place: Lvalue) -> Value;
    /// The fields of a value that is one cell, or what has been attached to a literal, in the order of the alphabet.
    fn stored_names(&mut self, owner: Value) -> Vec<Symbol>;
    /// Notes that the step tries what only a computed name could ask for, so that its failures are no mistakes.
    fn speculate(&mut self);
    /// Notes that the step takes the global to be bound, without a test.
    fn assume_bound(&mut self, global: GlobalId);

    fn new_object(&mut self, kind: CellKind, fields: &[(Symbol, Value)]) -> Value;
    fn static_object(&mut self, class: ClassId) -> Value;
    /// Without a length, the empty buffer that needs no memory.
    fn new_buffer(&mut self, length: Option<Register>) -> Value;
    /// The IL array of a buffer or a `Memory`.
    fn array(&mut self, buffer: Value) -> Register;
    fn fill_buffer(&mut self, buffer: Value, items: &[Value]);
    /// The constant at an `i32` index. They are all of the type `ty`.
    fn constant_at(&mut self, ty: Ty, constants: &[Constant], index: Register) -> Register;
    fn set_finalizer(&mut self, object: Value, method: DefinitionId);
    /// The program asks for the `id` of such a value.
    fn note_identity(&mut self, _: Ty) {}
    /// A `bool`: whether freeing a value of this type, or else of any, can run a finalizer. Only lowering knows.
    fn reaches_finalizer(&mut self, _: Option<Ty>) -> Value {
        Value::of(Ty::BOOL)
    }
    /// A `bool`: whether two buffers have one type in the IL. Only lowering knows.
    fn are_held_alike(&mut self, _: Value, _: Value) -> Value {
        Value::of(Ty::BOOL)
    }
    fn drop_frames(&mut self, _raised: Value) {}
    /// Finalizes all that is still alive.
    fn end_program(&mut self) {}
    /// Whether two cells of one kind are the same object.
    fn same_object(&mut self, left: Value, right: Value) -> Value;

    /// The arguments are the routine's parameters, one for one.
    fn enter(&mut self, routine: Routine, arguments: &[Value]) -> Option<Value>;
    fn report(&mut self, failure: Failure);

    /// The raised exceptions that are instances of the class.
    fn raised(&mut self, class: ClassId) -> Ty;
    fn as_raised(&mut self, exception: Value) -> Value;
    /// Whether a raised exception is one of these members.
    fn raised_is(&mut self, raised: Value, members: Ty) -> Value;
    /// A raised exception that is known to be one of these members.
    fn open_raised(&mut self, raised: Value, members: Ty) -> Value;
    fn throw(&mut self, raised: Value);

    /// The value as another type. Members whose kinds that type lacks are known not to occur.
    fn convert(&mut self, value: Value, ty: Ty) -> Value;
    /// A `bool`: whether the value is one of these members of its type.
    fn is_among(&mut self, value: Value, members: Ty) -> Value;
    fn build(&mut self, ty: Ty, fields: &[Value]) -> Value;
    fn select(&mut self, record: Value, index: usize) -> Value;

    /// Ends the current block with a jump to one label for each group of the value's members.
    fn cases(&mut self, value: Value, groups: &[Ty]) -> Vec<Label>;
    /// The labels for true and for false.
    fn branch_labels(&mut self, condition: Value) -> [Label; 2];
    fn resume(&mut self, label: Label);
    fn current_label(&self) -> Label;
    /// Goes on after the arms, each given by where it ended, with their values as one of type `ty`.
    fn merge(&mut self, arms: &[(Label, Value)], ty: Ty) -> Value;

    fn register(&mut self, value: Value) -> Register;
    fn il_type(&mut self, ty: Ty) -> il::TypeId;
    fn emit(&mut self, ty: il::TypeId, operation: il::Operation) -> Register;
    /// Calls the hook, which raises, if the operation fails.
    fn attempt(&mut self, ty: il::TypeId, operation: il::Fallible, hook: Hook) -> Register;
    fn declare_extern(&mut self, declaration: il::Extern, arguments: &[Register]) -> Register;
}

impl dyn Machine + '_ {
    fn types(&mut self) -> &mut Types {
        self.world().types
    }

    fn env(&mut self) -> &Environment {
        self.world().env
    }

    pub fn literal(&mut self, constant: &Constant) -> Value {
        Value::of(self.types().literal(constant))
    }

    fn text(&mut self, text: &str) -> Value {
        self.literal(&Constant::Str(text.into()))
    }

    fn integer(&mut self, number: i64) -> Value {
        self.literal(&Constant::Int(number))
    }

    fn constant(&mut self, value: Value) -> Option<Constant> {
        self.types().constant(value.ty).cloned()
    }

    /// The member of a value that has been split.
    fn member(&mut self, value: Value) -> Member {
        self.types().only(value.ty).expect("a value that has been split has one member")
    }

    fn erase(&mut self, value: Value) -> Value {
        let erased = self.types().erase(value.ty);
        self.convert(value, erased)
    }

    fn record(&mut self, kind: RecordKind, fields: &[Value]) -> Option<Value> {
        const MOST_RECORDS: u32 = 32;

        let types = self.types();
        let member = types.record(kind, &fields.iter().map(|field| field.ty).collect::<SmallVec<[Ty; 4]>>());
        let ty = types.single(member);
        let summary = types.summary(ty);
        // The library wraps the user's tuples in a few of its own.
        let definition = self.author();
        let allowance = if self.env().definitions[definition].library { 4 } else { 0 };
        if summary.size > MOST_MEMBERS {
            return self.refuse(Refusal::TooManyParts(definition));
        }
        if summary.tuple_depth > MOST_TUPLES + allowance || summary.depth > MOST_RECORDS {
            return self.refuse(Refusal::TooDeep(definition));
        }
        Some(self.build(ty, fields))
    }

    fn tuple(&mut self, items: &[Value]) -> Option<Value> {
        self.record(RecordKind::Tuple, items)
    }

    /// The fields of a value that is one record.
    fn fields(&mut self, value: Value) -> Values {
        let Member::Record(record) = self.member(value) else { return Values::new() };
        (0..self.types().record_of(record).fields.len()).map(|index| self.select(value, index)).collect()
    }

    /// The elements of a value that is one tuple of a fixed length.
    fn tuple_items(&mut self, value: Value) -> Option<Values> {
        let member = self.types().only(value.ty)?;
        self.types().tuple_fields(member)?;
        Some(self.fields(value))
    }
}
