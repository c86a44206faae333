//! What kernels need in order to keep host objects in step: which fields they use, and where they write.
//!
//! An object's uses are kept as the types of two fields that hold nothing, so they merge when cells do.

use xc_frontend::{
    Constant, HiddenField, Hook, Intrinsic, KnownClass, Marker, Protocol, Symbol, is_host_bookkeeping, is_private,
};

use super::call::Arguments;
use super::{Lvalue, Machine, Value};
use crate::types::{CellKind, Member, Ty};

#[derive(Clone, Copy)]
pub(super) enum Use {
    Read,
    Stored,
}

impl Use {
    fn place(self, object: Value) -> Lvalue {
        Lvalue::Field(
            object,
            if matches!(self, Use::Read) { HiddenField::HostRead.symbol() } else { HiddenField::HostStored.symbol() },
        )
    }
}

impl dyn Machine + '_ {
    pub(super) fn note_use(&mut self, object: Value, name: Symbol, kind: Use) {
        if self.env().is_embedding() && !is_private(name) {
            let name = self.literal(&Constant::Marker(Marker::Name(name)));
            self.widen_type(kind.place(object), name.ty);
        }
    }

    /// In the order of the alphabet, which does not depend on the order of work.
    fn used_names(&mut self, object: Value, kind: Use) -> Vec<Symbol> {
        let noted = self.peek(kind.place(object));
        let types = self.types();
        let mut names = Vec::new();
        for &member in types.members(noted).iter() {
            if let Some(&Constant::Marker(Marker::Name(name))) = types.member_constant(member) {
                names.push(name);
            }
        }
        names.sort_unstable_by_key(|name| name.as_str());
        names
    }

    /// Whether a value with one member is a class of the script's or an instance, and so may lack what no code names.
    pub(super) fn is_of_the_host(&mut self, subject: Value) -> bool {
        let member = self.member(subject);
        let class = match self.constant(subject) {
            Some(Constant::Class(class)) => class,
            _ => self.world().class_of(member),
        };
        self.env().classes[class].host.is_some()
    }

    fn is_watched(&mut self, member: Member) -> bool {
        let object = Value::of(self.types().single(member));
        matches!(member, Member::Cell(_)) && self.peek(Lvalue::Field(object, Protocol::HostStop.symbol())) != Ty::NEVER
    }

    /// After a store to, or a deletion of, a field of a value that is one cell.
    pub(super) fn note_field_write(&mut self, object: Value, name: Symbol) -> Option<Value> {
        self.note_use(object, name, Use::Stored);
        if is_host_bookkeeping(name) {
            return Some(Value::none());
        }
        let [start, count] = [0, 1].map(|number| self.integer(number));
        self.note_write(object, start, count)
    }

    /// Tells the library of a write to part of something that the host also has.
    pub(super) fn note_write(&mut self, target: Value, start: Value, count: Value) -> Option<Value> {
        if !self.env().is_embedding() {
            return Some(Value::none());
        }
        let watched = self.members_where(target.ty, Self::is_watched);
        self.separate(target, watched, |machine, is_watched, target| match is_watched {
            true => machine.call_hook(Hook::NoteWrite, &[target, start, count]),
            false => Some(Value::none()),
        })
    }

    /// The plain `Memory` within a `WatchedMemory`, and anything else as it is.
    pub(super) fn unwatched(&mut self, memory: Value) -> Option<Value> {
        if !self.env().is_embedding() {
            return Some(memory);
        }
        let wrapper = CellKind::Object(self.world().class(KnownClass::WatchedMemory));
        let wrappers = self.types().filter(
            memory.ty,
            |types, member| matches!(member, Member::Cell(cell) if types.cell_kind(cell) == wrapper),
        );
        self.separate(memory, wrappers, |machine, is_wrapper, memory| match is_wrapper {
            true => machine.load(Lvalue::Field(memory, Protocol::Memory.symbol())),
            false => Some(memory),
        })
    }

    /// The outer `None` means that there is no such intrinsic.
    pub(super) fn host_intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value]) -> Option<Option<Value>> {
        Some(match (intrinsic, arguments) {
            (Intrinsic::WhenRead, &[object, name, function]) => self.attribute_name(name).and_then(|name| {
                if self.used_names(object, Use::Read).contains(&name) {
                    self.call(function, &Arguments::of(&[object]))?;
                }
                Some(Value::none())
            }),
            (Intrinsic::InstanceNumber, []) => Some(self.integer(self.instance_number().into())),
            (Intrinsic::AddressOfWrapper, &[memory]) => self.address_of_itself(memory),
            (Intrinsic::PutField, &[object, name, value]) => self.attribute_name(name).map(|name| {
                let value = self.erase(value);
                self.own_place(object, name).into_iter().for_each(|place| self.store(place, value));
                Value::none()
            }),
            (Intrinsic::EachStoredField, &[object, function]) => self.split_open(object, |machine, object| {
                let is_cell = matches!(machine.member(object), Member::Cell(_));
                for name in if is_cell { machine.used_names(object, Use::Stored) } else { Vec::new() } {
                    machine.visit_field(object, name, function)?;
                }
                Some(Value::none())
            }),
            _ => return None,
        })
    }

    fn visit_field(&mut self, object: Value, name: Symbol, function: Value) -> Option<Value> {
        let (place, text) = (Lvalue::Field(object, name), self.text(name.as_str()));
        let is_set = if self.peek(place) == Ty::NEVER { Value::from_bool(false) } else { self.is_set(place) };
        let is_read = self.used_names(object, Use::Read).contains(&name);
        self.branch(is_set, |machine, is_set| {
            let value = if is_set { machine.load(place)? } else { machine.literal(&Constant::Marker(Marker::Absent)) };
            let keeps = machine.call(function, &Arguments::of(&[text, value]))?;
            machine.branch(keeps, |machine, keeps| {
                if !keeps && !is_read {
                    machine.clear(place);
                }
                Some(Value::none())
            })
        })
    }
}
