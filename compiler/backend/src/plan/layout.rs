//! How values are held in registers and in memory.
//!
//! A value is a flat list of scalars, its leaves. A leaf is either always a reference or never one, whichever member
//! a union holds, so counting and collecting need no case analysis.

use std::cmp::Reverse;

use cranelift_entity::SecondaryMap;
use smallvec::{SmallVec, smallvec};
use xc_ssa::{Type, TypeId, Types};

use super::usage::Usage;
use crate::Error;

// These agree with `runtime/src/memory`.
pub const NUMBER_OFFSET: u32 = 4;
pub const FIELDS_OFFSET: u32 = 8;
pub const LENGTH_OFFSET: u32 = 8;
pub const ELEMENTS_OFFSET: u32 = 12;
pub const LARGEST_CACHED_BLOCK: u32 = 512;
pub const BLOCK_GRAIN: u32 = 8;
/// A block starts at a multiple of the grain, and its object this much later.
pub const BLOCK_PREFIX: u32 = 4;
/// What the runtime needs after the fields of an object with a finalizer.
const LINKS_SIZE: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Leaf {
    Bool,
    Int(u8),
    Float(u8),
    /// A type number: a word in registers, and two bytes in memory.
    Number,
    Reference {
        /// It can be null without being vacant.
        nullable: bool,
        immortal: bool,
    },
}

#[derive(Clone, Default)]
pub enum Form {
    #[default]
    Plain,
    /// A union of references and tags, in one pointer. The first tag is null, and each other tag is the address of
    /// an immortal header.
    Word { null: Option<TypeId> },
    /// A union whose first leaf tells its member: a `Bool` for the second of two, or else a `Number`. `slots` gives,
    /// for each member, where in the union each of its leaves is.
    Tagged { slots: Vec<Slots> },
}

pub type Slots = SmallVec<[usize; 2]>;

/// The place of each leaf of an object's fields, or of an array's element. References come first, in the order
/// that they are released.
#[derive(Clone, Default)]
pub struct Record {
    /// For each field, the offset of each of its leaves. An element is one field.
    pub offsets: Vec<SmallVec<[u32; 2]>>,
    pub references: u16,
    /// The last of those, which are no field's: they belong to what is nested in it, or are always null.
    pub nested_references: u16,
    pub size: u32,
    pub alignment: u32,
}

#[derive(Clone, Default)]
struct Layout {
    leaves: SmallVec<[Leaf; 2]>,
    form: Form,
    references: Slots,
}

#[derive(Default)]
pub struct Layouts {
    aligns_doubles: bool,
    layouts: SecondaryMap<TypeId, Option<Layout>>,
    records: SecondaryMap<TypeId, Record>,
    numbers: SecondaryMap<TypeId, Option<u16>>,
}

impl Leaf {
    pub const POINTER: Leaf = Leaf::Reference { nullable: true, immortal: true };

    /// In registers.
    pub fn bits(self) -> u32 {
        match self {
            Leaf::Bool => 1,
            Leaf::Int(bits) | Leaf::Float(bits) => bits.into(),
            Leaf::Number | Leaf::Reference { .. } => 32,
        }
    }

    /// What it is kept as in memory.
    pub fn stored(self) -> Leaf {
        match self {
            Leaf::Bool => Leaf::Int(8),
            Leaf::Number => Leaf::Int(16),
            _ => self,
        }
    }

    pub fn size(self) -> u32 {
        self.stored().bits() / 8
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Leaf::Reference { .. })
    }
}

/// What an object leaves free between its references and its scalars. Each object that is nested there has its own
/// references end where the room's do, so that they count as the outer object's. Its header is two null references.
#[derive(Clone, Copy, Default)]
struct Room {
    references: u32,
    scalar_bytes: u32,
    alignment: u32,
    /// An even number of them keeps a nested object's doubles aligned.
    pairs_references: bool,
}

impl Record {
    pub fn end_of_references(&self) -> u32 {
        u32::from(self.references) * Leaf::POINTER.size()
    }

    /// The size of the heap block for an object with these fields.
    pub fn block_size(&self) -> u32 {
        (BLOCK_PREFIX + FIELDS_OFFSET + self.size).next_multiple_of(BLOCK_GRAIN)
    }
}

impl Layout {
    fn new(leaves: SmallVec<[Leaf; 2]>, form: Form) -> Layout {
        let references = (0..leaves.len()).filter(|&index| leaves[index].is_reference()).collect();
        Layout { leaves, form, references }
    }
}

impl Layouts {
    pub fn new(types: &Types, usage: &Usage, aligns_doubles: bool) -> Result<Layouts, Error> {
        let mut layouts = Layouts { aligns_doubles, ..Layouts::default() };
        for &ty in &usage.types {
            layouts.lay_out(types, usage, ty);
        }
        for &ty in &usage.types {
            layouts.add_record(types, usage, ty)?;
        }
        layouts.number_types(types, usage)?;
        Ok(layouts)
    }

