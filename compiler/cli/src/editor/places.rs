//! Files and positions, as the protocol has them.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use lsp_types::{Location, Position, Range, Url};
use xc_driver::{Cursor, Place, SourceRange, canonical};

use super::Documents;
use crate::output_file;
use crate::package::cache_folder;

/// A text that has no file is taken to lie in the working folder.
pub fn path_of(uri: &Url) -> PathBuf {
    let stand_in = || format!("untitled-{:016x}.py", hash(uri)).into();
    canonical(&uri.to_file_path().ok().filter(|path| path.to_str().is_some()).unwrap_or_else(stand_in))
}

/// As the editor spells it, if it has the file open.
pub fn uri_of(path: &Path, documents: &Documents) -> Option<Url> {
    let path = canonical(path);
    documents.get(&path).map(|document| document.uri.clone()).or_else(|| Url::from_file_path(path).ok())
}

pub fn cursor(position: Position) -> Cursor {
    Cursor { line: position.line, column: position.character }
}

pub fn range(place: &SourceRange) -> Range {
    let [start, end] = place.cursors().map(|cursor| Position::new(cursor.line, cursor.column));
    Range { start, end }
}

pub fn location(place: &Place, documents: &Documents) -> Option<Location> {
    let path = match place.library_text {
        Some(text) => copy_of_library(&place.range.file, text)?,
        None => place.range.file.clone().into(),
    };
    Some(Location { uri: uri_of(&path, documents)?, range: range(&place.range) })
}

/// Such a file is there to be read, and is no program.
pub fn is_librarys(path: &Path) -> bool {
    library_folder().is_some_and(|folder| path.starts_with(canonical(&folder)))
}

fn library_folder() -> Option<PathBuf> {
    Some(cache_folder()?.join("library"))
}

fn copy_of_library(name: &str, text: &str) -> Option<PathBuf> {
    let path = library_folder()?.join(format!("{:016x}", hash(text))).join(name);
    if fs::read_to_string(&path).ok().as_deref() != Some(text) {
        fs::create_dir_all(path.parent()?).ok()?;
        output_file::write(&path, text.as_bytes()).ok()?;
    }
    Some(path)
}

fn hash(subject: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    subject.hash(&mut hasher);
    hasher.finish()
}
