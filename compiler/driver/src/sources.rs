//! A program's files, and the resolver that finds its modules where CPython would.

use std::fs;
use std::path::{Path, PathBuf};

use xc_frontend::{LangIndex, ModuleRole, ModuleSource, Resolver, Symbol};

use crate::source_text::{read_source, with_micropythons_tabs};
use crate::{Library, ReadError, Unsaved};

/// A main module, and the folder that its imports are found in.
#[derive(Clone, Debug)]
pub struct Sources {
    pub(crate) main: ModuleSource,
    pub(crate) folder: PathBuf,
    /// Modules that are held in memory, by dotted name. They hide files.
    pub(crate) supplied: Vec<(String, ModuleSource)>,
    pub(crate) unsaved: Unsaved,
}

/// Where imports are looked for, besides the main module's folder and its `lib/`.
#[derive(Clone, Debug, Default)]
pub struct Search {
    /// A project's folder of its own modules, which has a `lib/` too.
    pub home: Option<PathBuf>,
    /// Folders of installed libraries, which are searched before `lib/`.
    pub path: Vec<PathBuf>,
}

impl Sources {
    pub fn read(path: &Path) -> Result<Sources, ReadError> {
        Ok(Sources::from_text(path, read_source(path)?))
    }

    /// With an editor's texts in place of the files'.
    pub fn as_edited(path: &Path, unsaved: &Unsaved) -> Result<Sources, ReadError> {
        Ok(Sources { unsaved: unsaved.clone(), ..Sources::from_text(path, unsaved.read(path)?) })
    }

    /// A program whose main module is `text`, as if it had been read from `path`.
    pub fn from_text(path: &Path, text: String) -> Sources {
        // CPython imports from beside the script itself, not from beside a link to it.
        let script = if path.is_symlink() { fs::canonicalize(path).ok() } else { None };
        let folder = script.as_deref().unwrap_or(path).parent().unwrap_or(path).to_owned();
        Sources {
            main: user_source(path.display().to_string(), text),
            folder,
            supplied: Vec::new(),
            unsaved: Unsaved::default(),
        }
    }

    pub(crate) fn resolver(&self, library: &Library, board: Option<String>, search: &Search) -> Box<dyn Resolver> {
        let home = search.home.as_ref().map(|home| home.strip_prefix(".").unwrap_or(home));
        let own: Vec<_> = [&*self.folder].into_iter().chain(home).map(Path::to_owned).collect();
        let installed = search.path.iter().cloned().chain(own.iter().map(|folder| folder.join("lib")));
        Box::new(FileResolver {
            folders: own.iter().cloned().chain(installed).collect(),
            own,
            unsaved: self.unsaved.clone(),
            supplied: self.supplied.clone(),
            library: LibraryResolver::new(library, board),
        })
    }
}

/// For a program that has no files of its own.
pub(crate) fn library_resolver(library: &Library, board: Option<String>) -> Box<dyn Resolver> {
    Box::new(LibraryResolver::new(library, board))
}

struct LibraryResolver {
    library: Library,
    /// The text of the module that describes the board, and that module's name once the library has been read.
    board: Option<String>,
    board_name: Option<Symbol>,
}

impl LibraryResolver {
    fn new(library: &Library, board: Option<String>) -> LibraryResolver {
        LibraryResolver { library: library.clone(), board, board_name: None }
    }
}

impl Resolver for LibraryResolver {
    fn user_module(&mut self, _: &str) -> Result<Option<ModuleSource>, String> {
        Ok(None)
    }

    fn lang_index(&mut self) -> LangIndex {
        let index = self.library.lang_index();
        self.board_name = index.module_with(ModuleRole::Board);
        index
    }

    fn library_module(&mut self, name: &str) -> Option<ModuleSource> {
        let source = self.library.module(name)?;
        match &self.board {
            Some(text) if self.board_name == Some(name.into()) => Some(ModuleSource { text: text.clone(), ..source }),
            _ => Some(source),
        }
    }
}

