//! The comments `# xc: ignore`, which silences the warnings on its line, and `# xc: unroll`.

use ruff_python_ast::token::TokenKind;
use ruff_text_size::Ranged;
use xc_frontend::{Diagnostic, Environment, Severity, Span};

pub fn drop_ignored_warnings(Environment { files, .. }: &Environment, diagnostics: &mut Vec<Diagnostic>) {
    for (id, file) in files.iter().filter(|(_, file)| file.text.contains("xc:")) {
        let lines: Vec<u32> =
            directives(&file.text, "ignore").iter().map(|it| file.line_and_column(it.start).0).collect();
        diagnostics.retain(|diagnostic| {
            diagnostic.severity == Severity::Error
                || diagnostic.span.file != id
                || !lines.contains(&file.line_and_column(diagnostic.span.start).0)
        });
    }
}

/// The file and line of each loop to unroll. The comment stands in the loop's first line, or alone just above it.
pub fn unrolled_loops(
    Environment { files, .. }: &Environment,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<(String, u32)> {
    let mut loops = Vec::new();
    for (id, file) in files.iter().filter(|(_, file)| file.text.contains("xc:")) {
        for Directive { start, end, loop_start } in directives(&file.text, "unroll") {
            match loop_start {
                Some(offset) => loops.push((file.path.clone(), file.line_and_column(offset).0)),
                None => diagnostics.push(
                    Diagnostic::warning(Span { file: id, start, end }, "there is no loop here to unroll")
                        .with_hint("put the comment on the line of a `for` or a `while`, or just above it"),
                ),
            }
        }
    }
    loops
}

struct Directive {
    start: u32,
    end: u32,
    /// The first `for` or `while` of the logical line that the comment is in, or comes before.
    loop_start: Option<u32>,
}

/// A directive may share a comment with those of other tools.
fn directives(text: &str, name: &str) -> Vec<Directive> {
    let parsed = ruff_python_parser::parse_unchecked_source(text, Default::default());
    let is_directive = |part: &str| {
        let after_name = part.trim_start().strip_prefix("xc:");
        after_name.is_some_and(|rest| rest.split_whitespace().next() == Some(name))
    };
    let mut found = Vec::new();
    for line in parsed.tokens().split(|token| token.kind() == TokenKind::Newline) {
        let keyword = line.iter().find(|token| matches!(token.kind(), TokenKind::For | TokenKind::While));
        let loop_start = keyword.map(|keyword| keyword.start().to_u32());
        let comments = line.iter().filter(|token| token.kind() == TokenKind::Comment);
        for comment in comments.filter(|comment| text[comment.range()].split('#').any(is_directive)) {
            found.push(Directive { start: comment.start().to_u32(), end: comment.end().to_u32(), loop_start });
        }
    }
    found
}
