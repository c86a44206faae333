//! Diagnostics that carry their own source text, so that they outlive the compilation.

use serde::{Serialize, Serializer};
use xc_frontend::{Diagnostic, Environment, Fix, Severity, Span};

use crate::Cursor;

/// Its serialised form is what `xc check --format json` prints.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
pub struct Report {
    #[serde(serialize_with = "severity_name")]
    pub severity: Severity,
    pub message: String,
    #[serde(flatten)]
    pub place: SourceRange,
    pub notes: Vec<Note>,
    pub hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing_attribute: Option<&'static str>,
    #[serde(skip)]
    pub(crate) span: Span,
    #[serde(skip)]
    pub(crate) fix: Option<Fix>,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
pub struct Note {
    pub message: String,
    #[serde(flatten)]
    pub place: SourceRange,
}

/// Its serialised form is what `xc check --emit expressions` prints.
#[derive(Debug, Serialize)]
pub struct TypedExpression {
    #[serde(flatten)]
    pub place: SourceRange,
    #[serde(rename = "type")]
    pub ty: String,
}

/// Lines and columns start at 1, columns count characters, and the end is just past the last character.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize)]
pub struct SourceRange {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    /// The whole lines that the place touches.
    #[serde(skip)]
    pub(crate) excerpt: String,
    /// The place's bytes within `excerpt`.
    #[serde(skip)]
    pub(crate) range: (usize, usize),
}

/// The diagnostics by file and position, with each message once for each place.
pub(crate) fn collect(environment: &Environment, diagnostics: &[Diagnostic]) -> Vec<Report> {
    let mut reports: Vec<Report> = diagnostics.iter().map(|each| Report::new(environment, each)).collect();
    reports.sort_by(|a, b| (&a.place, &a.message, b.severity).cmp(&(&b.place, &b.message, a.severity)));
    reports.dedup_by(|later, first| later.place == first.place && later.message == first.message);
    reports
}

impl Report {
    fn new(environment: &Environment, diagnostic: &Diagnostic) -> Report {
        let note = |(span, message): &(Span, String)| Note {
            message: message.clone(),
            place: SourceRange::new(environment, *span),
        };
        Report {
            severity: diagnostic.severity,
            message: diagnostic.message.clone(),
            place: SourceRange::new(environment, diagnostic.span),
            notes: diagnostic.notes.iter().map(note).collect(),
            hint: diagnostic.hint.clone(),
            missing_attribute: diagnostic.missing_attribute.map(|name| name.as_str()),
            span: diagnostic.span,
            fix: diagnostic.fix,
        }
    }
}

impl SourceRange {
    /// Its start and end, as an editor counts.
    pub fn cursors(&self) -> [Cursor; 2] {
        [(self.line, self.range.0), (self.end_line, self.range.1)].map(|(line, offset)| {
            let before = self.excerpt[..offset].rsplit('\n').next().unwrap_or_default();
            Cursor { line: line - 1, column: before.encode_utf16().count() as u32 }
        })
    }

    pub(crate) fn new(environment: &Environment, span: Span) -> SourceRange {
        let file = &environment.files[span.file];
        let text = file.text.as_str();
        let start = text.floor_char_boundary(span.start as usize);
        let end = text.ceil_char_boundary(span.end as usize).max(start);
        let first = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let last = text[end..].find('\n').map_or(text.len(), |newline| end + newline);
        let (line, column) = file.line_and_column(start as u32);
        let (end_line, end_column) = file.line_and_column(end as u32);
        let (excerpt, range) = (text[first..last].to_owned(), (start - first, end - first));
        SourceRange { file: file.path.clone(), line, column, end_line, end_column, excerpt, range }
    }
}

fn severity_name<S: Serializer>(severity: &Severity, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(match severity {
        Severity::Warning => "warning",
        Severity::Error => "error",
    })
}
