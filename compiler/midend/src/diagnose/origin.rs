//! Decides whether a possible failure is worth a warning, from where its operands come.

use rustc_hash::FxHashSet;
use xc_frontend::{
    Body, Comparison, Constant, Hook, KnownClass, Marker, Operation, Operator, Span, Step, Test, ValueId,
};

use super::Diagnosis;
use super::likelihood::Likelihood;
use super::provenance::{Arrival, Holder};
use crate::listing::Describer;
use crate::plan::Part;
use crate::solver::{Instance, Site};
use crate::types::Member;

/// Why an operation that works for some of what can reach it is worth a warning.
pub struct Doubt {
    /// The member at fault, and where it comes from.
    pub origin: Option<(Member, Span)>,
}

impl Diagnosis<'_> {
    /// `None` where the program plainly knows more than the types do. The culprits are the first of the candidates that
    /// the operands have in a union.
    pub(super) fn doubt(&mut self, site: Site, candidates: &[&[Member]]) -> Option<Doubt> {
        let (instance, operands) = (self.solution.instance(site.0), self.operands(site));
        let plan = instance.plan.clone();
        if let (_, Part::Step(Step { operation: Operation::RequireBound { value, .. }, .. })) = plan.part(site.1) {
            // A use under a condition most likely goes with an assignment under the same.
            let is_doubtful =
                !self.is_unbound_through_a_loop(instance, *value) && self.likelihood_within(site) == Likelihood::Surely;
            return is_doubtful.then_some(Doubt { origin: None });
        }
        let mut suspects = candidates.iter().map(|it| self.suspects(site, it)).find(|it| !it.is_empty())?;
        let is_none =
            |&(_, member): &(Holder, Member)| self.solution.types.member_constant(member) == Some(&Constant::None);
        let is_called =
            |value| matches!(source(&plan.body, value), Some(Operation::Call { .. } | Operation::CallMethod { .. }));
        if suspects.iter().any(is_none) {
            // A `None` in a variable has usually been ruled out by the order of events.
            suspects
                .retain(|suspect| is_none(suspect) && matches!(suspect.0, Holder::Value(_, value) if is_called(value)));
        } else if operands.iter().any(|&it| is_tested_elsewhere(&plan.body, it) || self.is_examined(&plan.body, it)) {
            return None;
        }
        suspects.into_iter().find_map(|(holder, member)| {
            // `False` for "nothing", and a bare `object()` for the same.
            if matches!(self.solution.world(self.env).known_as(member), Some(KnownClass::Bool | KnownClass::Object)) {
                return None;
            }
            match self.arrival(holder, self.solution.types.kind(member)) {
                Arrival::Accounted | Arrival::InLibrary => None,
                Arrival::At(span) => Some(Doubt { origin: Some((member, span)) }),
            }
        })
    }

    pub(super) fn operands(&self, (id, node): Site) -> Vec<ValueId> {
        match self.solution.instance(id).plan.part(node) {
            (_, Part::Step(step)) => step.operation.operands().into_iter().copied().collect(),
            (block, _) => block.exit.operands().into_iter().copied().collect(),
        }
    }

    /// The unions among the operands and their items that have a culprit. In `x + 1` the `int` is not at fault.
    fn suspects(&mut self, site: Site, culprits: &[Member]) -> Vec<(Holder, Member)> {
        let mut holders: Vec<_> = self.operands(site).into_iter().map(|it| Holder::Value(site.0, it)).collect();
        let mut culprits = culprits.to_vec();
        for only in holders.iter().filter_map(|&holder| self.solution.types.only(self.type_in(holder))) {
            let kind = self.solution.types.kind(only);
            let position = culprits.iter().position(|&culprit| self.solution.types.kind(culprit) == kind);
            position.into_iter().for_each(|position| _ = culprits.remove(position));
        }
        for _ in 0..2 {
            let pairs = holders.iter().flat_map(|&holder| culprits.iter().rev().map(move |&culprit| (holder, culprit)));
            let mixes = |&(holder, culprit): &_| self.mixes(self.type_in(holder), self.solution.types.kind(culprit));
            if let suspects @ [_, ..] = &pairs.filter(mixes).collect::<Vec<_>>()[..] {
                return suspects.to_vec();
            }
            holders = holders.into_iter().flat_map(|holder| self.item_holders(self.type_in(holder))).collect();
        }
        Vec::new()
    }

    pub(super) fn origin_note(&mut self, at: Span, Doubt { origin }: Doubt) -> Option<(Span, String)> {
        let (member, span) = origin.filter(|&(_, span)| span != at)?;
        let ty = self.solution.types.single(member);
        let what = Describer::brief(self.solution, self.env).describe(ty);
        let file = &self.env.files[span.file];
        let (line, other_file) = (file.line_and_column(span.start).0, format!(" of {}", file.path));
        let file = if span.file == at.file { "" } else { &other_file };
        Some((span, format!("it can be {what}, which comes from line {line}{file}")))
    }

    /// Whether the variable lacks a value only if no turn of a loop gives it one, which its author has usually ruled out.
    fn is_unbound_through_a_loop(&self, instance: &Instance, value: ValueId) -> bool {
        let (body, types) = (&instance.plan.body, &self.solution.types);
        let unbound = Some(&Constant::Marker(Marker::Unbound));
        let may_be_unbound = |value: ValueId| {
            types.members(instance.values[value]).iter().any(|&member| types.member_constant(member) == unbound)
        };
        let (mut seen, mut pending) = (FxHashSet::default(), vec![value]);
        while let Some(value) = pending.pop() {
            if !may_be_unbound(value) || !seen.insert(value) {
                continue;
            }
            let (turns, entries): (Vec<_>, Vec<_>) = incoming(body, value).partition(|&(is_jump_back, _)| is_jump_back);
            if entries.is_empty() {
                return false;
            }
            if turns.is_empty() {
                pending.extend(entries.into_iter().map(|(_, argument)| argument));
            }
        }
        true
    }

    /// Whether the function compares the value, or asks for its type or attributes, in a way that narrows nothing.
    fn is_examined(&self, body: &Body, value: ValueId) -> bool {
        let examines = |callee: ValueId| match source(body, callee) {
            Some(&Operation::Constant(Constant::Function(id))) => self.env.definitions[id].hook == Some(Hook::Hasattr),
            Some(&Operation::Constant(Constant::Class(id))) => self.env.classes[id].known == Some(KnownClass::Type),
            _ => false,
        };
        let is_same = |&other: &ValueId| other == value || same_source(body, other, value);
        operations(body).any(|(_, operation)| match operation {
            Operation::Call { callee, arguments } => {
                arguments.positional.first().is_some_and(is_same) && examines(*callee)
            }
            Operation::Operator(Operator::Compare(Comparison::Eq | Comparison::Ne), operands) => {
                operands.iter().any(is_same)
            }
            _ => false,
        })
    }
}

