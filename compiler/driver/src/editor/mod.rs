//! A program as an editor sees it: solved in spite of its mistakes, and open to questions about places in it.

mod repair;
mod unsaved;

use std::path::{Path, PathBuf};

use xc_frontend::{Environment, Severity, Span};
use xc_midend::{Candidate, Navigator, Solution};

pub use repair::text_to_complete;
pub use unsaved::{Unsaved, canonical};

use crate::stages::Stages;
use crate::{Compiler, Failure, Report, SourceRange, Sources, report};

/// Both count from 0, and the column in UTF-16's units.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Cursor {
    pub line: u32,
    pub column: u32,
}

impl Cursor {
    /// One that is past the end of its line, or of the text, is at that end.
    pub fn offset_in(self, text: &str) -> usize {
        let start: usize = text.split_inclusive('\n').take(self.line as usize).map(str::len).sum();
        let (line, mut units) = (text[start..].split('\n').next().unwrap_or_default(), 0);
        let is_past = |&(_, letter): &(usize, char)| {
            units += letter.len_utf16();
            units > self.column as usize
        };
        start + line.char_indices().find(is_past).map_or(line.len(), |(offset, _)| offset)
    }
}

pub struct Place<'a> {
    pub range: SourceRange,
    /// The whole text of a file that is inside xc.
    pub library_text: Option<&'a str>,
}

pub struct Edit {
    pub title: String,
    pub range: SourceRange,
    pub text: String,
}

pub struct Analysis<'a> {
    env: &'a Environment,
    pub reports: Vec<Report>,
    /// Whether `Compiler::check` can find more, which takes longer.
    pub is_partial: bool,
    /// It becomes the navigator at the first question, so that the reports need not wait for that.
    solution: Option<Solution>,
    navigator: Option<Navigator<'a>>,
}

impl Compiler {
    pub fn analyse<T: Send>(&self, sources: &Sources, work: impl FnOnce(Analysis) -> T + Send) -> Result<T, Failure> {
        let outcome = self.compile(sources, true, |compilation, main| {
            let solution = compilation.solve(main, true)?;
            let is_partial = compilation.verdict().is_ok() && solution.has_promises(&compilation.environment);
            let (env, solution) = (&compilation.environment, Some(solution));
            let reports = report::collect(env, &compilation.diagnostics);
            Ok(compilation
                .stages
                .run("editor", || work(Analysis { env, reports, is_partial, solution, navigator: None }))?)
        });
        outcome.result
    }

    /// Those that the program imports, whatever mistakes they have.
    pub fn users_files(&self, sources: &Sources) -> Vec<PathBuf> {
        let read = |_: &_| {
            let mut environment = self.environment(sources, true);
            environment.read_program(sources.main.clone());
            users_files(&environment)
        };
        Stages::scope(false, read).unwrap_or_default()
    }
}

fn users_files(env: &Environment) -> Vec<PathBuf> {
    let is_users = |path: &&String| !path.starts_with(xc_ssa::LIBRARY_PREFIX) && !Path::new(path).is_dir();
    let paths = env.files.iter().filter(|(_, file)| !file.library).map(|(_, file)| &file.path);
    paths.filter(is_users).map(|path| canonical(Path::new(path))).collect()
}

impl<'a> Analysis<'a> {
    pub fn files(&self) -> Vec<PathBuf> {
        users_files(self.env)
    }

    /// The text's place, lines of Python that describe it, and its docstring.
    pub fn describe(&mut self, file: &Path, cursor: Cursor) -> Option<(SourceRange, String, Option<String>)> {
        let span = self.span(file, cursor)?;
        let found = self.navigator().describe(span)?;
        Some((SourceRange::new(self.env, found.span), found.code, found.documentation.map(|text| text.to_string())))
    }

    pub fn definitions(&mut self, file: &Path, cursor: Cursor) -> Vec<Place<'a>> {
        let spans = self.span(file, cursor).map(|span| self.navigator().definitions(span));
        self.places(spans.unwrap_or_default())
    }

    pub fn references(&mut self, file: &Path, cursor: Cursor, with_definitions: bool) -> Vec<Place<'a>> {
        let Some(span) = self.span(file, cursor) else { return Vec::new() };
        let (mut spans, definitions) = (self.navigator().references(span), self.navigator().definitions(span));
        spans.retain(|span| with_definitions || !definitions.contains(span));
        self.places(spans)
    }

    pub fn candidates(&mut self, file: &Path, cursor: Cursor) -> Vec<Candidate> {
        self.span(file, cursor).map(|span| self.navigator().candidates(span)).unwrap_or_default()
    }

    /// What would answer one of this analysis's reports.
    pub fn edits(&mut self, report: &Report) -> Vec<Edit> {
        let (env, span) = (self.env, report.span);
        let edit = |title, span, text| Edit { title, range: SourceRange::new(env, span), text };
        let mut edits = Vec::new();
        if let Some((span, text)) = report.fix.and_then(|fix| self.navigator().edit(span, fix)) {
            let verb = if span.start == span.end { "Add" } else { "Change to" };
            edits.push(edit(format!("{verb} `{}`", text.trim()), span, text));
        }
        let text = &env.files[span.file].text;
        let rest = text[span.start as usize..].split('\n').next().unwrap_or_default();
        // A comment cannot follow a backslash, or stand inside a string.
        if report.severity == Severity::Warning
            && !rest.ends_with('\\')
            && !["\"\"\"", "'''"].iter().any(|it| rest.contains(it))
        {
            let end = span.start + rest.len() as u32;
            edits.push(edit(
                "Ignore this line's warnings".to_owned(),
                Span { start: end, end, ..span },
                "  # xc: ignore".to_owned(),
            ));
        }
        edits
    }

    fn navigator(&mut self) -> &mut Navigator<'a> {
        self.navigator
            .get_or_insert_with(|| Navigator::new(self.solution.take().expect("one of them is there"), self.env))
    }

    fn span(&self, path: &Path, cursor: Cursor) -> Option<Span> {
        let (file, source) =
            self.env.files.iter().find(|(_, it)| !it.library && canonical(Path::new(&it.path)) == path)?;
        let offset = cursor.offset_in(&source.text) as u32;
        Some(Span { file, start: offset, end: offset })
    }

    fn places(&self, spans: Vec<Span>) -> Vec<Place<'a>> {
        let env = self.env;
        let place = |span: Span| Place {
            range: SourceRange::new(env, span),
            library_text: env.files[span.file].library.then(|| env.files[span.file].text.as_str()),
        };
        spans.into_iter().map(place).collect()
    }
}