    fn add_record(&mut self, types: &Types, usage: &Usage, ty: TypeId) -> Result<(), Error> {
        self.records[ty] = match types[ty] {
            _ if self.records[ty].alignment != 0 => return Ok(()),
            Type::Array(element) => self.record_of(&[element], BLOCK_PREFIX + ELEMENTS_OFFSET, Room::default())?,
            Type::Object(object) => {
                let object = &types.objects[object];
                object.nests.iter().try_for_each(|&inner| self.add_record(types, usage, inner))?;
                let room = self.room_for(&object.nests, usage.nested.contains(ty));
                let fields: Vec<_> = object.fields.iter().map(|field| field.ty).collect();
                let mut record = self.record_of(&fields, BLOCK_PREFIX + FIELDS_OFFSET, room)?;
                if object.finalizer.is_some() {
                    record.size = record.size.next_multiple_of(Leaf::POINTER.size()) + LINKS_SIZE;
                }
                record
            }
            _ => return Ok(()),
        };
        Ok(())
    }

    fn room_for(&self, nests: &[TypeId], is_nested: bool) -> Room {
        let records = || nests.iter().map(|&inner| &self.records[inner]);
        Room {
            references: records()
                .map(|it| (FIELDS_OFFSET + it.end_of_references()) / Leaf::POINTER.size())
                .max()
                .unwrap_or(0),
            scalar_bytes: records().map(|it| it.size - it.end_of_references()).max().unwrap_or(0),
            alignment: records().map(|it| it.alignment).max().unwrap_or(0),
            pairs_references: self.aligns_doubles && (is_nested || !nests.is_empty()),
        }
    }

    /// Where an object lies in another.
    pub fn nested_offset(&self, outer: TypeId, inner: TypeId) -> u32 {
        self.records[outer].end_of_references() - self.records[inner].end_of_references()
    }

    pub fn leaves(&self, ty: TypeId) -> &[Leaf] {
        &self.layout(ty).leaves
    }

    /// Which of the leaves are references, in the order that they are released.
    pub fn references(&self, ty: TypeId) -> &[usize] {
        &self.layout(ty).references
    }

    /// The objects and arrays that one leaf of a type may point to.
    pub fn referents(&self, types: &Types, ty: TypeId, mut leaf: usize) -> Vec<TypeId> {
        match (&types[ty], self.form(ty)) {
            (Type::Tuple { fields, .. }, _) => {
                for &field in fields {
                    match leaf.checked_sub(self.leaves(field).len()) {
                        Some(later) => leaf = later,
                        None => return self.referents(types, field, leaf),
                    }
                }
                unreachable!("the tuple has the leaf")
            }
            (Type::Union(members), Form::Tagged { slots }) => {
                let own =
                    |(&member, slots): (&TypeId, &Slots)| Some((member, slots.iter().position(|&it| it == leaf)?));
                let users = members.iter().zip(slots).filter_map(own);
                let mut found: Vec<_> = users.flat_map(|(member, leaf)| self.referents(types, member, leaf)).collect();
                found.sort_unstable();
                found.dedup();
                found
            }
            _ => types.members(&ty).iter().copied().filter(|&member| types.is_reference(member)).collect(),
        }
    }

    /// Only a RISC-V's unit for doubles needs more than a word.
    pub fn alignment(&self, leaf: Leaf) -> u32 {
        if self.aligns_doubles && leaf == Leaf::Float(64) { 8 } else { leaf.size().min(4) }
    }

    pub fn form(&self, ty: TypeId) -> &Form {
        &self.layout(ty).form
    }

    pub fn record(&self, ty: TypeId) -> &Record {
        &self.records[ty]
    }

    /// What the header of an object or array holds, and what stands for a member in a union.
    pub fn number(&self, ty: TypeId) -> u16 {
        self.numbers[ty].expect("references and members of unions are numbered")
    }

    fn layout(&self, ty: TypeId) -> &Layout {
        self.layouts[ty].as_ref().expect("every type in use is laid out")
    }

    /// Allocated types come first, as their numbers index the runtime's table of descriptors.
    fn number_types(&mut self, types: &Types, usage: &Usage) -> Result<(), Error> {
        let others = usage.types.iter().flat_map(|ty| match &types[*ty] {
            Type::Union(_) | Type::Object(_) | Type::Array(_) => types.members(ty),
            _ => &[],
        });
        let mut unused = 0..=u16::MAX;
        for &ty in usage.allocated.iter().chain(others) {
            if self.numbers[ty].is_none() {
                self.numbers[ty] = Some(unused.next().ok_or(Error::TooMany("types"))?);
            }
        }
        Ok(())
    }

