//! Checks the annotations of parameters, results, variables and fields.

use xc_frontend::{Annotation, Diagnostic, Exit, KnownClass, Operation, ParameterKind, Span, Symbol};

use super::Diagnosis;
use crate::annotations::{self, Fit};
use crate::listing::Describer;
use crate::plan::Part;
use crate::semantics::Routine;
use crate::solver::{InstanceId, Site};
use crate::types::{Member, Ty};

impl Diagnosis<'_> {
    pub(super) fn check_annotations(&mut self, id: InstanceId) {
        if self.is_installed(id) || self.has_unfit_arguments(id) {
            return;
        }
        let plan = self.solution.instance(id).plan.clone();
        for node in self.solution.instance(id).live_nodes().collect::<Vec<_>>() {
            let (site, values) = ((id, node), &self.solution.instance(id).values);
            match plan.part(node) {
                (_, Part::Step(step)) => match &step.operation {
                    Operation::Check { value, name, annotation } => {
                        self.check(site, values[*value], annotation, &format!("'{name}' is declared"), None);
                    }
                    Operation::SetAttribute { object, name, value } => {
                        self.check_field(site, values[*object], *name, values[*value])
                    }
                    _ => {}
                },
                (block, Part::Exit) => {
                    if let Exit::Return { value, explicit } = block.exit {
                        self.check_result(site, values[value], explicit);
                    }
                }
                (_, Part::Enter) => {}
            }
        }
        for (node, callee) in self.solution.written_calls(id, &mut self.checked_switches) {
            if !self.chooses_a_callee((id, node)) {
                self.check_arguments((id, node), callee);
            }
        }
    }

    /// An RPC with no return annotation may be called, as long as nothing looks at what it gives.
    pub(super) fn check_untyped_results(&mut self, id: InstanceId) {
        let plan = self.solution.instance(id).plan.clone();
        for step in plan
            .body
            .blocks
            .values()
            .flat_map(|block| &block.steps)
            .filter(|step| !plan.readers[step.result].is_empty())
        {
            let members = self.solution.types.members(self.solution.instance(id).values[step.result]);
            let is_call = matches!(
                step.operation,
                Operation::Call { .. } | Operation::CallMethod { .. } | Operation::Operator(..)
            );
            if is_call
                && members
                    .iter()
                    .any(|&member| self.solution.world(self.env).known_as(member) == Some(KnownClass::UntypedResult))
            {
                let error = Diagnostic::error(
                    step.span,
                    "the result of this RPC is used, so the function needs a return annotation",
                );
                self.found.clear();
                return self.add(error.with_hint("add one, as in '-> float', or mark the function @portable"), id);
            }
        }
    }

    fn check_arguments(&mut self, site: Site, callee: InstanceId) {
        let Routine::Definition(definition) = self.solution.instance(callee).routine else { return };
        let definition = &self.env.definitions[definition];
        // A dataclass's constructor is generated, with the user's annotations.
        if definition.library && definition.owner.is_none_or(|owner| self.env.classes[owner].library) {
            return;
        }
        if self.env.modules[definition.module].installed {
            return;
        }
        let (function, written) = (definition.qualified_name, !definition.library);
        let types = self.solution.instance(callee).parameters().skip(usize::from(definition.closure));
        for (parameter, ty) in definition.parameters.iter().cloned().zip(types).collect::<Vec<_>>() {
            let annotation = match (parameter.kind, parameter.annotation) {
                (ParameterKind::DoubleStar, _) | (_, None) => continue,
                (ParameterKind::Star, Some(item)) => Annotation::VariableTuple(Box::new(item)),
                (_, Some(annotation)) => annotation,
            };
            let subject = format!("argument '{}' of {function}() must be", parameter.name);
            self.check(site, ty, &annotation, &subject, written.then_some(parameter.span));
        }
    }

    /// The call is then reported, and what follows from it in the body would only repeat that.
    fn has_unfit_arguments(&mut self, id: InstanceId) -> bool {
        let definition = &self.env.definitions[self.definition(id)];
        let types = self.solution.instance(id).parameters().skip(usize::from(definition.closure));
        let given: Vec<_> = definition.parameters.iter().cloned().zip(types).collect();
        given.into_iter().any(|(parameter, ty)| match (parameter.kind, parameter.annotation) {
            (ParameterKind::Star | ParameterKind::DoubleStar, _) | (_, None) => false,
            (_, Some(annotation)) => self.solution.fit(self.env, ty, &annotation) == Fit::Never,
        })
    }

    fn check_field(&mut self, site: Site, objects: Ty, name: Symbol, ty: Ty) {
        for &member in self.solution.types.members(objects).iter() {
            let mut world = self.solution.world(self.env);
            let class = world.class_of(member);
            let declaring = world.env.classes[class].order.iter().map(|&class| &world.env.classes[class]);
            let declared = declaring.filter(|class| !class.library).find_map(|class| class.fields.get(&name)).cloned();
            if let Some(annotation) = declared {
                self.check(site, ty, &annotation, &format!("'{name}' is declared"), None);
            }
        }
    }

    fn check_result(&mut self, site: Site, ty: Ty, explicit: bool) {
        let definition = &self.env.definitions[self.definition(site.0)];
        let Some(annotation) = definition.returns.clone().filter(|_| !definition.marks.generator) else { return };
        let (name, span) = (definition.qualified_name, definition.span);

        if explicit {
            return self.check(site, ty, &annotation, &format!("{name}() is declared to return"), None);
        }
        let mut steps = self.solution.instance(site.0).plan.body.blocks.values().flat_map(|block| &block.steps);
        let is_stub = steps.all(|step| matches!(step.operation, Operation::Constant(_) | Operation::Observe(_)));
        if !is_stub && self.solution.fit(self.env, Ty::NONE, &annotation) == Fit::Never {
            let declared = annotations::text(self.env, &annotation);
            let message = format!("{name}() is declared to return {declared}, but can reach its end and return None");
            let warning = Diagnostic::warning(span, message).with_hint("end every path with 'return' or 'raise'");
            self.found.entry(span).or_insert(warning);
        }
    }

    /// The members that never fit, and for a container that sometimes does, all that it holds.
    fn unfit_members(&mut self, ty: Ty, annotation: &Annotation) -> Vec<Member> {
        let mut unfit = Vec::new();
        for &member in self.solution.types.members(ty).iter() {
            let single = self.solution.types.single(member);
            match self.solution.fit(self.env, single, annotation) {
                Fit::Always => {}
                Fit::Never => unfit.push(member),
                Fit::Sometimes => {
                    let contents = self.solution.contents(self.env, member);
                    unfit.extend(contents.into_iter().flat_map(|held| self.solution.types.members(held).to_vec()));
                }
            }
        }
        unfit
    }

    fn check(&mut self, site: Site, ty: Ty, annotation: &Annotation, subject: &str, declared_at: Option<Span>) {
        let fit = self.solution.fit(self.env, ty, annotation);
        if fit == Fit::Always {
            return;
        }
        let without_none = self.solution.types.without(ty, Ty::NONE);
        let because_of_none = self.solution.fit(self.env, without_none, annotation) == Fit::Always;
        let found = Describer::brief(self.solution, self.env).describe(ty);
        let (verb, origin) = match fit {
            Fit::Never if !(because_of_none && self.solution.is_recovering()) => ("is", None),
            _ => {
                let culprits = self.unfit_members(ty, annotation);
                let Some(doubt) = self.doubt(site, &[&culprits]) else { return };
                ("can be", self.origin_note(self.span(site), doubt))
            }
        };
        let message = format!("{subject} {}, but this {verb} {found}", annotations::text(self.env, annotation));
        let notes = declared_at.map(|span| (span, "declared here".to_owned())).into_iter().chain(origin).collect();
        let hint = Some("convert the value, or correct the annotation".to_owned());
        self.add(Diagnostic { notes, hint, ..Diagnostic::warning(self.span(site), message) }, site.0);
    }
}
