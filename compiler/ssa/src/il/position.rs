//! Where an instruction came from, for DWARF and so for tracebacks.

use std::ops::Index;

use cranelift_entity::{EntityRef, PrimaryMap};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

super::id!(PositionId, "position");
super::id!(OriginId, "origin");

/// A Python definition. All its instances share one origin.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Origin {
    /// As a traceback shows it: `step`, `<lambda>`, `<module>`.
    pub name: String,
    /// The user's path, or `LIBRARY_PREFIX` and a path inside `runtime/lib`.
    pub file: String,
    pub line: u32,
}

/// Starts the file name of every library frame. Tracebacks leave those frames out.
pub const LIBRARY_PREFIX: &str = "<xc>/";

impl Origin {
    pub fn is_library(&self) -> bool {
        self.file.starts_with(LIBRARY_PREFIX)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Position {
    pub origin: OriginId,
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// The call that was replaced by this code.
    pub inlined_at: Option<PositionId>,
}

#[derive(Clone, Default, Debug)]
pub struct Positions {
    pub origins: PrimaryMap<OriginId, Origin>,
    /// The files and lines of the loops that the user wants unrolled.
    pub unrolled: Vec<(String, u32)>,
    /// The files and lines that may give an integer of any size.
    pub widened: Vec<(String, u32)>,
    /// The user's functions that are an interrupt's callbacks.
    pub callbacks: Vec<Callback>,
    /// For a debugger, of the tags, tuples and objects.
    pub appearances: std::collections::BTreeMap<super::TypeId, Appearance>,
    interned: IndexSet<Position, FxBuildHasher>,
}

/// What a type is in the source language.
#[derive(Clone, Default, Debug)]
pub struct Appearance {
    /// A class's name, or the whole text of a type that has one value and no parts.
    pub name: String,
    /// The classes of the library's that it is or derives from.
    pub bases: Vec<String>,
    pub is_users: bool,
    /// Its fields in order, each with its type if that has one value, so that the field is not kept.
    pub parts: Vec<(String, Option<super::TypeId>)>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Callback {
    pub function: OriginId,
    /// What keeps it from running in the interrupt, and where.
    pub obstacle: Option<(crate::analysis::HeapUse, PositionId)>,
}

impl Positions {
    pub fn is_unrolled(&self, position: PositionId) -> bool {
        let Position { origin, line, .. } = self[position];
        self.unrolled.iter().any(|wanted| wanted.1 == line && wanted.0 == self.origins[origin].file)
    }

    pub fn intern(&mut self, position: Position) -> PositionId {
        PositionId::new(self.interned.insert_full(position).0)
    }
}

impl Index<PositionId> for Positions {
    type Output = Position;

    fn index(&self, position: PositionId) -> &Position {
        &self.interned[position.index()]
    }
}
