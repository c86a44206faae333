//! What a register, a global, a field or an element holds.

use std::rc::Rc;

use super::heap::Handle;
use super::{Step, trap};
use crate::il::{Type, TypeId, Types};

#[derive(Clone, Debug)]
pub struct Value {
    /// Of the member that a union holds, so a cast changes nothing.
    pub ty: TypeId,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// A `Bool` as 0 or 1, an integer sign-extended, the bits of a float in its own width, or 0 for a tag.
    Bits(i64),
    Tuple(Rc<[Value]>),
    Reference(Handle),
    Vacant,
}

impl Value {
    pub const NONE: Value = Value::scalar(TypeId::NONE, 0);

    pub const fn scalar(ty: TypeId, bits: i64) -> Value {
        Value { ty, content: Content::Bits(bits) }
    }

    pub fn reference(ty: TypeId, handle: Handle) -> Value {
        Value { ty, content: Content::Reference(handle) }
    }

    pub fn vacant(types: &Types, ty: TypeId) -> Value {
        match types[ty] {
            Type::Bool | Type::Int(_) | Type::Float(_) | Type::Tag(_) => Value::scalar(ty, 0),
            Type::Tuple { .. } | Type::Union(_) | Type::Object(_) | Type::Array(_) => {
                Value { ty, content: Content::Vacant }
            }
        }
    }

    pub fn is_vacant(&self) -> bool {
        matches!(self.content, Content::Vacant)
    }

    pub fn bits(&self) -> Step<i64> {
        match self.content {
            Content::Bits(bits) => Ok(bits),
            _ => trap!("a vacant value is used as a number"),
        }
    }

    pub fn handle(&self) -> Step<Handle> {
        match self.content {
            Content::Reference(handle) => Ok(handle),
            _ => trap!("a vacant value is used as a reference"),
        }
    }

    /// Adds the references that the value holds.
    pub fn add_references(&self, references: &mut impl Extend<Handle>) {
        match &self.content {
            Content::Bits(_) | Content::Vacant => {}
            Content::Tuple(fields) => fields.iter().for_each(|field| field.add_references(references)),
            Content::Reference(handle) => references.extend([*handle]),
        }
    }
}
