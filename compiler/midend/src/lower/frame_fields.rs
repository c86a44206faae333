//! A frame has a field for each local at each suspension, so that each has its own type. It is suspended at only one at a
//! time, so those of different suspensions can share their memory.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use xc_frontend::{ClassKind, Symbol, parts_of_frame_field};
use xc_ssa::TypeId;

use super::Lowering;
use super::lifetimes::Finalizers;
use crate::types::{CellKind, Ty};

/// With no more suspensions than this, each integer keeps a field of its own, and so the range of its own values.
const FEW_SUSPENSIONS: usize = 3;

impl Lowering<'_> {
    /// For each field that may share, the one whose memory it uses.
    pub(super) fn share_frame_fields(&mut self, kind: CellKind, fields: &[(Symbol, Ty)]) -> FxHashMap<Symbol, Symbol> {
        let mut sharing = FxHashMap::default();
        if !matches!(kind, CellKind::Object(class) if matches!(self.env.classes[class].kind, ClassKind::Generator { .. }))
        {
            return sharing;
        }
        let mut locals: IndexMap<(&str, TypeId), Vec<(Symbol, usize)>> = IndexMap::new();
        for &(name, ty) in fields {
            let ty = self.close(ty);
            // The order of fields says in which order their finalizers run.
            if let Some((local, suspension)) = parts_of_frame_field(name)
                && !self.is_static(ty)
                && self.finalizers_in(ty) != Finalizers::User
            {
                locals.entry((local, self.il_type(ty))).or_default().push((name, suspension));
            }
        }
        let has_few = locals.values().flatten().all(|&(_, suspension)| suspension < FEW_SUSPENSIONS);
        let mut memories: FxHashMap<TypeId, Vec<(Symbol, FxHashSet<usize>)>> = FxHashMap::default();
        for ((_, ty), uses) in locals {
            let memories = memories.entry(ty).or_default();
            let is_free = |(_, taken): &(Symbol, FxHashSet<usize>)| uses.iter().all(|it| !taken.contains(&it.1));
            let free = memories.iter().position(is_free).filter(|_| !(has_few && ty == TypeId::I64));
            let index = free.unwrap_or_else(|| {
                memories.push((uses[0].0, FxHashSet::default()));
                memories.len() - 1
            });
            let (first, taken) = &mut memories[index];
            taken.extend(uses.iter().map(|&(_, suspension)| suspension));
            sharing.extend(uses.iter().map(|&(name, _)| (name, *first)));
        }
        sharing
    }
}
