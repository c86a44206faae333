//! Finds the cells that hold the same types all the way down, by partition refinement. Each class gets one IL type.

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::semantics::Routine;
use crate::solver::{InstanceId, Solution};
use crate::types::{CellId, CellKind, Ty, Types};

/// A *closed* type names each cell by the first of its class.
pub struct Closed {
    representatives: Vec<CellId>,
    known: FxHashMap<Ty, Ty>,
}

/// In closed types. Instances with the same one can stand in for each other.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Signature {
    pub routine: Routine,
    pub parameters: SmallVec<[Ty; 4]>,
    pub result: Ty,
}

impl Closed {
    /// With `integers_apart`, no two buffers of integers are alike, and so neither are the containers around them. Each
    /// then gets its own range and element size, for the price of its own copy of the container's code.
    pub fn of(solution: &mut Solution, integers_apart: bool) -> Closed {
        let (types, slots) = solution.types_and_slots();
        let cells = (0..types.cell_count()).map(CellId::new);
        let roots: Vec<_> = cells.clone().filter(|&cell| types.root(cell) == cell).collect();
        let mut fields = SecondaryMap::new();
        let mut closed = Closed { representatives: cells.collect(), known: FxHashMap::default() };
        let mut first_of_kind = FxHashMap::default();
        for &cell in &roots {
            fields[cell] = slots.fields_of(cell);
            let holds_integers =
                types.cell_kind(cell) == CellKind::Buffer && matches!(fields[cell][..], [(_, Ty::INT)]);
            if !(integers_apart && holds_integers) {
                closed.representatives[cell.index()] = *first_of_kind.entry(types.cell_kind(cell)).or_insert(cell);
            }
        }
        loop {
            let mut classes = FxHashMap::default();
            let mut refined = closed.representatives.clone();
            for &cell in &roots {
                let contents: Vec<_> = fields[cell].iter().map(|&(name, ty)| (name, closed.close(types, ty))).collect();
                refined[cell.index()] =
                    *classes.entry((closed.representatives[cell.index()], contents)).or_insert(cell);
            }
            if refined == closed.representatives {
                return closed;
            }
            closed = Closed { representatives: refined, known: FxHashMap::default() };
        }
    }

    pub fn close(&mut self, types: &mut Types, ty: Ty) -> Ty {
        if !types.summary(ty).has_cells {
            return ty;
        }
        let representative = &mut |types: &mut Types, cell| self.representatives[types.root(cell).index()];
        *self.known.entry(ty).or_insert_with(|| types.map_cells(ty, representative))
    }

    pub fn signature(&mut self, solution: &mut Solution, id: InstanceId) -> Signature {
        let (instance, result) = (solution.instance(id), solution.result_of(id));
        let parameters: Vec<_> = instance.parameters().collect();
        Signature {
            routine: instance.routine,
            parameters: parameters.into_iter().map(|ty| self.close(&mut solution.types, ty)).collect(),
            result: self.close(&mut solution.types, result),
        }
    }
}
