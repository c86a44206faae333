//! Operations that the types show to fail.

use xc_frontend::{ClassId, Constant, Symbol};

use super::{Machine, Value};

#[derive(Clone, PartialEq, Debug)]
pub struct Failure {
    pub kind: FailureKind,
    pub message: String,
    pub hint: Option<String>,
    /// Whether `None` is at fault, which the program has often ruled out in ways that types do not show.
    pub because_of_none: bool,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum FailureKind {
    /// CPython raises this class here, and so does the compiled program.
    Raises(ClassId),
    /// Like `Raises`, for an attribute that nothing has stored.
    MissingAttribute(ClassId, Symbol),
    /// Like `Raises`, for a variable with no value.
    Unbound(ClassId),
    /// Outside what xc can compile.
    Refused,
}

impl Failure {
    pub fn new(kind: FailureKind, message: String) -> Failure {
        Failure { kind, because_of_none: message.contains("NoneType"), message, hint: None }
    }

    pub fn exception(&self) -> Option<ClassId> {
        match self.kind {
            FailureKind::Raises(class) | FailureKind::MissingAttribute(class, _) | FailureKind::Unbound(class) => {
                Some(class)
            }
            FailureKind::Refused => None,
        }
    }
}

impl dyn Machine + '_ {
    /// Reports the failure and raises its exception.
    pub(super) fn fail(&mut self, failure: Failure) -> Option<Value> {
        // CPython has no such class, and would carry on with an `int`.
        if failure.kind != FailureKind::Refused && failure.message.contains("WideInteger") {
            return self.refuse_wide();
        }
        let raising = failure.exception().map(|class| (class, failure.message.clone()));
        self.report(failure);
        let (class, message) = raising?;
        self.raise_class(class, &message)
    }

    pub(super) fn type_error(&mut self, message: String) -> Option<Value> {
        self.mistake("TypeError", message)
    }

    pub(super) fn mistake(&mut self, exception: &'static str, message: String) -> Option<Value> {
        let class = self.world().class(exception);
        self.fail(Failure::new(FailureKind::Raises(class), message))
    }

    pub(super) fn refuse(&mut self, message: String, hint: &str) -> Option<Value> {
        let hint = Some(hint.to_owned()).filter(|hint| !hint.is_empty());
        self.fail(Failure { hint, ..Failure::new(FailureKind::Refused, message) })
    }

    /// Raises without a report, where a run may well never fail.
    pub(super) fn raise(&mut self, exception: &'static str, message: &str) -> Option<Value> {
        let class = self.world().class(exception);
        self.raise_class(class, message)
    }

    fn raise_class(&mut self, class: ClassId, message: &str) -> Option<Value> {
        let arguments = [self.literal(&Constant::Class(class)), self.text(message)];
        self.call_hook("fail", &arguments);
        None
    }
}
