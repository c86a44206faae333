//! Which types the cycle collector must follow.

use cranelift_entity::{EntitySet, SecondaryMap};
use xc_ssa::analysis::strongly_connected_components;
use xc_ssa::{Type, TypeId, Types};

use super::usage::{Usage, is_permanent};

/// The types that can be part of a cycle, or can lead to one.
///
/// A new object can only point to older ones, so a cycle needs a field or an element that is written later.
pub fn traced_types(types: &Types, usage: &Usage) -> EntitySet<TypeId> {
    let mut children = SecondaryMap::<TypeId, Vec<TypeId>>::new();
    let mut written = SecondaryMap::<TypeId, Vec<TypeId>>::new();
    for &ty in &usage.types {
        match &types[ty] {
            Type::Tuple { fields: parts, .. } | Type::Union(parts) => children[ty].clone_from(parts),
            Type::Object(object) if usage.allocated.contains(&ty) && !types.objects[*object].permanent => {
                for (index, field) in (0..).zip(&types.objects[*object].fields) {
                    children[ty].push(field.ty);
                    written[ty].extend(usage.written_fields.contains(&(ty, index)).then_some(field.ty));
                }
            }
            Type::Array(element) if usage.allocated.contains(&ty) => {
                children[ty].push(*element);
                written[ty].push(*element);
            }
            _ => {}
        }
    }

    let mut traced = EntitySet::new();
    for mut component in strongly_connected_components(types.iter().count(), |ty: TypeId| &children[ty][..]) {
        component.sort_unstable();
        let closes_cycle = |&ty: &TypeId| written[ty].iter().any(|child| component.binary_search(child).is_ok());
        let leads_to_cycle = |&ty: &TypeId| children[ty].iter().any(|&child| traced.contains(child));
        if component.iter().any(closes_cycle) || component.iter().any(leads_to_cycle) {
            traced.extend(component);
        }
    }
    // What only a cycle holds is finalized along with it, oldest first.
    if !traced.is_empty() {
        traced.extend(usage.finalizing.iter().filter(|&ty| !is_permanent(types, ty)));
    }
    traced
}
