//! Interned types: two types are equal exactly when their ids are.

use std::ops::Index;

use cranelift_entity::{EntityRef, PrimaryMap};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

super::id!(TypeId, "type");
super::id!(ObjectId, "object");

/// Every type also has a *vacant* value, all zero bits: `false`, 0 and 0.0 for scalars, and for the rest something
/// that owns nothing and may only be copied, stored, retained and released. Fresh memory is vacant.
/// An object or array that is passed to a function, or returned by one, is never vacant.
/// A number that was never stored may only be copied too, unless it is in an array of bytes: passes take a field, a
/// global or an element to hold one of the numbers that are stored in it.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Type {
    Bool,
    /// 8, 16, 32 or 64 bits. The sign is a matter of the operation.
    Int(u8),
    /// 32 or 64 bits.
    Float(u8),
    /// A type with one value and no data: `None`, a class, a plain function.
    Tag(String),
    /// An immutable value. The label tells apart tuples with the same fields.
    Tuple {
        label: String,
        fields: Vec<TypeId>,
    },
    /// A datatype whose constructors are its members: two or more, sorted by id, none of them a union.
    Union(Vec<TypeId>),
    /// A counted reference to mutable fields.
    Object(ObjectId),
    /// A counted reference to a fixed number of mutable elements.
    Array(TypeId),
}

#[derive(Clone, PartialEq, Debug)]
pub struct Object {
    /// Unique in the program.
    pub name: String,
    pub kind: ObjectKind,
    pub fields: Vec<Field>,
    /// Called with the object, borrowed, before it is freed. It cannot raise, and may run any code.
    pub finalizer: Option<super::FunctionId>,
    /// When it is freed, its arrays let go of their elements side by side from the first on, and not from the last.
    pub forwards: bool,
    /// It is an exception that is a normal way to end, so its frames are left even if nothing catches it.
    pub exits: bool,
    /// It need never be freed, so a back end gives it the count of a constant, which nothing changes.
    pub permanent: bool,
    /// The program may remember its address, and so tell if it is freed before its last `keep_alive`.
    pub is_identified: bool,
    /// It holds the variables of a coroutine.
    pub is_frame: bool,
    /// The objects that it has room for inside itself, one at a time: see [`super::Operation::Nested`].
    pub nests: Vec<TypeId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ObjectKind {
    Instance,
    /// The variables of a closure. Its templates are the functions that take it as their first parameter.
    Closure,
}

#[derive(Clone, PartialEq, Debug)]
pub struct Field {
    pub name: String,
    pub ty: TypeId,
}

#[derive(Clone, Debug)]
pub struct Types {
    interned: IndexSet<Type, FxBuildHasher>,
    pub objects: PrimaryMap<ObjectId, Object>,
}

impl TypeId {
    pub const BOOL: TypeId = TypeId(0);
    pub const I8: TypeId = TypeId(1);
    pub const I16: TypeId = TypeId(2);
    pub const I32: TypeId = TypeId(3);
    pub const I64: TypeId = TypeId(4);
    pub const F32: TypeId = TypeId(5);
    pub const F64: TypeId = TypeId(6);
    /// The tag `None`, which is also the result of whatever has nothing to return.
    pub const NONE: TypeId = TypeId(7);
    /// An array of bytes.
    pub const MEMORY: TypeId = TypeId(8);
}

impl Default for Types {
    fn default() -> Self {
        let predefined = [
            Type::Bool,
            Type::Int(8),
            Type::Int(16),
            Type::Int(32),
            Type::Int(64),
            Type::Float(32),
            Type::Float(64),
            Type::Tag("None".to_owned()),
            Type::Array(TypeId::I8),
        ];
        Types { interned: predefined.into_iter().collect(), objects: PrimaryMap::new() }
    }
}

impl Types {
    pub fn intern(&mut self, ty: Type) -> TypeId {
        TypeId::new(self.interned.insert_full(ty).0)
    }

    /// The smallest type that holds all of `types`, of which there is at least one.
    pub fn union(&mut self, types: impl IntoIterator<Item = TypeId>) -> TypeId {
        let mut members = Vec::new();
        for ty in types {
            members.extend_from_slice(self.members(&ty));
        }
        members.sort_unstable();
        members.dedup();
        match members[..] {
            [] => panic!("a union has at least one member"),
            [only] => only,
            _ => self.intern(Type::Union(members)),
        }
    }

    /// The members of a union, or else the type itself.
    pub fn members<'a>(&'a self, ty: &'a TypeId) -> &'a [TypeId] {
        match &self[*ty] {
            Type::Union(members) => members,
            _ => std::slice::from_ref(ty),
        }
    }

    /// Whether every member of `inner` is a member of `outer`.
    pub fn includes(&self, outer: TypeId, inner: TypeId) -> bool {
        let members = self.members(&outer);
        outer == inner || self.members(&inner).iter().all(|member| members.binary_search(member).is_ok())
    }

    /// Whether a value of this type can own a reference.
    pub fn is_counted(&self, ty: TypeId) -> bool {
        match &self[ty] {
            Type::Bool | Type::Int(_) | Type::Float(_) | Type::Tag(_) => false,
            Type::Tuple { fields: parts, .. } | Type::Union(parts) => parts.iter().any(|&part| self.is_counted(part)),
            Type::Object(_) | Type::Array(_) => true,
        }
    }

    /// Whether this is an object or an array.
    pub fn is_reference(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Object(_) | Type::Array(_))
    }

    /// In bytes. Only `Bool`s, integers and floats are scalars.
    pub fn scalar_size(&self, ty: TypeId) -> Option<usize> {
        match self[ty] {
            Type::Bool => Some(1),
            Type::Int(bits) | Type::Float(bits) => Some(usize::from(bits / 8)),
            _ => None,
        }
    }

    pub fn count(&self) -> usize {
        self.interned.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (TypeId, &Type)> {
        self.interned.iter().enumerate().map(|(index, ty)| (TypeId::new(index), ty))
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, ty: TypeId) -> &Type {
        &self.interned[ty.index()]
    }
}
