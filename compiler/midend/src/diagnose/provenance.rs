//! Where a member of a union comes from: the way back from a use to the place where the member joined the others.
//!
//! Some ways show that the program can tell the members apart where the types cannot: by a dict's key, an index, a tag in
//! a tuple, a computed name, or the arguments that choose a function's result. And what a field or a global holds at one
//! time has usually been ruled out at another by the order of events.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
use xc_frontend::{Exit, KnownClass, Operation, Operator, Protocol, Span, ValueId};

use super::Diagnosis;
use crate::plan::{Node, Part};
use crate::semantics::{Routine, element_field};
use crate::solver::{InstanceId, Location, Site};
use crate::types::{CellId, Kind, Member, Ty};

/// What has a type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder {
    Value(InstanceId, ValueId),
    Result(InstanceId),
    Location(Location),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    /// Each way that it comes by lets the program know when it is there.
    Accounted,
    /// In the library, on behalf of the user's step that the way goes through next.
    InLibrary,
    At(Span),
}

#[derive(Clone)]
enum Definer {
    /// One of the function's parameters, or else of a block's with the arguments for it and the jumps that pass them.
    Parameter(Vec<(ValueId, Node)>),
    Step(Node),
}

#[derive(Default)]
pub struct Provenance {
    arrivals: FxHashMap<(Holder, Kind), Arrival>,
    definers: FxHashMap<Routine, SecondaryMap<ValueId, Definer>>,
    stores: FxHashMap<Location, Vec<(Site, Ty)>>,
    /// The buffers of dicts, and of what the user's code indexes.
    keyed: FxHashSet<CellId>,
    is_indexed: bool,
}

