//! Finds the files that hold tests.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::{DirEntry, WalkDir};

/// A file of tests, which becomes one image.
#[derive(PartialEq)]
pub enum Suite {
    /// A program that must print what its `.out` file holds.
    Program(PathBuf),
    /// A module of `test_*` functions.
    Functions(PathBuf),
}

/// In the order given, and by name within a folder. A file that is itself given needs no special name.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Suite>> {
    let mut suites = Vec::new();
    for path in paths {
        let entries = WalkDir::new(path).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_foreign(entry)) {
            suites.extend(suite(&entry?).filter(|suite| !suites.contains(suite)));
        }
    }
    Ok(suites)
}

fn suite(entry: &DirEntry) -> Option<Suite> {
    let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
    let given = entry.depth() == 0;
    if entry.path().is_dir() || !(given || path.extension()? == "py") {
        None
    } else if path.with_extension("out").is_file() {
        Some(Suite::Program(path.to_owned()))
    } else {
        (given || is_named_as_tests(path)).then(|| Suite::Functions(path.to_owned()))
    }
}

pub fn is_named_as_tests(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.starts_with("test_") || stem.ends_with("_test")
}

/// Hidden files, virtual environments, and folders that pip has installed in.
fn is_foreign(entry: &DirEntry) -> bool {
    let is_pips = |inner: fs::DirEntry| inner.path().extension().is_some_and(|extension| extension == "dist-info");
    entry.file_name().as_encoded_bytes().starts_with(b".")
        || entry.path().join("pyvenv.cfg").exists()
        || fs::read_dir(entry.path()).is_ok_and(|entries| entries.flatten().any(is_pips))
}
