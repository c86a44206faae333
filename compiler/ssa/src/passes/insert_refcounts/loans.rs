//! Decides which holders own a count, and what keeps each of the others alive.
//!
//! A borrowed holder was reached from some owned *roots* through some locations. It is safe while the roots are alive,
//! which the rewrite sees to, and nothing overwrites those locations, which is tested here.

use cranelift_entity::{EntitySet, SecondaryMap};
use smallvec::SmallVec;

use super::Subject;
use super::liveness::{Liveness, ValueSet};
use crate::analysis::Location;
use crate::il::*;

/// A loan with more roots or more locations is given up, which keeps the analysis linear.
const LARGEST_LOAN: usize = 12;

pub struct Loans {
    owned: EntitySet<ValueId>,
    needs: SecondaryMap<ValueId, SmallVec<[ValueId; 2]>>,
}

impl Loans {
    pub fn new(subject: Subject) -> Loans {
        let (owned, candidates) = candidates(subject);
        let hazards = hazards(subject);
        let mut solver = Solver { subject, hazards, owned, loans: SecondaryMap::new() };
        solver.solve(&candidates);
        let mut needs = SecondaryMap::<ValueId, SmallVec<[ValueId; 2]>>::new();
        for value in subject.blocks().flat_map(|(_, block)| block.definitions()) {
            for holder in subject.holders(value) {
                needs[value].extend_from_slice(solver.roots(holder));
            }
        }
        Loans { owned: solver.owned, needs }
    }

    pub fn is_owned(&self, holder: ValueId) -> bool {
        self.owned.contains(holder)
    }

    /// The owned holders that must be alive for a use of this value.
    pub fn needs(&self, value: ValueId) -> &[ValueId] {
        &self.needs[value]
    }
}

/// A holder that may be able to borrow.
struct Candidate {
    holder: ValueId,
    /// What it is loaded or selected from, or for a parameter all its arguments.
    sources: Values,
    location: Option<Location>,
    /// A parameter outside a loop that is given away later. An owned argument had better be moved into it.
    wants_count: bool,
}

/// The holders that must own, and those that may not have to. The function's other parameters borrow from the caller.
fn candidates(subject: Subject) -> (EntitySet<ValueId>, Vec<Candidate>) {
    let Subject { function, analyses, .. } = subject;
    let mut owned = EntitySet::new();
    let taken = function.parameters().iter().zip(&subject.facts.takes_count[analyses.id]);
    owned.extend(taken.filter_map(|(&parameter, &takes_count)| takes_count.then_some(parameter)));
    let mut arguments = SecondaryMap::<ValueId, Values>::new();
    let mut given_away = EntitySet::new();
    for (_, block) in subject.blocks().rev() {
        given_away.extend(subject.given_away(block));
        for edge in block.transfer.edges() {
            let target = &function.blocks[edge.block];
            owned.extend(edge.made_parameter(target).filter(|&made| analyses.holders.is_holder(made)));
            for (parameter, argument) in edge.bindings(target).filter(|binding| analyses.holders.is_holder(binding.0)) {
                arguments[parameter].push(argument);
                if given_away.contains(parameter) {
                    given_away.extend(subject.holders(argument).iter().copied());
                }
            }
        }
    }
    let mut candidates = Vec::new();
    for (id, block) in subject.blocks() {
        let starts_loop = analyses.predecessors[id].last().is_some_and(|&last| analyses.dominators.dominates(id, last));
        for &holder in
            block.parameters.iter().filter(|&&parameter| id != function.entry && analyses.holders.is_holder(parameter))
        {
            let (sources, wants_count) =
                (std::mem::take(&mut arguments[holder]), given_away.contains(holder) && !starts_loop);
            candidates.push(Candidate { holder, sources, location: None, wants_count });
        }
        for statement in block.statements.iter().filter(|statement| analyses.holders.is_holder(statement.result)) {
            let location = match statement.operation {
                Operation::Load(place) => Location::of(function, place),
                _ => None,
            };
            let sources = statement.operation.operands().into_iter().copied().collect();
            candidates.push(Candidate { holder: statement.result, sources, location, wants_count: false });
        }
    }
    (owned, candidates)
}

#[derive(Clone, Copy, PartialEq)]
enum Hazard {
    Write(Location),
    Call(FunctionId),
}

