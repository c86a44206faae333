//! Operations that the types show to fail.

use xc_frontend::{
    ClassId, Constant, Fault, FaultKind, Hook, KnownClass, Span, Symbol, absent_message, lacking_message,
};

use super::{Machine, Value};

#[derive(Clone, PartialEq, Debug)]
pub struct Failure {
    pub kind: FailureKind,
    pub message: String,
    pub hint: Option<String>,
    /// Whether `None` is at fault, which the program has often ruled out in ways that types do not show.
    pub because_of_none: bool,
    /// Where to report it, if not at its step.
    pub cause: Option<Span>,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum FailureKind {
    /// CPython raises this class here, and so does the compiled program.
    Raises(ClassId),
    /// Like `Raises`, for an attribute that nothing has stored.
    MissingAttribute(ClassId, Symbol),
    /// Like `Raises`, for a variable with no value.
    Unbound(ClassId),
    /// Like `Raises`, for a name that nothing anywhere defines.
    Undefined(ClassId),
    /// Like `Raises`, for an import that finds nothing.
    Absent(ClassId),
    /// Outside what xc can compile. The program stops if it gets here.
    Refused,
    /// Like `Refused`, where there is no code that could stop the program.
    Fatal,
}

impl Failure {
    pub fn new(kind: FailureKind, message: String) -> Failure {
        Failure { kind, because_of_none: message.contains("NoneType"), message, hint: None, cause: None }
    }

    pub fn exception(&self) -> Option<ClassId> {
        match self.kind {
            FailureKind::Raises(class)
            | FailureKind::MissingAttribute(class, _)
            | FailureKind::Unbound(class)
            | FailureKind::Undefined(class)
            | FailureKind::Absent(class) => Some(class),
            FailureKind::Refused | FailureKind::Fatal => None,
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
        let message = failure.message.clone();
        self.fail_saying(failure, &message)
    }

    fn fail_saying(&mut self, failure: Failure, message: &str) -> Option<Value> {
        let exception = failure.exception();
        self.report(failure);
        match exception {
            Some(class) => self.raise_class(class, message),
            None => self.stop(message),
        }
    }

    /// Ends the program without a report, where a run may well never get.
    pub(super) fn stop(&mut self, message: &str) -> Option<Value> {
        let message = self.text(message);
        self.call_hook(Hook::StopUnsupported, &[message]);
        None
    }

    pub(super) fn fault(&mut self, Fault { kind, span, message, hint }: &Fault) -> Option<Value> {
        let name_error = self.world().class(KnownClass::NameError);
        let (kind, shown) = match *kind {
            FaultKind::Raises(class) if class == name_error => (FailureKind::Unbound(class), message.clone()),
            FaultKind::Raises(class) => (FailureKind::Raises(class), message.clone()),
            FaultKind::Undefined => (FailureKind::Undefined(name_error), message.clone()),
            FaultKind::Absent(class) => (FailureKind::Absent(class), absent_message(message)),
            FaultKind::Lacking(class) => (FailureKind::Absent(class), lacking_message(message)),
            FaultKind::Refused => (FailureKind::Refused, message.clone()),
        };
        let hint = Some(hint.clone()).filter(|hint| !hint.is_empty());
        self.fail_saying(Failure { hint, cause: Some(*span), ..Failure::new(kind, shown) }, message)
    }

    pub(super) fn type_error(&mut self, message: String) -> Option<Value> {
        self.mistake(KnownClass::TypeError, message)
    }

    pub(super) fn mistake(&mut self, exception: KnownClass, message: String) -> Option<Value> {
        let class = self.world().class(exception);
        self.fail(Failure::new(FailureKind::Raises(class), message))
    }

    pub(super) fn refuse(&mut self, message: String, hint: &str) -> Option<Value> {
        let hint = Some(hint.to_owned()).filter(|hint| !hint.is_empty());
        self.fail(Failure { hint, ..Failure::new(FailureKind::Refused, message) })
    }

    /// Raises without a report, where a run may well never fail.
    pub(super) fn raise(&mut self, exception: KnownClass, message: &str) -> Option<Value> {
        let class = self.world().class(exception);
        self.raise_class(class, message)
    }

    fn raise_class(&mut self, class: ClassId, message: &str) -> Option<Value> {
        let arguments = [self.literal(&Constant::Class(class)), self.text(message)];
        self.call_hook(Hook::Fail, &arguments);
        None
    }
}
