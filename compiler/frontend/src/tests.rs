//! The library is lowered only where a program reaches it, so a mistake in it could otherwise lie unseen.

use std::fs;
use std::path::{Path, PathBuf};

use crate::scopes::ScopeId;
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

/// With every definition declared and drafted.
pub fn whole_library() -> Environment {
    let mut env = Environment::new(Box::new(LibraryOnly));
    for name in module_names(&library(), "") {
        let module = env.find_module(name.as_str().into(), true).unwrap_or_else(|_| panic!("{name} was not found"));
        for (member, variable) in env.scopes[env.units[module].scope].variables.clone() {
            assert!(env.variable_meaning(variable).is_some(), "{name}.{member} means nothing");
        }
    }
    for scope in env.scopes.scopes.keys().collect::<Vec<ScopeId>>() {
        let is_form = matches!(env.scopes[scope].name.as_str().parse(), Ok(form) if !matches!(form, Form::Other(_)))
            && env.has_role(env.scopes[scope].module, ModuleRole::Intrinsics);
        if env.scopes[scope].frame == scope && !env.scopes[scope].is_module() && !is_form {
            env.definition_of(scope);
        }
    }
    env.complete_classes();
    let definitions: Vec<_> = env.definitions.keys().collect();
    assert!(definitions.len() > 1000, "the library's functions were not found");
    for id in definitions {
        if matches!(env.definitions[id].kind, DefinitionKind::Python) {
            env.body(id);
        }
    }
    env
}

#[test]
fn every_library_body_lowers_without_a_diagnostic() {
    let env = whole_library();
    let broken = Vec::from_iter(env.diagnostics.iter().map(|Diagnostic { span, message, .. }| {
        let file = &env.files[span.file];
        format!("{}:{}: {message}", file.path, file.line_and_column(span.start).0)
    }));
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
