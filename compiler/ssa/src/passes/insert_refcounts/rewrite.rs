//! Places the retains and releases, once it is known which holders own a count.

use cranelift_entity::SecondaryMap;

use super::Subject;
use super::cleanup::Changes;
use super::dead_ends::{Outlook, outlooks};
use super::liveness::{Liveness, ValueSet};
use super::loans::Loans;
use crate::il::*;

pub fn plan(subject: Subject, loans: &Loans) -> Changes {
    let mut changes = Changes::new(subject.function);
    let parameters = subject.blocks().flat_map(|(_, block)| &block.parameters).copied();
    changes.owned.extend(parameters.filter(|&parameter| loans.is_owned(parameter)));
    let mut planner = Planner {
        subject,
        loans,
        liveness: Liveness::new(subject, |value| loans.needs(value)),
        outlooks: outlooks(subject),
        occupied: occupied(subject),
        empty: empty(subject),
        bequests: SecondaryMap::new(),
        changes,
        current: subject.function.entry,
    };
    for (id, block) in subject.blocks() {
        planner.current = id;
        planner.block(block);
    }
    planner.changes
}

/// For a reference that is certainly not vacant within some block and all that it dominates, that block.
fn occupied(subject: Subject) -> SecondaryMap<ValueId, Option<BlockId>> {
    let mut occupied = SecondaryMap::<ValueId, Option<BlockId>>::new();
    for (id, block) in subject.blocks() {
        for statement in &block.statements {
            let (Operation::Load(place) | Operation::Store(place, _)) = statement.operation else { continue };
            if let Place::Field(value, _) | Place::Element(value, _) | Place::Bytes(value, _) = place {
                occupied[value].get_or_insert(id);
            }
        }
        if let Transfer::Try { success, .. } = &block.transfer
            && subject.analyses.predecessors[success.block].len() == 1
        {
            occupied[subject.function.blocks[success.block].parameters[0]] = Some(success.block);
        }
    }
    occupied
}

/// For each block, some unions that a test on the way to it has shown to hold no reference.
fn empty(subject: Subject) -> SecondaryMap<BlockId, Values> {
    const MOST_REMEMBERED: usize = 8;
    let Subject { program, function, analyses, .. } = subject;
    let mut empty = SecondaryMap::<BlockId, Values>::new();
    for (id, _) in subject.blocks() {
        let Some(above) = analyses.dominators.immediate(id) else { continue };
        let (test, mut known) = (&function.blocks[above], Values::new());
        if analyses.predecessors[id].len() == 1
            && let Some(edge) = test.transfer.edges().iter().position(|edge| edge.block == id)
        {
            known.extend_from_slice(analyses.holders.emptied(&program.types, function, test, edge));
        }
        known.extend(empty[above].iter().copied().take(MOST_REMEMBERED));
        empty[id] = known;
    }
    empty
}

/// What a block's only predecessor leaves for it to do.
#[derive(Clone, Default)]
struct Bequest {
    first: Vec<Statement>,
    /// Counts that are no longer needed, to be released when the block's exception is on its way.
    spare: Vec<ValueId>,
}

struct Planner<'a> {
    subject: Subject<'a>,
    loans: &'a Loans,
    liveness: Liveness,
    outlooks: SecondaryMap<BlockId, Outlook>,
    occupied: SecondaryMap<ValueId, Option<BlockId>>,
    empty: SecondaryMap<BlockId, Values>,
    bequests: SecondaryMap<BlockId, Bequest>,
    changes: Changes,
    current: BlockId,
}

impl<'a> Planner<'a> {
    /// Works backwards, so that the first use met is the last one.
    fn block(&mut self, block: &'a Block) {
        let bequest = std::mem::take(&mut self.bequests[self.current]);
        let mut live = self.liveness.after(block);
        live.extend(block.transfer.uses().flat_map(|value| self.loans.needs(value)).copied().chain(bequest.spare));
        let last = self.transfer(block, live.clone());
        let mut reversed: Vec<_> = last.into_iter().rev().map(|added| (block.statements.len(), added)).collect();
        for (index, statement) in block.statements.iter().enumerate().rev() {
            let (before, after) = self.statement(statement, &mut live);
            reversed.extend(after.into_iter().rev().map(|added| (index + 1, added)));
            reversed.extend(before.into_iter().rev().map(|added| (index, added)));
        }
        let unused =
            block.parameters.iter().copied().filter(|&value| self.loans.is_owned(value) && !live.contains(value));
        let position = block.statements.first().map_or(block.position, |statement| statement.position);
        let releases = self.releases(unused.collect(), self.current, position);
        reversed.extend(bequest.first.into_iter().chain(releases).rev().map(|added| (0, added)));
        if !reversed.is_empty() {
            reversed.reverse();
            self.changes.insertions.push((self.current, reversed));
        }
    }

