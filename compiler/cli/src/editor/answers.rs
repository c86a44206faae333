//! What the compiler finds, in the protocol's forms.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use lsp_server::Request;
use lsp_types::request::{self as asked, Request as _};
use lsp_types::*;
use serde_json::{Value, from_value, json, to_value};
use xc_driver::{Analysis, Candidate, CandidateKind, Note, Place, Report, Severity, canonical};

use super::Documents;
use super::places::{cursor, location, path_of, range, uri_of};
use crate::compile::Toolchain;

pub fn diagnostics(files: &[PathBuf], reports: &[Report], documents: &Documents) -> BTreeMap<PathBuf, Vec<Diagnostic>> {
    let mut found: BTreeMap<_, _> = files.iter().map(|file| (file.clone(), Vec::new())).collect();
    for report in reports {
        if let Some(of_file) = found.get_mut(&canonical(Path::new(&report.place.file))) {
            of_file.push(diagnostic(report, documents));
        }
    }
    found
}

fn diagnostic(report: &Report, documents: &Documents) -> Diagnostic {
    let related = |Note { message, place }: &Note| {
        let uri =
            uri_of(Path::new(&place.file), documents).filter(|_| !place.file.starts_with(xc_ssa::LIBRARY_PREFIX))?;
        Some(DiagnosticRelatedInformation { location: Location { uri, range: range(place) }, message: message.clone() })
    };
    Diagnostic {
        range: range(&report.place),
        severity: Some(if report.severity == Severity::Error {
            DiagnosticSeverity::ERROR
        } else {
            DiagnosticSeverity::WARNING
        }),
        source: Some("xc".to_owned()),
        message: report.hint.iter().fold(report.message.clone(), |message, hint| format!("{message}\nhint: {hint}")),
        related_information: Some(report.notes.iter().filter_map(related).collect()),
        ..Diagnostic::default()
    }
}

pub fn about_a_place(
    analysis: &mut Analysis,
    Request { method, params, .. }: Request,
    documents: &Documents,
) -> Result<Value> {
    if method == asked::CodeActionRequest::METHOD {
        return Ok(to_value(quick_fixes(analysis, &from_value(params)?, documents))?);
    }
    let with_definitions = params["context"]["includeDeclaration"] != json!(false);
    let TextDocumentPositionParams { text_document, position } = from_value(params)?;
    let (file, cursor) = (path_of(&text_document.uri), cursor(position));
    let locations =
        |places: Vec<Place>| to_value(Vec::from_iter(places.iter().filter_map(|it| location(it, documents))));
    Ok(match method.as_str() {
        asked::GotoDefinition::METHOD => locations(analysis.definitions(&file, cursor)),
        asked::References::METHOD => locations(analysis.references(&file, cursor, with_definitions)),
        _ => to_value(analysis.describe(&file, cursor).map(|(place, code, documentation)| {
            let text = documentation.map(|text| fenced("text", &unindented(&text))).unwrap_or_default();
            let contents = MarkupContent { kind: MarkupKind::Markdown, value: fenced("python", &code) + &text };
            Hover { contents: HoverContents::Markup(contents), range: Some(range(&place)) }
        })),
    }?)
}

/// It stays text, whatever marks it has.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}\n")
}

fn unindented(docstring: &str) -> String {
    let later = docstring.lines().skip(1).filter(|line| !line.trim().is_empty());
    let margin = " ".repeat(later.map(|line| line.len() - line.trim_start_matches(' ').len()).min().unwrap_or(0));
    Vec::from_iter(docstring.trim().lines().map(|line| line.strip_prefix(&margin).unwrap_or(line))).join("\n")
}

