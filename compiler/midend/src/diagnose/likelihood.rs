//! How likely a step is to run, from the conditions on the way to it. It only ever decides what is said.

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};
use xc_frontend::{
    BlockId, Body, Comparison, Constant, DefinitionKind, Exit, Marker, Operation, Operator, Test, ValueId,
};

use super::Diagnosis;
use super::origin::source;
use crate::plan::Node;
use crate::semantics::truth;
use crate::solver::{InstanceId, Site};
use crate::types::Ty;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    /// A condition on the way has a value that the program fixes.
    Never,
    /// A condition on the way asks how something is set up, which the program may fix in a way that does not show.
    IfFlagged,
    Perhaps,
    /// Unless something raises first, or a `for` has no items.
    Surely,
}

#[derive(Default)]
pub struct Likelihoods {
    blocks: FxHashMap<(InstanceId, BlockId), Likelihood>,
    instances: FxHashMap<InstanceId, Likelihood>,
}

type Successors = SecondaryMap<BlockId, Vec<BlockId>>;

impl Diagnosis<'_> {
    pub(super) fn likelihood(&mut self, site: Site) -> Likelihood {
        let called = self.likelihoods.instances.get(&site.0).copied().unwrap_or_else(|| {
            let mut levels = [Likelihood::Surely, Likelihood::Perhaps, Likelihood::IfFlagged].into_iter();
            levels.find(|&level| self.is_called_at(site.0, level)).unwrap_or(Likelihood::Never)
        });
        self.likelihoods.instances.insert(site.0, called);
        called.min(self.likelihood_within(site))
    }

    /// Whether calls that are each at least this likely lead here from a root.
    fn is_called_at(&mut self, instance: InstanceId, level: Likelihood) -> bool {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![instance]);
        while let Some(id) = pending.pop() {
            match self.likelihoods.instances.get(&id) {
                Some(&known) if known >= level => return true,
                Some(_) => continue,
                // The other roots report exceptions, if there are any.
                None if self.roots.contains(&id) && (id == self.solution.main() || level < Likelihood::Surely) => {
                    return true;
                }
                None => {}
            }
            for site in self.callers[id].clone() {
                if !seen.contains(&site.0) && self.likelihood_of_call(site, id) >= level {
                    seen.insert(site.0);
                    pending.push(site.0);
                }
            }
        }
        false
    }

    fn likelihood_of_call(&mut self, site: Site, callee: InstanceId) -> Likelihood {
        let facts = self.solution.instance(site.0).facts(site.1);
        let mut others = facts.into_iter().flat_map(|facts| facts.targets.iter().flatten());
        let has_rival =
            others.any(|&other| other != callee && (self.is_users(other) || self.solution.is_shared_step(other)));
        let has_rival = has_rival || facts.is_some_and(|facts| facts.is_speculative);
        let is_import = matches!(self.env.definitions[self.definition(callee)].kind, DefinitionKind::Module);
        let is_bypassed = !is_import && self.solution.result_of(callee) == Ty::NEVER && !self.has_no_value(site);
        let most = if has_rival || is_bypassed { Likelihood::Perhaps } else { Likelihood::Surely };
        match self.likelihood_within(site) {
            Likelihood::IfFlagged if !self.is_users(site.0) => Likelihood::Perhaps,
            within => within.min(most),
        }
    }

    pub(super) fn likelihood_within(&mut self, (id, node): Site) -> Likelihood {
        let block = self.solution.instance(id).plan.block_id(node);
        if let Some(&known) = self.likelihoods.blocks.get(&(id, block)) {
            return known;
        }
        let likelihood = self.likelihood_of_block(id, block);
        self.likelihoods.blocks.insert((id, block), likelihood);
        likelihood
    }

    fn likelihood_of_block(&mut self, id: InstanceId, goal: BlockId) -> Likelihood {
        let plan = self.solution.instance(id).plan.clone();
        let body = &plan.body;
        let mut normal = Successors::new();
        body.blocks.keys().for_each(|block| normal[block] = self.live_successors(id, block));
        let with_handlers =
            |block| normal[block].iter().copied().chain(body.blocks[block].handler.iter().map(|it| it.block));
        let entry = BlockId::new(0);
        if !reached([entry], with_handlers).contains(goal) {
            return Likelihood::Never;
        }
        // Another turn of a loop around the goal is a way past it.
        let later = reached([goal], |block| body.blocks[block].exit.edges().into_iter().map(|edge| edge.block));
        let goes_round = |from: BlockId, to: BlockId| to <= from && later.contains(to);
        let mut before = Successors::new();
        for from in body.blocks.keys().filter(|&from| from != goal) {
            normal[from].iter().filter(|&&to| !goes_round(from, to)).for_each(|&to| before[to].push(from));
        }
        let leading = reached([goal], |block| before[block].iter().copied());
        let ends = body.blocks.keys().filter(|&block| {
            let returns = matches!(body.blocks[block].exit, Exit::Return { .. }) && self.reaches_exit(id, block);
            block != goal && (returns || normal[block].iter().any(|&to| to <= block))
        });
        let going_on = reached(ends, |block| before[block].iter().copied());
        let mut likelihood = if leading.contains(entry) { Likelihood::Surely } else { Likelihood::Perhaps };
        for (from, block) in body.blocks.iter().filter(|&(from, _)| from != goal && leading.contains(from)) {
            let passes_by = |&to: &BlockId| goes_round(from, to) || (!leading.contains(to) && going_on.contains(to));
            if let Exit::Branch { condition, .. } = block.exit
                && normal[from].iter().any(passes_by)
            {
                likelihood = likelihood.min(weigh(body, condition));
            }
        }
        likelihood
    }

    fn reaches_exit(&self, id: InstanceId, block: BlockId) -> bool {
        let instance = self.solution.instance(id);
        instance.is_live(instance.plan.start(block) + 1 + instance.plan.body.blocks[block].steps.len() as Node)
    }

    fn live_successors(&mut self, id: InstanceId, block: BlockId) -> Vec<BlockId> {
        let plan = self.solution.instance(id).plan.clone();
        match &plan.body.blocks[block].exit {
            _ if !self.reaches_exit(id, block) => Vec::new(),
            Exit::Branch { condition, then, otherwise } if let Some(fixed) = self.fixed_value(id, *condition) => {
                vec![if truth(&fixed) { then.block } else { otherwise.block }]
            }
            exit => exit.edges().into_iter().map(|edge| edge.block).collect(),
        }
    }
}

