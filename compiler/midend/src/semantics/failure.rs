//! What an operation that fails does: it is reported, and raises CPython's exception or stops the program.

use xc_frontend::{ClassId, Constant, Hook, KnownClass};

use super::{Machine, Value};
use crate::failure::{Failure, Mistake, Problem, Refusal};

impl dyn Machine + '_ {
    pub(super) fn mistake(&mut self, mistake: Mistake) -> Option<Value> {
        self.fail(Problem::Mistake(mistake))
    }

    pub(super) fn refuse(&mut self, refusal: Refusal) -> Option<Value> {
        self.fail(Problem::Refusal(refusal))
    }

    pub(super) fn fail(&mut self, problem: Problem) -> Option<Value> {
        let failure = Failure::new(&mut self.world(), problem);
        let (exception, message) = (failure.exception, failure.exception_message(&mut self.world()));
        self.report(failure);
        match exception {
            Some(class) => self.raise_class(class, &message),
            None => self.stop(&message),
        }
    }

    /// Ends the program without a report, where a run may well never get.
    pub(super) fn stop(&mut self, message: &str) -> Option<Value> {
        let message = self.text(message);
        self.call_hook(Hook::StopUnsupported, &[message]);
        None
    }

    /// Raises without a report, where a run may well never fail.
    pub(super) fn raise(&mut self, exception: KnownClass, message: &str) -> Option<Value> {
        let class = self.world().class(exception);
        self.raise_class(class, message)
    }

    /// Like `mistake`, with no report unless it `is_sure`.
    pub(super) fn mistake_if(&mut self, is_sure: bool, mistake: Mistake) -> Option<Value> {
        if is_sure {
            return self.mistake(mistake);
        }
        let (class, message) = (mistake.exception(&mut self.world()), mistake.message(&mut self.world()));
        self.raise_class(class, &message)
    }

    fn raise_class(&mut self, class: ClassId, message: &str) -> Option<Value> {
        let arguments = [self.literal(&Constant::Class(class)), self.text(message)];
        self.call_hook(Hook::Fail, &arguments);
        None
    }
}
