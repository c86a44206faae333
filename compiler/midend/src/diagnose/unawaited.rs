//! A coroutine that is made and dropped does nothing, which is the commonest slip in asynchronous code.

use xc_frontend::{Diagnostic, Fix, KnownClass, Operation};

use super::Diagnosis;
use crate::plan::Part;
use crate::solver::InstanceId;

impl Diagnosis<'_> {
    pub(super) fn check_unawaited(&mut self, id: InstanceId) {
        let plan = self.solution.instance(id).plan.clone();
        let only_marks = |&node: &_| {
            use Operation::*;
            matches!(plan.part(node), (_, Part::Step(step)) if matches!(step.operation, KeepAlive(_) | Hold(_) | Observe(_) | Show { .. }))
        };
        for step in plan.body.blocks.values().flat_map(|block| &block.steps) {
            let is_call = matches!(step.operation, Operation::Call { .. } | Operation::CallMethod { .. });
            if !is_call || !plan.readers[step.result].iter().all(only_marks) || self.is_installed(id) {
                continue;
            }
            let members = self.solution.types.members(self.solution.instance(id).values[step.result]);
            let mut world = self.solution.world(self.env);
            let coroutine = world.class(KnownClass::Coroutine);
            if let Some(&first) = members.first()
                && members.iter().all(|&member| world.is_instance(member, coroutine))
            {
                let name = self.env.classes[world.class_of(first)].name;
                let warning =
                    Diagnostic::warning(step.span, format!("coroutine '{name}' is never awaited, so it never runs"));
                let (warning, may_await) =
                    (warning.with_hint(Fix::Await), self.env.definitions[self.definition(id)].marks.resumes);
                self.add(Diagnostic { fix: warning.fix.filter(|_| may_await), ..warning }, id);
            }
        }
    }
}
