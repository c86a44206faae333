//! All that differs between hosts: sockets, pipes, processes, and what is known of a file.
//!
//! Only Linux has run it. macOS shares `unix`, and `windows` refuses what it has no way to do yet.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;
