//! Target triples, accepted in place of a processor's name.

use target_lexicon::{Architecture, ArmArchitecture as Arm, Environment, OperatingSystem, Riscv32Architecture, Triple};

use crate::TargetError;

/// The built-in processor whose code runs on what the triple describes, or `None` if the text is no triple.
pub fn processor_for(text: &str) -> Result<Option<&'static str>, TargetError> {
    let Ok(triple) = text.parse::<Triple>() else { return Ok(None) };
    if !text.contains('-') {
        return Ok(None);
    }
    let unsupported = || TargetError::UnsupportedTriple(text.to_owned());
    if !matches!(triple.operating_system, OperatingSystem::None_ | OperatingSystem::Unknown) {
        return Err(unsupported());
    }
    let hard_float = triple.environment == Environment::Eabihf;
    Ok(Some(match triple.architecture {
        Architecture::Riscv32(Riscv32Architecture::Riscv32 | Riscv32Architecture::Riscv32imac) => "riscv32",
        Architecture::Riscv32(Riscv32Architecture::Riscv32imc) => "riscv32imc",
        Architecture::Riscv32(Riscv32Architecture::Riscv32imafc) => "riscv32imafc",
        Architecture::Arm(Arm::Thumbv6m | Arm::Thumbv8mBase) if !hard_float => "cortex-m0",
        Architecture::Arm(Arm::Thumbv7m | Arm::Thumbv7em | Arm::Thumbv8mMain) if !hard_float => "cortex-m3",
        Architecture::Arm(Arm::Thumbv7em) => "cortex-m4f",
        Architecture::Arm(Arm::Thumbv8mMain) => "cortex-m33",
        Architecture::Arm(Arm::Armv7 | Arm::Armv7a) if hard_float => "cortex-a9",
        _ => return Err(unsupported()),
    }))
}
