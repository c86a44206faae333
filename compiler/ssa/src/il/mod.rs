//! The data of the IL. Analyses and passes live beside this module and keep their own tables.

mod function;
mod operation;
mod position;
mod program;
mod types;
mod walk;

pub use function::*;
pub use operation::*;
pub use position::*;
pub use program::*;
pub use types::*;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $prefix:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);
        cranelift_entity::entity_impl!($name, $prefix);
    };
}
use id;
