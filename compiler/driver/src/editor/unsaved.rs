//! The texts that an editor has open, which count instead of the files.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};

use crate::ReadError;
use crate::source_text::{read_source, with_plain_line_endings};

#[derive(Clone, Debug, Default)]
pub struct Unsaved(BTreeMap<PathBuf, String>);

impl Unsaved {
    /// A byte order mark stays, since the editor counts it. The parser passes over it.
    pub fn insert(&mut self, path: &Path, text: &str) {
        self.0.insert(canonical(path), with_plain_line_endings(text));
    }

    pub(crate) fn text(&self, path: &Path) -> Option<&String> {
        if self.0.is_empty() { None } else { self.0.get(&canonical(path)) }
    }

    pub fn read(&self, path: &Path) -> Result<String, ReadError> {
        self.text(path).cloned().map_or_else(|| read_source(path), Ok)
    }
}

/// The same for every path to a file, even one that has never been saved.
pub fn canonical(path: &Path) -> PathBuf {
    let absolute = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_folder = || Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?));
    absolute.canonicalize().ok().or_else(in_folder).unwrap_or(absolute)
}
