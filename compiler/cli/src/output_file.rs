//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::console::Stdout;

/// Refuses a path that a slip on the command line could have given, before any work is done.
pub fn check(path: &Path, source: &Path) -> Result<()> {
    refuse_source(path, source, &["py", "pyi"])
}

/// The same, for output that is itself a `.pyi` file.
pub fn check_interface(path: &Path, source: &Path) -> Result<()> {
    refuse_source(path, source, &["py"])
}

/// For generated Python, which may replace only an earlier version of itself.
pub fn check_generated(path: &Path, first_line: &str) -> Result<()> {
    let is_other = path.is_file() && !fs::read(path)?.starts_with(first_line.as_bytes());
    ensure!(!is_other, "{} exists and was not made by this command, so xc will not replace it", path.display());
    Ok(())
}

fn refuse_source(path: &Path, source: &Path, extensions: &[&str]) -> Result<()> {
    let is_python = path.extension().is_some_and(|extension| extensions.iter().any(|each| extension == *each));
    let is_source =
        fs::canonicalize(path).is_ok_and(|path| fs::canonicalize(source).is_ok_and(|source| source == path));
    ensure!(!is_python && !is_source, "{} is a name for Python source, so xc will not write there", path.display());
    Ok(())
}

/// With no path, the text goes to stdout.
pub fn write_or_show(path: Option<&Path>, text: &str) -> Result<()> {
    match path {
        Some(path) => write(path, text.as_bytes()),
        None => Stdout.write_all(text.as_bytes()).context("cannot write to stdout"),
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would put a plain file in the place of a device, a pipe or a link.
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // Asking first keeps the temporary file's name out of the message for a missing folder.
    fs::metadata(folder)?;
    let mut file = xc_device::system::draft_in(folder)?;
    file.as_file_mut().write_all(bytes)?;
    file.persist(&path)?;
    Ok(())
}
