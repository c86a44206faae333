//! Taking one path for each member of a union or each outcome of a condition, and joining the results.

use xc_frontend::KnownClass;

use smallvec::SmallVec;

use super::{Label, Machine, Value, Values};
use crate::types::{Member, Ty};

impl dyn Machine + '_ {
    /// Runs `arm` for each member of the value's type.
    pub(super) fn split(
        &mut self,
        value: Value,
        mut arm: impl FnMut(&mut Self, Value) -> Option<Value>,
    ) -> Option<Value> {
        if self.types().count(value.ty) == 1 {
            return arm(self, value);
        }
        let types = self.types();
        let groups: Vec<Ty> = types.members(value.ty).iter().map(|&member| types.single(member)).collect();
        self.fork(value, &groups, &mut |machine, _, value| arm(machine, value))
    }

    /// Like `split`, and opens a raised exception into the classes that it can have.
    pub(super) fn split_open(
        &mut self,
        value: Value,
        mut arm: impl FnMut(&mut Self, Value) -> Option<Value>,
    ) -> Option<Value> {
        self.split(value, |machine, value| {
            if value.ty != Ty::RAISED {
                return arm(machine, value);
            }
            let base = machine.world().class(KnownClass::BaseException);
            let members = Some(machine.raised(base)).filter(|&members| members != Ty::NEVER)?;
            let opened = machine.open_raised(value, members);
            machine.split(opened, &mut arm)
        })
    }

    /// Runs `arm` for each combination of the members of `pending`, after those already `chosen`.
    pub(super) fn split_all(
        &mut self,
        chosen: &mut Values,
        pending: &[Value],
        arm: &mut dyn FnMut(&mut Self, &[Value]) -> Option<Value>,
    ) -> Option<Value> {
        let Some((&first, rest)) = pending.split_first() else { return arm(self, chosen) };
        self.split(first, |machine, value| {
            chosen.push(value);
            let result = machine.split_all(chosen, rest, arm);
            chosen.pop();
            result
        })
    }

    /// Runs `arm` for the members whose kinds are in `kinds`, with `true`, and for the others.
    pub(super) fn separate(
        &mut self,
        value: Value,
        kinds: Ty,
        mut arm: impl FnMut(&mut Self, bool, Value) -> Option<Value>,
    ) -> Option<Value> {
        let others = self.types().without(value.ty, kinds);
        if others == Ty::NEVER || others == value.ty {
            return arm(self, others == Ty::NEVER, value);
        }
        let chosen = self.types().without(value.ty, others);
        self.fork(value, &[chosen, others], &mut |machine, index, value| arm(machine, index == 0, value))
    }

    pub fn fork(
        &mut self,
        value: Value,
        groups: &[Ty],
        arm: &mut dyn FnMut(&mut Self, usize, Value) -> Option<Value>,
    ) -> Option<Value> {
        let labels = self.cases(value, groups);
        self.arms(&labels, &mut |machine, index| {
            let narrowed = machine.convert(value, groups[index]);
            arm(machine, index, narrowed)
        })
    }

    pub(super) fn branch(
        &mut self,
        condition: Value,
        mut arm: impl FnMut(&mut Self, bool) -> Option<Value>,
    ) -> Option<Value> {
        if condition.ty == Ty::TRUE || condition.ty == Ty::FALSE {
            return arm(self, condition.ty == Ty::TRUE);
        }
        let labels = self.branch_labels(condition);
        self.arms(&labels, &mut |machine, index| arm(machine, index == 0))
    }

    fn arms(&mut self, labels: &[Label], arm: &mut dyn FnMut(&mut Self, usize) -> Option<Value>) -> Option<Value> {
        let mut ends = SmallVec::<[(Label, Value); 2]>::new();
        for (index, &label) in labels.iter().enumerate() {
            self.resume(label);
            if let Some(result) = arm(self, index) {
                ends.push((self.current_label(), result));
            }
        }
        match ends[..] {
            [] => None,
            [(label, result)] => {
                self.resume(label);
                Some(result)
            }
            _ => {
                let ty = self.types().join_all(&ends.iter().map(|(_, result)| result.ty).collect::<Vec<_>>());
                Some(self.merge(&ends, ty))
            }
        }
    }

    /// The members of a type for which `keep` holds.
    pub(super) fn members_where(&mut self, ty: Ty, mut keep: impl FnMut(&mut Self, Member) -> bool) -> Ty {
        let members = self.types().members(ty);
        let kept: SmallVec<[Member; 8]> = members.iter().copied().filter(|&member| keep(self, member)).collect();
        if kept.len() == members.len() { ty } else { self.types().intern(&kept) }
    }

    /// A `bool`: whether `holds` for the member that the value has.
    pub(super) fn holds(&mut self, value: Value, holds: impl FnMut(&mut Self, Member) -> bool) -> Value {
        match self.members_where(value.ty, holds) {
            Ty::NEVER => Value::from_bool(false),
            passing if passing == value.ty => Value::from_bool(true),
            passing => self.is_among(value, passing),
        }
    }

    /// A `bool`: whether `condition` gives `true` for every item. It stops at the first that does not.
    pub(super) fn all<T>(
        &mut self,
        items: &[T],
        condition: &mut dyn FnMut(&mut Self, &T) -> Option<Value>,
    ) -> Option<Value> {
        let Some((first, rest)) = items.split_first() else { return Some(Value::from_bool(true)) };
        let first = condition(self, first)?;
        if rest.is_empty() {
            return Some(first);
        }
        self.branch(
            first,
            |machine, holds| if holds { machine.all(rest, condition) } else { Some(Value::from_bool(false)) },
        )
    }
}
