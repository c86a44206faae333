//! Escape analysis. A *web* is the values that block parameters join, with the allocations that they come from.

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Predecessors, loop_starts, reverse_postorder};
use crate::il::*;

pub const LONGEST_ARRAY: i64 = 16;
const MOST_FIELDS: usize = 48;
/// A copy costs a move for each field.
const MOST_COPIED_FIELDS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// One of its objects is in use at a time, so one set of variables holds them all.
    Dissolves,
    /// Its objects do not change once they are passed to a block, so their fields can be passed instead.
    IsCopied,
}

pub struct Web {
    pub fate: Fate,
    /// Of the fields or elements.
    pub parts: Vec<TypeId>,
    /// The field that can reach a finalizer.
    pub timed: Option<u32>,
}

/// Only the webs that do not escape.
pub struct Webs {
    webs: FxHashMap<ValueId, Web>,
    leaders: SecondaryMap<ValueId, Option<ValueId>>,
    allocations: FxHashMap<ValueId, Allocation>,
    integers: FxHashMap<ValueId, i64>,
}

struct Allocation {
    /// The block that receives it.
    block: BlockId,
    parts: Vec<TypeId>,
    timed: Option<u32>,
}

impl Webs {
    /// Gives nothing if the function allocates nothing small.
    pub fn new(types: &Types, timed_types: &EntitySet<TypeId>, function: &Function) -> Option<Webs> {
        function.blocks.values().find(|block| allocates(&block.transfer))?;
        let order = reverse_postorder(function);
        let predecessors = Predecessors::new(function, &order);
        let (webs, leaders, allocations, integers) = Default::default();
        let mut webs = Webs { webs, leaders, allocations, integers };
        webs.find_allocations(types, timed_types, function, &order, &predecessors);
        webs.join(types, function, &order);
        let mut survey = Obstacles::default();
        survey.scan(&webs, function, &order, &loop_starts(&order, &predecessors));
        survey.find_overlaps(&webs, &predecessors);
        for (&value, allocation) in &webs.allocations {
            let leader = webs.leader(value)?;
            let is_copyable = !survey.changing.contains(leader)
                && allocation.timed.is_none()
                && allocation.parts.len() <= MOST_COPIED_FIELDS;
            let fate = if survey.overlapping.contains(leader) { Fate::IsCopied } else { Fate::Dissolves };
            if !survey.escaping.contains(leader) && (fate == Fate::Dissolves || is_copyable) {
                webs.webs.insert(leader, Web { fate, parts: allocation.parts.clone(), timed: allocation.timed });
            }
        }
        Some(webs)
    }

    pub fn any(&self, fate: Fate) -> bool {
        self.webs.values().any(|web| web.fate == fate)
    }

    /// The value's web, with the value that stands for it, if it has this fate.
    pub fn of(&self, value: ValueId, fate: Fate) -> Option<(ValueId, &Web)> {
        let leader = self.leader(value)?;
        self.webs.get(&leader).filter(|web| web.fate == fate).map(|web| (leader, web))
    }

    pub fn is_allocation(&self, value: ValueId) -> bool {
        self.allocations.contains_key(&value)
    }

    /// The object and the index, for a field or for an element at a constant index.
    pub fn part(&self, place: Place) -> Option<(ValueId, usize)> {
        match place {
            Place::Field(object, index) => Some((object, index as usize)),
            Place::Element(array, index) => Some((array, usize::try_from(*self.integers.get(&index)?).ok()?)),
            Place::Global(_) | Place::Bytes(..) | Place::Address(_) => None,
        }
    }

    fn leader(&self, value: ValueId) -> Option<ValueId> {
        self.leaders[value]
    }

    fn find_allocations(
        &mut self,
        types: &Types,
        timed_types: &EntitySet<TypeId>,
        function: &Function,
        order: &[BlockId],
        predecessors: &Predecessors,
    ) {
        for block in order.iter().map(|&block| &function.blocks[block]) {
            for statement in &block.statements {
                if let Operation::Constant(Constant::Int(integer)) = statement.operation {
                    self.integers.insert(statement.result, integer);
                }
            }
            let Transfer::Try { operation, success, .. } = &block.transfer else { continue };
            let parts = match *operation {
                Fallible::New(object, _) | Fallible::NewClosure(object, _) => {
                    types.objects[object].fields.iter().map(|field| field.ty).collect()
                }
                Fallible::NewArray { element, length, .. } => match self.integers.get(&length) {
                    Some(&length @ 0..=LONGEST_ARRAY) => vec![element; length as usize],
                    _ => continue,
                },
                Fallible::Checked(..) | Fallible::CheckStack => continue,
            };
            let value = function.blocks[success.block].parameters[0];
            // A finalizer could tell when the object would have been freed, and in what order its fields were.
            let mut timed = (0..).zip(&parts).filter(|(_, part)| timed_types.contains(**part)).map(|(index, _)| index);
            let only_timed = timed.next().filter(|_| timed.next().is_none());
            let has_no_finalizer =
                matches!(*operation, Fallible::New(object, _) if types.objects[object].finalizer.is_none());
            let is_plain = !timed_types.contains(function.values[value]) || (has_no_finalizer && only_timed.is_some());
            if is_plain && parts.len() <= MOST_FIELDS && predecessors[success.block].len() == 1 {
                self.allocations.insert(value, Allocation { block: success.block, parts, timed: only_timed });
            }
        }
    }

