//! The `match` statement.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use ruff_python_ast::{self as ast, Pattern, Singleton};
use ruff_text_size::Ranged;

use super::Translator;
use crate::declare::Static;
use crate::flow::Local;
use crate::*;

/// The builtin classes whose one positional pattern matches the subject itself.
const SELF_MATCHING: [KnownClass; 11] = [
    KnownClass::Bool,
    KnownClass::Bytearray,
    KnownClass::Bytes,
    KnownClass::Dict,
    KnownClass::Float,
    KnownClass::Frozenset,
    KnownClass::Int,
    KnownClass::List,
    KnownClass::Set,
    KnownClass::Str,
    KnownClass::Tuple,
];

/// One case's pattern, as it is being tried.
struct Attempt {
    /// The names are assigned only once the whole pattern has matched.
    captures: IndexMap<Symbol, Local>,
    /// Those that the alternative now being tried has captured.
    bound: BTreeSet<Symbol>,
    on_failure: BlockId,
}

impl<'t> Translator<'_, 't> {
    pub(super) fn match_statement(&mut self, statement: &'t ast::StmtMatch) {
        let (subject, after) = (self.expression(&statement.subject), self.new_block());
        let variable = syntax::name_of(&statement.subject).and_then(|name| self.target(name));
        let is_reassigned = variable.is_none_or(|variable| {
            self.env.parsed.scopes.variables[variable]
                .assignments
                .iter()
                .any(|assignment| statement.range.contains(assignment.covers.start()))
        });
        let narrowed = self.narrowable(&statement.subject).filter(|_| !is_reassigned);
        for case in statement.cases.iter().rev().skip(1).filter(|case| case.guard.is_none()) {
            self.refuse_catch_all(&case.pattern);
        }
        for case in &statement.cases {
            let mut attempt =
                Attempt { captures: IndexMap::new(), bound: BTreeSet::new(), on_failure: self.new_block() };
            self.pattern(&case.pattern, subject, &mut attempt);
            narrowed.into_iter().for_each(|variable| self.copy(variable, subject));
            attempt.captures.iter().for_each(|(name, &value)| self.store_name(name.as_str(), value));
            if let Some(guard) = &case.guard {
                let body = self.new_block();
                self.condition(guard, [body, attempt.on_failure]);
                self.block = body;
            }
            self.suite(&case.body);
            self.jump_then(after, attempt.on_failure);
        }
        self.flow_into(after);
    }

    /// Goes on where the pattern has matched. The subject's local is narrowed on either side.
    fn pattern(&mut self, pattern: &'t Pattern, subject: Local, attempt: &mut Attempt) {
        self.at(pattern);
        match pattern {
            Pattern::MatchValue(pattern) => {
                let value = self.expression(&pattern.value);
                self.at(pattern).require(Operator::Compare(Comparison::Eq), [subject, value], attempt);
            }
            Pattern::MatchSingleton(pattern) if pattern.value == Singleton::None => {
                self.require_test(subject, Test::IsNone, true, attempt)
            }
            Pattern::MatchSingleton(pattern) => {
                let truth = self.constant(Constant::Bool(pattern.value == Singleton::True));
                self.require(Operator::Is, [subject, truth], attempt);
            }
            Pattern::MatchAs(pattern) => {
                pattern.pattern.iter().for_each(|inner| self.pattern(inner, subject, attempt));
                self.capture(pattern.name.as_ref(), subject, attempt);
            }
            Pattern::MatchStar(pattern) => self.capture(pattern.name.as_ref(), subject, attempt),
            Pattern::MatchOr(pattern) => {
                let (matched, on_failure) = (self.new_block(), attempt.on_failure);
                pattern.patterns.iter().rev().skip(1).for_each(|alternative| self.refuse_catch_all(alternative));
                let (before, mut first_bound) = (attempt.bound.clone(), None);
                for alternative in &pattern.patterns {
                    attempt.on_failure = self.new_block();
                    attempt.bound.clone_from(&before);
                    self.pattern(alternative, subject, attempt);
                    if *first_bound.get_or_insert_with(|| attempt.bound.clone()) != attempt.bound {
                        self.env.error(self.scope, alternative, "alternative patterns bind different names", "");
                    }
                    self.jump_then(matched, attempt.on_failure);
                }
                attempt.on_failure = on_failure;
                self.jump_then(on_failure, matched);
            }
            Pattern::MatchSequence(pattern) => self.sequence_pattern(&pattern.patterns, subject, attempt),
            Pattern::MatchMapping(pattern) => self.mapping_pattern(pattern, subject, attempt),
            Pattern::MatchClass(pattern) => self.class_pattern(pattern, subject, attempt),
        }
    }

    /// For a pattern that others follow.
    fn refuse_catch_all(&mut self, pattern: &Pattern) {
        if pattern.is_irrefutable() {
            let message = "this pattern matches anything, which makes the remaining patterns unreachable";
            let hint = "a plain name captures the value: to compare with a constant, use a dotted name or a guard";
            self.env.error(self.scope, pattern, message, if is_ignored(pattern) { "" } else { hint });
        }
    }

    fn capture(&mut self, name: Option<&'t ast::Identifier>, value: Local, attempt: &mut Attempt) {
        if let Some(name) = name {
            if !attempt.bound.insert(name.as_str().into()) {
                self.env.error(self.scope, name, format!("multiple assignments to name '{name}' in pattern"), "");
            }
            let local = *attempt.captures.entry(name.as_str().into()).or_insert_with(|| self.temporary());
            self.copy(local, value);
        }
    }

    fn require(&mut self, operator: Operator, operands: [Local; 2], attempt: &Attempt) {
        let outcome = self.operator(operator, &operands);
        self.require_test(outcome, Test::Truthy, true, attempt);
    }

    fn require_test(&mut self, subject: Local, test: Test, wanted: bool, attempt: &Attempt) {
        let next = self.new_block();
        self.branch_on_test(
            subject,
            test,
            &[subject],
            if wanted { [next, attempt.on_failure] } else { [attempt.on_failure, next] },
        );
        self.block = next;
    }

    fn sequence_pattern(&mut self, patterns: &'t [Pattern], subject: Local, attempt: &mut Attempt) {
        let star = patterns.iter().position(Pattern::is_match_star);
        if let Some(second) = patterns.iter().filter(|pattern| pattern.is_match_star()).nth(1) {
            self.env.error(self.scope, second, "multiple starred names in sequence pattern", "");
        }
        let length = patterns.len() as u32 - u32::from(star.is_some());
        self.require_test(subject, Test::IsSequence { length, starred: star.is_some() }, true, attempt);
        let lengths = [self.hook(Hook::Len, &[subject]), self.integer(length.into())];
        self.require(Operator::Compare(if star.is_some() { Comparison::Ge } else { Comparison::Eq }), lengths, attempt);
        for (index, pattern) in patterns.iter().enumerate().filter(|(_, pattern)| !is_ignored(pattern)) {
            let items = if star == Some(index) { self.hook(Hook::Splat, &[subject]) } else { subject };
            let item = self.at(pattern).unpacked(items, index, patterns.len(), star);
            self.pattern(pattern, item, attempt);
        }
    }

    fn mapping_pattern(&mut self, pattern: &'t ast::PatternMatchMapping, subject: Local, attempt: &mut Attempt) {
        self.require_test(subject, Test::HasMethod(Protocol::IsMapping.symbol()), true, attempt);
        let keys = self.expressions(&pattern.keys);
        for (&key, inner) in keys.iter().zip(&pattern.patterns) {
            self.at(inner).require(Operator::Contains, [subject, key], attempt);
            let value = self.operator(Operator::GetItem, &[subject, key]);
            self.pattern(inner, value, attempt);
        }
        if pattern.rest.is_some() {
            let rest = self.at(pattern).construct(KnownClass::Dict, &[subject]);
            keys.iter().for_each(|&key| _ = self.operator(Operator::DeleteItem, &[rest, key]));
            self.capture(pattern.rest.as_ref(), rest, attempt);
        }
    }

    fn class_pattern(&mut self, pattern: &'t ast::PatternMatchClass, subject: Local, attempt: &mut Attempt) {
        let class = self.expression(&pattern.cls);
        self.at(pattern).require_test(subject, Test::IsInstance(class), true, attempt);
        let ast::PatternArguments { patterns, keywords, .. } = &pattern.arguments;
        let names = if patterns.is_empty() { Some(Vec::new()) } else { self.match_args(&pattern.cls) };
        if let ([itself], None) = (&patterns[..], &names) {
            self.pattern(itself, subject, attempt);
        } else if let count = names.as_ref().map_or(1, Vec::len)
            && count < patterns.len()
        {
            let kind = self.env.raising(KnownClass::TypeError);
            self.fail(
                pattern.range(),
                kind,
                format!("this class accepts {count} positional sub-patterns ({} given)", patterns.len()),
                "",
            );
        }
        let named: Vec<_> = keywords
            .iter()
            .map(|keyword| (self.env.attribute_name(self.scope, &keyword.attr), &keyword.pattern))
            .collect();
        for (name, inner) in names.into_iter().flatten().zip(patterns).chain(named) {
            let arguments = [subject, self.at(inner).text(name.as_str()), self.marker(Marker::Absent)];
            let value = self.intrinsic(Intrinsic::GetAttribute, &arguments);
            self.require_test(value, Test::IsMarker(Marker::Absent), false, attempt);
            self.pattern(inner, value, attempt);
        }
    }

    /// `None` for a class whose positional pattern matches the subject itself.
    fn match_args(&mut self, class: &'t ast::Expr) -> Option<Vec<Symbol>> {
        let Some(Static::Constant(Constant::Class(class))) = self.env.likely_meaning(self.scope, class) else {
            return Some(Vec::new());
        };
        self.env.complete_classes();
        let order = &self.env.classes[class].order;
        let listed = order.iter().find_map(|base| self.env.declarations.class_info[base].match_args.clone());
        let matches_itself =
            order.iter().any(|&base| self.env.classes[base].known.is_some_and(|known| SELF_MATCHING.contains(&known)));
        listed.or_else(|| (!matches_itself).then(Vec::new))
    }
}

fn is_ignored(pattern: &Pattern) -> bool {
    matches!(
        pattern,
        Pattern::MatchStar(ast::PatternMatchStar { name: None, .. })
            | Pattern::MatchAs(ast::PatternMatchAs { pattern: None, name: None, .. })
    )
}
