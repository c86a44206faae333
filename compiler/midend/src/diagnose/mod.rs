//! Turns what the solver found into errors and warnings at the user's lines.

mod annotated;
mod blame;
mod fixed;
mod likelihood;
mod origin;
mod provenance;
mod speculation;
mod unawaited;

use cranelift_entity::SecondaryMap;
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use xc_frontend::{
    ClassId, DefinitionId, DefinitionKind, Diagnostic, Environment, Exit, FaultKind, Hook, KnownClass, Missing,
    Operation, Severity, Span, Symbol,
};

use crate::failure::{Failure, FailureKind, Mistake, Problem};
use crate::listing::Describer;
use crate::plan::{Node, Part};
use crate::prescan::user_definitions;
use crate::semantics::Routine;
use crate::solver::{InstanceId, Reach, Site, Solution};
use crate::types::Ty;
use blame::{Blame, Certainty};
use likelihood::Likelihood;

/// How many of the calls that led to a mistake are shown.
const MOST_NOTES: usize = 3;

struct Diagnosis<'a> {
    env: &'a Environment,
    solution: &'a mut Solution,
    reach: Reach,
    callers: SecondaryMap<InstanceId, Vec<Site>>,
    /// For each class of exception, the instances that can run under an `except` for it.
    guarded: FxHashMap<ClassId, FxHashSet<InstanceId>>,
    /// The constraints that give a value in some instance of their definition.
    succeeding: FxHashSet<(DefinitionId, Node)>,
    /// The instances that are reached without calling one of several functions, which may each expect other arguments.
    intended: FxHashSet<InstanceId>,
    /// What has been reported as missing, which many files may import.
    absent: FxHashSet<(Missing, Severity)>,
    /// The shared steps whose arguments have been checked against their callees' annotations.
    checked_switches: FxHashSet<InstanceId>,
    causes: FxHashSet<Cause>,
    roots: Vec<InstanceId>,
    likelihoods: likelihood::Likelihoods,
    fixed: fixed::FixedValues,
    provenance: provenance::Provenance,
    found: IndexMap<Span, Diagnostic>,
}

/// What may lead to many warnings.
#[derive(PartialEq, Eq, Hash)]
enum Cause {
    Variable(DefinitionId, Symbol),
    Origin(Span),
}

/// The mistakes in what `roots` reach, apart from the instances in `known`.
pub fn run(env: &Environment, solution: &mut Solution, roots: &[InstanceId], known: Option<&Reach>) -> Vec<Diagnostic> {
    let reach = solution.reach(roots);
    let mut callers: SecondaryMap<_, Vec<_>> = SecondaryMap::new();
    for &id in &reach.order {
        solution.calls(id).for_each(|(node, callee)| callers[callee].push((id, node)));
    }
    let mut diagnosis = Diagnosis {
        env,
        solution,
        reach,
        callers,
        guarded: FxHashMap::default(),
        succeeding: FxHashSet::default(),
        intended: FxHashSet::default(),
        provenance: Default::default(),
        absent: FxHashSet::default(),
        checked_switches: FxHashSet::default(),
        causes: FxHashSet::default(),
        roots: roots.to_vec(),
        likelihoods: Default::default(),
        fixed: Default::default(),
        found: IndexMap::new(),
    };
    let mut instances = diagnosis.reach.order.clone();
    instances.retain(|&id| diagnosis.is_users(id) && !known.is_some_and(|known| known.contains(id)));
    diagnosis.intended = diagnosis.intended_instances(roots);
    diagnosis.report_failures(&instances);
    instances.iter().for_each(|&id| diagnosis.check_annotations(id));
    if diagnosis.env.has_coroutines() {
        instances.iter().for_each(|&id| diagnosis.check_unawaited(id));
    }
    if diagnosis.env.is_embedding() {
        instances.iter().for_each(|&id| diagnosis.check_untyped_results(id));
    }
    let mut found: Vec<_> = diagnosis.found.into_values().collect();
    found.sort_by_key(|diagnostic| diagnostic.span);
    found
}

