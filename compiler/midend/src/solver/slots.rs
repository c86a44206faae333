//! The slots that several instances share: fields, variables, results and raised exceptions.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;
use xc_frontend::{ClassId, Environment, HiddenField, Initial, Symbol};

use super::{InstanceId, Site, Solution, Solver};
use crate::semantics::{Lvalue, Variable};
use crate::types::{CellId, Member, Ty};

crate::id!(SlotId, "slot");

/// Readers of a union larger than this wait until other work is done, so that they see many new members at once.
const LARGEST_EAGER_UNION: usize = 8;

/// Never has a type. Those who list an owner's names watch it.
pub(super) fn listing_field() -> Symbol {
    HiddenField::Listing.symbol()
}

struct Slot {
    ty: Ty,
    /// Emptied at each change. A constraint that runs again watches again.
    watchers: Vec<Site>,
}

#[derive(Default)]
pub struct Slots {
    slots: PrimaryMap<SlotId, Slot>,
    fields: FxHashMap<(CellId, Symbol), SlotId>,
    field_names: SecondaryMap<CellId, Vec<Symbol>>,
    variables: FxHashMap<Variable, SlotId>,
    raised: FxHashMap<ClassId, SlotId>,
    /// The one cell of each class that has only one.
    pub shared_cells: FxHashMap<ClassId, CellId>,
    pub(super) allocators: SecondaryMap<CellId, Option<InstanceId>>,
}

impl Slots {
    pub(super) fn add(&mut self) -> SlotId {
        self.slots.push(Slot::default())
    }

    pub fn ty(&self, slot: SlotId) -> Ty {
        self.slots[slot].ty
    }

    pub(super) fn watch(&mut self, slot: SlotId, site: Site) -> Ty {
        let slot = &mut self.slots[slot];
        if slot.watchers.last() != Some(&site) {
            slot.watchers.push(site);
        }
        slot.ty
    }

    /// The cell is a root.
    pub(super) fn field(&mut self, cell: CellId, name: Symbol) -> SlotId {
        *self.fields.entry((cell, name)).or_insert_with(|| {
            self.field_names[cell].push(name);
            self.slots.push(Slot::default())
        })
    }

    pub(super) fn raised(&mut self, class: ClassId) -> SlotId {
        *self.raised.entry(class).or_insert_with(|| self.slots.push(Slot::default()))
    }

    pub fn field_type(&self, cell: CellId, name: Symbol) -> Ty {
        self.type_of(self.fields.get(&(cell, name)))
    }

    /// The fields of a root cell that have a type, by name.
    pub fn fields_of(&self, cell: CellId) -> Vec<(Symbol, Ty)> {
        let fields = self.field_names[cell].iter().map(|&name| (name, self.field_type(cell, name)));
        let mut fields: Vec<_> = fields.filter(|&(_, ty)| ty != Ty::NEVER).collect();
        fields.sort_by_key(|(name, _)| name.as_str());
        fields
    }

    pub fn variable_type(&self, variable: Variable) -> Ty {
        self.type_of(self.variables.get(&variable))
    }

    pub fn variable_types(&self) -> impl Iterator<Item = Ty> {
        self.variables.values().map(|&slot| self.ty(slot))
    }

    pub fn raised_type(&self, class: ClassId) -> Ty {
        self.type_of(self.raised.get(&class))
    }

    fn type_of(&self, slot: Option<&SlotId>) -> Ty {
        slot.map_or(Ty::NEVER, |&slot| self.ty(slot))
    }
}

impl Default for Slot {
    fn default() -> Slot {
        Slot { ty: Ty::NEVER, watchers: Vec::new() }
    }
}

impl Solver {
    pub(super) fn variable_slot(&mut self, env: &Environment, variable: Variable) -> SlotId {
        *self.solution.slots.variables.entry(variable).or_insert_with(|| {
            let mut slot = Slot::default();
            if let Variable::Declared(global) = variable
                && let Initial::Constant(constant) = &env.globals[global].initial
            {
                slot.ty = self.solution.types.literal(constant);
            }
            self.solution.slots.slots.push(slot)
        })
    }

    pub(super) fn note_new_name(&mut self, place: Lvalue) {
        let listing = match place {
            Lvalue::Field(object, _) => self
                .solution
                .slots
                .fields
                .get(&(self.solution.types.root(self.solution.types.cell_of(object.ty)), listing_field())),
            Lvalue::Variable(Variable::Attached(owner, _)) => {
                self.solution.slots.variables.get(&Variable::Attached(owner, listing_field()))
            }
            _ => None,
        };
        listing.copied().into_iter().for_each(|listing| self.wake_watchers(listing));
    }

    /// Joins `ty` into `old`, and gives the result if it holds anything new.
    pub(super) fn grown(&mut self, old: Ty, ty: Ty) -> Option<Ty> {
        let joined = self.solution.types.join(old, ty);
        (joined != old && self.solution.types.canonical(joined) != self.solution.types.canonical(old)).then_some(joined)
    }

    pub(super) fn flow_into_slot(&mut self, slot: SlotId, ty: Ty) {
        if let Some(grown) = self.grown(self.solution.slots.ty(slot), ty) {
            self.solution.slots.slots[slot].ty = grown;
            self.wake_watchers(slot);
        }
    }

    pub(super) fn wake_watchers(&mut self, slot: SlotId) {
        let watchers = std::mem::take(&mut self.solution.slots.slots[slot].watchers);
        if self.solution.types.count(self.solution.slots.ty(slot)) > LARGEST_EAGER_UNION {
            return self.agenda.defer(watchers);
        }
        for site in watchers {
            self.agenda.push(&mut self.solution.instances, site);
        }
    }

    /// Merges the fields and the keys of the cells that have become one.
    pub(super) fn absorb_merges(&mut self) {
        while let Some((survivor, merged)) = self.solution.types.merges.pop() {
            let survivor = self.solution.types.root(survivor);
            for name in std::mem::take(&mut self.solution.slots.field_names[merged]) {
                let from = self.solution.slots.fields.remove(&(merged, name)).expect("each listed field has a slot");
                let into = self.solution.slots.field(survivor, name);
                self.flow_into_slot(into, self.solution.slots.ty(from));
                self.flow_into_slot(from, self.solution.slots.ty(into));
                let watchers = std::mem::take(&mut self.solution.slots.slots[from].watchers);
                self.solution.slots.slots[into].watchers.extend(watchers);
            }
            if let Some(&listing) = self.solution.slots.fields.get(&(survivor, listing_field())) {
                self.wake_watchers(listing);
            }
            self.rekey(merged);
        }
    }
}

impl Solution {
    pub(crate) fn stored_names(&mut self, owner: Ty) -> Vec<Symbol> {
        let mut names: Vec<_> = match self.types.only(owner) {
            Some(Member::Cell(cell)) => self.slots.fields_of(self.types.root(cell)).iter().map(|it| it.0).collect(),
            Some(Member::Literal(owner)) => {
                let set = self.slots.variables.iter().filter(|&(_, &slot)| self.slots.ty(slot) != Ty::NEVER);
                let names = set.filter_map(|(&variable, _)| match variable {
                    Variable::Attached(other, name) => (other == owner).then_some(name),
                    Variable::Declared(_) => None,
                });
                names.collect()
            }
            _ => Vec::new(),
        };
        names.sort_unstable_by_key(|name| name.as_str());
        names
    }
}