    /// What goes before and after a statement. Turns what is live after it into what is live before it.
    fn statement(&mut self, statement: &'a Statement, live: &mut ValueSet) -> (Vec<Statement>, Vec<Statement>) {
        let Statement { result, position, .. } = *statement;
        let (mut before, mut after) = (Vec::new(), Vec::new());
        if live.remove(result) {
            after.push(self.retain(result, position));
        }
        let needed = self.subject.needed_by(statement).flat_map(|value| self.loans.needs(value)).copied();
        let mut dying = ValueSet::default();
        dying.extend(needed.filter(|&holder| live.insert(holder)));
        if let Operation::Store(place, value) = statement.operation
            && self.subject.is_counted(value)
        {
            before = self.give([value], &mut dying, |_| false, position);
            if self.subject.overwritten(statement).is_some() || self.follows_load(statement, place) {
                let old = self.changes.values.push(self.subject.function.values[value]);
                before.push(Statement { result: old, operation: Operation::Load(place), position });
                after.push(self.changes.statement(Operation::Release { value: old, may_be_vacant: true }, position));
            }
        }
        if let Operation::KeepAlive(value) = statement.operation {
            // A tuple lets go of its last item first.
            let items =
                self.loans.needs(value).iter().filter(|&&it| self.subject.is_finalizing(it) && dying.remove(it));
            for item in items.copied().collect::<Vec<_>>().into_iter().rev() {
                after.extend(self.releases(vec![item], self.current, position));
            }
        }
        after.extend(self.releases(dying.iter().collect(), self.current, position));
        (before, after)
    }

    /// A load just before a store reads as taking over the place's count, so such a store needs a load of its own.
    fn follows_load(&self, store: &Statement, place: Place) -> bool {
        let block = &self.subject.function.blocks[self.current];
        let place_of = |statement: &Statement| self.subject.analyses.definitions[statement.result].1 as usize;
        let index = place_of(store) - place_of(&block.statements[0]);
        index > 0 && block.statements[index - 1].operation == Operation::Load(place)
    }

    /// Provides a count for each value: one that is `held` and not `is_needed` later, or else a new one.
    fn give(
        &mut self,
        values: impl IntoIterator<Item = ValueId>,
        held: &mut ValueSet,
        is_needed: impl Fn(ValueId) -> bool,
        position: PositionId,
    ) -> Vec<Statement> {
        let mut retains = Vec::new();
        for value in values {
            // A bare reference is cheaper to count than the union that it came out of.
            let is_bare = self.subject.program.types.is_reference(self.subject.function.values[value]);
            for &holder in self.subject.holders(value) {
                if is_needed(holder) || !held.remove(holder) {
                    retains.push(self.retain(if is_bare { value } else { holder }, position));
                }
            }
        }
        retains
    }

    /// Rewrites a transfer and its edges, and gives the statements that go before it.
    fn transfer(&mut self, block: &'a Block, mut held: ValueSet) -> Vec<Statement> {
        let (subject, position) = (self.subject, block.position);
        let mut last = Vec::new();
        if !matches!(block.transfer, Transfer::Try { .. }) {
            let (given, lent): (Vec<_>, Vec<_>) = subject.operands(&block.transfer).partition(|operand| operand.1);
            let passed = block.transfer.edges().into_iter().flat_map(|edge| &edge.arguments).copied();
            let kept = lent.into_iter().map(|operand| operand.0).chain(passed);
            let mut needed = self.liveness.after(block);
            needed.extend(kept.flat_map(|value| self.loans.needs(value)).copied());
            last = self.give(
                given.into_iter().map(|operand| operand.0),
                &mut held,
                |holder| needed.contains(holder),
                position,
            );
        }
        let mut transfer = block.transfer.clone();
        for (index, edge) in transfer.edges_mut().into_iter().enumerate() {
            last.extend(self.edge(block, index, edge, held.clone()));
        }
        let leaves = subject.unwinds(&transfer) || matches!(transfer, Transfer::Raise { handler: None, .. });
        match &mut transfer {
            Transfer::Return(_) => last.extend(self.releases(held.iter().collect(), self.current, position)),
            Transfer::Call { handler, .. } | Transfer::Raise { handler, .. }
                if leaves && held.iter().next().is_some() =>
            {
                let reraiser = self.changes.reraiser(subject.program.exception, position);
                *handler = Some(Edge::to(self.shared_releases(held.iter().collect(), reraiser, position)));
            }
            _ => {}
        }
        if transfer.edges() != block.transfer.edges() {
            self.changes.transfers.push((self.current, transfer));
        }
        last
    }