fn quick_fixes(analysis: &mut Analysis, asked: &CodeActionParams, documents: &Documents) -> Vec<CodeAction> {
    let (uri, lines) = (&asked.text_document.uri, asked.range.start.line..=asked.range.end.line);
    let file = path_of(uri);
    let is_here = |it: &&Report| it.place.line <= lines.end().saturating_add(1) && it.place.end_line > *lines.start();
    let reports = analysis.reports.iter().filter(is_here).filter(|it| canonical(Path::new(&it.place.file)) == file);
    let mut actions: Vec<CodeAction> = Vec::new();
    for report in Vec::from_iter(reports.cloned()) {
        for edit in analysis.edits(&report) {
            let changes = [(uri.clone(), vec![TextEdit::new(range(&edit.range), edit.text)])];
            let action = CodeAction {
                title: edit.title,
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![diagnostic(&report, documents)]),
                edit: Some(WorkspaceEdit::new(changes.into())),
                ..CodeAction::default()
            };
            actions.extend(actions.iter().all(|other| other.edit != action.edit).then_some(action));
        }
    }
    actions
}

pub fn completions(candidates: Vec<Candidate>) -> Vec<CompletionItem> {
    let item = |(rank, Candidate { text, kind, detail })| {
        let kind = match kind {
            CandidateKind::Function => CompletionItemKind::FUNCTION,
            CandidateKind::Class => CompletionItemKind::CLASS,
            CandidateKind::Module => CompletionItemKind::MODULE,
            CandidateKind::Field => CompletionItemKind::FIELD,
            CandidateKind::Variable | CandidateKind::Keyword => CompletionItemKind::VARIABLE,
        };
        CompletionItem {
            label: text,
            kind: Some(kind),
            detail,
            sort_text: Some(format!("{rank:05}")),
            ..Default::default()
        }
    };
    candidates.into_iter().enumerate().map(item).collect()
}

/// The board's pins in `Pin("`, and modules after `import` or `from`. `line` ends at the cursor.
pub fn completions_without_types(line: &str, file: &Path, toolchain: &Toolchain) -> Option<Vec<CompletionItem>> {
    let before = line.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
    let item = |label, kind, detail| CompletionItem { label, kind: Some(kind), detail, ..Default::default() };
    if let Some(call) = before.strip_suffix(['"', '\'']) {
        let pins = toolchain.target.peripherals.pins.iter().filter(|_| call.trim_end().ends_with("Pin("));
        return Some(
            pins.map(|(name, number)| item(name.clone(), CompletionItemKind::CONSTANT, Some(format!("pin {number}"))))
                .collect(),
        );
    }
    if !["import", "from"].contains(&before.trim()) {
        return None;
    }
    let search = &toolchain.compiler.search;
    let own = file.parent().into_iter().chain(search.home.as_deref());
    let folders = own.flat_map(|folder| [folder.to_owned(), folder.join("lib")]).chain(search.path.iter().cloned());
    let paths = folders.flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let modules = paths.filter(|path| {
        path != file && (path.extension().is_some_and(|it| it == "py") || path.join("__init__.py").is_file())
    });
    let names = modules.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()));
    let names = std::collections::BTreeSet::from_iter(names.chain(toolchain.compiler.library.top_modules()));
    Some(names.into_iter().map(|name| item(name, CompletionItemKind::MODULE, None)).collect())
}

/// One at the end of each line in `shown` that has remarks.
pub fn inlay_hints(file: &Path, text: &str, remarks: &[(String, u32, String)], shown: Range) -> Vec<InlayHint> {
    let folder = format!("{}{}", file.parent().unwrap_or(file).display(), std::path::MAIN_SEPARATOR);
    let mut by_line = BTreeMap::<u32, Vec<String>>::new();
    remarks.iter().for_each(|(_, line, remark)| by_line.entry(*line).or_default().push(remark.replace(&folder, "")));
    let lines = (0..).zip(text.split('\n')).filter(|(number, _)| (shown.start.line..=shown.end.line).contains(number));
    let hint = |(number, line): (u32, &str)| {
        Some(InlayHint {
            position: Position::new(number, line.encode_utf16().count() as u32),
            label: by_line.get(&(number + 1))?.join("; ").into(),
            padding_left: Some(true),
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_right: None,
            data: None,
        })
    };
    lines.filter_map(hint).collect()
}
