//! Operations that the types show to fail. A failure is data until it is shown, and nothing is decided from its words.

mod arguments;
mod mistake;
mod refusal;

use std::rc::Rc;

use smallvec::SmallVec;
use xc_frontend::{ClassId, Fault, FaultKind, Hint, KnownClass, Missing, Span, Symbol};

pub use arguments::{ArgumentProblem, WrongCall, takes_keyword};
pub use mistake::{Mistake, Template};
pub use refusal::{MOST_MEMBERS, MOST_TUPLES, Refusal};

use crate::types::Member;
use crate::world::World;

#[derive(Clone, Debug)]
pub struct Failure {
    pub problem: Problem,
    /// What CPython raises here, and so does the compiled program. Without one, the program stops.
    pub exception: Option<ClassId>,
}

#[derive(Clone, Debug)]
pub enum Problem {
    Mistake(Mistake),
    Refusal(Refusal),
    /// What the frontend found, whatever the types are.
    Fault(Rc<Fault>),
}

/// What the diagnosis weighs a failure by.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum FailureKind {
    Raises,
    /// An attribute that nothing has stored.
    MissingAttribute(Symbol),
    /// A variable with no value.
    Unbound,
    /// A name that nothing anywhere defines.
    Undefined,
    /// An import that finds nothing.
    Absent(Missing),
    /// Outside what xc can compile.
    Refused,
    /// Like `Refused`, where there is no code that could stop the program.
    Fatal,
}

/// The members that an operation cannot take.
pub type Culprits = SmallVec<[Member; 2]>;

impl Failure {
    pub fn new(world: &mut World, problem: Problem) -> Failure {
        let exception = match &problem {
            Problem::Mistake(mistake) => Some(mistake.exception(world)),
            Problem::Refusal(_) => None,
            Problem::Fault(fault) => match fault.kind {
                FaultKind::Raises(class) | FaultKind::Absent(class, _) | FaultKind::Lacking(class, _) => Some(class),
                FaultKind::Undefined => Some(world.class(KnownClass::NameError)),
                FaultKind::Refused => None,
            },
        };
        Failure { problem, exception }
    }

    pub fn missing_attribute(&self) -> Option<Symbol> {
        if let Problem::Mistake(Mistake::NoAttribute { name, .. }) = self.problem { Some(name) } else { None }
    }

    pub fn kind(&self, world: &World) -> FailureKind {
        match &self.problem {
            Problem::Mistake(mistake) => mistake.kind(world),
            Problem::Refusal(Refusal::EverNewTypes(_)) => FailureKind::Fatal,
            Problem::Refusal(_) => FailureKind::Refused,
            Problem::Fault(fault) => match fault.kind {
                FaultKind::Raises(class) if world.env.classes[class].known == Some(KnownClass::NameError) => {
                    FailureKind::Unbound
                }
                FaultKind::Raises(_) => FailureKind::Raises,
                FaultKind::Undefined => FailureKind::Undefined,
                FaultKind::Absent(_, missing) | FaultKind::Lacking(_, missing) => FailureKind::Absent(missing),
                FaultKind::Refused => FailureKind::Refused,
            },
        }
    }

    pub fn culprits(&self) -> Culprits {
        if let Problem::Mistake(mistake) = &self.problem { mistake.culprits() } else { Culprits::new() }
    }

    /// Where to report it, if not at its step.
    pub fn span(&self) -> Option<Span> {
        if let Problem::Fault(fault) = &self.problem { Some(fault.span) } else { None }
    }

    /// Whether there is a name that the missing one was most likely meant to be.
    pub fn is_misspelling(&self, world: &mut World) -> bool {
        match &self.problem {
            Problem::Mistake(mistake @ Mistake::NoAttribute { .. }) => mistake.meant_name(world).is_some(),
            Problem::Fault(fault) => fault.kind == FaultKind::Undefined && fault.hint.fix.is_some(),
            _ => false,
        }
    }

    /// What the running program says.
    pub fn exception_message(&self, world: &mut World) -> String {
        if let Problem::Fault(fault) = &self.problem { fault.message.clone() } else { self.message(world) }
    }

    pub fn message(&self, world: &mut World) -> String {
        match &self.problem {
            Problem::Mistake(mistake) => mistake.message(world),
            Problem::Refusal(refusal) => refusal.message(world),
            Problem::Fault(fault) => match fault.kind {
                FaultKind::Absent(_, missing) => missing.message(),
                FaultKind::Lacking(_, missing) => format!("{} in xc", missing.message()),
                _ => fault.message.clone(),
            },
        }
    }

    pub fn hint(&self, world: &mut World) -> Option<Hint> {
        match &self.problem {
            Problem::Mistake(mistake) => mistake.hint(world),
            Problem::Refusal(refusal) => refusal.hint(world),
            Problem::Fault(fault) => Some(fault.hint.clone()).filter(|hint| !hint.text.is_empty()),
        }
    }
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}
