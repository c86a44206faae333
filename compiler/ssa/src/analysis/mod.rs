//! Facts about a function or a program. An analysis returns a table of its own and leaves the IL alone.

mod allocation;
pub mod array_writes;
mod call_graph;
mod classes;
mod costs;
mod dominators;
mod exceptions;
mod finalizers;
mod first_stores;
mod flow;
mod holders;
mod loops;
mod mortality;
mod overflows;
mod raising;
pub mod ranges;
mod timed_allocations;
mod writes;

pub use allocation::{HeapUse, OrdinaryPaths};
pub use call_graph::{CallGraph, strongly_connected_components};
pub use classes::Classes;
pub use costs::{Cost, LineCost, line_costs};
pub use dominators::Dominators;
pub use exceptions::{ExceptionFlow, Views, exception_flows};
pub use finalizers::{finalizing_types, timed_types};
pub use first_stores::{first_stores, loop_starts};
pub use flow::{Predecessors, reverse_postorder};
pub use holders::Holders;
pub use loops::{Flow, Loop, Loops};
pub use mortality::Mortality;
pub use overflows::{Doubt, Finding, overflows};
pub use raising::raising_functions;
pub use timed_allocations::{Timing, timed_allocations};
pub use writes::{Location, Writes};
