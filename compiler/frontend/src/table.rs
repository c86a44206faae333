//! Tables that only grow, so that an entry can be borrowed while the library's are still being added.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use cranelift_entity::EntityRef;
use elsa::FrozenVec;

/// No entry ever changes.
pub struct Table<Id, T>(FrozenVec<Box<T>>, PhantomData<Id>);

/// A table, and after its entries those that are still being made.
pub(crate) struct Drafts<Id, T> {
    pub table: Rc<Table<Id, T>>,
    drafts: Vec<T>,
}

impl<Id: EntityRef, T> Table<Id, T> {
    pub fn keys(&self) -> impl Iterator<Item = Id> + use<Id, T> {
        (0..self.0.len()).map(Id::new)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &T)> {
        self.keys().zip(self.values())
    }

    pub(crate) fn next_key(&self) -> Id {
        Id::new(self.0.len())
    }

    pub(crate) fn push(&self, entry: T) -> Id {
        let id = self.next_key();
        self.0.push(Box::new(entry));
        id
    }
}

impl<Id, T> Default for Table<Id, T> {
    fn default() -> Self {
        Table(FrozenVec::new(), PhantomData)
    }
}

impl<Id: EntityRef, T> Index<Id> for Table<Id, T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        &self.0[id.index()]
    }
}

impl<Id: EntityRef, T> Drafts<Id, T> {
    pub fn next_key(&self) -> Id {
        Id::new(self.table.0.len() + self.drafts.len())
    }

    pub fn push(&mut self, draft: T) -> Id {
        let id = self.next_key();
        self.drafts.push(draft);
        id
    }

    pub fn finish(&mut self) {
        self.drafts.drain(..).for_each(|draft| _ = self.table.push(draft));
    }
}

impl<Id, T> Default for Drafts<Id, T> {
    fn default() -> Self {
        Drafts { table: Rc::default(), drafts: Vec::new() }
    }
}

impl<Id: EntityRef, T> Index<Id> for Drafts<Id, T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        id.index().checked_sub(self.table.0.len()).map_or_else(|| &self.table[id], |index| &self.drafts[index])
    }
}

impl<Id: EntityRef, T> IndexMut<Id> for Drafts<Id, T> {
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.drafts[id.index().checked_sub(self.table.0.len()).expect("a finished item never changes")]
    }
}
