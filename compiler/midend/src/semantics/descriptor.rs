//! Finds the data descriptors that a class holds as values. A plain `@property` is a member, and needs no search.

use xc_frontend::{ClassId, ClassMember, Symbol, static_symbol};

use super::computed::Name;
use super::{Machine, Value};
use crate::types::Member;

type Then<'a, M> = &'a mut dyn FnMut(&mut M, Option<Value>) -> Option<Value>;

impl dyn Machine + '_ {
    /// Gives `then` what takes over the attribute of a value with one member, if anything does.
    pub(super) fn find_data_descriptor(&mut self, object: Value, name: Name, then: Then<Self>) -> Option<Value> {
        let member = self.member(object);
        let class = self.world().class_of(member);
        let offer = &mut |machine: &mut Self, held: Option<Value>| {
            let Some(held) = held else { return then(machine, None) };
            let descriptors = machine.members_where(held.ty, |machine, member| {
                [static_symbol!("__set__"), static_symbol!("__delete__")]
                    .into_iter()
                    .any(|it| machine.world().has_method(member, it))
            });
            machine.separate(held, descriptors, |machine, is_descriptor, held| {
                then(machine, is_descriptor.then_some(held))
            })
        };
        let (world, known) = (self.world(), if let Name::Known(name) = name { Some(name) } else { None });
        match known {
            _ if !matches!(member, Member::Cell(_)) => offer(self, None),
            Some(name) if world.may_hold_descriptor(class, name) => {
                let order = world.env.classes[class].order.clone();
                self.find_held(&order, name, offer)
            }
            _ if world.may_gain_descriptor(class, known) => {
                self.find_added(class, name, &mut |machine, found| offer(machine, found.map(|(_, held)| held)))
            }
            _ => offer(self, None),
        }
    }

    /// The first of the classes' members that is set.
    fn find_held(&mut self, order: &[ClassId], name: Symbol, then: Then<Self>) -> Option<Value> {
        let Some((class, member)) = self.world().lookup_in(order, name) else { return then(self, None) };
        let is_set = match member {
            ClassMember::Variable(global) => self.has_value(global),
            ClassMember::Property { .. } => Value::from_bool(true),
            _ => return then(self, None),
        };
        let rest = &order[order.iter().position(|&other| other == class)? + 1..];
        self.branch(is_set, |machine, is_set| match is_set {
            true => machine.member_object(&member).and_then(|held| then(machine, Some(held))),
            false => machine.find_held(rest, name, then),
        })
    }
}
