//! A worker's own life: it finds the program that its file is part of, and then serves one purpose.

use std::io;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Result, bail};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::{CompletionParams, InlayHintParams};
use serde::Serialize;
use serde_json::{Value, from_value, to_value};
use xc_driver::{Report, Sources, TestFile, Unsaved, canonical, text_to_complete};

use super::{Documents, Findings, Purpose, Task, answers, places, send};
use crate::commands::test::is_named_as_tests;
use crate::compile::Toolchain;
use crate::explain;
use crate::project::Project;

struct Work<'a> {
    file: &'a Path,
    toolchain: &'a Toolchain,
    documents: Documents,
    unsaved: Unsaved,
}

pub fn work(file: &Path, toolchain: &Toolchain) -> Result<()> {
    let Some(Message::Notification(first)) = Message::read(&mut io::stdin().lock())? else { bail!("expected a task") };
    let Task { purpose, documents } = from_value(first.params)?;
    let mut unsaved = Unsaved::default();
    documents.iter().for_each(|(path, document)| unsaved.insert(path, &document.text));
    let work = Work { file, toolchain, documents, unsaved };
    match purpose {
        Purpose::Diagnosis => work.diagnose(),
        Purpose::Completion => answer_each(|request| work.complete(from_value(request.params)?)),
        Purpose::Costs => work.show_costs(),
    }
}

fn answer_each<T: Serialize>(mut answer: impl FnMut(Request) -> Result<T>) -> Result<()> {
    while let Some(Message::Request(request)) = Message::read(&mut io::stdin().lock())? {
        send(match (request.id.clone(), answer(request)) {
            (id, Ok(result)) => Response::new_ok(id, result),
            (id, Err(error)) => {
                let code =
                    if error.is::<serde_json::Error>() { ErrorCode::InvalidParams } else { ErrorCode::RequestFailed };
                Response::new_err(id, code as i32, format!("{error:#}"))
            }
        })?;
    }
    Ok(())
}

impl Work<'_> {
    /// The main module, if that imports the file, since its calls give the file's functions their types.
    fn program(&self, unsaved: &Unsaved) -> Result<(Sources, bool)> {
        let main =
            Project::around(self.file)?.map_or_else(|| self.file.with_file_name("main.py"), |project| project.main());
        if let Ok(sources) = Sources::as_edited(&main, unsaved)
            && (canonical(&main) == self.file
                || self.toolchain.compiler.users_files(&sources).iter().any(|it| it == self.file))
        {
            return Ok((sources, true));
        }
        let sources = Sources::as_edited(self.file, unsaved)?;
        let tests = is_named_as_tests(self.file).then(|| TestFile::parse(&sources)).transpose()?.flatten();
        Ok((tests.map_or(sources, |tests| tests.program()), false))
    }

    fn diagnose(&self) -> Result<()> {
        let ((sources, is_main), compiler) = (self.program(&self.unsaved)?, &self.toolchain.compiler);
        let announce = |files: &[PathBuf], reports: &[Report]| {
            let findings = Findings { is_main, diagnostics: answers::diagnostics(files, reports, &self.documents) };
            send(Notification::new("xc/findings".to_owned(), findings))
        };
        compiler.analyse(&sources, |mut analysis| {
            let files = analysis.files();
            announce(&files, &analysis.reports)?;
            thread::scope(|scope| {
                if analysis.is_partial {
                    let known = analysis.reports.len();
                    let (announce, files, sources) = (&announce, &files, &sources);
                    scope.spawn(move || {
                        Some(compiler.check(sources).reports)
                            .filter(|all| all.len() > known)
                            .map(|all| announce(files, &all))
                    });
                }
                answer_each(|request| answers::about_a_place(&mut analysis, request, &self.documents))
            })
        })?
    }

    fn complete(&self, parameters: CompletionParams) -> Result<Value> {
        let (text, cursor) =
            (self.unsaved.read(self.file)?, places::cursor(parameters.text_document_position.position));
        let line = text[..cursor.offset_in(&text)].rsplit('\n').next().unwrap_or_default();
        if let Some(items) = answers::completions_without_types(line, self.file, self.toolchain) {
            return Ok(to_value(items)?);
        }
        let Some((text, cursor)) = text_to_complete(&text, cursor) else { return Ok(Value::Null) };
        let mut unsaved = self.unsaved.clone();
        unsaved.insert(self.file, &text);
        let found =
            self.toolchain.compiler.analyse(&self.program(&unsaved)?.0, |mut it| it.candidates(self.file, cursor))?;
        Ok(to_value(answers::completions(found))?)
    }

    /// A program with errors has none.
    fn show_costs(&self) -> Result<()> {
        let Toolchain { compiler, target, level, .. } = self.toolchain;
        let program = compiler.il(&self.program(&self.unsaved)?.0, *level).result;
        let mut remarks =
            program.map(|it| explain::remarks(&it, target.processor.has_double_unit())).unwrap_or_default();
        remarks.retain(|(file, ..)| canonical(Path::new(file)) == self.file);
        let text = self.unsaved.read(self.file)?;
        answer_each(|request| {
            Ok(answers::inlay_hints(self.file, &text, &remarks, from_value::<InlayHintParams>(request.params)?.range))
        })
    }
}
