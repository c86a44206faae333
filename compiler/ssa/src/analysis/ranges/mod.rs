//! Bounds on integers: within a function, and across the whole program.

mod arrays;
mod growth;
mod interval;
mod local;
mod program;
mod refine;
mod structure;
#[cfg(test)]
mod tests;

pub use arrays::{ArrayClass, ArrayClasses};
pub use interval::{Interval, Narrow};
pub use local::Ranges;
pub use program::{Cell, ProgramRanges};
pub use structure::{Definition, Structure, width};
