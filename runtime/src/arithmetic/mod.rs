//! The arithmetic that a 32-bit core has no instructions for.

mod integer;
