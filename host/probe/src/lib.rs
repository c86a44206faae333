//! Flashes and runs boards through probe-rs.
