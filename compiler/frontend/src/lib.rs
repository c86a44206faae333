//! Parses Python, resolves names and turns each definition into constraints. It knows no target and does no I/O.
//!
//! `parsed` reads modules and finds their variables, `declare` fills the tables of items, `translate` drafts each body
//! over mutable slots, and `flow` puts the draft in SSA form. Other crates ask an `Environment`.

mod declare;
mod diagnostic;
mod embed;
mod environment;
mod expand;
mod flow;
mod lang;
mod micropython;
mod model;
mod parsed;
mod pio;
mod refusals;
mod resolver;
mod source;
mod suggestion;
mod syntax;
mod table;
#[cfg(test)]
mod tests;
mod translate;
mod widths;

pub use declare::{Mention, Role, Surroundings};
pub use diagnostic::*;
pub use embed::{Dialect, Schema, Used};
pub use environment::*;
pub use lang::*;
pub use model::*;
pub use resolver::*;
pub use source::*;
pub use suggestion::*;
pub use symbol_table::{GlobalSymbol as Symbol, static_symbol};
pub use table::Table;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $prefix:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);
        cranelift_entity::entity_impl!($name, $prefix);
    };
}
use id;
