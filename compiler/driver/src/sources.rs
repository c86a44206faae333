//! A program's files, and the resolver that finds its modules where CPython would.

use std::fs;
use std::path::{Path, PathBuf};

use xc_frontend::{ModuleSource, Resolver};

use crate::source_text::read_source;
use crate::{Library, ReadError};

/// A main module, and the folder that its imports are found in.
#[derive(Clone, Debug)]
pub struct Sources {
    pub(crate) main: ModuleSource,
    pub(crate) folder: PathBuf,
    /// Modules that are held in memory, by dotted name. They hide files.
    pub(crate) supplied: Vec<(String, ModuleSource)>,
}

impl Sources {
    pub fn read(path: &Path) -> Result<Sources, ReadError> {
        Ok(Sources::from_text(path, read_source(path)?))
    }

    /// A program whose main module is `text`, as if it had been read from `path`.
    pub fn from_text(path: &Path, text: String) -> Sources {
        // CPython imports from beside the script itself, not from beside a link to it.
        let script = if path.is_symlink() { fs::canonicalize(path).ok() } else { None };
        let folder = script.as_deref().unwrap_or(path).parent().unwrap_or(path).to_owned();
        Sources { main: user_source(path.display().to_string(), text), folder, supplied: Vec::new() }
    }

    pub(crate) fn resolver(&self, library: &Library, board: Option<String>) -> Box<dyn Resolver> {
        Box::new(FileResolver {
            folder: self.folder.clone(),
            supplied: self.supplied.clone(),
            library: LibraryResolver { library: library.clone(), board },
        })
    }
}

/// For a program that has no files of its own.
pub(crate) fn library_resolver(library: &Library, board: Option<String>) -> Box<dyn Resolver> {
    Box::new(LibraryResolver { library: library.clone(), board })
}

struct LibraryResolver {
    library: Library,
    board: Option<String>,
}

impl Resolver for LibraryResolver {
    fn user_module(&mut self, _: &str) -> Result<Option<ModuleSource>, String> {
        Ok(None)
    }

    fn library_module(&mut self, name: &str) -> Option<ModuleSource> {
        let source = self.library.module(name)?;
        match &self.board {
            Some(text) if name == "_xc.board" => Some(ModuleSource { text: text.clone(), ..source }),
            _ => Some(source),
        }
    }
}

pub(crate) fn user_source(path: String, text: String) -> ModuleSource {
    ModuleSource { path, text, library: false, package: false, interface: false }
}

/// A file that could hold a module, relative to the folder being searched.
pub(crate) struct ModuleFile {
    pub path: String,
    package: bool,
    interface: bool,
}

impl ModuleFile {
    pub fn source(&self, path: String, text: String) -> ModuleSource {
        ModuleSource { package: self.package, interface: self.interface, ..user_source(path, text) }
    }
}

/// In order of preference: a package before a module, as in CPython, and an interface only where there is no body.
pub(crate) fn module_files(name: &str) -> impl Iterator<Item = ModuleFile> {
    let stem = name.replace('.', "/");
    ["/__init__.py", ".py", "/__init__.pyi", ".pyi"].into_iter().map(move |ending| ModuleFile {
        path: format!("{stem}{ending}"),
        package: ending.starts_with('/'),
        interface: ending.ends_with(".pyi"),
    })
}

/// CPython has these built in, so a file beside the script does not hide them.
const BUILT_IN_MODULES: [&str; 6] = ["abc", "builtins", "gc", "itertools", "sys", "time"];

struct FileResolver {
    folder: PathBuf,
    supplied: Vec<(String, ModuleSource)>,
    library: LibraryResolver,
}

impl Resolver for FileResolver {
    fn user_module(&mut self, name: &str) -> Result<Option<ModuleSource>, String> {
        if let Some((_, source)) = self.supplied.iter().find(|(supplied, _)| supplied == name) {
            return Ok(Some(source.clone()));
        }
        let (top, _) = name.split_once('.').unwrap_or((name, ""));
        if BUILT_IN_MODULES.contains(&top) {
            return Ok(None);
        }
        // A folder with no `__init__.py` is a package only if no other module has its name.
        if self.find(top).is_none() && self.library.library_module(top).is_some() {
            return Ok(None);
        }
        if let Some((file, path)) = self.find(name) {
            let text = read_source(&path).map_err(|error| error.to_string())?;
            return Ok(Some(file.source(path.display().to_string(), text)));
        }
        let path = self.folder.join(name.replace('.', "/"));
        Ok(path
            .is_dir()
            .then(|| ModuleSource { package: true, ..user_source(path.display().to_string(), String::new()) }))
    }

    fn library_module(&mut self, name: &str) -> Option<ModuleSource> {
        self.library.library_module(name)
    }
}

impl FileResolver {
    fn find(&self, name: &str) -> Option<(ModuleFile, PathBuf)> {
        module_files(name).find_map(|file| {
            let path = self.folder.join(&file.path);
            path.is_file().then_some((file, path))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The file that `import name` finds among `files`.
    fn found(files: &[&str], name: &str) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        for file in files {
            let path = folder.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        let sources = Sources::from_text(&folder.path().join("main.py"), String::new());
        let source = sources.resolver(&Library::Embedded, None).user_module(name).unwrap()?;
        Some(Path::new(&source.path).strip_prefix(folder.path()).unwrap().display().to_string())
    }

    #[test]
    fn packages_come_before_modules_and_bodies_before_interfaces() {
        assert_eq!(found(&["bus.py", "bus/__init__.py"], "bus").unwrap(), "bus/__init__.py");
        assert_eq!(found(&["bus.py", "bus.pyi", "bus/spi.py"], "bus").unwrap(), "bus.py");
        assert_eq!(found(&["bus.pyi"], "bus").unwrap(), "bus.pyi");
        assert_eq!(found(&["bus/spi.py"], "bus").unwrap(), "bus");
        assert_eq!(found(&["bus/réglage.py"], "bus.réglage").unwrap(), "bus/réglage.py");
        assert_eq!(found(&["bus.py"], "board"), None);
    }

    #[test]
    fn only_what_would_hide_a_standard_module_in_cpython_hides_it() {
        assert_eq!(found(&["heapq.py"], "heapq").unwrap(), "heapq.py");
        assert_eq!(found(&["math/notes.txt"], "math"), None);
        assert_eq!(found(&["sys.py"], "sys"), None);
    }
}
