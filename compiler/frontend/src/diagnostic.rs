//! Mistakes in the user's program, as data. The driver renders them.

use crate::{Fix, Hint, Span, Symbol};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub enum Severity {
    Warning,
    Error,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    /// In Python's words, with no capital or full stop.
    pub message: String,
    /// Other places that explain it, such as the calls that led here.
    pub notes: Vec<(Span, String)>,
    /// What to try.
    pub hint: Option<String>,
    pub fix: Option<Fix>,
    /// The attribute that an object lacks, if that is the mistake.
    pub missing_attribute: Option<Symbol>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            span,
            message: message.into(),
            notes: Vec::new(),
            hint: None,
            fix: None,
            missing_attribute: None,
        }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(span, message) }
    }

    pub fn with_hint(self, hint: impl Into<Hint>) -> Diagnostic {
        let Hint { text, fix } = hint.into();
        Diagnostic { hint: Some(text).filter(|text| !text.is_empty()), fix, ..self }
    }

    pub fn with_note(mut self, span: Span, note: impl Into<String>) -> Diagnostic {
        self.notes.push((span, note.into()));
        self
    }
}
