//! Facts about a function or a program. An analysis returns a table of its own and leaves the IL alone.

mod call_graph;
mod dominators;
mod flow;
mod loops;
mod raising;

pub use call_graph::{CallGraph, strongly_connected_components};
pub use dominators::Dominators;
pub use flow::{Predecessors, reverse_postorder};
pub use loops::{Flow, Loop, Loops};
pub use raising::raising_functions;