/// For each holder, what may overwrite something while it is in use.
fn hazards(subject: Subject) -> SecondaryMap<ValueId, Vec<Hazard>> {
    let liveness = Liveness::new(subject, |value| subject.holders(value));
    let mut hazards = SecondaryMap::<ValueId, Vec<Hazard>>::new();
    let mut note = |live: &ValueSet, hazard: Hazard| {
        for holder in live.iter() {
            if hazards[holder].last() != Some(&hazard) {
                hazards[holder].push(hazard);
            }
        }
    };
    for (_, block) in subject.blocks() {
        let mut live = liveness.after(block);
        live.extend(block.transfer.uses().flat_map(|value| subject.holders(value)).copied());
        if let Transfer::Call { callee, .. } = block.transfer
            && !subject.facts.writes.of(callee).is_empty()
        {
            note(&live, Hazard::Call(callee));
        }
        for statement in block.statements.iter().rev() {
            live.remove(statement.result);
            let operands = subject.needed_by(statement).flat_map(|value| subject.holders(value)).copied();
            // A store is done with its operands before it releases anything, and a copy is not.
            if matches!(statement.operation, Operation::Store(..)) {
                subject.overwritten(statement).into_iter().for_each(|location| note(&live, Hazard::Write(location)));
                live.extend(operands);
            } else {
                live.extend(operands);
                subject.overwritten(statement).into_iter().for_each(|location| note(&live, Hazard::Write(location)));
            }
        }
    }
    hazards
}

#[derive(Clone, Default)]
struct Loan {
    roots: SmallVec<[ValueId; 2]>,
    locations: SmallVec<[Location; 2]>,
}

struct Solver<'a> {
    subject: Subject<'a>,
    hazards: SecondaryMap<ValueId, Vec<Hazard>>,
    owned: EntitySet<ValueId>,
    loans: SecondaryMap<ValueId, Loan>,
}

impl Solver<'_> {
    /// Starts with every candidate borrowing, and grows the loans. One that becomes unsafe turns into an owner, and
    /// the others start again, since they can now borrow from it.
    fn solve(&mut self, candidates: &[Candidate]) {
        loop {
            let (mut grown, mut refused) = (false, false);
            for candidate in candidates {
                if self.owned.contains(candidate.holder) {
                    continue;
                }
                match self.grow(candidate) {
                    Some(has_grown) => grown |= has_grown,
                    None => refused |= self.owned.insert(candidate.holder),
                }
            }
            if refused {
                self.loans.clear();
            } else if !grown {
                return;
            }
        }
    }

    /// Adds what the sources depend on to a loan. Gives whether that was anything, or nothing if it is not safe.
    fn grow(&mut self, candidate: &Candidate) -> Option<bool> {
        let holder = candidate.holder;
        let mut loan = self.loans[holder].clone();
        let before = (loan.roots.len(), loan.locations.len());
        add_new(&mut loan.locations, candidate.location.as_slice());
        for source in candidate.sources.iter().flat_map(|&source| self.subject.holders(source)) {
            add_new(&mut loan.roots, self.roots(source));
            if !self.owned.contains(*source) {
                add_new(&mut loan.locations, &self.loans[*source].locations);
            } else if candidate.wants_count {
                return None;
            }
            if loan.roots.len().max(loan.locations.len()) > LARGEST_LOAN {
                return None;
            }
        }
        let is_safe = loan.roots[before.0..].iter().all(|&root| self.can_lend(root, holder))
            && loan.locations[before.1..].iter().all(|&location| self.is_stable(location, holder));
        let has_grown = before != (loan.roots.len(), loan.locations.len());
        self.loans[holder] = loan;
        is_safe.then_some(has_grown)
    }

    fn roots<'a>(&'a self, holder: &'a ValueId) -> &'a [ValueId] {
        if self.owned.contains(*holder) { std::slice::from_ref(holder) } else { &self.loans[*holder].roots }
    }

    /// A root must be visible wherever the borrower is, and living longer must not delay a finalizer.
    fn can_lend(&self, root: ValueId, borrower: ValueId) -> bool {
        let Subject { function, analyses, .. } = self.subject;
        let (root_home, home) = (analyses.definitions[root].0, analyses.definitions[borrower].0);
        let is_visible = if root_home == home {
            !function.blocks[home].parameters.contains(&borrower)
        } else {
            analyses.dominators.dominates(root_home, home)
        };
        is_visible && !self.subject.is_finalizing(root)
    }

    fn is_stable(&self, location: Location, borrower: ValueId) -> bool {
        let writes = &self.subject.facts.writes;
        let threatens = |hazard: &Hazard| match *hazard {
            Hazard::Write(written) => written == location,
            Hazard::Call(callee) => writes.includes(callee, location),
        };
        !writes.at_any_time(location) && !self.hazards[borrower].iter().any(threatens)
    }
}

fn add_new<Item: Copy + PartialEq>(set: &mut SmallVec<[Item; 2]>, items: &[Item]) {
    for item in items {
        if !set.contains(item) {
            set.push(*item);
        }
    }
}