pub(crate) fn user_source(path: String, text: String) -> ModuleSource {
    ModuleSource { path, text, ..ModuleSource::default() }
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

/// CPython has these built in or frozen, so no file hides them.
const BUILT_IN_MODULES: [&str; 12] =
    ["abc", "atexit", "builtins", "codecs", "errno", "gc", "io", "itertools", "os", "stat", "sys", "time"];

struct FileResolver {
    /// The user's own, and then those of installed libraries.
    folders: Vec<PathBuf>,
    own: Vec<PathBuf>,
    unsaved: Unsaved,
    supplied: Vec<(String, ModuleSource)>,
    library: LibraryResolver,
}

impl Resolver for FileResolver {
    fn user_module(&mut self, name: &str) -> Result<Option<ModuleSource>, String> {
        if let Some((_, source)) = self.supplied.iter().find(|(supplied, _)| supplied == name) {
            return Ok(Some(source.clone()));
        }
        let homes = self.homes(name);
        let is_installed = |home: &PathBuf| !self.own.contains(home);
        if let Some((home, (file, path))) = homes.iter().find_map(|home| Some((home, self.find(home, name)?))) {
            let text = self.unsaved.read(&path).map_err(|error| error.to_string())?;
            let text = if is_installed(home) { with_micropythons_tabs(text) } else { text };
            let source = file.source(path.display().to_string(), text);
            return Ok(Some(ModuleSource { installed: is_installed(home), ..source }));
        }
        let folder = homes.iter().map(|home| home.join(name.replace('.', "/"))).find(|path| path.is_dir());
        Ok(folder.map(|path| ModuleSource { package: true, ..user_source(path.display().to_string(), String::new()) }))
    }

    fn modules_in(&mut self, package: &str) -> Vec<String> {
        let folders = self.homes(package).into_iter().map(|home| home.join(package.replace('.', "/")));
        let paths = folders.flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let modules = paths.filter(|path| path.extension().is_some_and(|it| it == "py") || path.join(INIT).is_file());
        let mut names: Vec<_> = modules.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())).collect();
        names.retain(|name| !name.starts_with("__") && !name.contains('.'));
        names.sort_unstable();
        names.dedup();
        names
    }

    fn lang_index(&mut self) -> LangIndex {
        self.library.lang_index()
    }

    fn library_module(&mut self, name: &str) -> Option<ModuleSource> {
        self.library.library_module(name)
    }
}

impl FileResolver {
    /// The folders that the module's top package may lie in.
    fn homes(&mut self, name: &str) -> Vec<PathBuf> {
        let (top, _) = name.split_once('.').unwrap_or((name, ""));
        if BUILT_IN_MODULES.contains(&top) {
            return Vec::new();
        }
        let is_standard = self.library.library_module(top).is_some();
        let mut folders = self.folders.iter().filter(|folder| !(is_standard && is_desktop_stand_in(folder, top)));
        match folders.find(|folder| self.find(folder, top).is_some()) {
            Some(home) => vec![home.clone()],
            // A folder with no `__init__.py` is a package only if no other module has its name.
            None if is_standard => Vec::new(),
            None => self.folders.clone(),
        }
    }

    fn find(&self, folder: &Path, name: &str) -> Option<(ModuleFile, PathBuf)> {
        module_files(name).find_map(|file| {
            let path = folder.join(&file.path);
            (path.is_file() || self.unsaved.text(&path).is_some()).then_some((file, path))
        })
    }
}

const INIT: &str = "__init__.py";

/// pip brings these along with a driver, to imitate on a desktop what xc has of its own.
fn is_desktop_stand_in(folder: &Path, module: &str) -> bool {
    module == "typing_extensions" || folder.join("adafruit_blinka").is_dir()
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
        let source = sources
            .resolver(&Library::Embedded, None, &Search { home: None, path: vec![folder.path().join("more")] })
            .user_module(name)
            .unwrap()?;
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
        assert_eq!(found(&["lib/heapq.py"], "heapq").unwrap(), "lib/heapq.py");
    }

    #[test]
    fn the_script_comes_first_then_the_path_and_then_lib() {
        assert_eq!(found(&["bus.py", "more/bus.py", "lib/bus.py"], "bus").unwrap(), "bus.py");
        assert_eq!(found(&["more/bus.py", "lib/bus.py"], "bus").unwrap(), "more/bus.py");
        assert_eq!(found(&["bus/notes.txt", "lib/bus.py"], "bus").unwrap(), "lib/bus.py");
        assert_eq!(found(&["bus/i2c.py", "lib/bus/spi.py"], "bus.spi").unwrap(), "lib/bus/spi.py");
        assert_eq!(found(&["bus/__init__.py", "lib/bus/spi.py"], "bus.spi"), None);
    }

    #[test]
    fn what_pip_installs_to_stand_in_for_a_board_hides_nothing() {
        assert_eq!(found(&["lib/machine.py"], "machine").unwrap(), "lib/machine.py");
        assert_eq!(found(&["lib/machine.py", "lib/adafruit_blinka/__init__.py"], "machine"), None);
    }
}