    /// Hands counts to the target and releases what it does not need. Gives what must go before the transfer.
    fn edge(&mut self, block: &'a Block, index: usize, edge: &mut Edge, held: ValueSet) -> Vec<Statement> {
        let (function, position, target) = (self.subject.function, block.position, edge.block);
        let (mut statements, mut spare) = self.hand_over(block, index, edge, held);
        let is_only_way_in = self.subject.analyses.predecessors[target].len() == 1;
        if is_only_way_in && self.outlooks[target] == Outlook::Raises {
            let can_wait = spare.extract_if(.., |holder| !self.subject.is_finalizing(*holder));
            self.bequests[target].spare = can_wait.collect();
        }
        if is_exceptional(&block.transfer, index) && !is_only_way_in {
            self.drop_pointless(&mut spare, target);
            edge.block = self.shared_releases(spare, target, position);
        } else {
            statements.extend(self.releases(spare, target, position));
        }
        if matches!(block.transfer, Transfer::Goto(_)) || statements.is_empty() {
            return statements;
        }
        if is_only_way_in {
            self.bequests[target].first = statements;
        } else {
            self.changes.split(function, edge, statements, position);
        }
        Vec::new()
    }

    /// The retains for an edge, and the counts that are left over.
    fn hand_over(
        &mut self,
        block: &'a Block,
        index: usize,
        edge: &Edge,
        mut held: ValueSet,
    ) -> (Vec<Statement>, Vec<ValueId>) {
        let Subject { program, function, analyses, .. } = self.subject;
        let fills_object = index == 0 && matches!(block.transfer, Transfer::Try { .. });
        let fields = self.subject.operands(&block.transfer).filter(|operand| fills_object && operand.1);
        let arguments = edge.bindings(&function.blocks[edge.block]).filter(|binding| self.loans.is_owned(binding.0));
        let given: Values = fields.map(|operand| operand.0).chain(arguments.map(|binding| binding.1)).collect();
        let needed = self.liveness.on_entering(edge.block).clone();
        let retains = self.give(given, &mut held, |holder| needed.contains(holder), block.position);
        let mut spare: Vec<_> = held.iter().filter(|&holder| !needed.contains(holder)).collect();
        if !spare.is_empty() {
            let emptied = analyses.holders.emptied(&program.types, function, block, index);
            spare.retain(|holder| !emptied.contains(holder));
        }
        (retains, spare)
    }

    fn retain(&mut self, value: ValueId, position: PositionId) -> Statement {
        let may_be_vacant = self.may_be_vacant(value, self.current);
        self.changes.statement(Operation::Retain { value, may_be_vacant }, position)
    }

    /// For releases in or on the way to a block.
    fn releases(&mut self, mut values: Vec<ValueId>, block: BlockId, position: PositionId) -> Vec<Statement> {
        self.drop_pointless(&mut values, block);
        values.retain(|value| !self.empty[self.current].contains(value));
        values.sort_by_key(|&value| self.subject.analyses.definitions[value].1);
        let release = |value| {
            let may_be_vacant = self.may_be_vacant(value, self.current);
            self.changes.statement(Operation::Release { value, may_be_vacant }, position)
        };
        values.into_iter().map(release).collect()
    }

    fn drop_pointless(&self, releases: &mut Vec<ValueId>, block: BlockId) {
        releases.retain(|&value| self.outlooks[block] != Outlook::Stops || self.subject.is_finalizing(value));
    }

    /// A chain of blocks that releases the youngest value first, so that many chains can share their ends.
    fn shared_releases(&mut self, mut values: Vec<ValueId>, target: BlockId, position: PositionId) -> BlockId {
        let definitions = &self.subject.analyses.definitions;
        values.sort_by_key(|&value| definitions[value].1);
        values.into_iter().fold(target, |next, value| {
            let may_be_vacant = self.may_be_vacant(value, definitions[value].0);
            self.changes.releaser(self.subject.function, value, next, position, may_be_vacant)
        })
    }

    fn may_be_vacant(&self, value: ValueId, block: BlockId) -> bool {
        !self.occupied[value].is_some_and(|witness| self.subject.analyses.dominators.dominates(witness, block))
    }
}

/// Whether the edge of this index is a handler or a failure.
fn is_exceptional(transfer: &Transfer, index: usize) -> bool {
    match transfer {
        Transfer::Try { .. } => index == 1,
        Transfer::Call { next, .. } => index == 1 || next.is_none(),
        Transfer::Raise { .. } => true,
        Transfer::Bug | Transfer::Goto(_) | Transfer::Branch { .. } | Transfer::Case { .. } | Transfer::Return(_) => {
            false
        }
    }
}
