//! Keeps the editor's texts, and decides which worker does what.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, Sender};
use std::thread;

use anyhow::Result;
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::request::{self as asked, Request as _};
use lsp_types::{CancelParams, Diagnostic, DiagnosticSeverity, NumberOrString, PublishDiagnosticsParams, Url};
use serde_json::{Value, from_value, json};

use super::places::{is_librarys, path_of, uri_of};
use super::workers::Worker;
use super::{Document, Documents, Findings, Purpose, Task, send};

/// Each holds a whole program. One that is needed again is started again.
const MOST_WORKERS: usize = 4;

pub enum Event {
    Editor(Message),
    EditorGone,
    Worker(u32, Message),
    /// With what it wrote to stderr.
    WorkerEnded(u32, String),
}

struct Server {
    flags: Vec<OsString>,
    events: Sender<Event>,
    documents: Documents,
    /// The file that was changed last, whose diagnostics come first.
    latest: Option<PathBuf>,
    workers: Vec<Worker>,
    workers_started: u32,
    /// By their workers' subjects, and only for the present texts.
    findings: BTreeMap<PathBuf, Findings>,
    /// The files for which the editor shows something.
    marked: BTreeMap<PathBuf, Url>,
    is_shut_down: bool,
}

/// `flags` go to each worker.
pub fn serve(flags: Vec<OsString>) -> Result<ExitCode> {
    let (events, incoming) = mpsc::channel();
    let listener = events.clone();
    thread::spawn(move || listen(&listener));
    let mut server = Server {
        flags,
        events,
        documents: Documents::new(),
        latest: None,
        workers: Vec::new(),
        workers_started: 0,
        findings: BTreeMap::new(),
        marked: BTreeMap::new(),
        is_shut_down: false,
    };
    loop {
        // A burst of edits starts only one worker.
        for event in incoming.recv().into_iter().chain(incoming.try_iter()) {
            match event {
                Event::Editor(Message::Notification(it)) if it.method != told::Exit::METHOD => server.notice(it)?,
                Event::Editor(Message::Notification(_)) | Event::EditorGone => {
                    return Ok(if server.is_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE });
                }
                Event::Editor(Message::Request(request)) => server.request(request)?,
                Event::Editor(Message::Response(_)) => {}
                Event::Worker(id, message) => server.hear(id, message)?,
                Event::WorkerEnded(id, last_words) => server.mourn(id, &last_words)?,
            }
        }
        server.go_on()?;
    }
}

fn listen(events: &Sender<Event>) {
    loop {
        match Message::read(&mut io::stdin().lock()) {
            Ok(Some(message)) => _ = events.send(Event::Editor(message)),
            Err(error) if error.kind() == ErrorKind::InvalidData => crate::console::say(format_args!("error: {error}")),
            Ok(None) | Err(_) => break,
        }
    }
    _ = events.send(Event::EditorGone);
}

fn capabilities() -> Value {
    json!({
        "capabilities": {
            "textDocumentSync": {"openClose": true, "change": lsp_types::TextDocumentSyncKind::FULL, "save": true},
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "completionProvider": {"triggerCharacters": [".", "\"", "'"]},
            "codeActionProvider": {"codeActionKinds": ["quickfix"]},
            "inlayHintProvider": true,
        },
        "serverInfo": {"name": "xc", "version": env!("CARGO_PKG_VERSION")},
    })
}

fn refuse(id: RequestId, code: ErrorCode, why: &str) -> io::Result<()> {
    send(Response::new_err(id, code as i32, why.to_owned()))
}

fn document_in(parameters: &Value) -> Option<(PathBuf, Url)> {
    let uri = Url::parse(parameters["textDocument"]["uri"].as_str()?).ok()?;
    Some((path_of(&uri), uri))
}

