//! Decides whether a possible failure is worth a warning, from where its operands come.

use xc_frontend::{Body, Operation, Test, ValueId};

use super::Diagnosis;
use crate::plan::Part;
use crate::solver::Site;
use crate::types::Ty;

impl Diagnosis<'_> {
    pub(super) fn deserves_warning(&self, (id, node): Site, because_of_none: bool) -> bool {
        let instance = &self.solution.instances[id];
        let operands = match instance.plan.part(node) {
            (_, Part::Step(step)) => step.operation.operands(),
            (block, _) => block.exit.operands().into_iter().collect(),
        };
        let body = &instance.plan.body;
        if !because_of_none {
            return !operands.iter().any(|&&operand| is_tested_elsewhere(body, operand));
        }
        // A `None` in a field or a variable has usually been ruled out by the order of events.
        operands.iter().any(|&&operand| {
            self.solution.types.covers(instance.values[operand], Ty::NONE)
                && matches!(source(body, operand), Some(Operation::Call { .. } | Operation::CallMethod { .. }))
        })
    }
}

fn operations(body: &Body) -> impl Iterator<Item = (ValueId, &Operation)> {
    body.blocks.values().flat_map(|block| &block.steps).map(|step| (step.result, &step.operation))
}

/// The operation that made the value, unless it is a parameter.
fn source(body: &Body, wanted: ValueId) -> Option<&Operation> {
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
