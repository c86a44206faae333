//! The typed, first-order, monomorphic SSA IL that stands between type inference and LLVM.

pub mod analysis;
pub mod il;
pub mod passes;
pub mod pipeline;

pub use il::*;
pub use pipeline::{OptimisationLevel, optimise};
