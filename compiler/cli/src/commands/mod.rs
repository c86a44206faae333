//! One module for each subcommand, with its `Arguments` and its `run`.

pub mod build;
pub mod check;
pub mod completions;
pub mod interpret;
pub mod run;
pub mod test;
