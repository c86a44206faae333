//! The compiler's pipeline as a library: it finds and reads files, runs the stages, and renders diagnostics.

mod compilation;
mod compiler;
mod directives;
mod editor;
mod kernel;
mod library;
mod render;
mod report;
mod source_text;
mod sources;
mod stages;
mod test_file;
mod widening;

pub use compiler::{Compiler, Failure, Outcome};
pub use editor::{Analysis, Cursor, Edit, Place, Unsaved, canonical, text_to_complete};
pub use kernel::Kernel;
pub use library::Library;
pub use report::{Note, Report, SourceRange, TypedExpression};
pub use source_text::{LARGEST_SOURCE_BYTES, ReadError};
pub use sources::{Search, Sources};
pub use stages::InternalError;
pub use test_file::TestFile;
pub use xc_frontend::{Schema, Severity, Shown, nearest_name};
pub use xc_midend::{Candidate, CandidateKind};
