//! One module for each subcommand, with its `Arguments` and its `run`.

pub mod add;
pub mod analyse;
pub mod attach;
pub mod build;
pub mod check;
pub mod completions;
pub mod debug;
pub mod doctor;
pub mod embed;
pub mod flash;
pub mod inspect;
pub mod interpret;
pub mod lsp;
pub mod monitor;
pub mod new;
pub mod repl;
pub mod run;
pub mod session;
pub mod size;
pub mod svd;
pub mod targets;
pub mod test;
