//! Small edits that many passes make.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::il::*;

/// Calls `visit` on each value that a block reads.
pub fn for_each_use(block: &Block, mut visit: impl FnMut(ValueId)) {
    for statement in &block.statements {
        statement.operation.operands().into_iter().for_each(|value| visit(*value));
    }
    block.transfer.operands().into_iter().for_each(|value| visit(*value));
    for edge in block.transfer.edges() {
        edge.arguments.iter().for_each(|value| visit(*value));
    }
}

/// Replaces each value that a block reads.
pub fn map_uses(block: &mut Block, mut map: impl FnMut(ValueId) -> ValueId) {
    for statement in &mut block.statements {
        statement.operation.operands_mut().into_iter().for_each(|value| *value = map(*value));
    }
    map_transfer_uses(&mut block.transfer, map);
}

pub fn map_transfer_uses(transfer: &mut Transfer, mut map: impl FnMut(ValueId) -> ValueId) {
    transfer.operands_mut().into_iter().for_each(|value| *value = map(*value));
    for edge in transfer.edges_mut() {
        edge.arguments.iter_mut().for_each(|value| *value = map(*value));
    }
}

/// The parameters of a block, and then the results of its statements.
pub fn defined_values(block: &Block) -> impl Iterator<Item = ValueId> {
    block.parameters.iter().copied().chain(block.statements.iter().map(|statement| statement.result))
}

/// Pairs an edge's arguments with the parameters that they go to.
pub fn bindings<'a>(function: &'a Function, edge: &'a Edge) -> impl Iterator<Item = (ValueId, ValueId)> + 'a {
    edge.bindings(&function.blocks[edge.block])
}

/// The parameter that receives what the edge's transfer makes, if it makes anything.
pub fn made_value(function: &Function, edge: &Edge) -> Option<ValueId> {
    edge.made_parameter(&function.blocks[edge.block])
}

/// In a simplified function, whose constants are all in its first block.
pub fn is_zero(function: &Function, value: ValueId) -> bool {
    let mut constants = function.blocks[function.entry].statements.iter();
    constants.any(|it| it.result == value && it.operation == Operation::Constant(Constant::Int(0)))
}

/// Adds a statement at the end of a block.
pub fn append(function: &mut Function, block: BlockId, ty: TypeId, operation: Operation) -> ValueId {
    let result = function.values.push(ty);
    let block = &mut function.blocks[block];
    block.statements.push(Statement { result, operation, position: block.position });
    result
}

pub fn add_block(function: &mut Function, transfer: Transfer, position: PositionId) -> BlockId {
    function.blocks.push(Block { parameters: Values::new(), statements: Vec::new(), transfer, position })
}

/// Has a new block receive what an edge's transfer makes, as a `ty`, and pass on what `convert` makes of that.
pub fn receive_apart(
    function: &mut Function,
    edge: &mut Edge,
    ty: TypeId,
    position: PositionId,
    convert: impl FnOnce(ValueId) -> Operation,
) {
    let (block, made) = (add_block(function, Transfer::Bug, position), function.values.push(ty));
    let wanted = function.values[function.blocks[edge.block].parameters[0]];
    edge.arguments.insert(0, append(function, block, wanted, convert(made)));
    function.blocks[block].parameters.push(made);
    function.blocks[block].transfer = Transfer::Goto(std::mem::replace(edge, Edge::to(block)));
}

/// Moves a block out, so that it can be rebuilt while the rest of the function is edited. Its parameters stay too.
pub fn take_block(function: &mut Function, block: BlockId) -> Block {
    let block = &mut function.blocks[block];
    Block {
        parameters: block.parameters.clone(),
        statements: std::mem::take(&mut block.statements),
        transfer: std::mem::replace(&mut block.transfer, Transfer::Bug),
        position: block.position,
    }
}

/// The operation that defines each value that is not a parameter.
pub fn definitions<'a>(function: &'a Function, blocks: &[BlockId]) -> SecondaryMap<ValueId, Option<&'a Operation>> {
    let mut definitions = SecondaryMap::with_capacity(function.values.len());
    for statement in blocks.iter().flat_map(|&block| &function.blocks[block].statements) {
        definitions[statement.result] = Some(&statement.operation);
    }
    definitions
}

/// Whether an operation must run even if its result is unused.
pub fn has_effect(operation: &Operation, externs: &cranelift_entity::PrimaryMap<ExternId, Extern>) -> bool {
    match operation {
        Operation::Load(place) => matches!(place, Place::Address(_)),
        Operation::Extern(callee, _) => !externs[*callee].pure,
        Operation::Store(..)
        | Operation::Copy { .. }
        | Operation::KeepAlive(_)
        | Operation::Unlikely
        | Operation::Retain { .. }
        | Operation::Release { .. } => true,
        Operation::Constant(_)
        | Operation::Unary(..)
        | Operation::Binary(..)
        | Operation::Compare(..)
        | Operation::Convert(..)
        | Operation::Choose { .. }
        | Operation::Assume { .. }
        | Operation::Tuple(_)
        | Operation::Select(..)
        | Operation::Cast(_)
        | Operation::Is(..)
        | Operation::Length(_)
        | Operation::Nested(_)
        | Operation::AddressOf(_) => false,
    }
}

/// Roughly how many instructions an operation becomes.
pub fn cost(operation: &Operation) -> usize {
    match operation {
        Operation::Constant(_)
        | Operation::Assume { .. }
        | Operation::Tuple(_)
        | Operation::Select(..)
        | Operation::Cast(_)
        | Operation::KeepAlive(_)
        | Operation::Unlikely
        | Operation::Unary(UnaryOp::Not, _)
        | Operation::Convert(Conversion::Truncate | Conversion::SignExtend | Conversion::ZeroExtend, _) => 0,
        Operation::Extern(_, arguments) => 1 + arguments.len(),
        Operation::Copy { .. } => 6,
        _ => 1,
    }
}

/// The functions that are called from outside the IL, and so keep their signatures.
pub fn roots(program: &Program) -> Vec<FunctionId> {
    let finalizers = program.types.objects.values().filter_map(|object| object.finalizer);
    [program.main].into_iter().chain(program.uncaught).chain(program.interrupt).chain(finalizers).collect()
}

/// What each copied block and value became.
#[derive(Default)]
pub struct Copies {
    pub blocks: FxHashMap<BlockId, BlockId>,
    pub values: FxHashMap<ValueId, ValueId>,
}

/// Copies blocks within a function. The copies use one another's values and jump to one another.
pub fn copy_blocks(function: &mut Function, blocks: &[BlockId]) -> Copies {
    let mut copies = Copies::default();
    for &original in blocks {
        let mut block = function.blocks[original].clone();
        let results = block.statements.iter_mut().map(|statement| &mut statement.result);
        for value in block.parameters.iter_mut().chain(results) {
            let copy = function.values.push(function.values[*value]);
            copies.values.insert(std::mem::replace(value, copy), copy);
        }
        copies.blocks.insert(original, function.blocks.push(block));
    }
    for original in blocks {
        let block = &mut function.blocks[copies.blocks[original]];
        map_uses(block, |value| copies.values.get(&value).copied().unwrap_or(value));
        for edge in block.transfer.edges_mut() {
            edge.block = copies.blocks.get(&edge.block).copied().unwrap_or(edge.block);
        }
    }
    copies
}