impl Server {
    fn notice(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        let document = document_in(&params).filter(|(path, _)| !is_librarys(path));
        let text = match method.as_str() {
            told::DidOpenTextDocument::METHOD => &params["textDocument"]["text"],
            told::DidChangeTextDocument::METHOD => params["contentChanges"]
                .as_array()
                .and_then(|changes| changes.last())
                .map_or(&Value::Null, |it| &it["text"]),
            told::DidCloseTextDocument::METHOD => {
                document.iter().for_each(|(path, _)| _ = self.documents.remove(path));
                return self.start_afresh();
            }
            // A file that is not open, such as the project's settings, may have changed too.
            told::DidSaveTextDocument::METHOD | told::DidChangeWatchedFiles::METHOD => return self.start_afresh(),
            told::Cancel::METHOD => return from_value(params).map_or(Ok(()), |it| self.cancel(it)),
            _ => return Ok(()),
        };
        let Some(((path, uri), text)) = document.zip(text.as_str()) else { return Ok(()) };
        let version = params["textDocument"]["version"].as_i64().unwrap_or_default() as i32;
        self.documents.insert(path.clone(), Document { uri, version, text: text.to_owned() });
        self.latest = Some(path);
        self.start_afresh()
    }

    fn cancel(&mut self, CancelParams { id }: CancelParams) -> io::Result<()> {
        let id = match id {
            NumberOrString::Number(number) => RequestId::from(number),
            NumberOrString::String(text) => text.into(),
        };
        if self.settle(&id) { refuse(id, ErrorCode::RequestCanceled, "cancelled") } else { Ok(()) }
    }

    /// Says whether the request still wanted an answer.
    fn settle(&mut self, id: &RequestId) -> bool {
        let was_owed = self.workers.iter().any(|worker| worker.owed.contains(id));
        self.workers.iter_mut().for_each(|worker| worker.owed.retain(|owed| owed != id));
        self.workers.retain(|worker| worker.purpose != Purpose::Completion || !worker.owed.is_empty());
        was_owed
    }

    fn start_afresh(&mut self) -> io::Result<()> {
        self.findings.clear();
        let mut owed = self.workers.drain(..).flat_map(|mut worker| std::mem::take(&mut worker.owed));
        owed.try_for_each(|id| refuse(id, ErrorCode::ContentModified, "the text has changed"))
    }

    fn request(&mut self, request: Request) -> io::Result<()> {
        let purpose = match request.method.as_str() {
            _ if self.is_shut_down => return refuse(request.id, ErrorCode::InvalidRequest, "the server has shut down"),
            asked::Initialize::METHOD => return send(Response::new_ok(request.id, capabilities())),
            asked::Shutdown::METHOD => {
                self.is_shut_down = true;
                self.documents.clear();
                return self.start_afresh().and_then(|()| send(Response::new_ok(request.id, ())));
            }
            asked::HoverRequest::METHOD
            | asked::GotoDefinition::METHOD
            | asked::References::METHOD
            | asked::CodeActionRequest::METHOD => Purpose::Diagnosis,
            asked::Completion::METHOD => Purpose::Completion,
            asked::InlayHintRequest::METHOD => Purpose::Costs,
            _ => {
                return refuse(
                    request.id,
                    ErrorCode::MethodNotFound,
                    &format!("xc does not answer {}", request.method),
                );
            }
        };
        match document_in(&request.params) {
            None => refuse(request.id, ErrorCode::InvalidParams, "the request names no document"),
            Some((path, _)) if is_librarys(&path) => send(Response::new_ok(request.id, ())),
            Some((path, _)) => match self.worker_for(&path, purpose) {
                Ok(worker) => {
                    worker.ask(request);
                    Ok(())
                }
                Err(error) => refuse(request.id, ErrorCode::RequestFailed, &format!("cannot start xc: {error}")),
            },
        }
    }

    /// The subject whose findings stand for the file too.
    fn covering(&self, file: &Path) -> Option<&PathBuf> {
        let covers = |(subject, it): &(&PathBuf, &Findings)| {
            *subject == file || (it.is_main && it.diagnostics.contains_key(file))
        };
        self.findings.iter().find(covers).map(|(subject, _)| subject)
    }

    fn worker_for(&mut self, file: &Path, purpose: Purpose) -> io::Result<&mut Worker> {
        let subject = self.covering(file).filter(|_| purpose == Purpose::Diagnosis).map_or(file, |it| it).to_owned();
        let fits = |it: &Worker| it.subject == subject && it.purpose == purpose && purpose != Purpose::Completion;
        let worker = match self.workers.iter().position(fits) {
            Some(index) => self.workers.remove(index),
            None => {
                self.workers_started += 1;
                let task = Task { purpose, documents: self.documents.clone() };
                Worker::start(self.workers_started, &subject, &self.flags, task, self.events.clone())?
            }
        };
        let idle = self.workers.iter().position(|it| it.owed.is_empty() && !self.is_diagnosing(it));
        idle.filter(|_| self.workers.len() >= MOST_WORKERS).map(|oldest| self.workers.remove(oldest));
        Ok(self.workers.push_mut(worker))
    }

