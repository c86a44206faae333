//! Parses Python, resolves names and turns each definition into constraints. It knows no target and does no I/O.
//!
//! `modules` reads files, `scopes` finds their variables, `declare` fills the tables of classes and definitions,
//! `lower` drafts each body over mutable slots, and `flow` puts the draft in SSA form.

mod declare;
mod diagnostic;
mod embed;
mod environment;
mod expand;
mod exports;
mod flow;
mod lang;
mod lower;
mod micropython;
mod model;
mod modules;
mod reflection;
mod refusals;
mod resolver;
mod scopes;
mod source;
mod suggestion;
mod syntax;
#[cfg(test)]
mod tests;
mod widths;

pub use diagnostic::*;
pub use embed::{Dialect, Schema, Used};
pub use environment::*;
pub use lang::*;
pub use model::*;
pub use resolver::*;
pub use source::*;
pub use suggestion::*;
pub use symbol_table::{GlobalSymbol as Symbol, static_symbol};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $prefix:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);
        cranelift_entity::entity_impl!($name, $prefix);
    };
}
use id;
