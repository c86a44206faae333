//! Type annotations, with names resolved and aliases expanded.

use std::ops::Index;

use crate::{Class, ClassId, Protocol, Storage, Symbol};

crate::id!(TypeVariableId, "typevar");

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Annotation {
    /// Also whatever bounds nothing that xc can check.
    Any,
    Never,
    None,
    /// A class, with its arguments if any were given.
    Class(ClassId, Vec<Annotation>),
    Tuple(Vec<Annotation>),
    /// `tuple[T, ...]`.
    VariableTuple(Box<Annotation>),
    Union(Vec<Annotation>),
    Callable,
    /// `type[T]`.
    Type(Box<Annotation>),
    Variable(TypeVariableId),
    /// In the library: a literal keeps its value here, as part of its type.
    Const,
    /// In the library and in interfaces: `u8` and its kin.
    Storage(Storage),
}

#[derive(Clone, Debug)]
pub struct TypeVariable {
    pub name: Symbol,
    pub constraints: Vec<Annotation>,
    pub bound: Option<Annotation>,
}

impl Annotation {
    /// The class, if this names one of numpy's scalar types, which converts what is stored under it.
    pub fn machine_type(&self, classes: &impl Index<ClassId, Output = Class>) -> Option<ClassId> {
        let Annotation::Class(class, _) = *self else { return None };
        let pins = |&base: &ClassId| classes[base].members.contains_key(&Protocol::Pin.symbol());
        classes[class].order.iter().any(pins).then_some(class)
    }
}
