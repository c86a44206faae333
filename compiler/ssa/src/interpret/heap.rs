//! The objects and arrays. A handle to a freed one is told from a handle to its successor.

use super::value::Value;
use super::{Step, trap};
use crate::il::TypeId;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Handle {
    slot: u32,
    generation: u32,
}

impl Handle {
    /// Unique among the live objects. As on a device, a later one may have it again.
    pub fn address(self) -> i64 {
        0x2000_0000 + 16 * i64::from(self.slot)
    }
}

pub struct Cell {
    pub ty: TypeId,
    /// An immortal object has none.
    pub owners: u32,
    /// Roughly what it would take on a device.
    pub size: usize,
    pub is_finalized: bool,
    pub contents: Contents,
}

pub enum Contents {
    Values(Vec<Value>),
    /// An array of scalars, little-endian.
    Bytes {
        bytes: Vec<u8>,
        stride: usize,
        is_constant: bool,
    },
}

impl Cell {
    pub fn length(&self) -> usize {
        match &self.contents {
            Contents::Values(values) => values.len(),
            Contents::Bytes { bytes, stride, .. } => bytes.len() / stride,
        }
    }

    pub fn children(&self) -> Vec<Handle> {
        let mut children = Vec::new();
        if let Contents::Values(values) = &self.contents {
            values.iter().for_each(|value| value.add_references(&mut children));
        }
        children
    }
}

#[derive(Default)]
pub struct Heap {
    /// Each with its generation.
    slots: Vec<(u32, Option<Cell>)>,
    free_slots: Vec<u32>,
    pub used_bytes: usize,
}

impl Heap {
    pub fn add(&mut self, cell: Cell) -> Handle {
        self.used_bytes += cell.size;
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push((0, None));
            self.slots.len() as u32 - 1
        });
        let (generation, place) = &mut self.slots[slot as usize];
        *place = Some(cell);
        Handle { slot, generation: *generation }
    }

    pub fn remove(&mut self, handle: Handle) -> Cell {
        let (generation, place) = &mut self.slots[handle.slot as usize];
        let cell = place.take().expect("only a live object is freed");
        *generation += 1;
        self.free_slots.push(handle.slot);
        self.used_bytes -= cell.size;
        cell
    }

    pub fn get(&self, handle: Handle) -> Step<&Cell> {
        match &self.slots[handle.slot as usize] {
            (generation, Some(cell)) if *generation == handle.generation => Ok(cell),
            _ => trap!("an object is used after it was freed"),
        }
    }

    pub fn get_mut(&mut self, handle: Handle) -> Step<&mut Cell> {
        match &mut self.slots[handle.slot as usize] {
            (generation, Some(cell)) if *generation == handle.generation => Ok(cell),
            _ => trap!("an object is used after it was freed"),
        }
    }

    /// The objects that are alive and not immortal.
    pub fn counted(&self) -> impl Iterator<Item = (Handle, &Cell)> {
        (0..).zip(&self.slots).filter_map(|(slot, (generation, cell))| {
            Some((Handle { slot, generation: *generation }, cell.as_ref().filter(|cell| cell.owners != 0)?))
        })
    }
}
