//! Finds the code that allocates something and fills it from constants.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};

use super::written::Subject;
use crate::analysis::{Flow, Loops};
use crate::il::*;
use crate::passes::inline::cold_blocks;
use crate::passes::rewrite::{append, definitions};

const MOST_BLOCKS: usize = 200;

/// It runs from the transfer of `maker`, through `blocks`, to the end of the first `statements` of `last`.
pub struct Region {
    pub maker: BlockId,
    pub blocks: Vec<BlockId>,
    pub last: BlockId,
    pub statements: usize,
    /// What other code uses, and where: a transfer comes after its block's statements.
    pub results: Vec<ValueId>,
    pub later_uses: Vec<(ValueId, BlockId, usize)>,
    inputs: Vec<(ValueId, Part)>,
    /// Of the constant arrays that it reads.
    pub constant_elements: usize,
}

pub struct Finder<'a> {
    function: &'a Function,
    subject: Subject,
    flow: Flow,
    loops: Loops,
    is_cold: SecondaryMap<BlockId, bool>,
    definitions: SecondaryMap<ValueId, Option<&'a Operation>>,
    /// What the regions so far have given.
    pub evaluated: FxHashMap<ValueId, Part>,
    uses: SecondaryMap<ValueId, Vec<(BlockId, usize)>>,
}

impl<'a> Finder<'a> {
    /// A quick look at a simplified function.
    pub fn may_find(program: &Program, function: &Function, subject: Subject) -> bool {
        let mut constants = EntitySet::new();
        function.blocks.values().any(|block| {
            for Statement { result, operation, .. } in &block.statements {
                let is_plain = matches!(operation, Operation::Constant(_) | Operation::Tuple(_) | Operation::Cast(_));
                constants.extend(
                    (is_plain && operation.operands().iter().all(|&&it| constants.contains(it))).then_some(*result),
                );
            }
            makes(program, function, block, subject) && block.transfer.uses().all(|value| constants.contains(value))
        })
    }

    /// With the blocks where a region may start, in the order that they run.
    pub fn new(program: &Program, function: &'a Function, subject: Subject) -> (Finder<'a>, Vec<BlockId>) {
        let (flow, mut uses) = (Flow::new(function), SecondaryMap::<_, Vec<_>>::new());
        for (id, block) in flow.order.iter().map(|&id| (id, &function.blocks[id])) {
            for (index, statement) in block.statements.iter().enumerate() {
                statement.operation.operands().into_iter().for_each(|&value| uses[value].push((id, index)));
            }
            block.transfer.uses().for_each(|value| uses[value].push((id, block.statements.len())));
        }
        let (loops, is_cold) = (Loops::new(&flow), cold_blocks(program, function, &flow.order));
        let is_maker = |&block: &BlockId| {
            makes(program, function, &function.blocks[block], subject)
                && (subject == Subject::Arrays || !is_cold[block])
        };
        let makers = flow.order.iter().copied().filter(is_maker).collect();
        let (definitions, evaluated) = (definitions(function, &flow.order), FxHashMap::default());
        (Finder { function, subject, flow, loops, is_cold, definitions, evaluated, uses }, makers)
    }

    pub fn takes_constants(&self, block: BlockId) -> bool {
        self.function.blocks[block].transfer.uses().all(|value| self.constant(value).is_some())
    }

    pub fn is_in_loop(&self, block: BlockId) -> bool {
        self.loops.depth(block) > 0
    }

    fn constant(&self, value: ValueId) -> Option<Part> {
        let ty = self.function.values[value];
        match self.definitions[value].filter(|_| !self.evaluated.contains_key(&value)) {
            None => self.evaluated.get(&value).cloned(),
            Some(Operation::Constant(Constant::Static(_))) => None,
            Some(Operation::Constant(constant)) => Some(Part::Constant(ty, *constant)),
            _ if self.subject == Subject::Arrays => None,
            Some(Operation::Tuple(fields)) => {
                Some(Part::Tuple(ty, fields.iter().map(|&field| self.constant(field)).collect::<Option<_>>()?))
            }
            Some(&Operation::Cast(inner)) => {
                self.constant(inner).filter(|it| !matches!(it, Part::Constant(_, Constant::Vacant)))
            }
            Some(_) => None,
        }
    }

