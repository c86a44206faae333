//! One module for each subcommand, with its `Arguments` and its `run`.

pub mod attach;
pub mod build;
pub mod check;
pub mod completions;
#[cfg(feature = "probe")]
pub mod debug;
#[cfg(feature = "probe")]
pub mod doctor;
pub mod embed;
#[cfg(feature = "probe")]
pub mod flash;
pub mod interpret;
pub mod repl;
pub mod run;
pub mod size;
#[cfg(feature = "probe")]
pub mod svd;
#[cfg(feature = "probe")]
pub mod targets;
pub mod test;
