//! Makes a statement of the half-written line in which a name is to be completed.

use ruff_python_ast::Stmt;
use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};
use ruff_python_ast::token::TokenKind;
use ruff_python_parser::parse_unchecked_source;
use ruff_text_size::{Ranged, TextSize};

use super::Cursor;
use crate::stages::Stages;

/// It takes the place of the word at the cursor, and no program has it.
const PLACEHOLDER: &str = "xc_name_to_complete";
/// The parser recurses, and its limits are checked later.
const LONGEST_LINE: usize = 2000;

/// The text, and a cursor in the name that now stands there.
pub fn text_to_complete(text: &str, cursor: Cursor) -> Option<(String, Cursor)> {
    let offset = cursor.offset_in(text);
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (before, after) = (text[..offset].trim_end_matches(is_in_word), text[offset..].trim_start_matches(is_in_word));
    let (start, (rest, below)) = (before.rsplit('\n').next()?, after.split_at(after.find('\n').unwrap_or(after.len())));
    if start.len() + rest.len() > LONGEST_LINE {
        return None;
    }
    let cursor = Cursor { column: start.encode_utf16().count() as u32 + 1, ..cursor };
    let choose = |_: &_| {
        let closed =
            [rest.to_owned(), format!("{rest}{}", closers(&format!("{start}{rest}"))), closers(start), closers(before)];
        // After one keyword argument, only another can follow.
        let forms =
            |it: &String| [it.clone(), format!("{it},"), format!("{it}:"), format!("{it}: pass"), format!("=0{it}")];
        let mut texts = closed.iter().flat_map(forms).map(|ending| format!("{before}{PLACEHOLDER}{ending}{below}"));
        texts.find(|text| is_sound_at(text, before.len())).map(|text| (text, cursor))
    };
    Stages::scope(false, choose).ok()?
}

/// Whether the frontend would keep the statements around this offset.
fn is_sound_at(text: &str, offset: usize) -> bool {
    struct Search {
        offset: TextSize,
        errors: Vec<TextSize>,
        is_sound: bool,
    }
    impl StatementVisitor<'_> for Search {
        fn visit_stmt(&mut self, statement: &Stmt) {
            walk_stmt(self, statement);
            let range = statement.range();
            let is_broken = self.errors.extract_if(.., |error| range.contains_inclusive(*error)).count() > 0;
            self.is_sound &= !(is_broken && range.contains(self.offset));
        }
    }
    let parsed = parse_unchecked_source(text, Default::default());
    let errors = parsed.errors().iter().map(|error| error.location.start()).collect();
    let mut search = Search { offset: TextSize::new(offset as u32), errors, is_sound: true };
    search.visit_body(parsed.suite());
    search.is_sound
}

/// The brackets that would close those that are open in this text.
fn closers(text: &str) -> String {
    let mut open = Vec::new();
    for token in parse_unchecked_source(text.trim_start(), Default::default()).tokens().iter() {
        match token.kind() {
            TokenKind::Lpar => open.push(')'),
            TokenKind::Lsqb => open.push(']'),
            TokenKind::Lbrace => open.push('}'),
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace if !token.range().is_empty() => drop(open.pop()),
            _ => {}
        }
    }
    open.into_iter().rev().collect()
}
