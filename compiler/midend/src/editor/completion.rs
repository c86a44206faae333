//! The names that could stand where one is being written.

use indexmap::IndexMap;
use xc_frontend::{Binding, ClassMember, Constant, Role, Span, Symbol};

use super::Navigator;
use super::description::signature;
use crate::listing::is_identifier;
use crate::types::Member;

pub struct Candidate {
    pub text: String,
    pub kind: CandidateKind,
    /// Its type or its signature.
    pub detail: Option<String>,
}

#[derive(Clone, Copy)]
pub enum CandidateKind {
    Function,
    Class,
    Module,
    Field,
    Variable,
    Keyword,
}

impl Navigator<'_> {
    pub fn candidates(&mut self, cursor: Span) -> Vec<Candidate> {
        let Some(mention) = self.mention_at(cursor) else { return Vec::new() };
        let found = match mention.role {
            Role::Attribute { object, .. } => {
                self.owners(object).into_iter().flat_map(|it| self.attributes(it)).collect()
            }
            Role::Imported { from: Some(module), .. } => {
                let ty = self.solution.types.literal(&Constant::Module(module));
                self.solution.types.only(ty).map(|owner| self.attributes(owner)).unwrap_or_default()
            }
            Role::Imported { from: None, .. } => Vec::new(),
            Role::Keyword { callee } => self.keyword_candidates(callee, ""),
            Role::Variable { surroundings, .. } => {
                let mut found = surroundings.callee.map(|it| self.keyword_candidates(it, "=")).unwrap_or_default();
                found.extend(
                    self.env.visible_names(surroundings).into_iter().map(|(name, value)| self.named(name, value)),
                );
                found
            }
        };
        let mut distinct = IndexMap::new();
        for candidate in found.into_iter().filter(|candidate| candidate.text != mention.name.as_str()) {
            distinct.entry(candidate.text.clone()).or_insert(candidate);
        }
        distinct.into_values().collect()
    }

    fn keyword_candidates(&mut self, callee: Span, ending: &str) -> Vec<Candidate> {
        let candidate =
            |(name, _)| Candidate { text: format!("{name}{ending}"), kind: CandidateKind::Keyword, detail: None };
        self.keywords(callee).into_iter().map(candidate).collect()
    }

    fn attributes(&mut self, owner: Member) -> Vec<Candidate> {
        let class = self.class_of(owner);
        let mut names = self.solution.world(self.env).attribute_names(owner);
        names.extend(self.fields_of(owner).into_iter().map(|(name, _)| name));
        let hidden = if self.env.classes[class].library { "_" } else { "__" };
        names.retain(|&name| is_identifier(name) && !name.as_str().starts_with(hidden));
        names.sort_by_key(|name| name.as_str());
        let candidate = |name| {
            if let Some(&Constant::Module(module)) = self.solution.types.member_constant(owner) {
                let value = match self.env.module_member(module, name) {
                    Some(Binding::Constant(constant)) => Some(constant),
                    _ => self.attribute_type(owner, name).and_then(|ty| self.solution.types.constant(ty).cloned()),
                };
                return self.named(name, value);
            }
            match self.solution.world(self.env).lookup(class, name) {
                Some((_, ClassMember::Method(id) | ClassMember::StaticMethod(id) | ClassMember::ClassMethod(id))) => {
                    self.named(name, Some(Constant::Function(id)))
                }
                _ => {
                    let detail = self.attribute_type(owner, name).map(|ty| self.text_of(&[ty]));
                    Candidate { text: name.to_string(), kind: CandidateKind::Field, detail }
                }
            }
        };
        names.into_iter().map(candidate).collect()
    }

    fn named(&self, name: Symbol, value: Option<Constant>) -> Candidate {
        let (kind, detail) = match value {
            Some(Constant::Function(id)) => (CandidateKind::Function, Some(signature(&self.env.definitions[id]))),
            Some(Constant::Class(_)) => (CandidateKind::Class, None),
            Some(Constant::Module(_)) => (CandidateKind::Module, None),
            _ => (CandidateKind::Variable, None),
        };
        Candidate { text: name.to_string(), kind, detail }
    }
}
