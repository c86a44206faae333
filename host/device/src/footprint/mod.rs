//! What an image takes of flash and RAM, by function, and the deepest that its stack can get.

mod calls;
mod depth;

use xc_targets::Architecture;

pub use self::depth::Depth;
use crate::report::Rules;
use crate::{Image, Result};

/// Starts the symbol of every function that was compiled from Python.
const PYTHON_PREFIX: &str = "py.";

pub struct Footprint {
    pub functions: Vec<Function>,
    pub depth: Depth,
}

/// A function in machine code, with all that was inlined into it.
pub struct Function {
    /// For Python, without the types that tell its instances apart.
    pub name: String,
    pub is_python: bool,
    pub address: u32,
    pub code_bytes: u32,
    pub frame_bytes: u32,
}

impl Footprint {
    pub fn of(image: &Image) -> Result<Footprint> {
        let rules = Rules::new(image);
        let describe = |(symbol, address, code_bytes): (&str, u32, u32)| {
            let python = symbol.strip_prefix(PYTHON_PREFIX).and_then(|name| name.split(['[', '#']).next());
            let code = image.code(address, code_bytes.into()).unwrap_or_default();
            let frame_bytes = rules.largest_frame(address).unwrap_or_else(|| match image.architecture() {
                Architecture::CortexM => calls::thumb_pushed_bytes(code),
                Architecture::CortexA => calls::arm_pushed_bytes(code),
                // The runtime's few routines in assembly language.
                Architecture::Riscv => 0,
            });
            let name = python.unwrap_or(symbol).replace("<start>", "<module>");
            Function { name, is_python: python.is_some(), address, code_bytes, frame_bytes }
        };
        let mut functions: Vec<_> = image.functions().map(describe).collect();
        functions.sort_by_key(|function| function.address);
        functions.dedup_by_key(|function| function.address);
        let depth = depth::worst_case(image, &functions, &calls::graph(image, &functions))?;
        Ok(Footprint { functions, depth })
    }
}
