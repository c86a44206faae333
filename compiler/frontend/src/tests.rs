//! The library is translated only where a program reaches it, so a mistake in it could otherwise lie unseen.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::declare::Declarer;
use crate::parsed::Loader;
use crate::syntax::Trees;
use crate::translate::Bodies;
use crate::*;

fn library() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../runtime/lib")
}

struct LibraryOnly;

impl Resolver for LibraryOnly {
    fn user_module(&mut self, _: &str) -> Result<Option<ModuleSource>, String> {
        Ok(None)
    }

    fn lang_index(&mut self) -> LangIndex {
        let mut index = LangIndex::default();
        for name in module_names(&library(), "") {
            let source = self.library_module(&name).unwrap();
            index.add_file(Path::new(&source.path), &source.text);
        }
        index
    }

    fn library_module(&mut self, name: &str) -> Option<ModuleSource> {
        let stem = name.replace('.', "/");
        let package = library().join(&stem).is_dir();
        let mut paths = [".py", ".pyi", "/__init__.py"].into_iter().map(|ending| format!("{stem}{ending}"));
        let found = paths.find_map(|path| Some((fs::read_to_string(library().join(&path)).ok()?, path)));
        let (text, path) = found.or_else(|| package.then(|| (String::new(), stem.clone())))?;
        Some(ModuleSource { interface: path.ends_with(".pyi"), path, text, library: true, package, installed: false })
    }
}

fn module_names(folder: &Path, prefix: &str) -> Vec<String> {
    let mut names = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        match (path.file_stem().unwrap().to_str().unwrap(), path.is_dir()) {
            ("__pycache__", _) => {}
            ("__init__", _) => names.push(prefix.trim_end_matches('.').to_owned()),
            (stem, true) => names.extend(module_names(&path, &format!("{prefix}{stem}."))),
            (stem, false) => names.push(format!("{prefix}{stem}")),
        }
    }
    names
}

/// Gives `check` the library with every item declared, and the body of each function.
pub fn with_whole_library(check: impl FnOnce(&mut Declarer, Vec<Rc<Body>>)) {
    let trees = Trees::default();
    let mut env = Declarer::new(Loader::new(Box::new(LibraryOnly), Options::default(), &trees));
    for name in module_names(&library(), "") {
        let module = env.parsed.find_module(name.as_str().into(), true).unwrap_or_else(|_| panic!("no {name}"));
        for (member, variable) in env.parsed.scopes[env.parsed.units[module].scope].variables.clone() {
            let is_only_declared = env.parsed.scopes.variables[variable].assignments.is_empty();
            assert!(is_only_declared || env.variable_meaning(variable).is_some(), "{name}.{member} means nothing");
        }
    }
    for id in env.parsed.scopes.scopes.keys().collect::<Vec<_>>() {
        let scope = &env.parsed.scopes[id];
        if scope.frame == id && !scope.is_module() && !env.has_role(scope.module, ModuleRole::Intrinsics) {
            env.definition_of(id);
        }
    }
    env.finish_items();
    let (table, mut bodies) = (env.definitions.table.clone(), Bodies::default());
    let written = table.keys().filter(|&id| matches!(table[id].kind, DefinitionKind::Python));
    let bodies: Vec<_> = written.map(|id| bodies.of(&mut env, id)).collect();
    assert!(bodies.len() > 1000, "the library's functions were not found");
    env.finish_items();
    check(&mut env, bodies);
}

#[test]
fn every_library_body_is_translated_without_a_diagnostic() {
    with_whole_library(|env, _| {
        let broken = Vec::from_iter(env.take_diagnostics().into_iter().map(|Diagnostic { span, message, .. }| {
            let file = &env.parsed.files[span.file];
            format!("{}:{}: {message}", file.path, file.line_and_column(span.start).0)
        }));
        assert!(broken.is_empty(), "{}", broken.join("\n"));
    });
}
