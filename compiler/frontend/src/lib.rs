//! Parses Python, resolves names and turns each definition into constraints. It knows no target and does no I/O.

mod diagnostic;
mod environment;
mod model;
mod resolver;
mod source;

pub use diagnostic::*;
pub use environment::*;
pub use model::*;
pub use resolver::*;
pub use source::*;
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
