//! Decides whether a possible failure is worth a warning, from where its operands come.

use rustc_hash::FxHashSet;
use xc_frontend::{Body, Constant, Hook, KnownClass, Marker, Operation, Step, Test, ValueId};

use super::Diagnosis;
use crate::plan::Part;
use crate::solver::{Instance, Site};
use crate::types::Ty;

impl Diagnosis<'_> {
    pub(super) fn deserves_warning(&self, (id, node): Site, because_of_none: bool) -> bool {
        let instance = &self.solution.instances[id];
        let operands = match instance.plan.part(node) {
            (_, Part::Step(step)) => step.operation.operands(),
            (block, _) => block.exit.operands().into_iter().collect(),
        };
        let body = &instance.plan.body;
        if let (_, Part::Step(Step { operation: Operation::RequireBound { value, .. }, .. })) = instance.plan.part(node)
        {
            return !self.is_bound_by_any_turn(instance, *value);
        }
        if !because_of_none {
            return !operands
                .iter()
                .any(|&&operand| is_tested_elsewhere(body, operand) || self.is_examined(body, operand));
        }
        // A `None` in a field or a variable has usually been ruled out by the order of events.
        operands.iter().any(|&&operand| {
            self.solution.types.covers(instance.values[operand], Ty::NONE)
                && matches!(source(body, operand), Some(Operation::Call { .. } | Operation::CallMethod { .. }))
                && !self.is_rarely_none(instance, operand)
        })
    }

    fn is_rarely_none(&self, instance: &Instance, value: ValueId) -> bool {
        let wanted = source(&instance.plan.body, value);
        instance.all_facts().any(|(node, facts)| {
            matches!(instance.plan.part(node).1, Part::Step(step) if wanted.is_some_and(|it| std::ptr::eq(it, &step.operation)))
                && facts.targets.iter().flatten().any(|&id| self.env.definitions[self.definition(id)].marks.rarely_none)
        })
    }

    /// Whether the variable can only lack a value after a loop that never ran, which its author has usually ruled out.
    fn is_bound_by_any_turn(&self, instance: &Instance, value: ValueId) -> bool {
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
            if entries.is_empty() || turns.iter().any(|&(_, argument)| may_be_unbound(argument)) {
                return false;
            }
            if turns.is_empty() {
                pending.extend(entries.into_iter().map(|(_, argument)| argument));
            }
        }
        true
    }

    /// Whether the function asks for the value's type or attributes, in a way that narrows nothing.
    fn is_examined(&self, body: &Body, value: ValueId) -> bool {
        let examines = |callee: ValueId| match source(body, callee) {
            Some(&Operation::Constant(Constant::Function(id))) => self.env.definitions[id].hook == Some(Hook::Hasattr),
            Some(&Operation::Constant(Constant::Class(id))) => self.env.classes[id].known == Some(KnownClass::Type),
            _ => false,
        };
        operations(body).any(|(_, operation)| {
matches!(operation, Operation::Call { callee, arguments } if arguments.positional.first() == Some(&value) && examines(*callee))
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
