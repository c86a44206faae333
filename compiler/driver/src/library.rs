//! Where the builtins and the standard modules come from.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf, is_separator};

use include_dir::{Dir, include_dir};
use xc_frontend::{LangIndex, ModuleSource};

use crate::sources::module_files;

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../runtime/lib");

#[derive(Clone, Debug, Default)]
pub enum Library {
    /// `runtime/lib` as it was when xc was built.
    #[default]
    Embedded,
    /// A folder laid out like `runtime/lib`, for work on the library without rebuilding xc.
    Folder(PathBuf),
}

impl Library {
    pub(crate) fn module(&self, name: &str) -> Option<ModuleSource> {
        let found = module_files(name).find_map(|file| Some(file.source(file.path.clone(), self.text(&file.path)?)));
        let source = found.or_else(|| self.folder_module(name))?;
        Some(ModuleSource { library: true, ..source })
    }

    /// The modules that describe chips, by their dotted names.
    pub fn chip_descriptions(&self) -> Vec<String> {
        let mut files = self.files_in(Path::new("machine/_chips"));
        files.retain(|file| file.extension().is_some_and(|extension| extension == "py"));
        files.sort();
        files.iter().map(|file| file.with_extension("").to_string_lossy().replace(is_separator, ".")).collect()
    }

    /// Those that a user can import with no dot.
    pub fn top_modules(&self) -> Vec<String> {
        let files = self.files_in(Path::new(""));
        let tops = files.iter().filter_map(|file| Path::new(file.iter().next()?).file_stem()?.to_str());
        Vec::from_iter(BTreeSet::from_iter(tops.filter(|name| !name.starts_with('_')).map(str::to_owned)))
    }

    /// Those in its subfolders too.
    fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        let entries: Vec<(PathBuf, bool)> = match self {
            Library::Embedded => {
                let found = if folder == Path::new("") { Some(&EMBEDDED) } else { EMBEDDED.get_dir(folder) };
                let entries = found.into_iter().flat_map(Dir::entries);
                entries.map(|entry| (entry.path().to_owned(), entry.as_dir().is_some())).collect()
            }
            Library::Folder(root) => {
                let entries = fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
                entries.map(|entry| (folder.join(entry.file_name()), entry.path().is_dir())).collect()
            }
        };
        entries
            .into_iter()
            .flat_map(|(path, is_folder)| if is_folder { self.files_in(&path) } else { vec![path] })
            .collect()
    }

    pub(crate) fn lang_index(&self) -> LangIndex {
        let mut index = LangIndex::default();
        match self {
            Library::Embedded => index_embedded(&mut index, &EMBEDDED),
            Library::Folder(folder) => index_folder(&mut index, folder, Path::new("")),
        }
        index
    }

    fn text(&self, path: &str) -> Option<String> {
        match self {
            Library::Embedded => EMBEDDED.get_file(path)?.contents_utf8().map(str::to_owned),
            Library::Folder(folder) => fs::read_to_string(folder.join(path)).ok(),
        }
    }

    fn folder_module(&self, name: &str) -> Option<ModuleSource> {
        let path = name.replace('.', "/");
        let exists = match self {
            Library::Embedded => EMBEDDED.get_dir(&path).is_some(),
            Library::Folder(folder) => folder.join(&path).is_dir(),
        };
        exists.then_some(ModuleSource { path, library: true, package: true, ..ModuleSource::default() })
    }
}

fn index_embedded(index: &mut LangIndex, folder: &Dir) {
    folder.files().for_each(|file| index.add_file(file.path(), file.contents_utf8().unwrap_or_default()));
    folder.dirs().for_each(|inner| index_embedded(index, inner));
}

fn index_folder(index: &mut LangIndex, root: &Path, folder: &Path) {
    for entry in fs::read_dir(root.join(folder)).into_iter().flatten().flatten() {
        match folder.join(entry.file_name()) {
            inner if entry.path().is_dir() => index_folder(index, root, &inner),
            file => index.add_file(&file, &fs::read_to_string(entry.path()).unwrap_or_default()),
        }
    }
}
