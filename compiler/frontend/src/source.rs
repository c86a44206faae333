//! Source files and places in them.

crate::id!(FileId, "file");

/// A range of bytes in a file's text.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn contains(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }

    pub(crate) fn of(file: FileId, node: impl ruff_text_size::Ranged) -> Span {
        Span { file, start: node.start().into(), end: node.end().into() }
    }
}

#[derive(Debug)]
pub struct SourceFile {
    /// As the user should see it; for the library, relative to `runtime/lib`.
    pub path: String,
    pub text: String,
    /// Library files and generated text. No diagnostic or traceback points into them.
    pub library: bool,
    line_starts: Vec<u32>,
}

impl SourceFile {
    pub fn new(path: String, text: String, library: bool) -> SourceFile {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at as u32 + 1)).collect();
        SourceFile { path, text, library, line_starts }
    }

    /// The line and column of a byte offset, both from 1. Columns count characters.
    pub fn line_and_column(&self, offset: u32) -> (u32, u32) {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let before = &self.text[self.line_starts[line - 1] as usize..offset as usize];
        (line as u32, before.chars().count() as u32 + 1)
    }
}
