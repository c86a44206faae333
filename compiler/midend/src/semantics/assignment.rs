//! Writing and deleting attributes.

use xc_frontend::{
    Annotation, ClassId, ClassKind, ClassMember, Constant, Hook, KnownClass, ModuleRole, Protocol, Symbol,
    static_symbol,
};

use super::call::Arguments;
use super::computed::{Name, is_special};
use super::dispatch::Action;
use super::host::Use;
use super::{Machine, Value};
use crate::failure::{Mistake, Refusal};
use crate::types::Member;

impl dyn Machine + '_ {
    pub(super) fn set_attribute(&mut self, object: Value, name: Symbol, value: Value) -> Option<Value> {
        if self.shares_dispatch(object) {
            return self.share(Action::Set(name), object, &[value]);
        }
        self.set_attribute_of_each(object, name, value)
    }

    pub(super) fn set_attribute_of_each(&mut self, object: Value, name: Symbol, value: Value) -> Option<Value> {
        let (writer, env) = (self.author(), self.env());
        let by_user = !env.definitions[writer].library;
        self.split_open(object, |machine, object| machine.assign_attribute(object, Name::Known(name), value, by_user))
    }

    /// An assignment to an attribute of a value with one member. The library's own pass a class's checks by.
    pub(super) fn assign_attribute(&mut self, object: Value, name: Name, value: Value, by_user: bool) -> Option<Value> {
        let (member, writer) = (self.member(object), self.author());
        let (guard, setter) = (Protocol::RefuseStore.symbol(), static_symbol!("__setattr__"));
        let text = self.text_of_name(name);
        let mut world = self.world();
        let class = world.class_of(member);
        // A plain subclass of a frozen dataclass may have other attributes.
        let is_frozen = world.lookup(class, guard).is_some_and(|(owner, _)| {
            owner == class || matches!(name, Name::Known(name) if world.field_annotation(owner, name).is_some())
        });
        let is_generated = world.env.definitions[writer].owner.is_some_and(|owner| !world.env.classes[owner].library);
        let is_intercepted = (by_user || is_generated) && world.constructor(class, setter).is_some();
        if is_frozen && by_user {
            self.call_special(object, guard, &Arguments::of(&[text]))?;
        }
        if is_intercepted {
            return self.call_special(object, setter, &Arguments::of(&[text, value])).and(Some(Value::none()));
        }
        self.store_attribute(object, name, value)
    }

    /// `object.__setattr__` on a value with one member.
    pub(super) fn store_attribute(&mut self, object: Value, name: Name, value: Value) -> Option<Value> {
        self.through_descriptor(object, name, static_symbol!("__set__"), &[object, value], &mut |machine| match name {
            Name::Known(name) => machine.store_plainly(object, name, value),
            Name::Other(_) if machine.has_namespace(object) => machine.store_unnamed(object, name, value),
            Name::Other(text) => machine.call_hook(Hook::NoAttribute, &[object, text]),
        })
    }

    /// Calls the method of the data descriptor that the object's class has under the name, if there is one.
    fn through_descriptor(
        &mut self,
        object: Value,
        name: Name,
        method: Symbol,
        arguments: &[Value],
        otherwise: &mut dyn FnMut(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        self.find_data_descriptor(object, name, &mut |machine, held| {
            let Some(held) = held else { return otherwise(machine) };
            let able = machine.descriptors(held, method);
            machine.separate(held, able, |machine, is_able, held| match is_able {
                true => machine.call_method(held, method, &Arguments::of(arguments)).and(Some(Value::none())),
                false => machine.raise(KnownClass::AttributeError, method.as_str()),
            })
        })
    }

    /// Whether a value with one member has a `__dict__`.
    pub(super) fn has_namespace(&mut self, object: Value) -> bool {
        let member = self.member(object);
        let class = self.world().class_of(member);
        match self.constant(object) {
            Some(Constant::Class(class)) => {
                !self.env().classes[class].library && self.env().classes[class].host.is_none()
            }
            Some(Constant::Module(module)) => self.env().modules[module].body.is_some(),
            Some(Constant::Function(id)) => !self.env().definitions[id].library && !self.env().is_embedding(),
            _ => {
                matches!(member, Member::Cell(_))
                    && self.env().classes[class].host.is_none()
                    && self.users_may_store(class, static_symbol!("__dict__"))
            }
        }
    }

    fn store_plainly(&mut self, object: Value, name: Symbol, value: Value) -> Option<Value> {
        let member = self.member(object);
        let class = self.world().class_of(member);
        let defined = self.world().lookup(class, name).map(|(_, member)| member);
        match (member, self.constant(object), &defined) {
            (_, Some(Constant::Module(module)), _) => self.set_module_attribute(module, name, value),
            (_, Some(Constant::Class(owner)), _) => self.set_class_attribute(owner, name, value),
            (_, Some(Constant::Function(function)), _)
                if self.env().is_hosts_function(function) && !name.as_str().starts_with("__") =>
            {
                self.refuse(Refusal::AttributeOfHostFunction(name))
            }
            (_, Some(Constant::Function(_)), _) => self.store_own(object, name, value),
            (_, _, Some(ClassMember::Property { setter: Some(setter), .. })) => {
                self.call_definition(*setter, None, &Arguments::of(&[object, value]))?;
                Some(Value::none())
            }
            (_, _, Some(ClassMember::Property { getter, .. })) => {
                self.mistake(Mistake::NoSetter { owner: member, name, getter: *getter })
            }
            _ if self.env().classes[class].host.as_ref().is_some_and(|host| host.invariants.contains(&name)) => {
                self.refuse(Refusal::AssignedInvariant(name))
            }
            _ if name.as_str() == "__class__" || name.as_str() == "__dict__" => {
                self.refuse(Refusal::SpecialAssignment(name))
            }
            (Member::Cell(_), _, _) if self.accepts_field(class, name) => self.store_own(object, name, value),
            (_, _, Some(_)) => self.mistake(Mistake::ReadOnlyAttribute { owner: member, name }),
            _ if name.as_str().starts_with("__") && self.cpython_has(object, name) => {
                self.refuse(Refusal::SpecialAssignment(name))
            }
            _ => self.mistake(Mistake::CannotAddAttribute { owner: member, name }),
        }
    }

    /// The value as a field with this name keeps it.
    pub(super) fn as_declared(&mut self, class: ClassId, name: Symbol, value: Value) -> Option<Value> {
        let value = match self.world().field_annotation(class, name).cloned() {
            Some(Annotation::Const) => return Some(value),
            Some(Annotation::Storage(storage)) => self.as_number(storage, value)?,
            Some(annotation) if let Some(machine_type) = annotation.machine_type(&*self.env().classes) => {
                let machine_type = self.literal(&Constant::Class(machine_type));
                self.call_hook(Hook::Pin, &[value, machine_type])?
            }
            _ => value,
        };
        Some(self.erase(value))
    }

    fn accepts_field(&mut self, class: ClassId, name: Symbol) -> bool {
        !self.writes_for_user() || self.users_may_store(class, name)
    }

    fn writes_for_user(&mut self) -> bool {
        let writer = self.author();
        let writer = &self.env().definitions[writer];
        !writer.library || writer.hook == Some(Hook::Setattr) || writer.name == static_symbol!("__setattr__")
    }

    fn users_may_store(&mut self, class: ClassId, name: Symbol) -> bool {
        let (exception, function) =
            (self.world().class(KnownClass::BaseException), self.world().class(KnownClass::Function));
        let env = self.env();
        env.classes[class].order.iter().any(|&id| match &env.classes[id] {
            base if base.library => {
                let builtin = env.has_role(base.module, ModuleRole::BuiltIn);
                id == exception || id == function || (!builtin && id == class)
            }
            base if matches!(base.kind, ClassKind::Generator { .. }) => false,
            base => base.slots.as_ref().is_none_or(|slots| slots.contains(&name)),
        })
    }

    fn set_class_attribute(&mut self, class: ClassId, name: Symbol, value: Value) -> Option<Value> {
        let (by_user, owner) = (self.writes_for_user(), self.literal(&Constant::Class(class)));
        let env = self.env();
        let class_name = env.classes[class].name;
        if env.classes[class].library && by_user {
            return self.mistake(Mistake::ImmutableClass { class, name });
        }
        let is_enum =
            env.classes[class].kind == ClassKind::Shared && self.world().defines(class, Protocol::ClassIter.symbol());
        match self.world().lookup(class, name) {
            Some(_) if is_enum && by_user => self.mistake(Mistake::ReassignedEnumMember(name)),
            Some((home, ClassMember::Variable(global))) if home == class && !self.env().is_fixed(global) => {
                self.store_global(global, value)
            }
            None | Some((_, ClassMember::Variable(_))) if by_user && self.env().classes[class].host.is_some() => {
                self.refuse(Refusal::NewAttributeOfHostClass { class, name })
            }
            None if !is_special(name) => self.store_own(owner, name, value),
            Some((home, member))
                if home != class && !is_special(name) && !matches!(member, ClassMember::Property { .. }) =>
            {
                self.store_own(owner, name, value)
            }
            _ => self.refuse(Refusal::MonkeyPatch { owner: class_name, name, is_class: true }),
        }
    }

    pub(super) fn delete_attribute(&mut self, object: Value, name: Symbol) -> Option<Value> {
        self.split_open(object, |machine, object| {
            let (member, method) = (machine.member(object), static_symbol!("__delattr__"));
            if !machine.world().is_overridden(member, method) {
                return machine.remove_attribute(object, Name::Known(name));
            }
            let text = machine.text(name.as_str());
            machine.call_special(object, method, &Arguments::of(&[text])).and(Some(Value::none()))
        })
    }

    /// `object.__delattr__` on a value with one member.
    pub(super) fn remove_attribute(&mut self, object: Value, name: Name) -> Option<Value> {
        let member = self.member(object);
        let class = self.world().class_of(member);
        self.through_descriptor(object, name, static_symbol!("__delete__"), &[object], &mut |machine| {
            let Name::Known(known) = name else { return machine.delete_own(object, name) };
            let is_declared = match machine.constant(object) {
                Some(Constant::Class(class)) => machine.env().classes[class].members.contains_key(&known),
                Some(Constant::Module(module)) => machine.env().module_member(module, known).is_some(),
                _ => !matches!(member, Member::Cell(_)),
            };
            match machine.world().lookup(class, known).map(|(_, member)| member) {
                Some(ClassMember::Property { deleter: Some(deleter), .. }) => {
                    machine.call_definition(deleter, None, &Arguments::of(&[object])).and(Some(Value::none()))
                }
                Some(ClassMember::Property { .. }) => {
                    machine.mistake(Mistake::NoDeleter { owner: member, name: known })
                }
                _ if is_declared || machine.world().defines(class, Protocol::RefuseStore.symbol()) => {
                    machine.refuse(Refusal::DeletedDefinition(known))
                }
                _ => {
                    if let Member::Cell(_) = member {
                        machine.note_use(object, known, Use::Read);
                    }
                    machine.delete_own(object, name)
                }
            }
        })
    }
}
