//! Which new arrays need not be cleared.

use xc_ssa::{BinaryOp, BlockId, Constant, Function, Operation, Place, Program, Type, ValueId};

const DEEPEST_SUM: u32 = 4;

/// A constant and some values, in order.
#[derive(Default, PartialEq)]
struct Sum(i64, Vec<ValueId>);

/// For the array that `receiver` is given. A number that was never stored is never read, unless it is a byte. And
/// copies and stores may fill an array of bytes, from its start, before anything reads it.
pub fn needs_zeros(program: &Program, function: &Function, length: ValueId, receiver: BlockId) -> bool {
    let block = &function.blocks[receiver];
    let array = block.parameters[0];
    let Type::Array(element) = program.types[function.values[array]] else { unreachable!("an array is made") };
    match program.types[element] {
        Type::Int(8) => {}
        Type::Int(_) | Type::Float(_) => return false,
        _ => return true,
    }
    let sum = |value| Sum::default().plus(function, value, DEEPEST_SUM);
    let mut filled = Sum::default();
    for statement in block.statements.iter().filter(|it| it.operation.operands().contains(&&array)) {
        match statement.operation {
            Operation::Copy { target_start, source, count, .. } if source != array && sum(target_start) == filled => {
                filled = filled.plus(function, count, DEEPEST_SUM);
            }
            Operation::Store(Place::Element(_, index), _) if sum(index) == filled => filled.0 += 1,
            _ => break,
        }
    }
    filled != sum(length)
}

impl Sum {
    fn plus(mut self, function: &Function, value: ValueId, depth: u32) -> Sum {
        let definition = function.blocks.values().flat_map(|block| &block.statements).find(|it| it.result == value);
        match definition.map(|it| &it.operation) {
            Some(&Operation::Constant(Constant::Int(number))) => self.0 += number,
            Some(&Operation::Binary(BinaryOp::Add | BinaryOp::AddExact, left, right)) if depth > 0 => {
                return self.plus(function, left, depth - 1).plus(function, right, depth - 1);
            }
            _ => self.1.insert(self.1.partition_point(|&it| it < value), value),
        }
        self
    }
}
