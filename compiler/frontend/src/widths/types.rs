//! As much of ARTIQ's types as can lead to an integer, and their unification.

use std::rc::Rc;

use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashSet;
use serde::Deserialize;

use crate::{ClassId, Symbol};

crate::id!(TypeId, "type");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Width {
    /// 32 bits.
    Narrow,
    /// 64 bits.
    Wide,
}

impl Width {
    pub fn of(number: i64) -> Width {
        if i32::try_from(number).is_ok() { Width::Narrow } else { Width::Wide }
    }
}

#[derive(Clone)]
pub enum Type {
    Unknown,
    Same(TypeId),
    Integer(Bits),
    Float,
    /// A list, a set or a generator, by its items.
    List(TypeId),
    Range(TypeId),
    /// By its values.
    Dict(TypeId),
    /// Its element, and its number of dimensions.
    Array(TypeId, usize),
    Tuple(Rc<[TypeId]>),
    Instance(ClassId),
    Class(ClassId),
    /// Its parameters and its result. A bound method lacks the first parameter.
    Function(Rc<[(Symbol, TypeId)]>, TypeId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bits {
    Open,
    /// From an operation's operands. ARTIQ refuses a wider use of this, and xc widens the operation.
    Derived(Width),
    Fixed(Width),
}

#[derive(Default)]
pub struct Types {
    types: PrimaryMap<TypeId, Type>,
    /// The integers that have met one of the other width.
    disputes: Vec<TypeId>,
}

impl Types {
    pub fn add(&mut self, kind: Type) -> TypeId {
        self.types.push(kind)
    }

    pub fn open_integer(&mut self) -> TypeId {
        self.add(Type::Integer(Bits::Open))
    }

    pub fn integer(&mut self, width: Width) -> TypeId {
        self.add(Type::Integer(Bits::Fixed(width)))
    }

    pub fn root(&self, mut id: TypeId) -> TypeId {
        while let Type::Same(next) = self.types[id] {
            id = next;
        }
        id
    }

    pub fn get(&self, id: TypeId) -> Type {
        self.types[self.root(id)].clone()
    }

    pub fn width(&self, id: TypeId) -> Option<Width> {
        match self.get(id) {
            Type::Integer(Bits::Derived(width) | Bits::Fixed(width)) => Some(width),
            _ => None,
        }
    }

    /// An array's element, and anything else itself.
    pub fn element(&self, id: TypeId) -> TypeId {
        if let Type::Array(element, _) = self.get(id) { element } else { id }
    }

    /// Gives the width to an integer that has none.
    pub fn settle(&mut self, id: TypeId, width: Width) {
        self.close(id, Bits::Fixed(width));
    }

    pub fn close(&mut self, id: TypeId, bits: Bits) {
        let root = self.root(id);
        if let Type::Integer(open @ Bits::Open) = &mut self.types[root] {
            *open = bits;
        }
    }

    pub fn disputed(&self) -> FxHashSet<TypeId> {
        self.disputes.iter().map(|&id| self.root(id)).collect()
    }

    /// Two types that cannot be one stay as they are.
    pub fn unify(&mut self, first: TypeId, second: TypeId) {
        let (first, second) = (self.root(first), self.root(second));
        if first == second {
            return;
        }
        let parts: Vec<(TypeId, TypeId)> = match (self.get(first), self.get(second)) {
            (Type::Unknown, _) => Vec::new(),
            (_, Type::Unknown) => return self.unify(second, first),
            (Type::Integer(a), Type::Integer(b)) => return self.unify_integers([(first, a), (second, b)]),
            (Type::List(a), Type::List(b))
            | (Type::Range(a), Type::Range(b))
            | (Type::Dict(a), Type::Dict(b))
            | (Type::Array(a, _), Type::Array(b, _)) => vec![(a, b)],
            (Type::Tuple(a), Type::Tuple(b)) if a.len() == b.len() => {
                a.iter().copied().zip(b.iter().copied()).collect()
            }
            (Type::Function(a, a_result), Type::Function(b, b_result)) => {
                a.iter().zip(b.iter()).map(|(a, b)| (a.1, b.1)).chain([(a_result, b_result)]).collect()
            }
            _ => return,
        };
        // Before the parts, which may lead back here.
        self.types[first] = Type::Same(second);
        parts.into_iter().for_each(|(a, b)| self.unify(a, b));
    }

    fn unify_integers(&mut self, mut pair: [(TypeId, Bits); 2]) {
        pair.sort_by_key(|&(id, bits)| {
            let firmness = match bits {
                Bits::Open => 0,
                Bits::Derived(Width::Narrow) => 1,
                Bits::Derived(Width::Wide) => 2,
                Bits::Fixed(_) => 3,
            };
            // The oldest stays the root, which keeps the chains short.
            (firmness, std::cmp::Reverse(id))
        });
        let [(weaker, bits), (stronger, _)] = pair;
        match bits {
            Bits::Open | Bits::Derived(Width::Narrow) => self.types[weaker] = Type::Same(stronger),
            _ if self.width(weaker) == self.width(stronger) => {}
            _ => self.disputes.extend([weaker, stronger]),
        }
    }
}
