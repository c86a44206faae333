//! The values of one function that hold a view, alone or in a tuple.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::il::*;
use crate::passes::rewrite::bindings;

/// The fields to select, the last first, that lead from a value to the view.
pub type Path = SmallVec<[u32; 4]>;

pub struct Carriers {
    paths: FxHashMap<ValueId, Path>,
    /// Each call that is given one: its block, its callee, and which argument.
    pub calls: Vec<(BlockId, FunctionId, usize, Path)>,
}

impl Carriers {
    /// Gives nothing if the view is written, kept, or mixed with another array. `filling` is the copy that makes it.
    pub fn new(
        function: &Function,
        order: &[BlockId],
        first: (ValueId, Path),
        filling: Option<ValueId>,
    ) -> Option<Carriers> {
        let mut carriers = Carriers { paths: FxHashMap::from_iter([first]), calls: Vec::new() };
        for &id in order {
            let block = &function.blocks[id];
            for statement in block.statements.iter().filter(|statement| Some(statement.result) != filling) {
                carriers.follow(statement)?;
            }
            carriers.note_call(id, &block.transfer)?;
            for (parameter, argument) in block.transfer.edges().into_iter().flat_map(|edge| bindings(function, edge)) {
                if let Some(path) = carriers.paths.get(&argument).cloned() {
                    carriers.paths.entry(parameter).or_insert(path);
                }
            }
        }
        let mut edges = order.iter().flat_map(|&block| function.blocks[block].transfer.edges());
        let is_unmixed = |edge: &Edge| {
            bindings(function, edge)
                .all(|(parameter, argument)| carriers.paths.get(&parameter) == carriers.paths.get(&argument))
                && edge.made_parameter(&function.blocks[edge.block]).is_none_or(|made| {
                    !carriers.holds(made)
                        || function.blocks[edge.block].statements.iter().any(|it| Some(it.result) == filling)
                })
        };
        edges.all(is_unmixed).then_some(carriers)
    }

    pub fn holds(&self, value: ValueId) -> bool {
        self.paths.contains_key(&value)
    }

    /// The only one of the values that holds the view, if any does. Two are too many.
    fn only_among(&self, values: &[&ValueId]) -> Option<Option<(usize, Path)>> {
        let mut found =
            values.iter().enumerate().filter_map(|(index, value)| Some((index, self.paths.get(value)?.clone())));
        Some(found.next()).filter(|_| found.next().is_none())
    }

    fn follow(&mut self, Statement { result, operation, .. }: &Statement) -> Option<()> {
        let Some((index, mut path)) = self.only_among(&operation.operands())? else { return Some(()) };
        match *operation {
            Operation::Length(_) | Operation::Load(Place::Element(..)) | Operation::KeepAlive(_) => return Some(()),
            Operation::Copy { source, .. } if self.holds(source) => return Some(()),
            Operation::Select(_, field) if path.pop() != Some(field) => return Some(()),
            Operation::Select(..) => {}
            Operation::Tuple(_) => path.push(index as u32),
            _ => return None,
        }
        self.paths.insert(*result, path);
        Some(())
    }

    fn note_call(&mut self, block: BlockId, transfer: &Transfer) -> Option<()> {
        if let Some((index, path)) = self.only_among(&transfer.operands())? {
            self.calls.push((block, transfer.callee()?, index, path));
        }
        Some(())
    }
}
