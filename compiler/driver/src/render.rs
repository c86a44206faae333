//! Shows a report as text, with its source underlined.

use annotate_snippets::{Annotation, AnnotationKind, Level, Renderer, Snippet};

use crate::{Report, Severity, SourceRange};

impl Report {
    /// With `colour`, the text holds terminal escapes. It has no final newline.
    pub fn render(&self, colour: bool) -> String {
        let level = match self.severity {
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let mut groups =
            vec![level.primary_title(&self.message).element(snippet(&self.place, AnnotationKind::Primary))];
        for note in &self.notes {
            let title = Level::NOTE.secondary_title(&note.message);
            groups.push(title.element(snippet(&note.place, AnnotationKind::Context)));
        }
        if let Some(hint) = &self.hint {
            let last = groups.pop().expect("the first group is always there");
            groups.push(last.element(Level::HELP.with_name("hint").message(hint)));
        }
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&groups)
    }
}

fn snippet(place: &SourceRange, kind: AnnotationKind) -> Snippet<'_, Annotation<'_>> {
    let (start, end) = place.range;
    Snippet::source(&place.excerpt).path(&place.file).line_start(place.line as usize).annotation(kind.span(start..end))
}
