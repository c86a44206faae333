//! Attributes whose names are computed: a switch over the names that the object is known to have.

use xc_frontend::{ClassId, ClassMember, Constant, Hook, Symbol};
use xc_ssa as il;

use super::{Machine, Value};
use crate::types::{Member, Ty};
use crate::world::World;

#[derive(Clone, Copy)]
pub(super) enum Name {
    Known(Symbol),
    /// A `str` that is none of the names that the object is known to have.
    Other(Value),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Read,
    /// Of a value of this type, or to delete.
    Write(Ty),
}

/// The names of an object, as one purpose sees them.
#[derive(Default)]
struct Names {
    served: Vec<Symbol>,
    /// Those that CPython would serve and xc cannot.
    barred: Vec<Symbol>,
}

type Arm<'a, M> = &'a mut dyn FnMut(&mut M, Value, Name) -> Option<Value>;

impl dyn Machine + '_ {
    /// Runs `arm` for each member of the object, and each name that the text may hold.
    pub(super) fn with_name(&mut self, object: Value, text: Value, purpose: Purpose, arm: Arm<Self>) -> Option<Value> {
        if let Some(Constant::Str(_)) = self.constant(text) {
            let name = self.attribute_name(text)?;
            return self.split_open(object, |machine, object| arm(machine, object, Name::Known(name)));
        }
        self.speculate();
        let pattern = self.call_hook(Hook::PatternOfName, &[text])?;
        self.split(pattern, |machine, pattern| {
            let [text, prefix, suffix] = machine.fields(pattern)[..] else {
                unreachable!("a pattern has three fields")
            };
            let [prefix, suffix] = [prefix, suffix].map(|part| machine.literal_text(part).unwrap_or_default());
            let fits = |name: &Symbol| {
                let name = name.as_str();
                name.starts_with(&prefix) && name.ends_with(&suffix) && !name.contains(['$', ' '])
            };
            machine.split_open(object, |machine, object| {
                let Names { mut served, mut barred } = machine.names_of(object, purpose);
                served.retain(|name| prefix.starts_with("__") || !is_special(*name));
                barred.retain(|name| !is_special(*name));
                let [served_text, barred_text] = [&mut served, &mut barred].map(|names| {
                    names.retain(fits);
                    names.sort_unstable_by_key(|name| name.as_str());
                    names.dedup();
                    machine.text(&names.iter().map(|name| format!("{name} ")).collect::<String>())
                });
                let position = machine.call_hook(Hook::PositionOfName, &[text, served_text, barred_text])?;
                let names: Vec<_> = served.into_iter().map(Name::Known).chain([Name::Other(text)]).collect();
                machine.select_by_position(&names, 0, position, &mut |machine, &name| match name {
                    Name::Other(text) if machine.is_of_the_host(object) => machine.call_hook(Hook::NotSent, &[text]),
                    _ => arm(machine, object, name),
                })
            })
        })
    }

    /// A binary search for the item, where the first of `items` has the position `first`.
    pub(super) fn select_by_position<T>(
        &mut self,
        items: &[T],
        first: usize,
        position: Value,
        arm: &mut dyn FnMut(&mut Self, &T) -> Option<Value>,
    ) -> Option<Value> {
        if items.len() <= 1 {
            return arm(self, items.first()?);
        }
        let half = items.len() / 2;
        let middle = self.integer((first + half) as i64);
        let registers = [self.register(position), self.register(middle)];
        let is_before = self.compare(il::CompareOp::Lt, registers[0], registers[1]);
        self.branch(is_before, |machine, is_before| match is_before {
            true => machine.select_by_position(&items[..half], first, position, arm),
            false => machine.select_by_position(&items[half..], first + half, position, arm),
        })
    }

    pub(super) fn text_of_name(&mut self, name: Name) -> Value {
        match name {
            Name::Known(name) => self.text(name.as_str()),
            Name::Other(text) => text,
        }
    }

    fn names_of(&mut self, object: Value, purpose: Purpose) -> Names {
        let member = self.member(object);
        let mut names = Names { served: self.stored_names(object), barred: Vec::new() };
        match self.constant(object) {
            Some(Constant::Module(module)) => {
                for (name, is_assignable) in self.env().module_attributes(module) {
                    let is_served = is_assignable || purpose == Purpose::Read;
                    if is_served { &mut names.served } else { &mut names.barred }.push(name);
                }
            }
            Some(Constant::Class(class)) => self.add_class_names(&mut names, class, purpose, false),
            _ => {
                let mut world = self.world();
                let class = world.class_of(member);
                names.served.extend(world.knowledge.prescan.fields_of(world.env, class));
                names.served.extend(world.env.classes[class].host.iter().flat_map(|host| &host.fields));
                if !matches!(member, Member::Cell(_)) {
                    names.served.extend(world.env.classes[world.layout_owner(class)].fields.keys());
                }
                self.add_class_names(&mut names, class, purpose, true);
            }
        }
        names
    }

    fn add_class_names(&mut self, names: &mut Names, class: ClassId, purpose: Purpose, for_instance: bool) {
        // Only something callable stands in for a method. Storing anything else would spoil the type of every call.
        let is_callable = match purpose {
            Purpose::Read => true,
            Purpose::Write(ty) => self.members_where(ty, |machine, it| machine.world().is_callable(it)) != Ty::NEVER,
        };
        for base in self.env().classes[class].order.clone() {
            let owner = self.literal(&Constant::Class(base));
            names.served.extend(self.stored_names(owner));
            names.barred.extend(self.cpython_names(base));
            let World { env, knowledge, .. } = self.world();
            names.served.extend(env.classes[base].slots.iter().flatten().filter(|_| for_instance));
            for (&name, member) in &env.classes[base].members {
                let is_served = match member {
                    ClassMember::Variable(global)
                        if matches!(knowledge.prescan.constants.get(global), Some(Constant::Function(_))) =>
                    {
                        is_callable
                    }
                    ClassMember::Variable(_) | ClassMember::Constant(_) => true,
                    ClassMember::Property { .. } => for_instance || purpose == Purpose::Read,
                    _ => is_callable && (for_instance || purpose == Purpose::Read),
                };
                if is_served { &mut names.served } else { &mut names.barred }.push(name);
            }
        }
    }
}

pub(super) fn is_special(name: Symbol) -> bool {
    name.as_str().starts_with("__") && name.as_str().ends_with("__")
}
