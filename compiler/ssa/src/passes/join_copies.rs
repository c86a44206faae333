//! Writes `a + b + c` straight into its result: an array that is only filled from settled ones, and then copied whole, is
//! never made.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::parallel::change_each;
use super::rewrite::{append, for_each_use, is_zero, take_block};
use crate::OptimisationLevel;
use crate::analysis::Flow;
use crate::il::*;

/// An array that need not be made.
struct Join {
    maker: BlockId,
    length: ValueId,
    /// The copies that fill it.
    parts: Vec<Statement>,
}

/// The functions are simplified.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    change_each(program, level, |_, function, _| {
        let mut joins = find(function);
        let changed = !joins.is_empty();
        // Blocks are in reverse postorder, so an array has all its parts before it is copied.
        for id in function.blocks.keys().filter(|_| changed) {
            let old = take_block(function, id);
            for statement in old.statements {
                function.blocks[id].position = statement.position;
                for part in parts_of(function, id, statement, &mut joins) {
                    match part.operation {
                        Operation::Copy { target, .. } if let Some(join) = joins.get_mut(&target) => {
                            join.parts.push(part)
                        }
                        _ => function.blocks[id].statements.push(part),
                    }
                }
            }
            (function.blocks[id].transfer, function.blocks[id].position) = (old.transfer, old.position);
        }
        changed
    });
}

/// What does a statement's work. If it copies a join, that is then gone.
fn parts_of(
    function: &mut Function,
    block: BlockId,
    whole: Statement,
    joins: &mut FxHashMap<ValueId, Join>,
) -> Vec<Statement> {
    let Operation::Copy { target: outer, target_start: start, source, .. } = whole.operation else {
        return vec![whole];
    };
    let Some(Join { maker, mut parts, .. }) = joins.remove(&source) else { return vec![whole] };
    let filler = function.blocks[maker].transfer.edges()[0].block;
    function.blocks[filler].parameters.clear();
    function.blocks[maker].transfer = Transfer::Goto(Edge::to(filler));
    for part in &mut parts {
        let Operation::Copy { target, target_start, .. } = &mut part.operation else {
            unreachable!("parts are copies")
        };
        let moved = Operation::Binary(BinaryOp::AddExact, start, *target_start);
        (*target, *target_start) = (outer, append(function, block, TypeId::I32, moved));
    }
    parts
}

fn find(function: &Function) -> FxHashMap<ValueId, Join> {
    let made = |(maker, block): (BlockId, &Block)| match &block.transfer {
        &Transfer::Try { operation: Fallible::NewArray { length, unfilled: true, .. }, ref success, .. } => {
            let &[array] = &function.blocks[success.block].parameters[..] else { return None };
            Some((array, Join { maker, length, parts: Vec::new() }))
        }
        _ => None,
    };
    let mut joins: FxHashMap<_, _> = function.blocks.iter().filter_map(made).collect();
    if joins.is_empty() {
        return joins;
    }
    let [mut uses, mut fills, mut reads] = [(); 3].map(|()| SecondaryMap::<ValueId, usize>::new());
    for block in function.blocks.values() {
        for_each_use(block, |value| uses[value] += 1);
        for statement in &block.statements {
            let Operation::Copy { target, source, source_start, count, is_settled, .. } = statement.operation else {
                continue;
            };
            fills[target] += usize::from(is_settled && block.parameters[..] == [target] && reads[target] == 0);
            reads[source] +=
                usize::from(joins.get(&source).is_some_and(|it| it.length == count && is_zero(function, source_start)));
        }
    }
    let flow = Flow::new(function);
    joins.retain(|&array, join| {
        let filler = function.blocks[join.maker].transfer.edges()[0].block;
        reads[array] == 1 && uses[array] == fills[array] + 1 && flow.predecessors[filler].len() == 1
    });
    joins
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_emits;

    /// Joins 1 and 2, runs `meanwhile`, puts 3 before them, and emits the three bytes.
    fn joined(second_copy: &str, meanwhile: &str) -> String {
        format!(
            "data digits: i8 = \"\\x01\\x02\\x03\"
            fn f(all: [i8]) -> None never_inline {{; zero: i32 = 0; one: i32 = 1; two: i32 = 2; four: i32 = 4
                try new_unfilled i8, two -> first else full
            first(pair: [i8]):; copy_settled pair[zero], all[zero], one; {second_copy} pair[one], all[one], one
                {meanwhile}; try new_array i8, four -> second else full
            second(three: [i8]):; copy three[zero], all[two], one; copy three[one], pair[zero], two
                word: i32 = load three bytes[zero]; number: i64 = zero_extend word; call emit(number) -> done
            done(x: None):; return x
            full:; bug; }}
            fn main() -> None {{; all: [i8] = data digits; call f(all) -> done; done(x: None):; return x; }}"
        )
    }

    #[test]
    fn the_parts_go_straight_into_the_result() {
        let text = assert_emits(run, &joined("copy_settled", "byte: i8 = 9"), &[0x02_01_03]);
        assert!(!text.contains("new_unfilled"), "{text}");
    }

    #[test]
    fn an_array_stays_if_a_part_may_change_or_it_has_another_use() {
        for (copy, meanwhile, seen) in
            [("copy", "byte: i8 = 9", 0x02_01_03), ("copy_settled", "byte: i8 = 9; store pair[one], byte", 0x09_01_03)]
        {
            assert!(assert_emits(run, &joined(copy, meanwhile), &[seen]).contains("new_unfilled"));
        }
    }
}
