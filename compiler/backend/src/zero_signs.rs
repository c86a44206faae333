//! Keeps LLVM from turning `a if a > b else b` into a maximum instruction, which unlike `>` puts -0.0 below 0.0.

use inkwell::builder::Builder;
use inkwell::module::Module;
use inkwell::values::{FloatValue, InstructionOpcode as Opcode, InstructionValue};

use crate::emit::built;

pub fn protect(module: &Module) {
    let builder = module.get_context().create_builder();
    for block in module.get_functions().flat_map(|function| function.get_basic_blocks()) {
        let choices: Vec<_> = block.get_instructions().filter(|it| it.get_opcode() == Opcode::Select).collect();
        for choice in choices {
            disguise_arms(&builder, choice);
        }
    }
}

/// A cast to bits and back makes an arm differ from the compared value, and costs no instruction.
fn disguise_arms<'c>(builder: &Builder<'c>, choice: InstructionValue<'c>) -> Option<()> {
    let arm = |index| FloatValue::try_from(choice.get_operand(index)?.value()?).ok();
    let arms = [(1, arm(1)?), (2, arm(2)?)];
    if arms.iter().any(|(_, arm)| arm.get_constant().is_some_and(|(number, _)| number != 0.0)) {
        return None;
    }
    builder.position_before(&choice);
    for (index, arm) in arms.into_iter().filter(|(_, arm)| !arm.is_const()) {
        let (float, context) = (arm.get_type(), arm.get_type().get_context());
        let bits = if float == context.f32_type() { context.i32_type() } else { context.i64_type() };
        let bits = built(builder.build_bit_cast(arm, bits, ""));
        choice.set_operand(index, built(builder.build_bit_cast(bits, float, "")));
    }
    Some(())
}
