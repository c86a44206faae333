//! The edit that carries out a hint.

use xc_frontend::{Fix, Mention, Role, Span};

use super::Navigator;

impl Navigator<'_> {
    /// What to replace, and with what. There is nothing if the name at fault is not in the diagnostic's own text.
    pub fn edit(&self, span: Span, fix: Fix) -> Option<(Span, String)> {
        let inside = self.mentions.values().filter(|mention| span.contains(mention.span));
        let (written, meant, mut fitting): (_, _, Vec<&Mention>) = match fix {
            Fix::Variable { meant } => return Some((span, meant.to_string())),
            Fix::OwnAttribute(name) => return Some((span, format!("self.{name}"))),
            Fix::Import(module) => return Some((self.env.place_for_import(span.file)?, format!("import {module}\n"))),
            Fix::Await => return Some((Span { end: span.start, ..span }, "await ".to_owned())),
            Fix::Attribute { written, meant } => (
                written,
                meant,
                inside.filter(|it| matches!(it.role, Role::Attribute { .. } | Role::Imported { .. })).collect(),
            ),
            Fix::Keyword { written, meant } => (
                written,
                meant,
                inside.filter(|it| matches!(it.role, Role::Keyword { callee } if callee.start == span.start)).collect(),
            ),
        };
        fitting.retain(|mention| mention.name == written);
        // The step's own attribute is the last of those that begin where it does.
        let chosen = fitting.into_iter().max_by_key(|mention| (mention.whole.start == span.start, mention.span))?;
        Some((chosen.span, meant.to_string()))
    }
}
