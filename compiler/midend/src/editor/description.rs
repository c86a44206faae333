//! What an editor shows of the text under the pointer.

use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::IndexSet;
use xc_frontend::{ClassId, Constant, Definition, Mention, ParameterKind, Span, Symbol};

use super::Navigator;
use crate::listing::{Describer, is_identifier};
use crate::types::Ty;

/// Past this many, the instances' lines are only counted.
const MOST_LINES: usize = 12;

pub struct Description {
    pub span: Span,
    /// Lines of Python.
    pub code: String,
    pub documentation: Option<Rc<str>>,
}

impl Navigator<'_> {
    pub fn describe(&mut self, cursor: Span) -> Option<Description> {
        let (span, mut lines, documentation) = match self.mention_at(cursor) {
            Some(mention) => {
                let definitions = self.definitions_of(&mention);
                let functions: Vec<_> = definitions.iter().filter_map(|&span| self.function_at(span)).collect();
                let is_property = self.observed.get(&mention.whole).is_some_and(|seen| !self.is_callable(seen[0].1));
                let lines = match functions.is_empty() || is_property {
                    true => self.value_lines(&mention),
                    false => functions.iter().flat_map(|function| self.function_lines(function)).collect(),
                };
                (mention.span, lines, functions.first().and_then(|function| function.documentation.clone()))
            }
            None => {
                let around = self.observed.keys().filter(|span| span.contains(cursor));
                let span = *around.min_by_key(|span| span.end - span.start)?;
                (span, self.lines_by_instance(span, ""), None)
            }
        };
        if lines.len() > MOST_LINES + 1 {
            let rest = lines.drain(MOST_LINES..).count();
            lines.push(format!("# and {rest} more"));
        }
        (!lines.is_empty()).then(|| Description { span, code: lines.join("\n"), documentation })
    }

    fn is_callable(&self, ty: Ty) -> bool {
        use crate::types::{CellKind, Member, RecordKind};
        let types = &self.solution.types;
        types.members(ty).iter().any(|&member| match member {
            Member::Cell(cell) => matches!(types.cell_kind(cell), CellKind::Closure(_)),
            Member::Record(record) => matches!(types.record_of(record).kind, RecordKind::Method(_)),
            _ => matches!(types.member_constant(member), Some(Constant::Function(_))),
        })
    }

    fn function_lines(&mut self, function: &Definition) -> Vec<String> {
        let instances = self.instances.get(&function.span).cloned().unwrap_or_default();
        let headings: IndexSet<_> = instances.into_iter().map(|id| self.solution.heading(self.env, id)).collect();
        match headings.is_empty() {
            true if function.library => vec![signature(function)],
            true => vec![format!("{}  # nothing calls it", signature(function))],
            false => headings.into_iter().collect(),
        }
    }

    fn value_lines(&mut self, mention: &Mention) -> Vec<String> {
        let types = self.types_of(mention.whole);
        match types.first().and_then(|&ty| self.solution.types.constant(ty)) {
            _ if types.is_empty() => Vec::new(),
            Some(&Constant::Module(module)) => vec![format!("module {}", self.env.modules[module].name)],
            Some(&Constant::Class(class)) if types.iter().all(|&ty| ty == types[0]) => self.class_lines(class),
            _ if self.observed.contains_key(&mention.whole) => {
                self.lines_by_instance(mention.whole, &format!("{}: ", mention.name))
            }
            _ => vec![format!("{}: {}", mention.name, self.text_of(&types))],
        }
    }

    /// An instance is named only where they differ.
    fn lines_by_instance(&mut self, expression: Span, label: &str) -> Vec<String> {
        let seen = self.observed[&expression].clone();
        let types: Vec<_> = seen.iter().map(|&(_, ty)| self.text_of(&[ty])).collect();
        if types.iter().all(|ty| *ty == types[0]) {
            return vec![format!("{label}{}", types[0])];
        }
        let lines = seen.iter().zip(types).map(|(&(id, _), ty)| {
            format!("{label}{ty}  # in {}", self.solution.heading(self.env, id).trim_start_matches("def "))
        });
        IndexSet::<String>::from_iter(lines).into_iter().collect()
    }

    fn class_lines(&mut self, class: ClassId) -> Vec<String> {
        let mut fields = BTreeMap::<&str, Vec<Ty>>::new();
        let instances = if self.env.classes[class].library { Vec::new() } else { self.instances_of(class) };
        for owner in Vec::from_iter(instances.into_iter().filter_map(|ty| self.solution.types.only(ty))) {
            let is_own = self.class_of(owner) == class;
            let named = self
                .fields_of(owner)
                .into_iter()
                .filter(|&(name, ty)| is_own && is_identifier(name) && ty != Ty::NEVER);
            named.for_each(|(name, ty): (Symbol, _)| fields.entry(name.as_str()).or_default().push(ty));
        }
        let heading = format!("class {}", self.env.classes[class].qualified_name);
        let fields = fields.into_iter().map(|(name, types)| format!("    {name}: {}", self.text_of(&types)));
        [heading].into_iter().chain(fields).collect()
    }

    pub(super) fn text_of(&mut self, types: &[Ty]) -> String {
        Describer::full(&mut self.solution, self.env).describe_all(types)
    }
}

pub(super) fn signature(function: &Definition) -> String {
    let parameters = function.parameters.iter().map(|parameter| {
        let stars = match parameter.kind {
            ParameterKind::Star => "*",
            ParameterKind::DoubleStar => "**",
            _ => "",
        };
        format!("{stars}{}{}", parameter.name, if parameter.has_default { "=..." } else { "" })
    });
    format!("def {}({})", function.qualified_name, Vec::from_iter(parameters).join(", "))
}
