//! One module for each subcommand, with its `Arguments` and its `run`.

pub mod build;
pub mod check;
pub mod completions;
#[cfg(feature = "probe")]
pub mod debug;
#[cfg(feature = "probe")]
pub mod doctor;
#[cfg(feature = "probe")]
pub mod flash;
pub mod interpret;
pub mod run;
pub mod size;
#[cfg(feature = "probe")]
pub mod svd;
#[cfg(feature = "probe")]
pub mod targets;
pub mod test;
