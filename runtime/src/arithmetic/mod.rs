//! The arithmetic that a 32-bit core has no instructions for.

mod double;
#[cfg(device)]
mod exports;
mod integer;
mod single;
#[cfg(test)]
mod tests;
