//! What the frontend hands to the midend: declarations, and each definition's body as untyped SSA.

mod annotation;
mod body;
mod constant;
mod declaration;
mod fault;
mod operator;
mod print;

pub use annotation::*;
pub use body::*;
pub use constant::*;
pub use declaration::*;
pub use fault::*;
pub use operator::*;
