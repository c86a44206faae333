//! Reading attributes.

use xc_frontend::{
    ClassId, ClassKind, ClassMember, Constant, DefinitionId, Hook, Initial, Protocol, Symbol, is_private, static_symbol,
};

use super::call::Arguments;
use super::computed::Name;
use super::dispatch::{Action, CallForm};
use super::host::Use;
use super::{Lvalue, Machine, Value, Variable};
use crate::failure::{Mistake, Refusal};
use crate::types::{CellKind, Member, RecordKind, Ty};

/// What a search for an attribute finds on one path.
#[derive(Clone, Copy)]
pub(super) enum Found {
    Value(Value),
    /// Kept apart from `Value`, so that a call need not make the bound method.
    Method {
        function: Value,
        receiver: Value,
    },
    /// `surely` unless the attribute only has not been set on this path.
    Missing {
        surely: bool,
    },
}

impl Found {
    /// For a search that goes on past a place that is only unset on this path.
    fn past_unset(self) -> Found {
        if let Found::Missing { .. } = self { Found::Missing { surely: false } } else { self }
    }
}

pub(super) type Continuation<'a, M> = &'a mut dyn FnMut(&mut M, Found) -> Option<Value>;

/// The class, and the instance if there is one, through which a class member is reached.
#[derive(Clone, Copy)]
pub(super) struct Access {
    pub class: ClassId,
    pub instance: Option<Value>,
}

