//! Rewrites the range tests that LLVM's optimiser leaves, into the forms that a 32-bit processor does best.

use inkwell::IntPredicate;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::builder::Builder;
use inkwell::module::Module;
use inkwell::values::{BasicValue, InstructionOpcode as Opcode, InstructionValue, IntValue};

use crate::emit::built;
use crate::machine::Architecture;

/// The first number that a RISC-V instruction cannot hold.
const LEAST_LARGE: u64 = 2048;

pub fn rewrite(module: &Module, architecture: Architecture) {
    let builder = module.get_context().create_builder();
    let is_small = Attribute::get_named_enum_kind_id("minsize");
    let functions =
        module.get_functions().filter(|it| it.get_enum_attribute(AttributeLoc::Function, is_small).is_none());
    for block in functions.flat_map(|function| function.get_basic_blocks()) {
        let comparisons = || block.get_instructions().filter(|it| it.get_opcode() == Opcode::ICmp).collect::<Vec<_>>();
        for comparison in comparisons() {
            if let Some(better) = halved_test(&builder, comparison) {
                comparison.replace_all_uses_with(&better);
                comparison.erase_from_basic_block();
            }
        }
        for comparison in comparisons().into_iter().filter(|_| architecture == Architecture::RiscV) {
            hide_large_bound(&builder, comparison);
        }
    }
}

/// To avoid a large constant LLVM would shift the other operand, in every turn of a loop. It leaves alone a constant
/// that comes from a cast, and loads that before the loop.
fn hide_large_bound<'c>(builder: &Builder<'c>, comparison: InstructionValue<'c>) -> Option<()> {
    let (value, bound) = (operand(comparison, 0)?, operand(comparison, 1)?);
    let (word, number) = (bound.get_type(), bound.get_zero_extended_constant()?);
    let is_unsigned =
        matches!(comparison.get_icmp_predicate()?, IntPredicate::ULT | IntPredicate::UGT | IntPredicate::UGE);
    if !is_unsigned || word.get_bit_width() != 32 || !(LEAST_LARGE..1 << 31).contains(&number) || value.is_const() {
        return None;
    }
    // The builder would fold a cast of a constant, so this one starts as a cast of something else.
    builder.position_before(&comparison);
    let stand_in = built(builder.build_bit_cast(value, word.get_context().f32_type(), ""));
    let hidden = built(builder.build_bit_cast(stand_in, word, ""));
    hidden.as_instruction_value()?.set_operand(0, bound);
    stand_in.as_instruction_value()?.erase_from_basic_block();
    comparison.set_operand(1, hidden);
    Some(())
}

fn operand(instruction: InstructionValue<'_>, index: u32) -> Option<IntValue<'_>> {
    instruction.get_operand(index)?.value()?.try_into().ok()
}

/// LLVM tests that a 64-bit number is in a small range by a 64-bit addition and comparison. It is quicker to test that
/// the upper half repeats the sign, and then the lower half.
fn halved_test<'c>(builder: &Builder<'c>, comparison: InstructionValue<'c>) -> Option<InstructionValue<'c>> {
    let (sum, bound) = (operand(comparison, 0)?, operand(comparison, 1)?);
    let addition =
        sum.as_instruction().filter(|it| it.get_opcode() == Opcode::Add && sum.get_type().get_bit_width() == 64)?;
    let (value, offset) = (operand(addition, 0)?, operand(addition, 1)?.get_sign_extended_constant()?);
    let bound = bound.get_zero_extended_constant()?;
    let (is_below, limit) = match comparison.get_icmp_predicate()? {
        IntPredicate::ULT => (true, bound),
        IntPredicate::UGT => (false, bound.checked_add(1)?),
        _ => return None,
    };
    // Of the sum's two sides of the limit, the small one is `low..low + count` in terms of the value.
    let (is_inside, low, count) = match i64::try_from(limit) {
        Ok(count) => (is_below, offset.wrapping_neg(), count),
        Err(_) => (!is_below, (limit as i64).wrapping_sub(offset), (limit as i64).checked_neg()?),
    };
    if !(i64::from(i32::MIN)..0).contains(&low) || !(1..=(1 << 31) - low).contains(&count) {
        return None;
    }
    builder.position_before(&comparison);
    let word = sum.get_type().get_context().i32_type();
    let lower = built(builder.build_int_truncate(value, word, ""));
    let upper = built(builder.build_right_shift(value, sum.get_type().const_int(32, false), false, ""));
    let upper = built(builder.build_int_truncate(upper, word, ""));
    let sign = built(builder.build_right_shift(lower, word.const_int(31, false), true, ""));
    let (same, near, join) = match is_inside {
        true => (IntPredicate::EQ, IntPredicate::ULT, Opcode::And),
        false => (IntPredicate::NE, IntPredicate::UGE, Opcode::Or),
    };
    let mut test = built(builder.build_int_compare(same, upper, sign, ""));
    if count < 1 << 32 {
        let distance = built(builder.build_int_sub(lower, word.const_int(low as u32 as u64, false), ""));
        let is_near = builder.build_int_compare(near, distance, word.const_int(count as u64, false), "");
        test = built(builder.build_binop(join, test, built(is_near), "")).into_int_value();
    }
    test.as_instruction_value()
}