    fn lay_out(&mut self, types: &Types, usage: &Usage, ty: TypeId) {
        if self.layouts[ty].is_some() {
            return;
        }
        if let Type::Tuple { fields: parts, .. } | Type::Union(parts) = &types[ty] {
            parts.iter().for_each(|&part| self.lay_out(types, usage, part));
        }
        let plain = |leaves| Layout::new(leaves, Form::Plain);
        let mut layout = match &types[ty] {
            Type::Bool => plain(smallvec![Leaf::Bool]),
            Type::Int(bits) => plain(smallvec![Leaf::Int(*bits)]),
            Type::Float(bits) => plain(smallvec![Leaf::Float(*bits)]),
            Type::Tag(_) => Layout::default(),
            Type::Tuple { fields, .. } => plain(fields.iter().flat_map(|&field| self.leaves(field)).copied().collect()),
            Type::Object(_) | Type::Array(_) => {
                plain(smallvec![Leaf::Reference { nullable: false, immortal: usage.immortal.contains(ty) }])
            }
            Type::Union(members) => self.word_union(types, usage, members).unwrap_or_else(|| self.tagged(members)),
        };
        if let Type::Tuple { fields, .. } = &types[ty]
            && usage.finalizing.contains(ty)
        {
            layout.references = self.last_field_first(fields, layout.leaves.len());
        }
        self.layouts[ty] = Some(layout);
    }

    /// The order in which CPython lets go of a tuple's items.
    fn last_field_first(&self, fields: &[TypeId], mut start: usize) -> Slots {
        let mut references = Slots::new();
        for &field in fields.iter().rev() {
            start -= self.leaves(field).len();
            references.extend(self.references(field).iter().map(|index| start + index));
        }
        references
    }

    fn word_union(&self, types: &Types, usage: &Usage, members: &[TypeId]) -> Option<Layout> {
        let (tags, rest): (Vec<TypeId>, Vec<TypeId>) = members.iter().partition(|&&ty| self.leaves(ty).is_empty());
        if rest.is_empty() || !rest.iter().all(|&ty| matches!(types[ty], Type::Object(_) | Type::Array(_))) {
            return None;
        }
        let immortal = tags.len() > 1 || rest.iter().any(|&ty| usage.immortal.contains(ty));
        let leaves = smallvec![Leaf::Reference { nullable: !tags.is_empty(), immortal }];
        Some(Layout::new(leaves, Form::Word { null: tags.first().copied() }))
    }

    /// Members share slots: references with references, and scalars with scalars, the widest first.
    fn tagged(&self, members: &[TypeId]) -> Layout {
        let first_scalar = 1 + members.iter().map(|&member| self.references(member).len()).max().unwrap_or(0);
        let mut leaves: SmallVec<[Leaf; 2]> = smallvec![Leaf::POINTER; first_scalar];
        leaves[0] = if members.len() == 2 { Leaf::Bool } else { Leaf::Number };

        let mut slots = Vec::new();
        for &member in members {
            let own = self.leaves(member);
            let mut scalars: Slots = (0..own.len()).filter(|&index| !own[index].is_reference()).collect();
            scalars.sort_by_key(|&index| Reverse(own[index].bits()));
            let mut places: Slots = smallvec![0; own.len()];
            (1..).zip(self.references(member)).for_each(|(slot, &index)| places[index] = slot);
            for (slot, index) in (first_scalar..).zip(scalars) {
                places[index] = slot;
                match leaves.get_mut(slot) {
                    None => leaves.push(own[index]),
                    Some(shared) if *shared == own[index] => {}
                    Some(shared) => *shared = Leaf::Int(shared.bits().max(own[index].bits()) as u8),
                }
            }
            slots.push(places);
        }
        Layout::new(leaves, Form::Tagged { slots })
    }

    /// `start` is where in its block the record lies.
    fn record_of(&self, fields: &[TypeId], start: u32, room: Room) -> Result<Record, Error> {
        let mut record =
            Record { alignment: room.alignment.max(if room.references > 0 { 4 } else { 1 }), ..Record::default() };
        let mut leaves = Vec::new();
        for (field, &ty) in fields.iter().enumerate() {
            record.offsets.push(smallvec![0; self.leaves(ty).len()]);
            let own = self.leaves(ty);
            let scalars = (0..own.len()).filter(|&index| !own[index].is_reference());
            leaves.extend(self.references(ty).iter().copied().chain(scalars).map(|index| (own[index], field, index)));
        }
        leaves.sort_by_key(|(leaf, ..)| (!leaf.is_reference(), Reverse(self.alignment(*leaf))));
        let own = leaves.iter().filter(|(leaf, ..)| leaf.is_reference()).count() as u32;
        let references = (own + room.references).next_multiple_of(1 + u32::from(room.pairs_references));
        let end_of_room = references * Leaf::POINTER.size() + room.scalar_bytes;
        for &(leaf, field, index) in &leaves {
            record.size = record.size.max(if leaf.is_reference() { 0 } else { end_of_room });
            let offset = (start + record.size).next_multiple_of(self.alignment(leaf)) - start;
            (record.offsets[field][index], record.size) = (offset, offset + leaf.size());
            record.alignment = record.alignment.max(self.alignment(leaf));
        }
        record.size = (start + record.size.max(end_of_room)).next_multiple_of(record.alignment) - start;
        record.nested_references = (references - own) as u16;
        record.references = references.try_into().map_err(|_| Error::TooMany("references in one object"))?;
        Ok(record)
    }
}