impl dyn Machine + '_ {
    pub(super) fn get_attribute(&mut self, object: Value, name: Symbol, default: Option<Value>) -> Option<Value> {
        if self.shares_dispatch(object) {
            return self.share(Action::Get(name), object, default.as_slice());
        }
        self.get_attribute_of_each(object, name, default)
    }

    pub(super) fn get_attribute_of_each(
        &mut self,
        object: Value,
        name: Symbol,
        default: Option<Value>,
    ) -> Option<Value> {
        self.split_open(object, |machine, object| {
            machine.find(object, name, &mut |machine, found| match found {
                Found::Missing { surely } if default.is_some() && !(surely && machine.would_mislead(object, name)) => {
                    default
                }
                _ => machine.found_value(object, name, found),
            })
        })
    }

    pub(super) fn call_method(&mut self, object: Value, name: Symbol, arguments: &Arguments) -> Option<Value> {
        if self.shares_dispatch(object) {
            let (form, values) = CallForm::of(arguments);
            return self.share(Action::CallMethod(name, form), object, &values);
        }
        self.call_method_of_each(object, name, arguments)
    }

    pub(super) fn call_method_of_each(&mut self, object: Value, name: Symbol, arguments: &Arguments) -> Option<Value> {
        self.split_open(object, |machine, object| {
            if machine.means_method_of_type(object, name, arguments) || machine.means_special_method(object, name) {
                return machine.call_special(object, name, arguments);
            }
            machine.require_receiver(object, name, arguments)?;
            machine.find(object, name, &mut |machine, found| machine.call_found(object, name, found, arguments))
        })
    }

    /// The library writes `x.__len__()` where CPython asks the class, whatever fields the instance has.
    fn means_special_method(&mut self, object: Value, name: Symbol) -> bool {
        let (caller, member) = (self.author(), self.member(object));
        let mut world = self.world();
        name.as_str().starts_with("__")
            && matches!(member, Member::Cell(_))
            && world.env.definitions[caller].library
            && world.is_overridden(member, name)
    }

    /// The library writes `x.__repr__()` for any `x`, a class too, and `cls.__repr__(x)` to pick an implementation.
    fn means_method_of_type(&mut self, object: Value, name: Symbol, arguments: &Arguments) -> bool {
        let (caller, is_class) = (self.author(), matches!(self.constant(object), Some(Constant::Class(_))));
        let member = self.member(object);
        let mut world = self.world();
        if !is_class || !world.env.definitions[caller].library || ["__new__", "__init__"].contains(&name.as_str()) {
            return false;
        }
        let class = world.class_of(member);
        matches!(world.lookup(class, name), Some((_, ClassMember::Method(method)))
            if world.env.definitions[method].parameters.len() == arguments.positional.len() + 1)
    }

    /// Calls a method of the class of a value that has one member, as an operator does: fields do not count.
    pub(super) fn call_special(&mut self, object: Value, name: Symbol, arguments: &Arguments) -> Option<Value> {
        let member = self.member(object);
        let class = self.world().class_of(member);
        let order = self.env().classes[class].order.clone();
        self.find_in_classes(&order, Access { class, instance: Some(object) }, name, &mut |machine, found| {
            machine.call_found(object, name, found, arguments)
        })
    }

    pub(super) fn super_attribute(&mut self, owner: ClassId, receiver: Value, name: Symbol) -> Option<Value> {
        self.split_open(receiver, |machine, receiver| {
            let member = machine.member(receiver);
            let access = match machine.constant(receiver) {
                Some(Constant::Class(class)) => Access { class, instance: None },
                _ => Access { class: machine.world().class_of(member), instance: Some(receiver) },
            };
            let Some(order) = machine.world().order_after(access.class, owner) else {
                return machine.mistake(Mistake::WrongSuperReceiver);
            };
            machine.find_in_classes(&order, access, name, &mut |machine, found| match found {
                Found::Missing { .. } if machine.inherits_in_cpython(access.class, name) => {
                    machine.refuse(Refusal::LackingSuperAttribute(name))
                }
                Found::Missing { .. } => machine.mistake(Mistake::NoSuperAttribute(name)),
                _ => machine.found_value(receiver, name, found),
            })
        })
    }

    fn call_found(&mut self, object: Value, name: Symbol, found: Found, arguments: &Arguments) -> Option<Value> {
        match found {
            Found::Value(callee) => self.call(callee, arguments),
            Found::Method { function, receiver } => self.call(function, &arguments.after(receiver)),
            Found::Missing { surely } => self.missing_attribute(object, name, surely),
        }
    }

    pub(super) fn found_value(&mut self, object: Value, name: Symbol, found: Found) -> Option<Value> {
        match found {
            Found::Value(value) => Some(value),
            Found::Method { function, receiver } => {
                let member = self.member(function);
                let definition = self.function_of(member).expect("only functions bind");
                self.record(RecordKind::Method(definition), &[function, receiver])
            }
            Found::Missing { surely } => self.missing_attribute(object, name, surely),
        }
    }

    /// The definition of a plain function or a closure.
    pub(super) fn function_of(&mut self, member: Member) -> Option<DefinitionId> {
        match (member, self.types().member_constant(member)) {
            (_, Some(&Constant::Function(definition))) => Some(definition),
            (Member::Cell(cell), _) => match self.types().cell_kind(cell) {
                CellKind::Closure(definition) => Some(definition),
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn find(&mut self, object: Value, name: Symbol, then: Continuation<Self>) -> Option<Value> {
        if is_private(name) {
            return self.find_plainly(object, name, then);
        }
        let member = self.member(object);
        let class = self.world().class_of(member);
        if self.world().defines(class, static_symbol!("__getattr__"))
            && let Some((_, ClassMember::Property { getter, .. })) = self.world().lookup(class, name)
        {
            let arguments = [self.literal(&Constant::Function(getter)), object, self.text(name.as_str())];
            let value = self.call_hook(Hook::PropertyOrFallback, &arguments)?;
            return then(self, Found::Value(value));
        }
        self.find_or_ask(object, Name::Known(name), then)
    }

    pub(super) fn find_or_ask(&mut self, object: Value, name: Name, then: Continuation<Self>) -> Option<Value> {
        self.find_own_or_held(object, name, &mut |machine, found| match found {
            Found::Missing { surely } => {
                let text = machine.text_of_name(name);
                machine.ask_fallback(object, text, surely, then)
            }
            _ => then(machine, found),
        })
    }

    /// A data descriptor comes before what the object itself may have.
    pub(super) fn find_own_or_held(&mut self, object: Value, name: Name, then: Continuation<Self>) -> Option<Value> {
        let search = &mut |machine: &mut Self, then: Continuation<Self>| match name {
            Name::Other(_) => machine.find_elsewhere(object, name, true, then),
            Name::Known(known) => machine.find_plainly(object, known, &mut |machine, found| match found {
                Found::Missing { surely } => machine.find_elsewhere(object, name, surely, then),
                _ => then(machine, found),
            }),
        };
        self.find_data_descriptor(object, name, &mut |machine, held| {
            let Some(held) = held else { return search(machine, then) };
            let (readable, member) = (machine.descriptors(held, static_symbol!("__get__")), machine.member(object));
            let access = Access { class: machine.world().class_of(member), instance: Some(object) };
            machine.separate(held, readable, |machine, is_readable, held| match is_readable {
                true => machine.reach_value(held, access, then),
                false => search(machine, then),
            })
        })
    }

    /// Calls the `__getattr__` of the object's class or of the module, if there is one.
    fn ask_fallback(&mut self, object: Value, text: Value, surely: bool, then: Continuation<Self>) -> Option<Value> {
        let (member, fallback) = (self.member(object), static_symbol!("__getattr__"));
        let value = match self.constant(object) {
            Some(Constant::Module(module)) if let Some(fallback) = self.module_fallback(module) => {
                let function = self.load_global(fallback)?;
                self.call(function, &Arguments::of(&[text]))?
            }
            _ if self.world().has_method(member, fallback) => {
                self.call_special(object, fallback, &Arguments::of(&[text]))?
            }
            _ => return then(self, Found::Missing { surely }),
        };
        then(self, Found::Value(value))
    }

    /// Among the attributes that some code names.
    fn find_plainly(&mut self, object: Value, name: Symbol, then: Continuation<Self>) -> Option<Value> {
        let member = self.member(object);
        let class = self.world().class_of(member);
        let defined = self.world().lookup(class, name).map(|(_, member)| member);
        let in_class =
            &mut |machine: &mut Self, then: Continuation<Self>| match machine.built_in_attribute(member, name) {
                Some(constant) => {
                    let value = machine.literal(&constant);
                    then(machine, Found::Value(value))
                }
                None => {
                    let order = machine.env().classes[class].order.clone();
                    machine.find_in_classes(&order, Access { class, instance: Some(object) }, name, then)
                }
            };
        match (self.types().base(member), self.constant(object)) {
            _ if name == static_symbol!("__dict__") && self.has_namespace(object) => {
                let namespace = self.namespace(object)?;
                then(self, Found::Value(namespace))
            }
            (_, Some(Constant::Class(owner)))
                if name.as_str() == "__name__" && self.world().defines(owner, Protocol::ShownName.symbol()) =>
            {
                self.find(object, Protocol::ShownName.symbol(), then)
            }
            (_, Some(Constant::Module(module)))
                if defined.is_none() && self.built_in_attribute(member, name).is_none() =>
            {
                self.find_in_module(module, name, then)
            }
            (_, Some(Constant::Class(owner))) if let Some(classes) = self.world().listed_ancestors(owner, name) => {
                let classes: Vec<_> = classes.into_iter().map(|class| self.literal(&Constant::Class(class))).collect();
                let classes = self.tuple(&classes)?;
                then(self, Found::Value(classes))
            }
            (_, Some(Constant::Class(owner))) if self.built_in_attribute(member, name).is_none() => {
                let order = self.env().classes[owner].order.clone();
                self.find_in_classes(&order, Access { class: owner, instance: None }, name, &mut |machine, found| {
                    match found {
                        Found::Missing { .. } if defined.is_some() => in_class(machine, then),
                        _ => then(machine, found),
                    }
                })
            }
            (Member::Literal(function), Some(Constant::Function(_))) => {
                self.find_in_place(Lvalue::Variable(Variable::Attached(function, name)), true, then, in_class)
            }
            (Member::Record(record), _) => {
                let index = match self.types().record_of(record).kind {
                    RecordKind::Value { class, .. } => {
                        let owner = self.world().layout_owner(class);
                        self.env().classes[owner].fields.get_index_of(&name)
                    }
                    RecordKind::Method(_) => ["__func__", "__self__"].iter().position(|&field| field == name.as_str()),
                    RecordKind::Tuple | RecordKind::Keywords(_) => None,
                };
                let is_method = matches!(self.types().record_of(record).kind, RecordKind::Method(_));
                if is_method && index.is_none() && defined.is_none() && name != static_symbol!("__class__") {
                    let function = self.select(object, 0);
                    return self.find(function, name, then);
                }
                let Some(index) = index else { return in_class(self, then) };
                let record = self.types().single(Member::Record(record));
                let record = self.convert(object, record);
                let field = self.select(record, index);
                then(self, Found::Value(field))
            }
            (Member::Cell(cell), _) => match defined {
                Some(ClassMember::Property { .. }) => in_class(self, then),
                Some(ClassMember::Method(_)) if self.world().is_built_in(class) => in_class(self, then),
                // A frame's fields are its variables and the library's own, and none is an attribute.
                _ if matches!(self.env().classes[class].kind, ClassKind::Generator { .. }) && !is_private(name) => {
                    in_class(self, then)
                }
                _ => {
                    let kind = self.types().cell_kind(cell);
                    let flagged = self.world().needs_flag(kind, name);
                    self.note_use(object, name, Use::Read);
                    self.find_in_place(Lvalue::Field(object, name), flagged, then, in_class)
                }
            },
            _ => in_class(self, then),
        }
    }

    /// Reads the place if it is set, and otherwise searches further.
    pub(super) fn find_in_place(
        &mut self,
        place: Lvalue,
        flagged: bool,
        then: Continuation<Self>,
        further: &mut dyn FnMut(&mut Self, Continuation<Self>) -> Option<Value>,
    ) -> Option<Value> {
        if !flagged {
            let value = self.load(place)?;
            return then(self, Found::Value(value));
        }
        if self.peek(place) == Ty::NEVER {
            return further(self, then);
        }
        let is_set = self.is_set(place);
        self.branch(is_set, |machine, is_set| {
            if is_set {
                let value = machine.load(place)?;
                return then(machine, Found::Value(value));
            }
            further(machine, &mut |machine, found| then(machine, found.past_unset()))
        })
    }

    fn find_in_classes(
        &mut self,
        order: &[ClassId],
        access: Access,
        name: Symbol,
        then: Continuation<Self>,
    ) -> Option<Value> {
        let Some((&class, rest)) = order.split_first() else { return then(self, Found::Missing { surely: true }) };
        if let Some(member) = self.env().classes[class].members.get(&name).cloned() {
            if let ClassMember::Variable(global) = member
                && let Initial::Host(field) = self.env().globals[global].initial
            {
                let variables = self.call_hook(Hook::HostVariables, &[])?;
                return self.find(variables, field, &mut |machine, found| match found {
                    Found::Value(value) => machine.bind_functions(value, access, then),
                    Found::Missing { surely: true } => machine.find_in_classes(rest, access, name, then),
                    _ => machine.find_perhaps_in_classes(rest, access, name, then),
                });
            }
            let is_set = match member {
                ClassMember::Variable(global) => self.has_value(global),
                _ => Value::from_bool(true),
            };
            return self.branch(is_set, |machine, is_set| match is_set {
                true => machine.reach_member(member.clone(), access, name, then),
                false => machine.find_perhaps_in_classes(rest, access, name, then),
            });
        }
        if self.env().classes[class].library {
            return self.find_in_classes(rest, access, name, then);
        }
        let place = self.attached(&Constant::Class(class), name);
        if self.peek(place) == Ty::NEVER {
            return self.find_in_classes(rest, access, name, then);
        }
        let is_set = self.is_set(place);
        self.branch(is_set, |machine, is_set| {
            if is_set {
                let value = machine.load(place)?;
                return machine.reach_value(value, access, then);
            }
            machine.find_perhaps_in_classes(rest, access, name, then)
        })
    }

    /// On a path where an earlier class's variable is unset.
    fn find_perhaps_in_classes(
        &mut self,
        order: &[ClassId],
        access: Access,
        name: Symbol,
        then: Continuation<Self>,
    ) -> Option<Value> {
        self.find_in_classes(order, access, name, &mut |machine, found| then(machine, found.past_unset()))
    }

    fn reach_member(
        &mut self,
        member: ClassMember,
        access: Access,
        name: Symbol,
        then: Continuation<Self>,
    ) -> Option<Value> {
        let found = match member {
            ClassMember::Method(method) | ClassMember::StaticMethod(method) => {
                let function = self.literal(&Constant::Function(method));
                match access.instance {
                    Some(receiver) if matches!(member, ClassMember::Method(_)) && name != static_symbol!("__new__") => {
                        Found::Method { function, receiver }
                    }
                    _ => Found::Value(function),
                }
            }
            ClassMember::ClassMethod(method) => {
                let class = match access.instance {
                    Some(instance) => {
                        let member = self.member(instance);
                        self.world().visible_class(member)
                    }
                    None => access.class,
                };
                Found::Method {
                    function: self.literal(&Constant::Function(method)),
                    receiver: self.literal(&Constant::Class(class)),
                }
            }
            ClassMember::Property { getter, .. } => match access.instance {
                Some(receiver) => Found::Value(self.call_definition(getter, None, &Arguments::of(&[receiver]))?),
                None => Found::Value(self.member_object(&member)?),
            },
            ClassMember::Constant(constant) => Found::Value(self.literal(&constant)),
            ClassMember::Variable(global) => {
                let value = self.load_global(global)?;
                return self.reach_value(value, access, then);
            }
        };
        then(self, found)
    }

    /// What a class's variable gives, which may be a descriptor or a function.
    pub(super) fn reach_value(&mut self, value: Value, access: Access, then: Continuation<Self>) -> Option<Value> {
        let descriptors = self.descriptors(value, static_symbol!("__get__"));
        self.separate(value, descriptors, |machine, is_descriptor, value| {
            if !is_descriptor {
                return machine.bind_functions(value, access, then);
            }
            let arguments = [access.instance.unwrap_or(Value::none()), machine.literal(&Constant::Class(access.class))];
            let value = machine.call_method(value, static_symbol!("__get__"), &Arguments::of(&arguments))?;
            then(machine, Found::Value(value))
        })
    }

    /// The members of a class variable's value that have this method of a descriptor.
    pub(super) fn descriptors(&mut self, value: Value, method: Symbol) -> Ty {
        self.members_where(value.ty, |machine, member| machine.world().has_method(member, method))
    }

    /// A function that a class variable holds becomes a method of the instance that reads it.
    fn bind_functions(&mut self, value: Value, access: Access, then: Continuation<Self>) -> Option<Value> {
        let Some(receiver) = access.instance else { return then(self, Found::Value(value)) };
        // CPython's builtin functions do not bind, and the library's plain functions stand for those.
        let functions = self.members_where(value.ty, |machine, member| {
            machine.function_of(member).is_some_and(|definition| {
                let definition = &machine.env().definitions[definition];
                !definition.library || definition.closure || definition.owner.is_some()
            })
        });
        self.separate(value, functions, |machine, is_function, value| match is_function {
            true => machine.split(value, |machine, function| then(machine, Found::Method { function, receiver })),
            false => then(machine, Found::Value(value)),
        })
    }

    pub(super) fn attached(&mut self, owner: &Constant, name: Symbol) -> Lvalue {
        let owner = self.literal(owner);
        let Member::Literal(owner) = self.member(owner) else { unreachable!("a constant's type is a literal") };
        Lvalue::Variable(Variable::Attached(owner, name))
    }
}