fn operations(body: &Body) -> impl Iterator<Item = (ValueId, &Operation)> {
    body.blocks.values().flat_map(|block| &block.steps).map(|step| (step.result, &step.operation))
}

/// The arguments for a block's parameter, each with whether it comes by a jump back to the start of a loop.
pub(super) fn incoming(body: &Body, parameter: ValueId) -> impl Iterator<Item = (bool, ValueId)> {
    body.blocks.iter().flat_map(move |(id, block)| {
        block.exit.edges().into_iter().chain(&block.handler).filter_map(move |edge| {
            let mut pairs = edge.arguments.iter().rev().zip(body.blocks[edge.block].parameters.iter().rev());
            pairs.find(|&(_, &receiver)| receiver == parameter).map(|(&argument, _)| (edge.block <= id, argument))
        })
    })
}

/// The operation that made the value, unless it is a parameter.
pub(super) fn source(body: &Body, wanted: ValueId) -> Option<&Operation> {
    match operations(body).find(|&(value, _)| value == wanted)?.1 {
        Operation::Narrow { value, .. } | Operation::RequireBound { value, .. } => source(body, *value),
        operation => Some(operation),
    }
}

fn same_source(body: &Body, left: ValueId, right: ValueId) -> bool {
    source(body, left).zip(source(body, right)).is_some_and(|(left, right)| std::ptr::eq(left, right))
}

/// Whether the value is read from a place whose class the function also tests, which narrows nothing.
fn is_tested_elsewhere(body: &Body, value: ValueId) -> bool {
    let Some(read) = source(body, value) else { return false };
    operations(body).any(|(_, operation)| {
        let Operation::Test(subject, Test::IsInstance(_) | Test::HasClass(_) | Test::IsCallable) = operation else {
            return false;
        };
        match (read, source(body, *subject)) {
            (Operation::GetAttribute { name, .. }, Some(Operation::GetAttribute { name: other, .. }))
            | (Operation::LoadField { name, .. }, Some(Operation::LoadField { name: other, .. })) => name == other,
            (Operation::LoadGlobal(global), Some(Operation::LoadGlobal(other))) => global == other,
            (Operation::Operator(operator, _), Some(Operation::Operator(other, _))) => operator == other,
            _ => false,
        }
    })
}
