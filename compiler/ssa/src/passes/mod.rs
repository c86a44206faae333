//! The transformations of the IL. `pipeline` puts them in order.

pub mod apply_ranges;
pub mod borrow_slices;
pub mod drop_unused;
pub mod handlers;
pub mod inline;
pub mod insert_refcounts;
pub mod join_copies;
pub mod know_characters;
pub mod linear_loops;
pub mod loads;
pub mod move_counts;
pub mod narrow;
pub mod nest_frames;
mod parallel;
pub mod peel_loops;
pub mod precompute;
pub mod propagate_constants;
pub mod prune;
pub mod repair;
pub mod replace_scalars;
pub mod rewrite;
pub mod share_with_interrupts;
pub mod simplify;
pub mod tabulate;
#[cfg(test)]
mod tests;
pub mod thin_polls;
pub mod unroll_loops;
pub mod version_loops;