impl Diagnosis<'_> {
    /// The holder's type has a union with this kind in it, perhaps inside records.
    pub(super) fn arrival(&mut self, holder: Holder, kind: Kind) -> Arrival {
        self.index_places();
        if let Some(&known) = self.provenance.arrivals.get(&(holder, kind)) {
            return known;
        }
        // A cycle brings nothing new.
        self.provenance.arrivals.insert((holder, kind), Arrival::Accounted);
        let arrival = match holder {
            Holder::Location(location) => self.arrival_in_location(location, kind),
            Holder::Result(id) => self.arrival_in_result(id, kind),
            Holder::Value(id, value) => match self.definer(id, value) {
                Definer::Step(node) => self.arrival_at_step(holder, (id, node), kind),
                Definer::Parameter(jumps) if jumps.is_empty() => {
                    let calls = self.callers[id].clone().into_iter();
                    let arguments = calls.flat_map(|site| self.inputs(site).into_iter().map(move |it| (it, site)));
                    let arguments = arguments.filter(|&(it, _)| it != Holder::Result(id)).collect::<Vec<_>>();
                    let mixed = arguments.into_iter().filter(|&(it, _)| self.mixes(self.type_in(it), kind)).collect();
                    self.arrival_from(holder, mixed, kind)
                }
                Definer::Parameter(jumps) => {
                    let live = jumps.into_iter().filter(|&(_, node)| self.solution.instance(id).is_live(node));
                    let arguments = live.map(|(argument, node)| (Holder::Value(id, argument), (id, node))).collect();
                    self.arrival_from(holder, arguments, kind)
                }
            },
        };
        self.provenance.arrivals.insert((holder, kind), arrival);
        arrival
    }

    /// Whether the type has a union with this kind in it, perhaps inside records.
    pub(super) fn mixes(&self, ty: Ty, kind: Kind) -> bool {
        let types = &self.solution.types;
        let inside = |&member: &Member| match member {
            Member::Record(record) => types.record_of(record).fields.iter().any(|&field| self.mixes(field, kind)),
            _ => false,
        };
        types.summary(ty).has_unions && (self.is_union_with(ty, kind) || types.members(ty).iter().any(inside))
    }

    pub(super) fn is_union_with(&self, ty: Ty, kind: Kind) -> bool {
        self.solution.types.count(ty) > 1 && self.has_kind(ty, kind)
    }

    pub(super) fn has_kind(&self, ty: Ty, kind: Kind) -> bool {
        self.solution.types.members(ty).iter().any(|&member| self.solution.types.kind(member) == kind)
    }

    pub(super) fn type_in(&self, holder: Holder) -> Ty {
        match holder {
            Holder::Value(id, value) => self.solution.instance(id).values[value],
            Holder::Result(id) => self.solution.result_of(id),
            Holder::Location(Location::Variable(variable)) => self.solution.slots().variable_type(variable),
            Holder::Location(Location::Field(cell, name)) => self.solution.slots().field_type(cell, name),
        }
    }

    /// For a holder that takes whatever its sources have. Each source comes with the constraint that passes it on.
    fn arrival_from(&mut self, holder: Holder, sources: Vec<(Holder, Site)>, kind: Kind) -> Arrival {
        let is_tagged = !self.is_union_with(self.type_in(holder), kind);
        let arrivals = sources.into_iter().map(|(source, site)| match self.type_in(source) {
            ty if self.mixes(ty, kind) => self.arrival(source, kind),
            ty if self.has_kind(ty, kind) && !is_tagged => self.place_of(source, site),
            _ => Arrival::Accounted,
        });
        earliest(arrivals)
    }

    fn arrival_in_result(&mut self, id: InstanceId, kind: Kind) -> Arrival {
        let instance = self.solution.instance(id);
        let returned = |node| match instance.plan.part(node) {
            (block, Part::Exit) if let Exit::Return { value, explicit } = block.exit => Some((value, explicit, node)),
            _ => None,
        };
        let returns: Vec<_> = instance.live_nodes().filter_map(returned).collect();
        // Several returns and then the function's end are a choice among cases that are meant to be all there are.
        let has_cases = returns.iter().filter(|&&(_, explicit, _)| explicit).count() > 1;
        let counts = |&(value, explicit, _): &(ValueId, bool, Node)| {
            self.mixes(instance.values[value], kind) || (self.has_kind(Ty::NONE, kind) && (explicit || !has_cases))
        };
        let sources = returns.into_iter().filter(counts).map(|(value, _, node)| (Holder::Value(id, value), (id, node)));
        self.arrival_from(Holder::Result(id), sources.collect(), kind)
    }

    fn arrival_in_location(&mut self, location: Location, kind: Kind) -> Arrival {
        let is_item = matches!(location, Location::Field(cell, name) if name == element_field() && !self.provenance.keyed.contains(&cell));
        if !(is_item || matches!(location, Location::Variable(_))) || self.has_kind(Ty::NONE, kind) {
            return Arrival::Accounted;
        }
        let is_tagged = !self.is_union_with(self.type_in(Holder::Location(location)), kind);
        let stores = self.provenance.stores.get(&location).cloned().unwrap_or_default();
        earliest(stores.into_iter().map(|(site, stored)| {
            let inputs = self.inputs(site).into_iter().map(|input| (input, site));
            let mixed: Vec<_> = inputs.filter(|&(input, _)| self.mixes(self.type_in(input), kind)).collect();
            match self.mixes(stored, kind) && !mixed.is_empty() {
                _ if self.is_speculative(site) => Arrival::Accounted,
                true => self.arrival_from(Holder::Location(location), mixed, kind),
                false if is_item && self.has_kind(stored, kind) && !is_tagged => self.users_call_above(site),
                false => Arrival::Accounted,
            }
        }))
    }

    fn arrival_at_step(&mut self, holder: Holder, site: Site, kind: Kind) -> Arrival {
        let (is_users, instance) = (self.is_users(site.0), self.solution.instance(site.0));
        let is_indexing = matches!(instance.plan.part(site.1).1, Part::Step(step)
            if is_users && matches!(step.operation, Operation::Operator(Operator::GetItem, _)) && !self.is_unpacking(site));
        // A global that has no value yet gives the builtin of its name.
        let is_global = matches!(instance.plan.part(site.1).1, Part::Step(step) if matches!(step.operation, Operation::LoadGlobal(_)));
        let mut callees = instance.facts(site.1).into_iter().flat_map(|facts| facts.targets.iter().flatten());
        let is_rare = callees.any(|&id| self.env.definitions[self.definition(id)].marks.rarely_none);
        if is_indexing || self.is_speculative(site) || (is_rare && self.has_kind(Ty::NONE, kind)) {
            return Arrival::Accounted;
        }
        let (inputs, here) =
            (self.inputs(site), if is_users { Arrival::At(self.span(site)) } else { Arrival::InLibrary });
        // What a callee gives says more than what it was given.
        let (given, made): (Vec<_>, Vec<_>) = inputs.iter().copied().partition(|it| matches!(it, Holder::Value(..)));
        for sources in [made, given.clone()] {
            let mixed = sources.into_iter().filter(|&source| self.mixes(self.type_in(source), kind));
            if let mixed @ [_, ..] = &mixed.map(|source| (source, site)).collect::<Vec<_>>()[..] {
                let arrival = self.arrival_from(holder, mixed.to_vec(), kind);
                return if arrival == Arrival::InLibrary { here } else { arrival };
            }
        }
        // The members of another union may each give one of this.
        let is_accounted = |this: &mut Self, operand: Holder| match this.solution.types.members(this.type_in(operand))[..]
        {
            [.., _, last] => this.arrival(operand, this.solution.types.kind(last)) == Arrival::Accounted,
            _ => false,
        };
        let is_tagged = !self.is_union_with(self.type_in(holder), kind);
        if is_tagged || is_global || given.into_iter().any(|operand| is_accounted(self, operand)) {
            Arrival::Accounted
        } else {
            here
        }
    }

    /// Whether the step takes a loop's item from its state, which the user did not write.
    fn is_unpacking(&self, (id, node): Site) -> bool {
        let plan = &self.solution.instance(id).plan;
        let Part::Step(step) = plan.part(node).1 else { return false };
        let source =
            step.operation.operands().first().and_then(|&&container| super::origin::source(&plan.body, container));
        matches!(source, Some(&Operation::CallMethod { name, .. }) if name == Protocol::Step.symbol())
    }

    fn is_speculative(&self, (id, node): Site) -> bool {
        self.solution.instance(id).facts(node).is_some_and(|facts| facts.is_speculative)
    }

    /// Where the user's code has a value, which the constraint passes on.
    fn place_of(&mut self, source: Holder, site: Site) -> Arrival {
        match source {
            _ if !self.is_users(site.0) => Arrival::InLibrary,
            Holder::Value(id, value) if let Definer::Step(node) = self.definer(id, value) => {
                Arrival::At(self.span((id, node)))
            }
            _ => Arrival::At(self.span(site)),
        }
    }

    fn users_call_above(&self, site: Site) -> Arrival {
        let mut calls = std::iter::successors(Some(site), |&(id, _)| self.reach.caller[id]);
        calls.find(|&(id, _)| self.is_users(id)).map_or(Arrival::InLibrary, |site| Arrival::At(self.span(site)))
    }

    /// What a constraint takes values from.
    fn inputs(&self, (id, node): Site) -> Vec<Holder> {
        let instance = self.solution.instance(id);
        let mut inputs: Vec<_> = self.operands((id, node)).into_iter().map(|it| Holder::Value(id, it)).collect();
        if let Some(facts) = instance.facts(node) {
            inputs.extend(facts.targets.iter().flatten().map(|&callee| Holder::Result(callee)));
            let loads = facts.accesses.iter().filter(|(_, stored)| stored.is_none());
            inputs.extend(loads.map(|&(location, _)| Holder::Location(self.current_location(location))));
        }
        inputs
    }

    fn current_location(&self, location: Location) -> Location {
        match location {
            Location::Field(cell, name) => Location::Field(self.solution.types.root_of(cell), name),
            Location::Variable(_) => location,
        }
    }

    fn definer(&mut self, id: InstanceId, value: ValueId) -> Definer {
        let instance = self.solution.instance(id);
        let definers = self.provenance.definers.entry(instance.routine).or_insert_with(|| {
            let (plan, mut definers) = (&instance.plan, SecondaryMap::with_default(Definer::Parameter(Vec::new())));
            for node in 0..plan.len() as Node {
                let edges = match plan.part(node) {
                    (_, Part::Step(step)) => {
                        definers[step.result] = Definer::Step(node);
                        continue;
                    }
                    (block, Part::Enter) => block.handler.iter().collect(),
                    (block, Part::Exit) => block.exit.edges(),
                };
                for edge in edges {
                    let parameters = plan.body.blocks[edge.block].parameters.iter().rev();
                    for (&parameter, &argument) in parameters.zip(edge.arguments.iter().rev()) {
                        if let Definer::Parameter(jumps) = &mut definers[parameter] {
                            jumps.push((argument, node));
                        }
                    }
                }
            }
            definers
        });
        definers[value].clone()
    }

    /// Only a program with something to warn of pays for this.
    fn index_places(&mut self) {
        if std::mem::replace(&mut self.provenance.is_indexed, true) {
            return;
        }
        let (mut all, mut indexed) = (FxHashSet::default(), FxHashSet::default());
        for &id in &self.reach.order {
            let instance = self.solution.instance(id);
            for (node, facts) in instance.all_facts() {
                for (location, stored) in facts.accesses.iter().filter_map(|&(at, stored)| Some((at, stored?))) {
                    let location = self.current_location(location);
                    self.provenance.stores.entry(location).or_default().push(((id, node), stored));
                }
            }
            if self.is_users(id) {
                all.extend(instance.values.values().copied());
                for step in instance.plan.body.blocks.values().flat_map(|block| &block.steps) {
                    if let Operation::Operator(Operator::GetItem | Operator::SetItem, operands) = &step.operation {
                        indexed.insert(instance.values[operands[0]]);
                    }
                }
            }
        }
        let mapping = self.solution.world(self.env).class(KnownClass::Dict);
        for ty in all {
            for &member in self.solution.types.members(ty).iter() {
                if indexed.contains(&ty) || self.solution.world(self.env).is_instance(member, mapping) {
                    self.provenance.keyed.extend(self.solution.buffers_of(member));
                }
            }
        }
    }

    /// Where a container keeps its items.
    pub(super) fn item_holders(&mut self, ty: Ty) -> Vec<Holder> {
        let buffers =
            self.solution.types.members(ty).iter().flat_map(|&it| self.solution.buffers_of(it)).collect::<Vec<_>>();
        buffers.into_iter().map(|buffer| Holder::Location(Location::Field(buffer, element_field()))).collect()
    }
}

/// The first in the source of those that are not accounted for.
fn earliest(arrivals: impl Iterator<Item = Arrival>) -> Arrival {
    let rank = |arrival: &Arrival| match *arrival {
        Arrival::At(span) => (0, Some(span)),
        Arrival::InLibrary => (1, None),
        Arrival::Accounted => (2, None),
    };
    arrivals.min_by_key(rank).unwrap_or(Arrival::Accounted)
}
