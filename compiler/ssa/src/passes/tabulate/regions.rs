//! Finds the code that allocates an array and fills it from constants, with one loop at most.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Flow, Loops};
use crate::il::*;
use crate::passes::inline::cold_blocks;

const MOST_BLOCKS: usize = 100;

/// It runs from the transfer of `maker`, through `blocks`, to the end of the first `statements` of `last`.
pub struct Region {
    pub maker: BlockId,
    pub blocks: Vec<BlockId>,
    pub last: BlockId,
    pub statements: usize,
    /// What other code uses, and where: a transfer comes after its block's statements.
    pub results: Vec<ValueId>,
    pub later_uses: Vec<(ValueId, BlockId, usize)>,
    constants: Vec<(ValueId, Constant)>,
    /// Of the constant arrays that it reads.
    pub constant_elements: usize,
}

pub struct Finder<'a> {
    program: &'a Program,
    function: &'a Function,
    flow: Flow,
    loops: Loops,
    is_cold: SecondaryMap<BlockId, bool>,
    constants: SecondaryMap<ValueId, Option<Constant>>,
    uses: SecondaryMap<ValueId, Vec<(BlockId, usize)>>,
}

impl Finder<'_> {
    /// In the order that they run.
    pub fn regions(program: &Program, function: &Function) -> Vec<Region> {
        let makes_scalars = |block: &Block| match block.transfer {
            Transfer::Try { operation: Fallible::NewArray { element, .. }, .. } => {
                program.types.scalar_size(element).is_some()
            }
            _ => false,
        };
        if !function.blocks.values().any(makes_scalars) {
            return Vec::new();
        }
        let (flow, mut constants, mut uses) =
            (Flow::new(function), SecondaryMap::new(), SecondaryMap::<_, Vec<_>>::new());
        for (id, block) in flow.order.iter().map(|&id| (id, &function.blocks[id])) {
            for (index, Statement { result, operation, .. }) in block.statements.iter().enumerate() {
                operation.operands().into_iter().for_each(|&value| uses[value].push((id, index)));
                if let Operation::Constant(constant) = *operation {
                    constants[*result] = Some(constant);
                }
            }
            block.transfer.uses().for_each(|value| uses[value].push((id, block.statements.len())));
        }
        let (loops, is_cold) = (Loops::new(&flow), cold_blocks(program, function, &flow.order));
        let finder = Finder { program, function, flow, loops, is_cold, constants, uses };
        let makers = finder.flow.order.iter().filter(|&&block| makes_scalars(&function.blocks[block]));
        makers.filter_map(|&maker| finder.region_from(maker)).collect()
    }

    fn region_from(&self, maker: BlockId) -> Option<Region> {
        let Finder { function, flow, loops, .. } = self;
        let (mut inside, mut blocks, mut end) = (FxHashSet::default(), Vec::new(), None);
        let (mut frontier, mut has_loop, mut has_written) = (BTreeSet::new(), false, false);
        let mut current = maker;
        while blocks.len() < MOST_BLOCKS {
            let transfer = &function.blocks[current].transfer;
            if !transfer.uses().all(|value| self.constants[value].is_some() || inside.contains(&value)) {
                break;
            }
            // A loop is finished before what follows it is begun.
            let targets = self.ways_on(maker, transfer).filter(|target| !blocks.contains(target));
            frontier.extend(targets.map(|target| (Reverse(loops.depth(target)), flow.dominators.rank(target), target)));
            let Some((_, _, id)) = frontier.pop_first() else { break };
            let (block, is_header) = (&function.blocks[id], flow.is_header(id));
            let starts_nest = is_header && loops.depth(id) <= loops.depth(maker) + 1;
            if id == maker
                || !flow.dominators.dominates(maker, id)
                || (starts_nest && std::mem::replace(&mut has_loop, true))
            {
                break;
            }
            inside.extend(block.parameters.iter().copied());
            let is_closed = |it: &&Statement| self.is_closed(&it.operation, &inside) && inside.insert(it.result);
            let closed = block.statements.iter().take_while(is_closed).count();
            let writes = |it: &Statement| matches!(it.operation, Operation::Store(..) | Operation::Copy { .. });
            let last_write = block.statements[..closed].iter().rposition(writes);
            has_written |= last_write.is_some();
            let is_waist = frontier.is_empty() && !is_header && loops.depth(id) == loops.depth(maker);
            if is_waist && std::mem::take(&mut has_written) {
                end = Some((blocks.len(), id, last_write.map_or(0, |index| index + 1)));
            }
            let gives_array = |callee: FunctionId| {
                matches!(self.program.types[self.program.functions[callee].result], Type::Array(_))
            };
            has_written |= block.transfer.callee().is_some_and(gives_array);
            let goes_on = match &block.transfer {
                Transfer::Goto(_) | Transfer::Branch { .. } | Transfer::Case { .. } => true,
                Transfer::Try { operation: Fallible::Checked(..), .. } => true,
                Transfer::Try { operation: Fallible::NewArray { .. }, .. } => !is_waist,
                Transfer::Call { .. } => !is_waist || end.is_none(),
                _ => false,
            };
            if closed < block.statements.len() || !goes_on {
                break;
            }
            blocks.push(id);
            current = id;
        }
        let (count, last, statements) = end?;
        blocks.truncate(count);
        Some(self.describe(maker, blocks, last, statements))
    }

    /// Without those of failures. If the interpreter takes one of those, the region stays.
    fn ways_on<'t>(&'t self, maker: BlockId, transfer: &'t Transfer) -> impl Iterator<Item = BlockId> + 't {
        let usual = match transfer {
            Transfer::Try { .. } => 1,
            Transfer::Call { next, .. } => usize::from(next.is_some()),
            _ => usize::MAX,
        };
        let is_choice = matches!(transfer, Transfer::Branch { .. } | Transfer::Case { .. });
        let fails = move |block: BlockId| match self.function.blocks[block].transfer {
            Transfer::Raise { .. } | Transfer::Call { next: None, .. } => true,
            _ => self.is_cold[block] && !self.is_cold[maker],
        };
        transfer
            .edges()
            .into_iter()
            .take(usual)
            .map(|edge| edge.block)
            .filter(move |&block| !(is_choice && fails(block)))
    }

    fn is_closed(&self, operation: &Operation, inside: &FxHashSet<ValueId>) -> bool {
        let is_local = match *operation {
            Operation::Load(place) | Operation::Store(place, _) => {
                matches!(place, Place::Element(..) | Place::Bytes(..))
            }
            Operation::Extern(id, _) => self.program.externs[id].pure,
            Operation::AddressOf(_) => false,
            _ => true,
        };
        is_local
            && operation.operands().into_iter().all(|value| self.constants[*value].is_some() || inside.contains(value))
    }

    fn describe(&self, maker: BlockId, blocks: Vec<BlockId>, last: BlockId, statements: usize) -> Region {
        let all = &self.function.blocks;
        let (head, passed) = (
            &all[last].statements[..statements],
            blocks.iter().filter(|&&it| self.flow.dominators.dominates(it, last)),
        );
        let defined = passed.flat_map(|&block| all[block].definitions()).chain(all[last].parameters.iter().copied());
        let mut later_uses = Vec::new();
        for value in defined.chain(head.iter().map(|it| it.result)) {
            let is_later = |&&(block, index): &&_| !blocks.contains(&block) && (block != last || index >= statements);
            later_uses.extend(self.uses[value].iter().filter(is_later).map(|&(block, index)| (value, block, index)));
        }
        let mut results: Vec<_> = later_uses.iter().map(|it| it.0).collect();
        results.dedup();
        let in_head = head.iter().flat_map(|it| it.operation.operands()).copied();
        let used: BTreeSet<_> = blocks
            .iter()
            .flat_map(|&block| all[block].uses())
            .chain(all[maker].transfer.uses())
            .chain(in_head)
            .collect();
        let constants: Vec<_> = used.into_iter().filter_map(|value| Some((value, self.constants[value]?))).collect();
        let length = |(_, constant): &(_, Constant)| match *constant {
            Constant::Data(data) => self.program.data[data].length(&self.program.types),
            _ => 0,
        };
        let constant_elements = constants.iter().map(length).sum();
        Region { maker, blocks, last, statements, results, later_uses, constants, constant_elements }
    }
}

