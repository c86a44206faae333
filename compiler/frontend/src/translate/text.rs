//! F-strings.

use ruff_python_ast::{self as ast, ConversionFlag, FStringPart, InterpolatedStringElement};
use ruff_text_size::TextRange;

use super::Translator;
use crate::flow::Local;
use crate::*;

/// What the hook `join_text` takes at once.
const MOST_PARTS: usize = 16;

/// The pieces of a string so far. Literal text waits to be joined with what follows it.
#[derive(Default)]
struct Pieces {
    parts: Vec<Local>,
    literal: String,
}

impl<'t> Translator<'_, 't> {
    pub(super) fn formatted_text(&mut self, text: &'t ast::ExprFString) -> Local {
        let mut pieces = Pieces::default();
        for part in text.value.iter() {
            match part {
                FStringPart::Literal(literal) => self.add_literal(&mut pieces, &literal.value, literal.range),
                FStringPart::FString(inner) => self.add_elements(&mut pieces, &inner.elements),
            }
        }
        self.at(text).joined(pieces)
    }

    fn add_literal(&mut self, pieces: &mut Pieces, text: &str, range: TextRange) {
        self.refuse_surrogates(text, range);
        pieces.literal += text;
    }

    fn add_elements(&mut self, pieces: &mut Pieces, elements: &'t [InterpolatedStringElement]) {
        for element in elements {
            match element {
                InterpolatedStringElement::Literal(literal) => self.add_literal(pieces, &literal.value, literal.range),
                InterpolatedStringElement::Interpolation(field) => {
                    pieces.literal += field.debug_text.as_ref().map_or("", |debug| debug.as_str());
                    self.flush(pieces);
                    pieces.parts.push(self.field(field));
                }
            }
        }
    }

    fn flush(&mut self, pieces: &mut Pieces) {
        if !pieces.literal.is_empty() {
            pieces.parts.push(self.text(&std::mem::take(&mut pieces.literal)));
        }
    }

    fn field(&mut self, field: &'t ast::InterpolatedElement) -> Local {
        let value = self.expression(&field.expression);
        let mut spec = Pieces::default();
        field.format_spec.iter().for_each(|written| self.add_elements(&mut spec, &written.elements));
        let spec = self.at(field).joined(spec);
        let value = match field.conversion {
            ConversionFlag::Str => self.construct(KnownClass::Str, &[value]),
            ConversionFlag::Ascii => self.hook(Hook::Ascii, &[value]),
            ConversionFlag::Repr => self.hook(Hook::Repr, &[value]),
            ConversionFlag::None if field.debug_text.is_some() && field.format_spec.is_none() => {
                self.hook(Hook::Repr, &[value])
            }
            ConversionFlag::None => value,
        };
        self.hook(Hook::FormatField, &[value, spec])
    }

    fn joined(&mut self, mut pieces: Pieces) -> Local {
        self.flush(&mut pieces);
        let mut parts = pieces.parts;
        while parts.len() > 1 {
            let join = |group: &[Local]| {
                let group = self.emit(Operation::Tuple(group.into()));
                self.hook(Hook::JoinText, &[group])
            };
            parts = parts.chunks(MOST_PARTS).map(join).collect();
        }
        parts.pop().unwrap_or_else(|| self.text(""))
    }

    /// The parser puts U+FFFD in place of an escaped surrogate, which UTF-8 cannot hold.
    pub(super) fn refuse_surrogates(&mut self, text: &str, range: TextRange) {
        let replaced = text.matches('\u{FFFD}').count();
        if replaced == 0 {
            return;
        }
        let written = self.env.parsed.files[self.env.parsed.span(self.scope, range).file].text[range].to_lowercase();
        let meant = ["\u{FFFD}", "fffd", "{replacement character}"].map(|spelling| written.matches(spelling).count());
        if replaced > meant.into_iter().sum() {
            self.refuse(range, "a str cannot hold a surrogate", "write the character as one \\U escape");
        }
    }
}