    /// Gives a leader to every value that is joined to an allocation. A vacant value joins nothing.
    fn join(&mut self, types: &Types, function: &Function, order: &[BlockId]) {
        let mut is_vacant = EntitySet::new();
        let mut neighbours = SecondaryMap::<ValueId, Values>::new();
        for block in order.iter().map(|&block| &function.blocks[block]) {
            let vacant = block.statements.iter().filter(|it| it.operation == Operation::Constant(Constant::Vacant));
            is_vacant.extend(vacant.map(|statement| statement.result));
            for edge in block.transfer.edges() {
                for (parameter, argument) in edge.bindings(&function.blocks[edge.block]) {
                    if types.is_reference(function.values[parameter]) && !is_vacant.contains(argument) {
                        neighbours[parameter].push(argument);
                        neighbours[argument].push(parameter);
                    }
                }
            }
        }
        let mut allocated: Vec<ValueId> = self.allocations.keys().copied().collect();
        allocated.sort_unstable();
        for leader in allocated {
            let mut pending = vec![leader];
            while let Some(value) = pending.pop() {
                if self.leaders[value].is_none() {
                    self.leaders[value] = Some(leader);
                    pending.extend(&neighbours[value]);
                }
            }
        }
    }
}

fn allocates(transfer: &Transfer) -> bool {
    let Transfer::Try { operation, .. } = transfer else { return false };
    matches!(operation, Fallible::New(..) | Fallible::NewClosure(..) | Fallible::NewArray { .. })
}

/// What stands in the way of each web. The first three sets hold leaders.
#[derive(Default)]
struct Obstacles {
    escaping: EntitySet<ValueId>,
    /// One of its objects is made while an earlier one is still in use.
    overlapping: EntitySet<ValueId>,
    /// One of its objects may be written after it has been passed to a block.
    changing: EntitySet<ValueId>,
    passed: EntitySet<ValueId>,
    /// Each with the rank of its block.
    homes: FxHashMap<ValueId, (BlockId, usize)>,
    uses: Vec<(ValueId, BlockId)>,
}

impl Obstacles {
    fn scan(&mut self, webs: &Webs, function: &Function, order: &[BlockId], loop_starts: &[usize]) {
        function.parameters().iter().for_each(|&value| self.escape(webs, value));
        for (&value, allocation) in &webs.allocations {
            if webs.leader(value).is_some_and(|leader| webs.allocations[&leader].parts != allocation.parts) {
                self.escape(webs, value);
            }
        }
        for (rank, &id) in order.iter().enumerate() {
            let block = &function.blocks[id];
            let members = block.parameters.iter().filter(|&&parameter| webs.leader(parameter).is_some());
            self.homes.extend(members.map(|&parameter| (parameter, (id, rank))));
            block.statements.iter().for_each(|statement| self.statement(webs, statement, id, loop_starts[rank]));
            block.transfer.operands().into_iter().for_each(|&value| self.escape(webs, value));
            for edge in block.transfer.edges() {
                let made = edge.made_parameter(&function.blocks[edge.block]);
                made.into_iter().filter(|&made| !webs.is_allocation(made)).for_each(|made| self.escape(webs, made));
                for &argument in edge.arguments.iter().filter(|&&argument| webs.leader(argument).is_some()) {
                    self.passed.insert(argument);
                    self.uses.push((argument, id));
                }
            }
        }
    }

    fn statement(&mut self, webs: &Webs, statement: &Statement, block: BlockId, loop_start: usize) {
        self.escape(webs, statement.result);
        let (place, stored) = match statement.operation {
            Operation::KeepAlive(_) => return,
            Operation::Load(place) => (Some(place), None),
            Operation::Store(place, value) => (Some(place), Some(value)),
            _ => (None, None),
        };
        let part = place.and_then(|place| webs.part(place));
        let access = part.and_then(|(object, index)| Some((object, index, webs.leader(object)?)));
        let Some((object, _, leader)) =
            access.filter(|(_, index, leader)| *index < webs.allocations[leader].parts.len())
        else {
            return statement.operation.operands().into_iter().for_each(|&value| self.escape(webs, value));
        };
        self.uses.push((object, block));
        if let Some(stored) = stored {
            self.escape(webs, stored);
            // Only a loop can bring control back here after a later block has passed the object on.
            let is_fresh = webs.is_allocation(object) && self.homes[&object].1 >= loop_start;
            if !is_fresh || self.passed.contains(object) {
                self.changing.insert(leader);
            }
        }
    }

    fn escape(&mut self, webs: &Webs, value: ValueId) {
        self.escaping.extend(webs.leader(value));
    }

    /// Walks back from each use to its definition, looking for an allocation of the same web on the way.
    fn find_overlaps(&mut self, webs: &Webs, predecessors: &Predecessors) {
        let made_at: FxHashMap<BlockId, ValueId> =
            webs.allocations.iter().map(|(&value, it)| (it.block, value)).collect();
        let mut visited = FxHashSet::default();
        while let Some((value, block)) = self.uses.pop() {
            let Some(leader) = webs.leader(value).filter(|&leader| !self.escaping.contains(leader)) else { continue };
            if made_at.get(&block).is_some_and(|&made| made != value && webs.leader(made) == Some(leader)) {
                self.overlapping.insert(leader);
            } else if self.homes[&value].0 != block && visited.insert((value, block)) {
                self.uses.extend(predecessors[block].iter().map(|&source| (value, source)));
            }
        }
    }
}
