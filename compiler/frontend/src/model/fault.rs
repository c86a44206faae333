//! What is wrong with a piece of code whatever its types are.

use crate::{ClassId, Span};

#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub span: Span,
    /// As the exception has it.
    pub message: String,
    /// An empty one is none.
    pub hint: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FaultKind {
    /// CPython raises this class here.
    Raises(ClassId),
    /// Nothing anywhere defines a name.
    Undefined,
    /// There is no such module. A program may test for that by catching this class.
    Absent(ClassId),
    /// Like `Absent`, for a standard module or a name in one, which CPython may well have.
    Lacking(ClassId),
    /// Outside what xc can compile.
    Refused,
}

/// An exception's message about something that is missing, as a diagnostic that says it is xc that lacks it.
pub fn lacking_message(message: &str) -> String {
    format!("{} in xc", absent_message(message))
}

pub fn absent_message(message: &str) -> String {
    message.replacen("No module", "no module", 1)
}
