//! The entry point: one step of a body.

use xc_frontend::{self as source, Constant, Hook, KnownClass, Marker, Operation, Storage, Symbol, VariableScope};
use xc_ssa as il;

use super::call::Arguments;
use super::{Lvalue, Machine, Routine, Value, Values};
use crate::failure::{Mistake, Problem};
use crate::types::{CellKind, Member, Ty};
use crate::world::World;

/// The field that holds a closure's variable.
fn variable_field(index: usize) -> Symbol {
    Symbol::from(format!("${index}"))
}

impl dyn Machine + '_ {
    /// `read` gives the operands, none of which has an empty type.
    pub fn step(&mut self, operation: &Operation, read: &dyn Fn(source::ValueId) -> Value) -> Option<Value> {
        let all = |values: &[source::ValueId]| values.iter().map(|&value| read(value)).collect::<Values>();
        match operation {
            Operation::Constant(constant) => Some(self.literal(constant)),
            Operation::ConstantAt { constants, index } => {
                let (first, index) = (self.literal(&constants[0]), self.shrink(Storage::Size, read(*index)));
                let ty = self.types().erase(first.ty);
                Some(Value { ty, register: self.constant_at(ty, constants, index) })
            }
            Operation::Tuple(values) => match self.routine() {
                Routine::Definition(definition) => {
                    let items: Values = values.iter().map(|&value| self.erase(read(value))).collect();
                    self.tuple_display((definition, values.clone()), &items)
                }
                Routine::Dispatcher(definition) => self.dispatch(definition, &all(values)),
                Routine::Shared(_, id) => self.run_shared(id, &all(values)),
                Routine::Example(definition) => self.call_with_examples(definition),
            },
            Operation::Buffer(values) => Some(self.buffer_of(&all(values))),
            Operation::NewClosure { definition, variables } => {
                let numbered = variables.iter().enumerate();
                let fields: Vec<_> = numbered.map(|(index, &value)| (variable_field(index), read(value))).collect();
                Some(self.new_object(CellKind::Closure(*definition), &fields))
            }
            Operation::ClosureVariable { closure, index } => {
                self.load(Lvalue::Field(read(*closure), variable_field(*index as usize)))
            }
            Operation::New(class) => Some(self.allocate(*class)),
            Operation::LoadField { object, name } => self.load(Lvalue::Field(read(*object), *name)),
            Operation::TakeField { object, name } => {
                let place = Lvalue::Field(read(*object), *name);
                let value = self.load(place)?;
                self.clear(place);
                Some(value)
            }
            Operation::StoreField { object, name, value } => {
                self.store(Lvalue::Field(read(*object), *name), read(*value));
                Some(Value::none())
            }
            Operation::LoadGlobal(global) => self.load_global(*global),
            Operation::StoreGlobal { global, value, .. } => self.store_global(*global, read(*value)),
            Operation::DeleteGlobal(global) => self.delete_global(*global),
            Operation::RequireBound { value, name, scope } => self.require_bound(read(*value), *name, *scope),
            Operation::GetAttribute { object, name } => self.get_attribute(read(*object), *name, None),
            Operation::SetAttribute { object, name, value } => self.set_attribute(read(*object), *name, read(*value)),
            Operation::DeleteAttribute { object, name } => self.delete_attribute(read(*object), *name),
            Operation::SuperAttribute { class, receiver, name } => self.super_attribute(*class, read(*receiver), *name),
            Operation::Call { callee, arguments } => {
                let arguments = Arguments::read(arguments, read);
                arguments.positional.first().into_iter().for_each(|&first| self.note_conversion(read(*callee), first));
                self.call(read(*callee), &arguments)
            }
            Operation::CallMethod { object, name, arguments } => {
                self.call_method(read(*object), *name, &Arguments::read(arguments, read))
            }
            Operation::Operator(operator, values) => self.operator(*operator, &all(values)),
            Operation::Test(value, test) => self.test(read(*value), *test, read),
            Operation::Narrow { value, test, outcome } => self.narrow(read(*value), *test, *outcome, read),
            Operation::MayWrap { mask, modulus, leaves } => self.may_wrap(read(*mask), *modulus, &all(leaves)),
            Operation::Check { .. } | Operation::Observe(_) | Operation::KeepAlive(_) | Operation::Hold(_) => {
                Some(Value::none())
            }
            Operation::Show { name, value } => Some(self.show(*name, read(*value))),
            Operation::ImportMember { module, name } => self.import_member(*module, *name),
            Operation::Fail(fault, _) => self.fail(Problem::Fault(fault.clone())),
            Operation::Invalid => None,
        }
    }

    /// A display that takes deep tuples with unions in them is most likely being given its own results.
    fn tuple_display(&mut self, display: (source::DefinitionId, source::Values), items: &[Value]) -> Option<Value> {
        const DEEPEST_IN_A_UNION: u32 = 3;
        let World { env, types, knowledge } = self.world();
        let nests =
            |item: &Value| types.summary(item.ty).has_unions && types.summary(item.ty).tuple_depth > DEEPEST_IN_A_UNION;
        if !env.definitions[display.0].library && items.iter().any(nests) {
            knowledge.nesting_displays.insert(display.clone());
        }
        let on_heap = knowledge.nesting_displays.contains(&display);
        let tuple = self.tuple(items)?;
        if on_heap { self.call_hook(Hook::NestedTuple, &[tuple]) } else { Some(tuple) }
    }

    fn show(&mut self, name: source::Symbol, value: Value) -> Value {
        let is_number = matches!(self.types().erase(value.ty), Ty::INT | Ty::FLOAT | Ty::BOOL | Ty::TRUE | Ty::FALSE);
        let shown = (is_number || self.world().env.shows_objects()).then(|| self.erase(value));
        let registers: Vec<_> = shown.map(|value| self.register(value)).into_iter().collect();
        let parameters = shown.map(|value| self.il_type(value.ty)).into_iter().collect();
        let symbol = format!("{}{name}", il::SHOW_PREFIX);
        self.declare_extern(il::Extern { symbol, parameters, result: il::TypeId::NONE, pure: false }, &registers);
        Value::none()
    }

    pub(super) fn allocate(&mut self, class: source::ClassId) -> Value {
        let object = self.new_object(CellKind::Object(class), &[]);
        if let Some(method) = self.world().finalizer(class) {
            self.set_finalizer(object, method);
        }
        object
    }

    pub(super) fn buffer_of(&mut self, items: &[Value]) -> Value {
        let length = (!items.is_empty()).then(|| self.index_constant(items.len()));
        let buffer = self.new_buffer(length);
        self.fill_buffer(buffer, items);
        buffer
    }

    fn require_bound(&mut self, value: Value, name: Symbol, scope: VariableScope) -> Option<Value> {
        let unbound = self.literal(&Constant::Marker(Marker::Unbound));
        self.separate(value, unbound.ty, |machine, is_unbound, value| {
            if !is_unbound {
                return Some(value);
            }
            // A box holds whatever it ever holds, so the types cannot tell when it is still unbound.
            let is_boxed = matches!(scope, VariableScope::Shared | VariableScope::Enclosing);
            machine.mistake_if(!is_boxed, Mistake::UnboundVariable(name, scope))
        })
    }

    fn may_wrap(&mut self, mask: Value, modulus: bool, leaves: &[Value]) -> Option<Value> {
        let unsigned = self.world().class(KnownClass::Unsigned);
        let fits = match self.constant(mask) {
            Some(Constant::Int(mask)) => mask >= 0 && (!modulus || (mask as u64).is_power_of_two()),
            _ => !modulus && self.types().only(mask.ty).is_some_and(|member| self.world().class_of(member) == unsigned),
        };
        if !fits {
            return Some(Value::from_bool(false));
        }
        self.all(leaves, &mut |machine, &leaf| {
            Some(machine.holds(leaf, |machine, member| {
                matches!(machine.types().base(member), Member::Int | Member::Bool)
                    || machine.world().is_wide_integer(member)
            }))
        })
    }
}
