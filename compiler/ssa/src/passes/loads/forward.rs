//! One walk in reverse postorder, with a short list of what places hold.

use cranelift_entity::SecondaryMap;

use super::effects::Effects;
use crate::analysis::{Flow, Location, Loops};
use crate::il::*;

/// Older facts are forgotten, which keeps the walk linear and the values that live on few.
const MOST_FACTS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
struct Fact {
    place: Place,
    location: Location,
    value: ValueId,
    /// The place took the value's count, so using the value after a call would need another.
    took_count: bool,
}

pub fn run(function: &mut Function, id: FunctionId, types: &Types, effects: &Effects) -> bool {
    let flow = Flow::new(function);
    let mut loops = SecondaryMap::<BlockId, Vec<BlockId>>::new();
    Loops::new(&flow).loops.into_iter().for_each(|found| loops[found.header] = found.blocks);
    let mut walk = Walk { function, id, types, effects, aliases: SecondaryMap::new(), facts: Vec::new() };
    let mut entries = SecondaryMap::<BlockId, Option<Vec<Fact>>>::new();
    for &block in &flow.order {
        walk.facts = entries[block].take().unwrap_or_default();
        if flow.is_irreducible_header(block) {
            walk.facts.clear();
        } else if !loops[block].is_empty() && !walk.facts.is_empty() {
            let changes = effects.changes(id, walk.function, &loops[block]);
            walk.facts.retain(|fact| !effects.include(&changes, fact.location));
        }
        walk.block(block);
        for (index, edge) in walk.function.blocks[block].transfer.edges().into_iter().enumerate() {
            let made = if index == 0 { walk.initial_fields(block, &flow) } else { Vec::new() };
            match &mut entries[edge.block] {
                _ if flow.retreats(block, edge.block) => {}
                Some(entry) => entry.retain(|fact| walk.facts.contains(fact)),
                entry @ None => *entry = Some([&walk.facts[..], &made].concat()),
            }
        }
    }
    let aliases = walk.aliases;
    let changed = aliases.values().any(Option::is_some);
    for block in function.blocks.values_mut().filter(|_| changed) {
        block.replace_uses(|value| aliases[value].unwrap_or(value));
    }
    changed
}

struct Walk<'a> {
    function: &'a Function,
    id: FunctionId,
    types: &'a Types,
    effects: &'a Effects,
    aliases: SecondaryMap<ValueId, Option<ValueId>>,
    facts: Vec<Fact>,
}

impl Walk<'_> {
    fn block(&mut self, id: BlockId) {
        let block = &self.function.blocks[id];
        block.statements.iter().for_each(|statement| self.statement(statement));
        if let Transfer::Call { callee, .. } = block.transfer {
            self.facts.retain(|fact| !fact.took_count && !self.effects.call_writes(callee, fact.location));
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement.operation {
            Operation::Load(place) => {
                let Some(loaded) = self.fact(place, statement.result, false) else { return };
                match self.facts.iter().find(|fact| fact.place == loaded.place) {
                    Some(known) => self.aliases[statement.result] = Some(known.value),
                    None => self.facts.push(loaded),
                }
            }
            Operation::Store(place, value) => {
                let stored = self.fact(place, value, true);
                let location = Location::of(self.function, place);
                let is_first = self.effects.is_first_store(self.id, statement);
                let object = place.operands().first().map(|&&object| self.resolve(object));
                let is_apart = |fact: &Fact| is_first && fact.place.operands().first().copied() != object.as_ref();
                self.facts.retain(|fact| Some(fact.location) != location || is_apart(fact));
                self.facts.extend(stored);
            }
            ref operation => {
                if let Some(location) = Location::written_by(self.function, operation) {
                    self.facts.retain(|fact| fact.location != location);
                }
            }
        }
        self.facts.drain(..self.facts.len().saturating_sub(MOST_FACTS));
    }

    /// What the object that a block allocates starts with.
    fn initial_fields(&self, block: BlockId, flow: &Flow) -> Vec<Fact> {
        match &self.function.blocks[block].transfer {
            Transfer::Try {
                operation: Fallible::New(_, values) | Fallible::NewClosure(_, values), success, ..
            } if flow.predecessors[success.block].len() == 1 => {
                let object = self.function.blocks[success.block].parameters[0];
                let fields = (0..).zip(values).take(MOST_FACTS);
                fields.filter_map(|(index, &value)| self.fact(Place::Field(object, index), value, true)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn fact(&self, mut place: Place, value: ValueId, is_stored: bool) -> Option<Fact> {
        let ty = self.function.values[value];
        let location = self.effects.tracked(self.function, place, ty)?;
        place.operands_mut().into_iter().for_each(|operand| *operand = self.resolve(*operand));
        Some(Fact { place, location, value: self.resolve(value), took_count: is_stored && self.types.is_counted(ty) })
    }

    fn resolve(&self, value: ValueId) -> ValueId {
        self.aliases[value].unwrap_or(value)
    }
}
