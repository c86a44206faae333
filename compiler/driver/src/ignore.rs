//! The comment `# xc: ignore`, which silences the warnings on its line.

use ruff_python_ast::token::TokenKind;
use ruff_text_size::Ranged;
use xc_frontend::{Environment, Severity};

pub fn drop_ignored_warnings(environment: &mut Environment) {
    let Environment { files, diagnostics, .. } = environment;
    for (id, file) in files.iter().filter(|(_, file)| file.text.contains("xc:")) {
        let lines: Vec<u32> = directives(&file.text).into_iter().map(|offset| file.line_and_column(offset).0).collect();
        diagnostics.retain(|diagnostic| {
            diagnostic.severity == Severity::Error
                || diagnostic.span.file != id
                || !lines.contains(&file.line_and_column(diagnostic.span.start).0)
        });
    }
}

/// Where each comment that holds the directive starts. It may share a comment with those of other tools.
fn directives(text: &str) -> Vec<u32> {
    let parsed = ruff_python_parser::parse_unchecked_source(text, Default::default());
    let is_directive = |part: &str| {
        let after_name = part.trim_start().strip_prefix("xc:");
        after_name.is_some_and(|rest| rest.split_whitespace().next() == Some("ignore"))
    };
    let comments = parsed.tokens().iter().filter(|token| token.kind() == TokenKind::Comment);
    let found = comments.filter(|comment| text[comment.range()].split('#').any(is_directive));
    found.map(|comment| comment.start().to_u32()).collect()
}
