//! The typed, first-order, monomorphic SSA IL that stands between type inference and LLVM.

pub mod activity;
pub mod analysis;
mod check;
pub mod il;
pub mod interpret;
pub mod passes;
pub mod pipeline;
#[cfg(test)]
mod testing;
pub mod text;

pub use check::{CheckError, check};
pub use il::*;
pub use pipeline::{OptimisationLevel, optimise};
pub use text::{ParseError, parse};
