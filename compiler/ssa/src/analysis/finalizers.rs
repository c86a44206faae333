//! Which values can keep alive an object whose end shows.

use cranelift_entity::{EntitySet, SecondaryMap};

use crate::il::{Object, Type, TypeId, Types};

/// The types whose release may run a finalizer.
pub fn finalizing_types(types: &Types) -> EntitySet<TypeId> {
    leading_to(types, |object| object.finalizer.is_some())
}

/// The types for which a program can tell when they are released, by a finalizer or by an address that is used again.
pub fn timed_types(types: &Types) -> EntitySet<TypeId> {
    leading_to(types, |object| object.finalizer.is_some() || object.is_identified)
}

fn leading_to(types: &Types, is_sought: impl Fn(&Object) -> bool) -> EntitySet<TypeId> {
    let mut found = EntitySet::new();
    if !types.objects.values().any(&is_sought) {
        return found;
    }
    let mut containers = SecondaryMap::<TypeId, Vec<TypeId>>::new();
    let mut pending = Vec::new();
    for (id, ty) in types.iter() {
        match ty {
            Type::Bool | Type::Int(_) | Type::Float(_) | Type::Tag(_) => {}
            Type::Tuple { fields: parts, .. } | Type::Union(parts) => {
                parts.iter().for_each(|&part| containers[part].push(id))
            }
            Type::Array(element) => containers[*element].push(id),
            Type::Object(object) => {
                let object = &types.objects[*object];
                object.fields.iter().for_each(|field| containers[field.ty].push(id));
                pending.extend(is_sought(object).then_some(id));
            }
        }
    }
    while let Some(ty) = pending.pop() {
        if found.insert(ty) {
            pending.extend(&containers[ty]);
        }
    }
    found
}
