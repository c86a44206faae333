//! Writing and deleting attributes.

use xc_frontend::{Annotation, ClassId, ClassKind, ClassMember, Constant, Symbol, static_symbol};

use super::call::Arguments;
use super::host::Use;
use super::{Machine, Place, Value};
use crate::types::{Member, Ty};

impl dyn Machine + '_ {
    pub(super) fn set_attribute(&mut self, object: Value, name: Symbol, value: Value) -> Option<Value> {
        self.split_open(object, |machine, object| {
            let member = machine.member(object);
            let class = machine.world().class_of(member);
            let reader = machine.routine().definition();
            let guard = static_symbol!("$refuse_store");
            // A plain subclass of a frozen dataclass may have other attributes.
            let world = machine.world();
            let is_frozen = world
                .lookup(class, guard)
                .is_some_and(|(owner, _)| owner == class || world.field_annotation(owner, name).is_some());
            if is_frozen && !world.env.definitions[reader].library {
                let name = machine.text(name.as_str());
                machine.call_special(object, guard, &Arguments::of(&[name]))?;
            }
            let (setter, mut world) = (static_symbol!("__setattr__"), machine.world());
            let is_users = !world.env.definitions[reader].library
                || world.env.definitions[reader].owner.is_some_and(|owner| !world.env.classes[owner].library);
            if is_users && world.is_overridden(member, setter) {
                let name = machine.text(name.as_str());
                return machine.call_special(object, setter, &Arguments::of(&[name, value])).and(Some(Value::none()));
            }
            machine.store_attribute(object, name, value)
        })
    }

    /// `object.__setattr__` on a value with one member.
    pub(super) fn store_attribute(&mut self, object: Value, name: Symbol, value: Value) -> Option<Value> {
        let (member, set) = (self.member(object), static_symbol!("__set__"));
        let class = self.world().class_of(member);
        let Some(global) = self.world().possible_descriptor(class, name) else {
            return self.store_plainly(object, name, value);
        };
        let held = self.load_global(global)?;
        let descriptors = self.descriptors(held, set);
        self.separate(held, descriptors, |machine, is_descriptor, held| match is_descriptor {
            true => machine.call_method(held, set, &Arguments::of(&[object, value])).and(Some(Value::none())),
            false => machine.store_plainly(object, name, value),
        })
    }

    fn store_plainly(&mut self, object: Value, name: Symbol, value: Value) -> Option<Value> {
        let member = self.member(object);
        let class = self.world().class_of(member);
        let class_name = self.world().class_name(member);
        let defined = self.world().lookup(class, name).map(|(_, member)| member);
        match (member, self.constant(object), &defined) {
            (_, Some(Constant::Module(module)), _) => self.set_module_attribute(module, name, value),
            (_, Some(Constant::Class(owner)), _) => self.set_class_attribute(owner, name, value),
            (_, Some(Constant::Function(function)), _)
                if self.env().is_hosts_function(function) && !name.as_str().starts_with("__") =>
            {
                self.refuse(
                    format!("a kernel cannot assign '{name}' on one of the script's functions"),
                    "keep it in a global variable or an object",
                )
            }
            (_, Some(function @ Constant::Function(_)), _) => {
                let place = self.attached(&function, name);
                self.store(place, value);
                Some(Value::none())
            }
            (_, _, Some(ClassMember::Property { setter: Some(setter), .. })) => {
                self.call_definition(*setter, None, &Arguments::of(&[object, value]))?;
                Some(Value::none())
            }
            (_, _, Some(ClassMember::Property { getter, .. })) => {
                let message = match self.env().definitions[*getter].library {
                    true => "can't set attribute".to_owned(),
                    false => format!("property '{name}' of '{class_name}' object has no setter"),
                };
                self.mistake("AttributeError", message)
            }
            _ if self.env().classes[class].host.as_ref().is_some_and(|host| host.invariants.contains(&name)) => self
                .refuse(
                    format!("cannot assign '{name}': it is declared invariant"),
                    "take it out of kernel_invariants, or drop its Final",
                ),
            _ if name.as_str() == "__class__" || name.as_str() == "__dict__" => {
                self.refuse(format!("assigning '{name}' is not supported"), "")
            }
            (Member::Cell(_), _, _) if self.accepts_field(class, name) => {
                let value = self.as_declared(class, name, value)?;
                self.store(Place::Field(object, name), value);
                self.note_field_write(object, name)
            }
            (_, _, Some(_)) => {
                self.mistake("AttributeError", format!("'{class_name}' object attribute '{name}' is read-only"))
            }
            _ if name.as_str().starts_with("__") && self.cpython_has(object, name) => {
                self.refuse(format!("assigning '{name}' is not supported"), "")
            }
            _ => self.mistake("AttributeError", format!("'{class_name}' object has no attribute '{name}'")),
        }
    }

    /// The value as a field with this name keeps it.
    pub(super) fn as_declared(&mut self, class: ClassId, name: Symbol, value: Value) -> Option<Value> {
        let value = match self.world().field_annotation(class, name).cloned() {
            Some(Annotation::Const) => return Some(value),
            Some(Annotation::Storage(storage)) => self.as_number(storage, value)?,
            Some(annotation) if let Some(machine_type) = self.env().machine_type(&annotation) => {
                let machine_type = self.literal(&Constant::Class(machine_type));
                self.call_hook("pin", &[value, machine_type])?
            }
            _ => value,
        };
        Some(self.erase(value))
    }

    fn accepts_field(&mut self, class: ClassId, name: Symbol) -> bool {
        let writer = self.routine().definition();
        let (exception, function) = (self.world().class("BaseException"), self.world().class("function"));
        let env = self.env();
        (env.definitions[writer].library && env.definitions[writer].name.as_str() != "__setattr__")
            || env.classes[class].order.iter().any(|&id| match &env.classes[id] {
                base if base.library => {
                    let builtin = env.modules[base.module].name.as_str().starts_with("_xc");
                    id == exception || id == function || (!builtin && id == class)
                }
                base if matches!(base.kind, ClassKind::Generator { .. }) => false,
                base => base.slots.as_ref().is_none_or(|slots| slots.contains(&name)),
            })
    }

    fn set_class_attribute(&mut self, class: ClassId, name: Symbol, value: Value) -> Option<Value> {
        let writer = self.routine().definition();
        let env = self.env();
        let class_name = env.classes[class].name;
        let by_user = !env.definitions[writer].library;
        if env.classes[class].library && by_user {
            return self.type_error(format!("cannot set '{name}' attribute of immutable type '{class_name}'"));
        }
        let is_enum =
            env.classes[class].kind == ClassKind::Shared && self.world().defines(class, static_symbol!("$class_iter"));
        match self.world().lookup(class, name) {
            Some(_) if is_enum && by_user => self.mistake("AttributeError", format!("cannot reassign member '{name}'")),
            Some((owner, ClassMember::Variable(global))) if owner == class => self.store_global(global, value),
            None | Some((_, ClassMember::Variable(_))) if by_user && self.env().classes[class].host.is_some() => self
                .refuse(
                    format!("a kernel cannot give '{class_name}' the new attribute '{name}'"),
                    "give it a first value in the class",
                ),
            None | Some((_, ClassMember::Variable(_))) if !name.as_str().starts_with("__") => {
                let place = self.attached(&Constant::Class(class), name);
                self.store(place, value);
                Some(Value::none())
            }
            _ => self.refuse(
                format!("monkey-patching is not supported: cannot assign '{class_name}.{name}'"),
                "override it in a subclass",
            ),
        }
    }

    pub(super) fn delete_attribute(&mut self, object: Value, name: Symbol) -> Option<Value> {
        self.split_open(object, |machine, object| {
            let member = machine.member(object);
            let class = machine.world().class_of(member);
            let message = format!("'{}' object has no attribute '{name}'", machine.world().class_name(member));
            match (member, machine.world().lookup(class, name).map(|(_, member)| member)) {
                (_, Some(ClassMember::Property { deleter: Some(deleter), .. })) => {
                    machine.call_definition(deleter, None, &Arguments::of(&[object]))?;
                    Some(Value::none())
                }
                (_, Some(ClassMember::Property { .. })) => {
                    let class = machine.world().class_name(member);
                    machine.mistake("AttributeError", format!("property '{name}' of '{class}' object has no deleter"))
                }
                (Member::Cell(_), _) if !machine.world().defines(class, static_symbol!("$refuse_store")) => {
                    let place = Place::Field(object, name);
                    machine.note_use(object, name, Use::Read);
                    let is_set =
                        if machine.peek(place) == Ty::NEVER { Value::from_bool(false) } else { machine.is_set(place) };
                    machine.branch(is_set, |machine, is_set| {
                        if !is_set {
                            return machine.raise("AttributeError", &message);
                        }
                        machine.clear(place);
                        machine.note_field_write(object, name)
                    })
                }
                _ => machine
                    .refuse(format!("cannot delete '{name}': only an instance's own attributes can be deleted"), ""),
            }
        })
    }
}