    fn is_diagnosing(&self, worker: &Worker) -> bool {
        worker.purpose == Purpose::Diagnosis && !self.findings.contains_key(&worker.subject)
    }

    /// Has the open files diagnosed, one program at a time. At the end, clears what no program has any more.
    fn go_on(&mut self) -> io::Result<()> {
        while !self.workers.iter().any(|worker| self.is_diagnosing(worker)) {
            let mut open =
                self.latest.iter().filter(|it| self.documents.contains_key(*it)).chain(self.documents.keys());
            let Some(file) = open.find(|file| self.covering(file).is_none()).cloned() else {
                let is_left = |file: &&PathBuf| self.findings.values().all(|it| !it.diagnostics.contains_key(*file));
                return self.publish(self.marked.keys().filter(is_left).cloned().collect());
            };
            if let Err(error) = self.worker_for(&file, Purpose::Diagnosis) {
                self.fail(file, &format!("cannot start xc: {error}"))?;
            }
        }
        Ok(())
    }

    fn hear(&mut self, id: u32, message: Message) -> io::Result<()> {
        let Some(worker) = self.workers.iter().find(|worker| worker.id == id) else { return Ok(()) };
        match message {
            Message::Notification(it) => self.record(worker.subject.clone(), from_value(it.params)?),
            Message::Response(response) if self.settle(&response.id) => send(response),
            _ => Ok(()),
        }
    }

    fn mourn(&mut self, id: u32, last_words: &str) -> io::Result<()> {
        let Some(index) = self.workers.iter().position(|worker| worker.id == id) else { return Ok(()) };
        let mut worker = self.workers.remove(index);
        let words = last_words.trim().trim_start_matches("error: ");
        let why = if words.is_empty() { "the compiler was stopped, perhaps for want of memory" } else { words };
        worker.owed.drain(..).try_for_each(|id| refuse(id, ErrorCode::RequestFailed, why))?;
        if self.is_diagnosing(&worker) { self.fail(worker.subject.clone(), why) } else { Ok(()) }
    }

    /// What keeps a file from being analysed is shown at its start.
    fn fail(&mut self, file: PathBuf, why: &str) -> io::Result<()> {
        let (severity, source) = (Some(DiagnosticSeverity::ERROR), Some("xc".to_owned()));
        let diagnostic = Diagnostic { severity, source, message: why.to_owned(), ..Diagnostic::default() };
        self.record(file.clone(), Findings { is_main: false, diagnostics: [(file, vec![diagnostic])].into() })
    }

    fn record(&mut self, subject: PathBuf, findings: Findings) -> io::Result<()> {
        let files = findings.diagnostics.keys().cloned().collect();
        self.findings.insert(subject, findings);
        self.publish(files)
    }

    fn publish(&mut self, files: BTreeSet<PathBuf>) -> io::Result<()> {
        for file in files {
            let found = self.findings.values().filter_map(|it| it.diagnostics.get(&file)).flatten();
            let distinct: BTreeMap<_, _> = found.map(|it| ((it.range.start, &it.message), it)).collect();
            let diagnostics: Vec<_> = distinct.into_values().cloned().collect();
            let (earlier, version) = (self.marked.remove(&file), self.documents.get(&file).map(|it| it.version));
            if diagnostics.is_empty() && earlier.is_none() && version.is_none() {
                continue;
            }
            let Some(uri) = earlier.filter(|_| version.is_none()).or_else(|| uri_of(&file, &self.documents)) else {
                continue;
            };
            self.marked.extend((!diagnostics.is_empty()).then(|| (file, uri.clone())));
            let parameters = PublishDiagnosticsParams { uri, diagnostics, version };
            send(Notification::new(told::PublishDiagnostics::METHOD.to_owned(), parameters))?;
        }
        Ok(())
    }
}