/// For what a condition guards.
fn weigh(body: &Body, condition: ValueId) -> Likelihood {
    let is_setting = |&value: &ValueId| {
        matches!(
            source(body, value),
            Some(Operation::GetAttribute { .. } | Operation::LoadGlobal(_) | Operation::Constant(Constant::Str(_)))
        )
    };
    match source(body, condition) {
        Some(Operation::Test(_, Test::IsMarker(Marker::Stop))) => Likelihood::Surely,
        Some(Operation::Operator(Operator::Truth | Operator::Not, operands)) => weigh(body, operands[0]),
        Some(Operation::Operator(Operator::Compare(Comparison::Eq | Comparison::Ne), operands))
            if operands.iter().any(is_setting) =>
        {
            Likelihood::IfFlagged
        }
        Some(Operation::Operator(Operator::Compare(_) | Operator::Binary(_), _)) => Likelihood::Perhaps,
        _ => Likelihood::IfFlagged,
    }
}

fn reached<Next: IntoIterator<Item = BlockId>>(
    starts: impl IntoIterator<Item = BlockId>,
    next: impl Fn(BlockId) -> Next,
) -> EntitySet<BlockId> {
    let (mut seen, mut pending) = (EntitySet::new(), Vec::from_iter(starts));
    while let Some(block) = pending.pop() {
        if seen.insert(block) {
            pending.extend(next(block));
        }
    }
    seen
}
