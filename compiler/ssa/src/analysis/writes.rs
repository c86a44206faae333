//! Which parts of memory a call may write. Types tell the parts apart.

use cranelift_entity::SecondaryMap;

use super::{CallGraph, reverse_postorder};
use crate::il::*;

/// A class of places. Places in different locations never overlap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Location {
    Global(GlobalId),
    /// A field of every object of this type.
    Field(TypeId, u32),
    /// The elements of every array of this type.
    Elements(TypeId),
}

impl Location {
    /// A raw address has none.
    pub fn of(function: &Function, place: Place) -> Option<Location> {
        match place {
            Place::Global(global) => Some(Location::Global(global)),
            Place::Field(object, index) => Some(Location::Field(function.values[object], index)),
            Place::Element(array, _) | Place::Bytes(array, _) => Some(Location::Elements(function.values[array])),
            Place::Address(_) => None,
        }
    }

    /// What a `Store` or a `Copy` writes.
    pub fn written_by(function: &Function, operation: &Operation) -> Option<Location> {
        match *operation {
            Operation::Store(place, _) => Location::of(function, place),
            Operation::Copy { target, .. } => Some(Location::Elements(function.values[target])),
            _ => None,
        }
    }

    /// The type of what it holds.
    pub fn content(self, program: &Program) -> TypeId {
        let types = &program.types;
        match self {
            Location::Global(global) => program.globals[global].ty,
            Location::Field(ty, index) => match types[ty] {
                Type::Object(object) => types.objects[object].fields[index as usize].ty,
                _ => panic!("only an object has fields"),
            },
            Location::Elements(ty) => match types[ty] {
                Type::Array(element) => element,
                _ => panic!("only an array has elements"),
            },
        }
    }
}

/// The locations that each function and its callees write.
pub struct Writes {
    component_of: SecondaryMap<FunctionId, usize>,
    /// Sorted, for each component of the call graph.
    locations: Vec<Vec<Location>>,
    by_finalizers: Vec<Location>,
}

impl Writes {
    /// `written` gives what a statement writes, as far as that matters to the caller.
    pub fn new<Written: IntoIterator<Item = Location>>(
        program: &Program,
        calls: &CallGraph,
        mut written: impl FnMut(FunctionId, &Statement) -> Written,
    ) -> Writes {
        let mut writes = Writes { component_of: SecondaryMap::new(), locations: Vec::new(), by_finalizers: Vec::new() };
        for (index, component) in calls.components().iter().enumerate() {
            let mut locations = Vec::new();
            for &id in component {
                writes.component_of[id] = index;
                let function = &program.functions[id];
                for block in reverse_postorder(function) {
                    locations
                        .extend(function.blocks[block].statements.iter().flat_map(|statement| written(id, statement)));
                }
                for &callee in calls.callees(id) {
                    locations.extend(writes.locations.get(calls.component_of(callee)).into_iter().flatten());
                }
            }
            writes.locations.push(sorted(locations));
        }
        let finalizers = program.types.objects.values().filter_map(|object| object.finalizer);
        writes.by_finalizers = sorted(finalizers.flat_map(|finalizer| writes.of(finalizer)).copied().collect());
        writes
    }

    /// Sorted.
    pub fn of(&self, function: FunctionId) -> &[Location] {
        &self.locations[self.component_of[function]]
    }

    pub fn includes(&self, function: FunctionId, location: Location) -> bool {
        self.of(function).binary_search(&location).is_ok()
    }

    /// Whether a finalizer writes it, which can happen wherever anything is released or allocated.
    pub fn at_any_time(&self, location: Location) -> bool {
        self.by_finalizers.binary_search(&location).is_ok()
    }
}

fn sorted(mut locations: Vec<Location>) -> Vec<Location> {
    locations.sort();
    locations.dedup();
    locations
}
