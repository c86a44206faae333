//! Finds the classes whose statement may run again, where the program could see that it makes the same class.
//!
//! That takes two things: some code asks whether a value is of the class, and the class or an instance outlives a run.

use rustc_hash::FxHashSet;
use xc_frontend::{ClassId, Constant, Environment, HiddenField, Repetition, Symbol};

use super::{Reach, SlotId, Solver};
use crate::semantics::Variable;
use crate::types::{CellKind, Member, Ty};

/// These two are attached to a class, and have a type once they are true of it.
pub fn compared_mark() -> Symbol {
    HiddenField::Compared.symbol()
}

pub fn told_apart_mark() -> Symbol {
    HiddenField::ToldApart.symbol()
}

impl Solver {
    /// Marks each such class, and gives whether there were any new ones.
    pub(super) fn mark_repeated_classes(&mut self, env: &Environment, reach: &Reach) -> bool {
        let mut has_grown = false;
        for (class, repetition) in env.classes.iter().filter_map(|(id, class)| Some((id, class.repetition?))) {
            let [compared, told_apart] = [compared_mark(), told_apart_mark()].map(|mark| self.mark(env, class, mark));
            let outlives = |solver: &mut Solver| match repetition {
                Repetition::Loop => true,
                Repetition::Call(function) => {
                    let solution = &solver.solution;
                    let runs =
                        reach.order.iter().filter(|&&id| solution.instances[id].routine.definition() == function);
                    let types =
                        runs.flat_map(|&id| solution.instances[id].parameters().chain([solution.result_of(id)]));
                    let outside = types.chain(solution.slots.variable_types()).collect();
                    solver.leads_to(env, outside, class)
                }
            };
            if self.solution.slots.ty(compared) != Ty::NEVER
                && self.solution.slots.ty(told_apart) == Ty::NEVER
                && outlives(self)
            {
                self.flow_into_slot(told_apart, Ty::NONE);
                has_grown = true;
            }
        }
        has_grown
    }

    fn mark(&mut self, env: &Environment, class: ClassId, mark: Symbol) -> SlotId {
        let class = self.solution.types.literal(&Constant::Class(class));
        let Some(Member::Literal(class)) = self.solution.types.only(class) else {
            unreachable!("a class's type is a literal")
        };
        self.variable_slot(env, Variable::Attached(class, mark))
    }

    /// Whether a value of one of the types can hold the class, or an instance of it.
    fn leads_to(&mut self, env: &Environment, mut pending: Vec<Ty>, class: ClassId) -> bool {
        let (mut seen, derives) = (FxHashSet::default(), |other: ClassId| env.classes[other].order.contains(&class));
        while let Some(ty) = pending.pop() {
            for &member in self.solution.types.members(ty).iter().filter(|&&member| seen.insert(member)) {
                match (member, self.solution.types.member_constant(member)) {
                    (_, Some(&Constant::Class(other))) if derives(other) => return true,
                    (Member::Record(record), _) => pending.extend(self.solution.types.record_of(record).fields.iter()),
                    (Member::Cell(cell), _) => match self.solution.types.cell_kind(cell) {
                        CellKind::Object(other) if derives(other) => return true,
                        _ => pending.extend(
                            self.solution.slots.fields_of(self.solution.types.root(cell)).into_iter().map(|it| it.1),
                        ),
                    },
                    _ => {}
                }
            }
        }
        false
    }
}