impl Region {
    /// A function for the interpreter alone, which gives a tuple of the results.
    pub fn outline(&self, original: &Function) -> Function {
        let (position, mut values, mut renamed) =
            (original.blocks[self.maker].position, PrimaryMap::new(), FxHashMap::default());
        let whole = values.push(TypeId::NONE);
        let mut rename = |value: ValueId| *renamed.entry(value).or_insert_with(|| values.push(original.values[value]));
        let empty = Block { parameters: Values::new(), statements: Vec::new(), transfer: Transfer::Bug, position };
        let constants = self.constants.iter().map(|&(result, it)| Statement {
            result,
            operation: Operation::Constant(it),
            position,
        });
        let entry = Block {
            statements: constants.collect(),
            transfer: original.blocks[self.maker].transfer.clone(),
            ..empty.clone()
        };
        let last = &original.blocks[self.last];
        let last = Block {
            parameters: last.parameters.clone(),
            statements: last.statements[..self.statements].to_vec(),
            ..empty.clone()
        };
        let copies = self.blocks.iter().map(|&block| original.blocks[block].clone());
        let mut blocks: PrimaryMap<BlockId, _> = [entry].into_iter().chain(copies).chain([last, empty]).collect();
        let ids: Vec<_> = blocks.keys().collect();
        let places: FxHashMap<_, _> = self.blocks.iter().chain([&self.last]).zip(&ids[1..]).collect();
        for block in blocks.values_mut() {
            block.replace_uses(&mut rename);
            let defined = block.parameters.iter_mut().chain(block.statements.iter_mut().map(|it| &mut it.result));
            defined.for_each(|value| *value = rename(*value));
            for edge in block.transfer.edges_mut() {
                edge.block = places.get(&edge.block).map_or(ids[ids.len() - 1], |&&place| place);
            }
        }
        let (end, operation) =
            (&mut blocks[*places[&self.last]], Operation::Tuple(self.results.iter().map(|&it| rename(it)).collect()));
        end.statements.push(Statement { result: whole, operation, position });
        end.transfer = Transfer::Return(whole);
        let (name, origin, owned) = (original.name.clone(), original.origin, EntitySet::new());
        Function {
            name,
            origin,
            inlining: Inlining::Auto,
            vector: None,
            result: TypeId::NONE,
            entry: ids[0],
            blocks,
            values,
            owned,
        }
    }
}
