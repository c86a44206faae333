//! Which values hold the same references, and so share their counts.

use cranelift_entity::SecondaryMap;
use smallvec::{SmallVec, smallvec};

use crate::il::{Block, BlockId, Function, Operation, Transfer, Type, TypeId, Types, ValueId};

/// For each value, the *holders* whose references together are exactly its own.
///
/// A cast or a tuple only wraps its operands, and a constant or a scalar holds nothing that counts. Any other value is
/// its own holder. Counts are reckoned for holders, so wrapping and unwrapping cost nothing.
pub struct Holders(SecondaryMap<ValueId, SmallVec<[ValueId; 2]>>);

impl Holders {
    /// `order` is the function's reverse postorder.
    pub fn new(types: &Types, function: &Function, order: &[BlockId]) -> Holders {
        let mut holders = SecondaryMap::<ValueId, SmallVec<[ValueId; 2]>>::with_capacity(function.values.len());
        let is_counted = |value: ValueId| types.is_counted(function.values[value]);
        for block in order.iter().map(|&block| &function.blocks[block]) {
            for &parameter in block.parameters.iter().filter(|&&parameter| is_counted(parameter)) {
                holders[parameter] = smallvec![parameter];
            }
            for statement in block.statements.iter().filter(|statement| is_counted(statement.result)) {
                holders[statement.result] = match statement.operation {
                    Operation::Constant(_) => SmallVec::new(),
                    Operation::Cast(value) => holders[value].clone(),
                    Operation::Tuple(ref fields) => fields.iter().flat_map(|&field| &holders[field]).copied().collect(),
                    Operation::Select(tuple, _) if has_one_counted_field(types, function.values[tuple]) => {
                        holders[tuple].clone()
                    }
                    _ => smallvec![statement.result],
                };
            }
        }
        Holders(holders)
    }

    pub fn of(&self, value: ValueId) -> &[ValueId] {
        &self.0[value]
    }

    pub fn is_holder(&self, value: ValueId) -> bool {
        self.0[value].first() == Some(&value)
    }

    /// The holders that are known to hold no reference on the block's edge of this index, because it tested them.
    pub fn emptied(&self, types: &Types, function: &Function, block: &Block, edge: usize) -> &[ValueId] {
        let (value, tested, matches) = match block.transfer {
            Transfer::Case { value, ref arms } => (value, arms[edge].0, true),
            Transfer::Branch { condition, .. } => {
                let test = block.statements.iter().rfind(|statement| statement.result == condition);
                let Some(&Operation::Is(value, ty)) = test.map(|statement| &statement.operation) else { return &[] };
                (value, ty, edge == 0)
            }
            _ => return &[],
        };
        let mut possible =
            types.members(&function.values[value]).iter().filter(|&&ty| types.includes(tested, ty) == matches);
        if possible.any(|&member| types.is_counted(member)) { &[] } else { self.of(value) }
    }
}

fn has_one_counted_field(types: &Types, tuple: TypeId) -> bool {
    let Type::Tuple { fields, .. } = &types[tuple] else { return false };
    fields.iter().filter(|&&field| types.is_counted(field)).count() == 1
}
