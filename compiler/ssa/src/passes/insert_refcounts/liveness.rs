//! Which holders are still needed on entering each block.

use cranelift_entity::SecondaryMap;

use super::Subject;
use crate::il::{Block, BlockId, ValueId};

/// A small sorted set.
#[derive(Clone, Default)]
pub struct ValueSet(Vec<ValueId>);

impl ValueSet {
    pub fn contains(&self, value: ValueId) -> bool {
        self.0.binary_search(&value).is_ok()
    }

    /// Whether it was absent.
    pub fn insert(&mut self, value: ValueId) -> bool {
        self.0.binary_search(&value).map_err(|index| self.0.insert(index, value)).is_err()
    }

    /// Whether it was present.
    pub fn remove(&mut self, value: ValueId) -> bool {
        self.0.binary_search(&value).map(|index| self.0.remove(index)).is_ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = ValueId> {
        self.0.iter().copied()
    }
}

impl Extend<ValueId> for ValueSet {
    fn extend<Values: IntoIterator<Item = ValueId>>(&mut self, values: Values) {
        values.into_iter().for_each(|value| _ = self.insert(value));
    }
}

/// A block's own parameters are not among those live on entering it.
pub struct Liveness(SecondaryMap<BlockId, ValueSet>);

impl Liveness {
    /// A use of a value counts as a use of each holder that `needs` gives for it.
    pub fn new<'a>(subject: Subject, needs: impl Fn(ValueId) -> &'a [ValueId]) -> Liveness {
        let home = |holder: ValueId| subject.analyses.definitions[holder].0;
        let mut uses = Vec::new();
        for (id, block) in subject.blocks() {
            let used = block.statements.iter().flat_map(|statement| subject.needed_by(statement));
            let needed = used.chain(block.transfer.uses()).flat_map(&needs);
            uses.extend(needed.filter(|&&holder| home(holder) != id).map(|&holder| (holder, id)));
        }
        uses.sort_unstable();
        let mut live = SecondaryMap::<BlockId, ValueSet>::new();
        let mut pending = Vec::new();
        for (holder, block) in uses {
            pending.push(block);
            while let Some(block) = pending.pop() {
                if block != home(holder) && live[block].0.last() != Some(&holder) {
                    live[block].0.push(holder);
                    pending.extend(&subject.analyses.predecessors[block]);
                }
            }
        }
        Liveness(live)
    }

    pub fn on_entering(&self, block: BlockId) -> &ValueSet {
        &self.0[block]
    }

    /// What is live on entering any successor.
    pub fn after(&self, block: &Block) -> ValueSet {
        let mut live: Vec<_> = block.transfer.edges().iter().flat_map(|edge| self.0[edge.block].iter()).collect();
        live.sort();
        live.dedup();
        ValueSet(live)
    }
}