/// The names that nothing defines, in the user's own functions that nothing reaches.
pub fn undefined_names(env: &Environment, solution: &Solution) -> Vec<Diagnostic> {
    let reached: FxHashSet<_> = solution.reached_definitions().into_iter().collect();
    let mut found = Vec::new();
    for id in user_definitions(env) {
        let definition = &env.definitions[id];
        if reached.contains(&id) || env.modules[definition.module].installed {
            continue;
        }
        for step in env.body(id).blocks.values().filter(|block| block.caught.is_empty()).flat_map(|it| &it.steps) {
            if let Operation::Fail(fault, _) = &step.operation
                && fault.kind == FaultKind::Undefined
            {
                found.push(Diagnostic::warning(fault.span, &fault.message).with_hint(fault.hint.clone()));
            }
        }
    }
    found
}

impl Diagnosis<'_> {
    fn is_users(&self, id: InstanceId) -> bool {
        matches!(self.solution.instance(id).routine, Routine::Definition(id) if !self.env.definitions[id].library)
    }

    fn is_installed(&self, id: InstanceId) -> bool {
        self.env.modules[self.env.definitions[self.definition(id)].module].installed
    }

    fn definition(&self, id: InstanceId) -> DefinitionId {
        self.solution.instance(id).routine.definition()
    }

    fn span(&self, (id, node): Site) -> Span {
        self.solution.instance(id).plan.span(node)
    }

    fn has_no_value(&self, (id, node): Site) -> bool {
        let instance = self.solution.instance(id);
        matches!(instance.plan.part(node), (_, Part::Step(step)) if instance.values[step.result] == Ty::NEVER)
    }

    fn report_failures(&mut self, instances: &[InstanceId]) {
        let blames = self.blame_library();

        let mut failing = Vec::new();
        for &id in instances {
            for node in Vec::from_iter(self.solution.instance(id).all_facts().map(|(node, _)| node)) {
                failing.extend(self.blame_at((id, node), &blames).map(|blame| ((id, node), blame)));
            }
            let nodes = self.solution.instance(id).live_nodes().filter(|&node| !self.has_no_value((id, node)));
            let nodes: Vec<_> = nodes.map(|node| (self.definition(id), node)).collect();
            self.succeeding.extend(nodes);
        }
        // A kernel's main module is generated, and has no user's call above it to take the blame.
        if let Some(blame) = blames[self.solution.main()].clone().filter(|blame| blame.certainty == Certainty::Refused)
        {
            let span = instances
                .last()
                .map_or(self.span((self.solution.main(), 0)), |&id| self.env.definitions[self.definition(id)].span);
            let error = self.rendered(span, &blame.failure);
            self.found.insert(span, error);
        }
        failing.sort_by_key(|&(site, _)| self.span(site));
        for (site, blame) in failing {
            if let Some(severity) = self.severity(site, &blame) {
                self.report_failure(site, &blame, severity);
            }
        }
    }

    /// How bad it is, if it is worth saying.
    fn severity(&mut self, site: Site, blame: &Blame) -> Option<Severity> {
        let is_made_up = !self.roots.contains(&self.solution.main());
        let severity = match (blame.kind, blame.failure.exception) {
            (FailureKind::Fatal, _) => Severity::Error,
            (FailureKind::Absent(_) | FailureKind::Undefined | FailureKind::Unbound, Some(class))
                if self.catches(site, class) =>
            {
                return None;
            }
            (FailureKind::Absent(_), Some(class)) if self.is_guarded(site.0, class) => return None,
            (FailureKind::Absent(_) | FailureKind::Refused, _) => match self.likelihood(site) {
                Likelihood::Never => return None,
                Likelihood::Surely if self.has_no_value(site) => Severity::Error,
                _ => Severity::Warning,
            },
            _ if self.is_installed(site.0) => return None,
            // That is how a `__getattr__` says that it has no such name.
            (FailureKind::MissingAttribute(_), _) if self.passes_on_a_name(site) => return None,
            // What nothing calls may well rely on other code that nothing calls.
            _ if is_made_up && self.awaits_an_assignment(blame.kind) => return None,
            _ => {
                let severity = self.severity_of_mistake(site, blame)?;
                match self.likelihood(site) {
                    Likelihood::Never => return None,
                    Likelihood::IfFlagged if !blame.failure.is_misspelling(&mut self.solution.world(self.env)) => {
                        Severity::Warning
                    }
                    Likelihood::Perhaps if self.would_raise_anyway(site) => Severity::Warning,
                    _ => severity,
                }
            }
        };
        Some(if is_made_up { Severity::Warning } else { severity })
    }

    fn passes_on_a_name(&self, (id, node): Site) -> bool {
        let (instance, definition) = (self.solution.instance(id), &self.env.definitions[self.definition(id)]);
        let Part::Step(step) = instance.plan.part(node).1 else { return false };
        definition.name.as_str() == "__getattr__"
            && instance.plan.parameters().last().is_some_and(|name| step.operation.operands().contains(&name))
    }

    fn would_raise_anyway(&self, (id, node): Site) -> bool {
        matches!(self.solution.instance(id).plan.part(node).0.exit, Exit::Raise { .. })
    }

    fn awaits_an_assignment(&self, kind: FailureKind) -> bool {
        match kind {
            FailureKind::MissingAttribute(name) => self.solution.knowledge.prescan.stored_attributes.contains(&name),
            kind => kind == FailureKind::Unbound,
        }
    }

    fn severity_of_mistake(&mut self, site: Site, blame: &Blame) -> Option<Severity> {
        let (exception, because_of_none) = (blame.failure.exception?, blame.because_of_none);
        // Past an error, whatever that would have assigned is missing.
        let may_follow_an_error = self.awaits_an_assignment(blame.kind);
        if self.solution.is_recovering() && (may_follow_an_error || because_of_none) {
            return None;
        }
        let is_caught = self.catches(site, exception) || self.is_guarded(site.0, exception);
        let (is_sure, is_intended) = (blame.certainty == Certainty::Sure, self.intended.contains(&site.0));
        let returns = self.solution.result_of(site.0) != Ty::NEVER;
        if is_sure && is_intended && !is_caught && !(returns && because_of_none) && self.dooms_its_callers(site) {
            return Some(Severity::Error);
        }
        if !self.sometimes_works(site) && !because_of_none {
            return Some(Severity::Warning);
        }
        let is_not_set_yet = is_sure && may_follow_an_error && matches!(blame.kind, FailureKind::MissingAttribute(_));
        // Tuples of several lengths are told apart by a tag, or by their length.
        let is_about_length =
            matches!(self.env.classes[exception].known, Some(KnownClass::IndexError | KnownClass::ValueError));
        let expected = !is_intended
            || is_not_set_yet
            || is_about_length
            || self.chooses_by_key(site)
            || (self.catches(site, exception) && !is_sure);
        (!expected && self.doubt(site, &[&blame.culprits, &blame.arguments]).is_some()).then_some(Severity::Warning)
    }

    /// Whether an `except` in the same function is there for the exception.
    fn catches(&self, (id, node): Site, exception: ClassId) -> bool {
        let (block, _) = self.solution.instance(id).plan.part(node);
        block.caught.iter().any(|caught| self.env.classes[exception].order.contains(caught))
    }

    fn is_guarded(&mut self, instance: InstanceId, exception: ClassId) -> bool {
        if !self.guarded.contains_key(&exception) {
            let users = self.reach.order.iter().copied().filter(|&id| self.is_users(id));
            let calls = users.flat_map(|id| self.solution.calls(id).map(move |(node, callee)| ((id, node), callee)));
            let mut callees: Vec<_> =
                calls.filter(|&(site, _)| self.catches(site, exception)).map(|(_, callee)| callee).collect();
            // A context manager of the user's may swallow it too.
            callees.extend(self.calls_under_with());
            self.guarded.insert(exception, self.solution.reach(&callees).order.into_iter().collect());
        }
        self.guarded[&exception].contains(&instance)
    }

    /// The instances that hold or run under a `with` whose manager can swallow an exception.
    fn calls_under_with(&self) -> Vec<InstanceId> {
        let swallows = |&id: &InstanceId| {
            let definition = &self.env.definitions[self.definition(id)];
            definition.hook == Some(Hook::ExitWith) && ![Ty::FALSE, Ty::NEVER].contains(&self.solution.result_of(id))
        };
        self.reach
            .order
            .iter()
            .copied()
            .filter(swallows)
            .flat_map(|id| self.callers[id].iter().map(|site| site.0))
            .collect()
    }

    fn report_failure(&mut self, site: Site, blame: &Blame, severity: Severity) {
        let span = blame.failure.span().unwrap_or_else(|| self.span(site));
        let is_repeated =
            matches!(blame.kind, FailureKind::Absent(missing) if !self.absent.insert((missing, severity)));
        if is_repeated || self.found.get(&span).is_some_and(|earlier| earlier.severity >= severity) {
            return;
        }
        let Diagnostic { message, hint, fix, missing_attribute, .. } = self.rendered(span, &blame.failure);
        let message = match (severity, blame.failure.exception) {
            (Severity::Warning, Some(class)) => format!("this can raise {}: {message}", self.env.classes[class].name),
            (Severity::Warning, None) => format!("the program stops if it gets here: {message}"),
            (Severity::Error, _) => message,
        };
        let doubt = (blame.certainty == Certainty::Possible)
            .then(|| self.doubt(site, &[&blame.culprits, &blame.arguments]))
            .flatten();
        // One warning for each cause, at the first place that it reaches.
        let cause = match blame.failure.problem {
            Problem::Mistake(Mistake::UnboundVariable(name, _)) => Some(Cause::Variable(self.definition(site.0), name)),
            _ => doubt.as_ref().and_then(|doubt| doubt.origin).map(|(_, span)| Cause::Origin(span)),
        };
        if severity == Severity::Warning && cause.is_some_and(|cause| !self.causes.insert(cause)) {
            return;
        }
        let notes = doubt.and_then(|doubt| self.origin_note(span, doubt)).into_iter().collect();
        self.add(Diagnostic { severity, span, message, notes, hint, fix, missing_attribute }, site.0);
    }

    fn rendered(&mut self, span: Span, failure: &Failure) -> Diagnostic {
        let world = &mut self.solution.world(self.env);
        let missing_attribute = failure.missing_attribute();
        let error = Diagnostic { missing_attribute, ..Diagnostic::error(span, failure.message(world)) };
        error.with_hint(failure.hint(world).unwrap_or_default())
    }

    /// Keeps the worst report for each place, with the calls that led to the instance.
    fn add(&mut self, mut diagnostic: Diagnostic, instance: InstanceId) {
        if self.found.get(&diagnostic.span).is_none_or(|earlier| earlier.severity < diagnostic.severity) {
            diagnostic.notes.extend(self.calls_leading_to(instance));
            self.found.insert(diagnostic.span, diagnostic);
        }
    }

    fn calls_leading_to(&mut self, mut callee: InstanceId) -> Vec<(Span, String)> {
        let mut notes: Vec<(Span, String)> = Vec::new();
        while notes.len() < MOST_NOTES {
            let definition = &self.env.definitions[self.definition(callee)];
            // A frame's own parameters mean nothing to its author.
            let hidden = if definition.marks.resumes { usize::MAX } else { usize::from(definition.closure) };
            let name = definition.qualified_name;
            let mut callers =
                std::iter::successors(self.reach.caller[callee], |&(caller, _)| self.reach.caller[caller]);
            let site = callers.find(|&(caller, _)| self.is_users(caller));
            let Some(site) = site
                .filter(|_| !definition.parameters.is_empty() && !matches!(definition.kind, DefinitionKind::Module))
            else {
                break;
            };
            let parameters: Vec<_> = self.solution.instance(callee).parameters().skip(hidden).collect();
            let mut describer = Describer::brief(self.solution, self.env);
            let types: Vec<_> =
                parameters.iter().map(|&ty| describer.describe(ty)).filter(|text| !text.is_empty()).collect();
            let span = self.span(site);
            if notes.iter().any(|(known, _)| *known == span) {
                break;
            }
            let call = format!("in this call of {name}({})", types.join(", "));
            notes.push((span, if definition.marks.resumes { format!("where this runs {name}()") } else { call }));
            callee = site.0;
        }
        notes
    }
}
