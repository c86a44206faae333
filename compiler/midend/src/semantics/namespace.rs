//! The dict of an object, a class or a module, which only those that need one have.
//!
//! It holds the attributes that no code names. Where a program reads `__dict__`, it also has a copy of all the others.
//! Either need is kept as the type of a field that holds nothing, so it spreads when cells merge.

use xc_frontend::{
    ClassId, ClassMember, Constant, HiddenField, Hook, Intrinsic, KnownClass, Marker, ModuleRole, Symbol,
    is_host_bookkeeping, is_private, static_symbol,
};

use super::attribute::{Access, Continuation, Found};
use super::call::Arguments;
use super::computed::{Name, Purpose, is_special};
use super::{Lvalue, Machine, Value, Variable};
use crate::failure::Refusal;
use crate::types::{Member, RecordKind, Ty};

#[derive(Clone, Copy)]
enum Need {
    Unnamed,
    Copies,
}

impl Need {
    fn field(self) -> Symbol {
        match self {
            Need::Unnamed => HiddenField::HasUnnamed.symbol(),
            Need::Copies => HiddenField::HasCopies.symbol(),
        }
    }
}

impl dyn Machine + '_ {
    /// The outer `None` means that there is no such intrinsic.
    pub(super) fn attribute_intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value]) -> Option<Option<Value>> {
        Some(match (intrinsic, arguments) {
            (Intrinsic::GetAttribute, &[object, name, ref default @ ..]) => {
                let default = default.first().copied();
                self.with_name(object, name, Purpose::Read, &mut |machine, object, name| match name {
                    Name::Known(name) => machine.get_attribute(object, name, default),
                    Name::Other(text) => machine.find_or_ask(object, name, &mut |machine, found| match found {
                        Found::Missing { .. } => {
                            default.or_else(|| machine.call_hook(Hook::NoAttribute, &[object, text]))
                        }
                        _ => machine.found_value(object, static_symbol!(""), found),
                    }),
                })
            }
            (Intrinsic::PlainAttribute, &[object, name]) => {
                self.with_name(object, name, Purpose::Read, &mut |machine, object, name| {
                    machine.find_own_or_held(object, name, &mut |machine, found| match found {
                        Found::Missing { .. } => {
                            let text = machine.text_of_name(name);
                            machine.call_hook(Hook::NoAttribute, &[object, text])
                        }
                        _ => machine.found_value(object, static_symbol!(""), found),
                    })
                })
            }
            (Intrinsic::SetAttribute, &[object, name, value]) => {
                self.with_name(object, name, Purpose::Write(value.ty), &mut |machine, object, name| {
                    machine.store_attribute(object, name, value)
                })
            }
            (Intrinsic::AssignAttribute, &[object, name, value]) => {
                self.with_name(object, name, Purpose::Write(value.ty), &mut |machine, object, name| {
                    machine.assign_attribute(object, name, value, true)
                })
            }
            (Intrinsic::DeleteAttribute, &[object, name]) => {
                self.with_name(object, name, Purpose::Write(Ty::NEVER), &mut Self::remove_attribute)
            }
            (Intrinsic::SetOwn, &[object, name, value]) => {
                self.with_name(object, name, Purpose::Write(value.ty), &mut |machine, object, name| match name {
                    Name::Known(known) => machine.store_own(object, known, value),
                    Name::Other(_) => machine.store_unnamed(object, name, value),
                })
            }
            (Intrinsic::DeleteOwn, &[object, name]) => {
                self.with_name(object, name, Purpose::Write(Ty::NEVER), &mut Self::delete_own)
            }
            (Intrinsic::OwnField, &[owner, name, default]) => self.attribute_name(name).and_then(|name| {
                self.split(owner, |machine, owner| {
                    let Some(place) = machine.own_place(owner, name) else { return Some(default) };
                    machine.if_set(place, &mut |_, value| Some(value.unwrap_or(default)))
                })
            }),
            (Intrinsic::EachField, &[owner, function, ref rest @ ..]) => {
                self.split_open(owner, |machine, owner| machine.each_field(owner, function, rest))
            }
            (Intrinsic::EachMember, &[class, function, ref rest @ ..]) => {
                self.with_class(class, |machine, class| machine.each_member(class, function, rest))
            }
            (Intrinsic::AllocateLike, &[object]) => self.split_open(object, |machine, object| {
                let member = machine.member(object);
                let class = machine.world().class_of(member);
                let blank = machine.allocate(class);
                let ty = machine.types().join(blank.ty, object.ty);
                Some(Value { ty, ..blank })
            }),
            (Intrinsic::HasTemplatePaths, []) => Some(Value::from_bool(self.env().has_template_paths())),
            (Intrinsic::HasWideSources, []) => Some(Value::from_bool(self.env().has_wide_sources())),
            (Intrinsic::IsAllUsers, &[class]) => self.with_class(class, |machine, class| {
                let (mut world, name) = (machine.world(), static_symbol!("__mro__"));
                let order = world.listed_ancestors(class, name).unwrap_or_default();
                let is_users =
                    |&class: &ClassId| !world.env.classes[class].library && world.env.classes[class].host.is_none();
                Some(Value::from_bool(order.len() > 1 && order[..order.len() - 1].iter().all(is_users)))
            }),
            (Intrinsic::Bind, &[function, receiver]) => self.split(function, |machine, function| {
                let member = machine.member(function);
                match machine.function_of(member) {
                    Some(definition) => machine.record(RecordKind::Method(definition), &[function, receiver]),
                    None => machine.refuse(Refusal::MethodFromNoFunction),
                }
            }),
            (Intrinsic::ReadingMayRaise, &[object, name]) => {
                let name = self.literal_text(name).map(Symbol::from);
                Some(
                    self.holds(object, |machine, member| {
                        name.is_none_or(|name| machine.reading_runs_code(member, name))
                    }),
                )
            }
            _ => return None,
        })
    }

    /// Where a value with one member keeps an attribute that no class or module declares.
    pub(super) fn own_place(&mut self, owner: Value, name: Symbol) -> Option<Lvalue> {
        match (self.member(owner), self.constant(owner)) {
            (Member::Cell(_), _) => Some(Lvalue::Field(owner, name)),
            (Member::Literal(owner), Some(Constant::Class(_) | Constant::Module(_) | Constant::Function(_))) => {
                Some(Lvalue::Variable(Variable::Attached(owner, name)))
            }
            _ => None,
        }
    }

    fn needs(&mut self, owner: Value, need: Need) -> bool {
        self.own_place(owner, need.field()).is_some_and(|place| self.peek(place) != Ty::NEVER)
    }

    fn note_need(&mut self, owner: Value, need: Need) {
        self.own_place(owner, need.field()).into_iter().for_each(|place| self.widen_type(place, Ty::NONE));
    }

    /// Runs `then` with the value of a place that may not be set.
    fn if_set(
        &mut self,
        place: Lvalue,
        then: &mut dyn FnMut(&mut Self, Option<Value>) -> Option<Value>,
    ) -> Option<Value> {
        let missing =
            &mut |machine: &mut Self, then: Continuation<Self>| then(machine, Found::Missing { surely: true });
        let flagged = match place {
            Lvalue::Field(object, name) if self.peek(place) != Ty::NEVER => {
                let types = self.types();
                let kind = types.cell_kind(types.cell_of(object.ty));
                self.world().needs_flag(kind, name)
            }
            _ => true,
        };
        let then =
            &mut |machine: &mut Self, found| then(machine, if let Found::Value(it) = found { Some(it) } else { None });
        self.find_in_place(place, flagged, then, missing)
    }

    /// `__dict__`.
    pub(super) fn namespace(&mut self, owner: Value) -> Option<Value> {
        self.note_need(owner, Need::Copies);
        let hook = match self.constant(owner) {
            Some(Constant::Class(_)) => Hook::ClassNamespace,
            Some(Constant::Module(_)) => Hook::ModuleNamespace,
            _ => Hook::InstanceNamespace,
        };
        self.call_hook(hook, &[owner])
    }

    pub(super) fn store_own(&mut self, owner: Value, name: Symbol, value: Value) -> Option<Value> {
        let place = self.own_place(owner, name).expect("only what has attributes is given one");
        let (member, mut value) = (self.member(owner), value);
        if let Member::Cell(_) = member {
            let class = self.world().class_of(member);
            value = self.as_declared(class, name, value)?;
        }
        self.store(place, value);
        self.copy_to_namespace(owner, name, value)?;
        if let Member::Cell(_) = member { self.note_field_write(owner, name) } else { Some(Value::none()) }
    }

    fn copy_to_namespace(&mut self, owner: Value, name: Symbol, value: Value) -> Option<Value> {
        let writer = self.author();
        let (object, env) = (self.world().class(KnownClass::Object), self.env());
        // What the library's classes keep in fields, CPython's keep outside the dict.
        let is_built_in = env.definitions[writer]
            .owner
            .is_some_and(|owner| owner != object && env.has_role(env.classes[owner].module, ModuleRole::Exceptions));
        if is_private(name) || is_built_in || !self.needs(owner, Need::Copies) {
            return Some(Value::none());
        }
        let text = self.text(xc_frontend::key_of_field(name));
        self.call_hook(Hook::NoteAttribute, &[owner, text, value])
    }

    pub(super) fn store_unnamed(&mut self, owner: Value, name: Name, value: Value) -> Option<Value> {
        self.note_need(owner, Need::Unnamed);
        let text = self.text_of_name(name);
        self.call_hook(Hook::NoteAttribute, &[owner, text, value])
    }

    pub(super) fn delete_own(&mut self, owner: Value, name: Name) -> Option<Value> {
        let Name::Known(known) = name else { return self.delete_unnamed(owner, name) };
        let Some(place) = self.own_place(owner, known) else { return self.delete_unnamed(owner, name) };
        if let Member::Cell(cell) = self.member(owner) {
            let kind = self.types().cell_kind(cell);
            if !self.world().needs_flag(kind, known) {
                return self.refuse(Refusal::RemovedFromNamespace(known));
            }
        }
        self.if_set(place, &mut |machine, value| {
            if value.is_none() {
                return machine.delete_unnamed(owner, name);
            }
            machine.clear(place);
            let absent = machine.literal(&Constant::Marker(Marker::Absent));
            machine.copy_to_namespace(owner, known, absent)?;
            if let Lvalue::Field(..) = place { machine.note_field_write(owner, known) } else { Some(Value::none()) }
        })
    }

    fn delete_unnamed(&mut self, owner: Value, name: Name) -> Option<Value> {
        let arguments = [owner, self.text_of_name(name)];
        let hook = if self.needs(owner, Need::Unnamed) { Hook::ForgetAttribute } else { Hook::NoAttribute };
        self.call_hook(hook, &arguments)
    }

    /// Goes on with a search that no named attribute has ended: in the dicts.
    pub(super) fn find_elsewhere(
        &mut self,
        object: Value,
        name: Name,
        surely: bool,
        then: Continuation<Self>,
    ) -> Option<Value> {
        let member = self.member(object);
        let access = match self.constant(object) {
            Some(Constant::Class(class)) => Access { class, instance: None },
            _ => Access { class: self.world().class_of(member), instance: Some(object) },
        };
        let mut owners = Vec::new();
        if !matches!(name, Name::Known(name) if is_special(name)) {
            let world = self.world();
            let is_named =
                matches!(name, Name::Known(name) if world.knowledge.prescan.sets_field(world.env, access.class, name));
            owners.extend(access.instance.filter(|_| surely && !is_named));
            owners.extend(self.users_classes(access.class));
            owners.retain(|&owner| self.needs(owner, Need::Unnamed));
        }
        let text = self.text_of_name(name);
        self.find_unnamed(&owners, text, &mut |machine, found| match found {
            Some((owner, value)) if matches!(machine.constant(owner), Some(Constant::Class(_))) => {
                machine.reach_value(value, access, then)
            }
            Some((_, value)) => then(machine, Found::Value(value)),
            None => then(machine, Found::Missing { surely: surely && owners.is_empty() }),
        })
    }

    fn users_classes(&mut self, class: ClassId) -> Vec<Value> {
        let mut order = self.env().classes[class].order.clone();
        order.retain(|&class| !self.env().classes[class].library);
        order.into_iter().map(|class| self.literal(&Constant::Class(class))).collect()
    }

    /// Gives `then` the first of the owners that has the name in its dict, and the value there.
    fn find_unnamed(&mut self, owners: &[Value], text: Value, then: Lookup<Self>) -> Option<Value> {
        let Some((&owner, rest)) = owners.split_first() else { return then(self, None) };
        let value = self.call_hook(Hook::UnnamedAttribute, &[owner, text])?;
        let absent = self.literal(&Constant::Marker(Marker::Absent));
        self.separate(value, absent.ty, |machine, is_absent, value| match is_absent {
            true => machine.find_unnamed(rest, text, then),
            false => then(machine, Some((owner, value))),
        })
    }

    /// Gives `then` what the class or a base was given under the name after its `class` statement.
    pub(super) fn find_added(&mut self, class: ClassId, name: Name, then: Lookup<Self>) -> Option<Value> {
        let classes = self.users_classes(class);
        self.find_added_in(&classes, name, then)
    }

    fn find_added_in(&mut self, classes: &[Value], name: Name, then: Lookup<Self>) -> Option<Value> {
        let Some((&owner, rest)) = classes.split_first() else { return then(self, None) };
        let further = &mut |machine: &mut Self, value: Option<Value>| {
            if let Some(value) = value {
                return then(machine, Some((owner, value)));
            }
            let (owners, text) =
                (Vec::from_iter(machine.needs(owner, Need::Unnamed).then_some(owner)), machine.text_of_name(name));
            machine.find_unnamed(&owners, text, &mut |machine, found| match found {
                Some(_) => then(machine, found),
                None => machine.find_added_in(rest, name, then),
            })
        };
        match name {
            Name::Known(name) if let Some(place) = self.own_place(owner, name) => self.if_set(place, further),
            _ => further(self, None),
        }
    }

    fn reading_runs_code(&mut self, member: Member, name: Symbol) -> bool {
        let class = match self.types().member_constant(member).cloned() {
            Some(Constant::Module(module)) => return self.module_fallback(module).is_some(),
            Some(Constant::Class(class)) => class,
            _ => self.world().class_of(member),
        };
        let world = self.world();
        world.defines(class, static_symbol!("__getattr__"))
            || match world.lookup(class, name) {
                Some((_, ClassMember::Method(_) | ClassMember::StaticMethod(_) | ClassMember::ClassMethod(_))) => false,
                Some((_, ClassMember::Property { .. })) => true,
                _ => world.knowledge.prescan.has_descriptors,
            }
            || matches!(member, Member::Raised)
            || world.env.is_embedding()
    }

    fn each_field(&mut self, owner: Value, function: Value, rest: &[Value]) -> Option<Value> {
        if self.is_of_the_host(owner) {
            return self.refuse(Refusal::AllAttributesOfHostObject);
        }
        for name in self.stored_names(owner) {
            if [Need::Unnamed, Need::Copies].iter().any(|need| need.field() == name) || is_host_bookkeeping(name) {
                continue;
            }
            let (place, text) = (self.own_place(owner, name)?, self.text(name.as_str()));
            self.if_set(place, &mut |machine, value| match value {
                Some(value) => {
                    machine.call(function, &Arguments::of(&[&[text, value], rest].concat())).and(Some(Value::none()))
                }
                None => Some(Value::none()),
            })?;
        }
        Some(Value::none())
    }

    fn each_member(&mut self, class: ClassId, function: Value, rest: &[Value]) -> Option<Value> {
        for (name, member) in self.env().classes[class].members.clone() {
            let is_set = if let ClassMember::Variable(global) = member {
                self.has_value(global)
            } else {
                Value::from_bool(true)
            };
            let text = self.text(name.as_str());
            self.branch(is_set, |machine, is_set| {
                if is_set && !is_private(name) {
                    let value = machine.member_object(&member)?;
                    machine.call(function, &Arguments::of(&[&[text, value], rest].concat()))?;
                }
                Some(Value::none())
            })?;
        }
        Some(Value::none())
    }

    /// What a class's own dict holds for a member.
    pub(super) fn member_object(&mut self, member: &ClassMember) -> Option<Value> {
        let (wrapper, functions) = match *member {
            ClassMember::Constant(ref constant) => return Some(self.literal(constant)),
            ClassMember::Variable(global) => return self.load_global(global),
            ClassMember::Method(method) => return Some(self.literal(&Constant::Function(method))),
            ClassMember::StaticMethod(method) => (Hook::StaticMethod, vec![Some(method)]),
            ClassMember::ClassMethod(method) => (Hook::ClassMethod, vec![Some(method)]),
            ClassMember::Property { getter, setter, deleter } => {
                (Hook::PropertyOf, vec![Some(getter), setter, deleter])
            }
        };
        let functions = functions.into_iter().map(|function| function.map_or(Constant::None, Constant::Function));
        let functions: Vec<_> = functions.map(|function| self.literal(&function)).collect();
        self.call_hook(wrapper, &functions)
    }
}

type Lookup<'a, M> = &'a mut dyn FnMut(&mut M, Option<(Value, Value)>) -> Option<Value>;
