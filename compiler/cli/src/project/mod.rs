//! A project's `[tool.xc]` table, whose values are the defaults of the flags.

mod defaults;
pub mod packages;

use std::ops::Range;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Error, Result, anyhow};
use toml_edit::{Document, Item, TableLike};

pub use defaults::parse_in_project;

pub const FILE: &str = "pyproject.toml";

pub struct Project {
    /// From the working folder, so that messages have short paths.
    pub folder: PathBuf,
    document: Document<String>,
}

impl Project {
    /// The nearest at or above a file or folder. A `pyproject.toml` that says nothing of xc is passed over.
    pub fn around(path: &Path) -> Result<Option<Project>> {
        let here = env::current_dir().context("cannot find the working folder")?;
        for folder in normalised(&here.join(path)).ancestors().filter(|folder| folder.join(FILE).is_file()) {
            let shown = pathdiff::diff_paths(folder, &here).filter(|_| path.is_relative());
            if let Some(project) = Project::read(shown.unwrap_or_else(|| folder.to_owned()))? {
                return Ok(Some(project));
            }
        }
        Ok(None)
    }

    fn read(folder: PathBuf) -> Result<Option<Project>> {
        let file = folder.join(FILE);
        let Some(bytes) = fs::read(&file).ok().filter(|bytes| String::from_utf8_lossy(bytes).contains("xc")) else {
            return Ok(None);
        };
        let text = String::from_utf8(bytes).map_err(|_| anyhow!("{} is not UTF-8", file.display()))?;
        match Document::parse(text.clone()) {
            Ok(document) => Ok(Some(Project { folder, document }).filter(|project| project.settings().is_some())),
            Err(error) if text.contains("tool.xc") => Err(mistake(&file, &text, error.span(), error.message())),
            Err(_) => Ok(None),
        }
    }

    pub fn file(&self) -> PathBuf {
        self.folder.join(FILE)
    }

    fn settings(&self) -> Option<&dyn TableLike> {
        self.document.get("tool")?.get("xc")?.as_table_like()
    }

    fn setting(&self, key: &str) -> Option<&Item> {
        self.settings()?.get(key)
    }

    /// The main module.
    pub fn main(&self) -> PathBuf {
        self.folder.join(self.setting("main").and_then(Item::as_str).unwrap_or("main.py"))
    }

    /// The folder of the main module, which also holds `lib/`.
    pub fn home(&self) -> PathBuf {
        self.main().parent().unwrap_or(&self.folder).to_owned()
    }

    fn mistake(&self, span: Option<Range<usize>>, message: &str) -> Error {
        mistake(&self.file(), self.document.raw(), span, message)
    }
}

fn mistake(file: &Path, text: &str, span: Option<Range<usize>>, message: &str) -> Error {
    let line = 1 + text.bytes().take(span.map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count();
    anyhow!("{}:{line}: {message}", file.display())
}

/// With no `.` or `..`. Links stay, since that is how the user and their editor name the file.
pub fn normalised(absolute: &Path) -> PathBuf {
    absolute.components().fold(PathBuf::new(), |mut path, part| {
        if part == path::Component::ParentDir {
            _ = path.pop()
        } else {
            path.push(part)
        }
        path
    })
}
