//! Which new arrays need not be cleared.

use xc_ssa::{BinaryOp, BlockId, Constant, Function, Operation, Program, Type, ValueId};

/// For the array that `receiver` is given. A number that was never stored is never read, unless it is a byte. And one
/// or two copies may fill an array of bytes before anything reads it.
pub fn needs_zeros(program: &Program, function: &Function, length: ValueId, receiver: BlockId) -> bool {
    let block = &function.blocks[receiver];
    let array = block.parameters[0];
    let Type::Array(element) = program.types[function.values[array]] else { unreachable!("an array is made") };
    match program.types[element] {
        Type::Int(8) => {}
        Type::Int(_) | Type::Float(_) => return false,
        _ => return true,
    }
    let uses = block.statements.iter().filter(|it| it.operation.operands().contains(&&array));
    let copies = uses.map_while(|statement| match statement.operation {
        Operation::Copy { target_start, source, count, .. } if source != array => Some((target_start, count)),
        _ => None,
    });
    let defines = |value: ValueId, wanted: &dyn Fn(&Operation) -> bool| {
        let mut statements = function.blocks.values().flat_map(|block| &block.statements);
        statements.find(|it| it.result == value).is_some_and(|it| wanted(&it.operation))
    };
    let is_zero = |value| defines(value, &|it| *it == Operation::Constant(Constant::Int(0)));
    let is_sum = |parts: [ValueId; 2]| {
        defines(
            length,
            &|it| matches!(*it, Operation::Binary(BinaryOp::Add | BinaryOp::AddExact, left, right) if [left, right] == parts || [right, left] == parts),
        )
    };
    !match copies.take(2).collect::<Vec<_>>()[..] {
        [(start, count), ..] if count == length => is_zero(start),
        [(start, first), (middle, second)] => middle == first && is_zero(start) && is_sum([first, second]),
        _ => false,
    }
}
