//! Putting values into unions, asking what they hold, and taking them out.

use inkwell::IntPredicate;
use inkwell::values::InstructionOpcode as Opcode;
use smallvec::{SmallVec, smallvec};
use xc_ssa::TypeId;

use super::Unit;
use super::code::{Leaves, Value};
use super::memory::Region;
use crate::plan::layout::{Form, Leaf, NUMBER_OFFSET, Slots};

type Members = SmallVec<[TypeId; 8]>;

/// Up to this many tags are recognised by their addresses, with no load.
const MOST_ADDRESS_TESTS: usize = 2;

impl<'c> Unit<'_, 'c> {
    /// Whether `tested` includes the member that a value of type `ty` holds.
    pub fn is(&self, value: &[Value<'c>], ty: TypeId, tested: TypeId) -> Value<'c> {
        let code = self.code;
        let members = self.types.members(&ty);
        let (inside, outside): (Members, Members) =
            members.iter().copied().partition(|&one| self.types.includes(tested, one));
        if inside.is_empty() || outside.is_empty() {
            return code.truth(outside.is_empty());
        }
        let few_tags = |set: &Members| set.len() <= MOST_ADDRESS_TESTS && set.iter().all(|&one| self.is_tag(one));
        let (test, inverted) = match *self.layouts.form(ty) {
            Form::Word { null } if few_tags(&inside) => (self.is_tag_among(value[0], null, &inside), false),
            Form::Word { null } if few_tags(&outside) => (self.is_tag_among(value[0], null, &outside), true),
            Form::Tagged { .. } if members.len() == 2 => (value[0], inside[0] == members[0]),
            _ if inside.len() <= outside.len() => (self.is_among(self.member_number(value, ty), &inside), false),
            _ => (self.is_among(self.member_number(value, ty), &outside), true),
        };
        if inverted { code.not(test) } else { test }
    }

    /// The type number of the member that a value holds, as a word.
    pub fn member_number(&self, value: &[Value<'c>], ty: TypeId) -> Value<'c> {
        let code = self.code;
        let number = |member| code.word(self.layouts.number(member));
        match (self.layouts.form(ty), self.types.members(&ty)) {
            (Form::Plain, _) => number(ty),
            (Form::Tagged { .. }, &[first, second]) => code.select(value[0], number(second), number(first)),
            (Form::Tagged { .. }, _) => value[0],
            (Form::Word { null }, _) => {
                let header = match *null {
                    Some(tag) => code.select(code.is_zero(value[0]), self.tag_header(tag), value[0]),
                    None => value[0],
                };
                self.load(code.offset(header, NUMBER_OFFSET), Leaf::Number, Region::Number)
            }
        }
    }

    pub fn cast(&self, value: &[Value<'c>], from: TypeId, to: TypeId) -> Leaves<'c> {
        if from == to {
            return value.into();
        }
        let is_narrowing = self.types.members(&to).len() < self.types.members(&from).len();
        let (few, many) = if is_narrowing { (to, from) } else { (from, to) };
        let shared: Members =
            self.types.members(&few).iter().copied().filter(|&member| self.types.includes(many, member)).collect();
        if shared.is_empty() {
            return self.vacant(to);
        }
        match *self.layouts.form(to) {
            Form::Plain => {
                let places = self.slots(from, to).into_iter().zip(self.layouts.leaves(to));
                places.map(|(slot, &leaf)| self.code.reinterpret(value[slot], leaf)).collect()
            }
            Form::Word { null } => smallvec![self.cast_to_word(value, from, null, &shared)],
            Form::Tagged { .. } => self.cast_to_tagged(value, from, to, &shared),
        }
    }

    fn cast_to_word(&self, value: &[Value<'c>], from: TypeId, null: Option<TypeId>, shared: &[TypeId]) -> Value<'c> {
        let reference = shared.iter().find(|&&member| !self.is_tag(member));
        let mut word = reference.map(|&member| value[self.slots(from, member)[0]]);
        for &tag in shared.iter().filter(|&&member| self.is_tag(member)) {
            let wanted = self.tag_word(tag, null);
            word = Some(match (word, self.layouts.form(from)) {
                (_, Form::Word { null: old }) if self.tag_word(tag, *old) == wanted => word.unwrap_or(value[0]),
                (None, Form::Word { .. }) => self.code.select(self.is(value, from, tag), wanted, value[0]),
                (None, _) => wanted,
                (Some(other), _) => self.code.select(self.is(value, from, tag), wanted, other),
            });
        }
        word.expect("the types share a member")
    }

    fn cast_to_tagged(&self, value: &[Value<'c>], from: TypeId, to: TypeId, shared: &[TypeId]) -> Leaves<'c> {
        let (code, leaves) = (self.code, self.layouts.leaves(to));
        let spare = |&leaf: &Leaf| if leaf.is_reference() { code.null() } else { code.unused(leaf) };
        let mut result: Leaves = leaves.iter().map(spare).collect();
        result[0] = match *self.types.members(&to) {
            [_, second] => self.is(value, from, second),
            _ => self.member_number(value, from),
        };
        // All members fill the slots of a kind in one order, so a slot has the same source whichever is held.
        let mut filled = vec![false; leaves.len()];
        for &member in shared {
            for (source, target) in self.slots(from, member).into_iter().zip(self.slots(to, member)) {
                if !std::mem::replace(&mut filled[target], true) {
                    result[target] = code.reinterpret(value[source], leaves[target]);
                }
            }
        }
        result
    }

    /// Where each leaf of a member lies in a type that includes it.
    fn slots(&self, ty: TypeId, member: TypeId) -> Slots {
        match self.layouts.form(ty) {
            Form::Plain | Form::Word { .. } => (0..self.layouts.leaves(member).len()).collect(),
            Form::Tagged { slots } => {
                slots[self.types.members(&ty).binary_search(&member).expect("the union has the member")].clone()
            }
        }
    }

    fn is_tag(&self, member: TypeId) -> bool {
        self.layouts.leaves(member).is_empty()
    }

    fn tag_word(&self, tag: TypeId, null: Option<TypeId>) -> Value<'c> {
        if null == Some(tag) { self.code.null() } else { self.tag_header(tag) }
    }

    fn is_tag_among(&self, word: Value<'c>, null: Option<TypeId>, tags: &[TypeId]) -> Value<'c> {
        self.any(tags.iter().map(|&tag| self.code.compare(IntPredicate::EQ, word, self.tag_word(tag, null))))
    }

    fn is_among(&self, number: Value<'c>, members: &[TypeId]) -> Value<'c> {
        let mut numbers: Vec<i64> = members.iter().map(|&member| self.layouts.number(member).into()).collect();
        numbers.sort_unstable();
        let runs = numbers.chunk_by(|before, after| before + 1 == *after);
        self.any(runs.map(|run| self.code.is_between(number, run[0], run[run.len() - 1])))
    }

    fn any(&self, tests: impl Iterator<Item = Value<'c>>) -> Value<'c> {
        tests.reduce(|first, second| self.code.binary(Opcode::Or, first, second)).expect("there is a test")
    }
}
