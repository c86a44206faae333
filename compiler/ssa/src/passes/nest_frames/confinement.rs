//! Which frames never leave the frame that made them.

use std::collections::BTreeSet;

use cranelift_entity::EntitySet;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::finalizing_types;
use crate::il::*;

pub struct Nesting {
    pub outer: TypeId,
    pub inner: TypeId,
    /// The outer frame's fields that can hold the inner.
    pub holders: BTreeSet<u32>,
    /// The functions that run the outer frame, each with the values that can be the inner.
    pub families: Vec<(FunctionId, EntitySet<ValueId>)>,
}

/// No frame is in itself, however deep.
pub fn nestings(program: &Program) -> Vec<Nesting> {
    if !program.types.objects.values().any(|object| object.is_frame) {
        return Vec::new();
    }
    let mut search = Search::new(program);
    let (mut found, mut inside) = (Vec::new(), FxHashMap::<TypeId, Vec<TypeId>>::default());
    for (outer, inner) in search.made.clone() {
        if !leads_to(&inside, inner, outer)
            && let Some(nesting) = search.nesting(outer, inner)
        {
            inside.entry(outer).or_default().push(inner);
            found.push(nesting);
        }
    }
    found
}

fn leads_to(inside: &FxHashMap<TypeId, Vec<TypeId>>, start: TypeId, goal: TypeId) -> bool {
    let (mut pending, mut seen) = (vec![start], FxHashSet::default());
    while let Some(ty) = pending.pop() {
        if seen.insert(ty) {
            pending.extend(inside.get(&ty).into_iter().flatten());
        }
    }
    seen.contains(&goal)
}

struct Search<'a> {
    program: &'a Program,
    /// For each frame, the functions that borrow it as their first parameter.
    runners: IndexMap<TypeId, Vec<FunctionId>>,
    /// Each frame, with one that its runners make.
    made: IndexSet<(TypeId, TypeId)>,
    /// The fields that are read in any other way than by a runner from its own frame.
    read_elsewhere: FxHashSet<(TypeId, u32)>,
    /// Whether a parameter stays in its call.
    stays: FxHashMap<(FunctionId, usize), bool>,
}

impl<'a> Search<'a> {
    fn new(program: &'a Program) -> Search<'a> {
        // A finalizer could tell the order in which a frame lets go, and a constant has no room.
        let mut unfit = finalizing_types(&program.types);
        unfit.extend(program.frozen.values().map(|frozen| frozen.ty));
        let is_frame = |ty| {
            matches!(program.types[ty], Type::Object(it) if program.types.objects[it].is_frame) && !unfit.contains(ty)
        };
        let (runners, made, read_elsewhere, stays) = Default::default();
        let mut search = Search { program, runners, made, read_elsewhere, stays };
        for (id, function) in &program.functions {
            let own = function.parameters().first().copied();
            let own = own.filter(|&own| is_frame(function.values[own]) && !function.owned.contains(own));
            own.into_iter().for_each(|own| search.runners.entry(function.values[own]).or_default().push(id));
            for block in function.blocks.values() {
                let inner = made_in(function, block).map(|made| function.values[made]).filter(|&ty| is_frame(ty));
                search.made.extend(own.map(|own| function.values[own]).zip(inner));
                search.read_elsewhere.extend(block.statements.iter().filter_map(
                    |statement| match statement.operation {
                        Operation::Load(Place::Field(object, field)) if Some(object) != own => {
                            Some((function.values[object], field))
                        }
                        _ => None,
                    },
                ));
            }
        }
        search
    }

    fn nesting(&mut self, outer: TypeId, inner: TypeId) -> Option<Nesting> {
        let mut holders = BTreeSet::new();
        loop {
            let (known, mut families) = (holders.len(), Vec::new());
            for id in self.runners[&outer].clone() {
                let function = &self.program.functions[id];
                let own = function.parameters()[0];
                let is_held = |it: &&Statement| matches!(it.operation, Operation::Load(Place::Field(object, field)) if object == own && holders.contains(&field));
                let loaded =
                    function.blocks.values().flat_map(|block| &block.statements).filter(is_held).map(|it| it.result);
                let made = function.blocks.values().filter_map(|block| made_in(function, block));
                let family =
                    copies(function, made.filter(|&made| function.values[made] == inner).chain(loaded).collect());
                if !self.is_confined(function, &family, Some((own, &mut holders))) {
                    return None;
                }
                families.extend((!family.is_empty()).then_some((id, family)));
            }
            if holders.iter().any(|&field| self.read_elsewhere.contains(&(outer, field))) {
                return None;
            }
            if holders.len() == known {
                return Some(Nesting { outer, inner, holders, families });
            }
        }
    }

    /// With `home`, they may be stored in that frame, whose fields are noted.
    fn is_confined(
        &mut self,
        function: &Function,
        family: &EntitySet<ValueId>,
        mut home: Option<(ValueId, &mut BTreeSet<u32>)>,
    ) -> bool {
        let is_kin = |value: &ValueId| family.contains(*value);
        function.blocks.values().all(|block| {
            let mut statements = block.statements.iter().map(|statement| &statement.operation);
            statements.all(|operation| match (operation, &mut home) {
                (Operation::Store(Place::Field(object, field), value), Some((own, holders)))
                    if is_kin(value) && object == own =>
                {
                    holders.insert(*field);
                    true
                }
                (Operation::Store(_, value), _) => !is_kin(value),
                (
                    Operation::Load(_) | Operation::KeepAlive(_) | Operation::Retain { .. } | Operation::Release { .. },
                    _,
                ) => true,
                _ => !operation.operands().into_iter().any(is_kin),
            }) && match &block.transfer {
                Transfer::Call { callee, arguments, .. } => {
                    arguments.iter().enumerate().all(|(index, it)| !is_kin(it) || self.stays_in_call(*callee, index))
                }
                transfer => !transfer.operands().into_iter().any(is_kin),
            }
        })
    }

    fn stays_in_call(&mut self, callee: FunctionId, index: usize) -> bool {
        if let Some(&known) = self.stays.get(&(callee, index)) {
            return known;
        }
        // That is the answer to a recursion.
        self.stays.insert((callee, index), false);
        let function = &self.program.functions[callee];
        let parameter = function.parameters()[index];
        let stays =
            !function.owned.contains(parameter) && self.is_confined(function, &copies(function, vec![parameter]), None);
        self.stays.insert((callee, index), stays);
        stays
    }
}

fn made_in(function: &Function, block: &Block) -> Option<ValueId> {
    let Transfer::Try { operation: Fallible::New(..), success, .. } = &block.transfer else { return None };
    success.made_parameter(&function.blocks[success.block])
}

/// These values, and the parameters of blocks that they are passed to.
fn copies(function: &Function, mut pending: Vec<ValueId>) -> EntitySet<ValueId> {
    let mut receivers = FxHashMap::<ValueId, Vec<ValueId>>::default();
    for edge in function.blocks.values().filter(|_| !pending.is_empty()).flat_map(|block| block.transfer.edges()) {
        edge.bindings(&function.blocks[edge.block])
            .for_each(|(parameter, argument)| receivers.entry(argument).or_default().push(parameter));
    }
    let mut family = EntitySet::new();
    while let Some(value) = pending.pop() {
        if family.insert(value) {
            pending.extend(receivers.get(&value).into_iter().flatten());
        }
    }
    family
}
