//! Which values can keep an object with a finalizer alive.

use cranelift_entity::{EntitySet, SecondaryMap};

use crate::il::{Type, TypeId, Types};

/// The types whose release may run a finalizer. Only for these can a program tell when that happens.
pub fn finalizing_types(types: &Types) -> EntitySet<TypeId> {
    let mut finalizing = EntitySet::new();
    if types.objects.values().all(|object| object.finalizer.is_none()) {
        return finalizing;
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
                pending.extend(object.finalizer.map(|_| id));
            }
        }
    }
    while let Some(ty) = pending.pop() {
        if finalizing.insert(ty) {
            pending.extend(&containers[ty]);
        }
    }
    finalizing
}