    /// Of arrays, the longest with one loop at most. Of a graph, the shortest whose results are `final`.
    pub fn region_from(&self, program: &Program, maker: BlockId, is_final: impl Fn(&Region) -> bool) -> Option<Region> {
        let is_graph = self.subject == Subject::Graphs;
        let Finder { function, flow, loops, .. } = self;
        let (mut inside, mut blocks, mut end) = (FxHashSet::default(), Vec::new(), None);
        let (mut frontier, mut has_loop, mut has_written) = (BTreeSet::new(), false, false);
        let mut current = maker;
        while blocks.len() < MOST_BLOCKS {
            let transfer = &function.blocks[current].transfer;
            if !transfer.uses().all(|value| inside.contains(&value) || self.constant(value).is_some()) {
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
                || (starts_nest && !is_graph && std::mem::replace(&mut has_loop, true))
            {
                break;
            }
            inside.extend(block.parameters.iter().copied());
            let is_closed =
                |it: &&Statement| self.is_closed(program, &it.operation, &inside) && inside.insert(it.result);
            let closed = block.statements.iter().take_while(is_closed).count();
            let writes = |it: &Statement| matches!(it.operation, Operation::Store(..) | Operation::Copy { .. });
            let last_write = block.statements[..closed].iter().rposition(writes);
            has_written |= last_write.is_some();
            let is_waist = frontier.is_empty()
                && !is_header
                && loops.depth(id) == loops.depth(maker)
                && !self.is_entered_again(maker, &blocks, id);
            let statements = last_write.map_or(0, |index| index + 1);
            if is_waist && is_graph {
                let region = self.describe(program, maker, blocks.clone(), id, statements);
                if is_final(&region) {
                    return Some(region);
                }
            } else if is_waist && std::mem::take(&mut has_written) {
                end = Some((blocks.len(), id, statements));
            }
            let gives_array =
                |callee: FunctionId| matches!(program.types[program.functions[callee].result], Type::Array(_));
            has_written |= block.transfer.callee().is_some_and(gives_array);
            let goes_on = match &block.transfer {
                Transfer::Goto(_) | Transfer::Branch { .. } | Transfer::Case { .. } => true,
                Transfer::Try { operation: Fallible::Checked(..), .. } => true,
                Transfer::Try { .. } if is_graph => true,
                Transfer::Call { callee, arguments, .. } if is_graph && is_waist => {
                    program.functions[*callee].result != TypeId::NONE || arguments.iter().any(|it| inside.contains(it))
                }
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
        Some(self.describe(program, maker, blocks, last, statements)).filter(is_final)
    }

    /// Whether the code after `last` can come back into the region without passing its start. Loops' depths do not show
    /// that for a cycle with two entries, or for the loop after the maker's own.
    fn is_entered_again(&self, maker: BlockId, blocks: &[BlockId], last: BlockId) -> bool {
        let mut pending: Vec<_> = blocks.iter().copied().filter(|&block| self.flow.is_header(block)).collect();
        let mut seen = FxHashSet::from_iter([maker]);
        while let Some(block) = pending.pop() {
            pending.extend(self.flow.predecessors[block].iter().filter(|&&source| seen.insert(source)));
        }
        seen.contains(&last)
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

    fn is_closed(&self, program: &Program, operation: &Operation, inside: &FxHashSet<ValueId>) -> bool {
        let is_local = match *operation {
            Operation::Load(place) | Operation::Store(place, _) => {
                matches!(
                    (place, self.subject),
                    (Place::Element(..) | Place::Bytes(..), _) | (Place::Field(..), Subject::Graphs)
                )
            }
            Operation::Extern(id, _) => program.externs[id].pure,
            Operation::AddressOf(_) => false,
            _ => true,
        };
        is_local
            && operation.operands().into_iter().all(|value| inside.contains(value) || self.constant(*value).is_some())
    }

    fn describe(
        &self,
        program: &Program,
        maker: BlockId,
        blocks: Vec<BlockId>,
        last: BlockId,
        statements: usize,
    ) -> Region {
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
        let own: FxHashSet<_> = blocks.iter().flat_map(|&block| all[block].definitions()).collect();
        let is_own = |value: &ValueId| own.contains(value) || head.iter().any(|it| it.result == *value);
        let inputs: Vec<_> = used
            .into_iter()
            .filter_map(|value| Some((value, self.constant(value).filter(|_| !is_own(&value))?)))
            .collect();
        let mut constant_elements = 0;
        for (_, part) in &inputs {
            part.each_constant(&mut |_, constant| {
                constant_elements += match constant {
                    Constant::Data(data) => program.data[data].length(&program.types),
                    Constant::Frozen(id) => program.frozen[id].parts.len(),
                    _ => 0,
                }
            });
        }
        Region { maker, blocks, last, statements, results, later_uses, inputs, constant_elements }
    }
}

fn makes(program: &Program, function: &Function, block: &Block, subject: Subject) -> bool {
    match (&block.transfer, subject) {
        (Transfer::Try { operation: Fallible::NewArray { element, .. }, .. }, Subject::Arrays) => {
            program.types.scalar_size(*element).is_some()
        }
        (_, Subject::Arrays) | (Transfer::Try { operation: Fallible::Checked(..) | Fallible::CheckStack, .. }, _) => {
            false
        }
        (Transfer::Call { callee, next: Some(_), .. }, _) => {
            program.types.is_counted(program.functions[*callee].result)
        }
        // A list that grows in a loop starts as the empty array.
        (Transfer::Goto(edge), _) => {
            let is_empty = |it: &Statement| {
                it.operation == Operation::Constant(Constant::EmptyArray) && edge.arguments.contains(&it.result)
            };
            edge.arguments.iter().any(|&it| program.types.is_counted(function.values[it]))
                && function.blocks[function.entry].statements.iter().any(is_empty)
        }
        (transfer, _) => matches!(transfer, Transfer::Try { .. }),
    }
}

/// Adds the statements that give `result` a value to the end of a block.
fn define(function: &mut Function, types: &Types, block: BlockId, result: ValueId, part: &Part) {
    let operation = match part {
        Part::Constant(_, constant) => Operation::Constant(*constant),
        Part::Tuple(ty, parts) => {
            let Type::Tuple { fields, .. } = &types[*ty] else { panic!("a tuple has a tuple's type") };
            let values: Values = fields.iter().map(|&field| function.values.push(field)).collect();
            values.iter().zip(parts).for_each(|(&value, part)| define(function, types, block, value, part));
            Operation::Tuple(values)
        }
    };
    let operation = match part.ty() == function.values[result] {
        true => operation,
        false => Operation::Cast(append(function, block, part.ty(), operation)),
    };
    let block = &mut function.blocks[block];
    block.statements.push(Statement { result, operation, position: block.position });
}

impl Region {
    /// A function for the interpreter alone, which gives a tuple of the results.
    pub fn outline(&self, types: &Types, original: &Function) -> Function {
        let (position, mut values, mut renamed) =
            (original.blocks[self.maker].position, PrimaryMap::new(), FxHashMap::default());
        let whole = values.push(TypeId::NONE);
        let mut rename = |value: ValueId| *renamed.entry(value).or_insert_with(|| values.push(original.values[value]));
        let empty = Block { parameters: Values::new(), statements: Vec::new(), transfer: Transfer::Bug, position };
        let entry = Block { transfer: original.blocks[self.maker].transfer.clone(), ..empty.clone() };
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
        let inputs: Vec<_> = self.inputs.iter().map(|(value, part)| (rename(*value), part)).collect();
        let (name, origin, owned) = (original.name.clone(), original.origin, EntitySet::new());
        let mut outlined = Function {
            name,
            origin,
            inlining: Inlining::Auto,
            vector: None,
            result: TypeId::NONE,
            entry: ids[0],
            blocks,
            values,
            owned,
        };
        inputs.into_iter().for_each(|(value, part)| define(&mut outlined, types, ids[0], value, part));
        outlined
    }

    /// The last block keeps its transfer, where another region may start.
    pub fn replace(&self, types: &Types, function: &mut Function, results: &[Part]) {
        function.blocks[self.last].parameters.clear();
        function.blocks[self.last].statements.drain(..self.statements);
        for &block in &self.blocks {
            let block = &mut function.blocks[block];
            (block.parameters, block.statements, block.transfer) = (Values::new(), Vec::new(), Transfer::Bug);
        }
        self.results.iter().zip(results).for_each(|(&result, part)| define(function, types, self.maker, result, part));
        function.blocks[self.maker].transfer = Transfer::Goto(Edge::to(self.last));
    }
}
