//! The typed, first-order, monomorphic SSA IL that stands between type inference and LLVM.

pub mod il;

pub use il::*;
