//! From source text to what the solver makes of it.

mod listings;
mod scaling;
mod types;

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use xc_frontend::{Environment, LangIndex, ModuleSource, Resolver};
use xc_midend::{Options, Solution};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

struct LibraryOnly;

impl Resolver for LibraryOnly {
    fn user_module(&mut self, _: &str) -> Result<Option<ModuleSource>, String> {
        Ok(None)
    }

    fn lang_index(&mut self) -> LangIndex {
        let (root, mut index) = (in_repository("runtime/lib"), LangIndex::default());
        for path in WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()) {
            index.add_file(path.strip_prefix(&root).unwrap(), &fs::read_to_string(&path).unwrap_or_default());
        }
        index
    }

    fn library_module(&mut self, name: &str) -> Option<ModuleSource> {
        let stem = in_repository("runtime/lib").join(name.replace('.', "/"));
        let files = [stem.with_extension("py"), stem.with_extension("pyi"), stem.join("__init__.py")];
        let text = files.iter().find_map(|file| fs::read_to_string(file).ok());
        let (package, interface) = (stem.is_dir(), files[1].exists());
        let text = text.or_else(|| package.then(String::new))?;
        Some(ModuleSource { path: name.to_owned(), text, library: true, package, interface, installed: false })
    }
}

/// The program must be accepted. A seed shuffles the order of work.
fn solve(text: &str, seed: Option<u64>) -> (Environment, Solution) {
    let mut env = Environment::new(Box::new(LibraryOnly), Default::default());
    let (path, text) = ("main.py".to_owned(), text.to_owned());
    let main = env.load_main(ModuleSource { path, text, ..ModuleSource::default() });
    let (solution, diagnostics) = xc_midend::solve_in_order(&env, main, &Options::default(), seed);
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity == xc_frontend::Severity::Error);
    assert_eq!(errors.map(|error| &error.message).collect::<Vec<_>>(), Vec::<&String>::new());
    (env, solution)
}

fn types_of(text: &str, seed: Option<u64>) -> String {
    let (env, solution) = solve(text, seed);
    solution.types_text(&env)
}
