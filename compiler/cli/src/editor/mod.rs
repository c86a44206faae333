//! The language server. It only keeps the editor's texts, and leaves each version of a program to a process of its
//! own. So an edit cancels older work by ending it, memory cannot creep, and no fault of the compiler's ends the server.

mod answers;
mod places;
mod server;
mod worker;
mod workers;

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use lsp_server::Message;
use lsp_types::{Diagnostic, Url};
use serde::{Deserialize, Serialize};

pub use server::serve;
pub use worker::work;

/// The open files, by their canonical paths.
type Documents = BTreeMap<PathBuf, Document>;

#[derive(Clone, Serialize, Deserialize)]
struct Document {
    uri: Url,
    version: i32,
    text: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Purpose {
    /// It sends its findings, and answers questions about places.
    Diagnosis,
    /// It answers one request, for which it changes the text.
    Completion,
    /// It optimises the program, for inlay hints.
    Costs,
}

/// The first message to a worker. The editor's own requests follow it.
#[derive(Serialize, Deserialize)]
struct Task {
    purpose: Purpose,
    documents: Documents,
}

/// A worker's only notification. A later one replaces it.
#[derive(Serialize, Deserialize)]
struct Findings {
    /// Whether the program is the one that each of its files is seen as part of.
    is_main: bool,
    /// Every one of the user's files is here.
    diagnostics: BTreeMap<PathBuf, Vec<Diagnostic>>,
}

fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}
