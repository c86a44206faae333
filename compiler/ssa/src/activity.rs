//! Says what the compiler was doing, should it panic.

use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

static INTERRUPTED: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Costs nothing unless a panic drops it.
pub struct Activity<Name: Display> {
    kind: &'static str,
    name: Name,
}

impl<Name: Display> Activity<Name> {
    pub fn pass(name: Name) -> Self {
        Activity { kind: "pass", name }
    }

    pub fn function(name: Name) -> Self {
        Activity { kind: "function", name }
    }
}

impl<Name: Display> Drop for Activity<Name> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let text = format!("in the {} '{}'", self.kind, self.name);
            INTERRUPTED.lock().unwrap_or_else(PoisonError::into_inner).push(text);
        }
    }
}

/// The activities that a panic has ended, innermost first.
pub fn take_interrupted() -> Vec<String> {
    let mut interrupted = std::mem::take(&mut *INTERRUPTED.lock().unwrap_or_else(PoisonError::into_inner));
    interrupted.dedup();
    interrupted
}
