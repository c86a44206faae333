//! The host package `xc`, of which this program carries a copy so that it need not be installed.

use std::env;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use include_dir::{Dir, DirEntry, include_dir};

static PACKAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../host/python/xc");

/// The folder that holds the package.
pub struct Package(PathBuf);

impl Package {
    /// It goes in the cache, where Python keeps its bytecode and an xc that is killed leaves nothing new behind.
    pub fn unpack() -> Result<Package> {
        if let Some(folder) = env::var_os("XC_PACKAGE") {
            return Ok(Package(folder.into()));
        }
        let mut hasher = DefaultHasher::new();
        hash_files(&PACKAGE, &mut hasher);
        let name = format!("package-{:016x}", hasher.finish());
        let cache = cache_folder().context("there is no home folder; set XDG_CACHE_HOME to where xc may keep files")?;
        let folder = cache.join(name);
        if !folder.is_dir() {
            extract(&cache, &folder).with_context(|| {
                format!("cannot write in {}; set XDG_CACHE_HOME to where xc may keep files", cache.display())
            })?;
        }
        Ok(Package(folder))
    }

    /// Python, about to call the `main` of one of the package's modules.
    pub fn python(&self, module: &str) -> Command {
        let script = format!(
            "import sys\n\
             if sys.version_info < (3, 11): sys.exit('error: xc needs python3 at version 3.11 or later')\n\
             sys.path[:] = [sys.argv.pop(1), *filter(None, sys.path)]\n\
             from xc.{module} import main\n\
             sys.path.insert(0, '')\n\
             main()"
        );
        let mut command = Command::new("python3");
        command.args(["-c", &script]).arg(&self.0).envs(env::current_exe().map(|path| ("XC_BINARY", path)));
        command
    }
}

pub fn cache_folder() -> Option<PathBuf> {
    let home = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
    Some(home?.join("xc"))
}

fn hash_files(folder: &Dir, hasher: &mut DefaultHasher) {
    for entry in folder.entries().iter().filter(|entry| !entry.path().ends_with("__pycache__")) {
        match entry {
            DirEntry::Dir(inner) => hash_files(inner, hasher),
            DirEntry::File(file) => (file.path(), file.contents()).hash(hasher),
        }
    }
}

/// Another xc may be doing the same, so the folder appears whole or not at all.
fn extract(cache: &Path, folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(cache)?;
    let draft = tempfile::tempdir_in(cache)?;
    fs::create_dir(draft.path().join("xc"))?;
    PACKAGE.extract(draft.path().join("xc"))?;
    fs::rename(draft.path(), folder).or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })
}
