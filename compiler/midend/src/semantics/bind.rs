//! Matching a call's arguments to a definition's parameters.

use std::rc::Rc;

use smallvec::SmallVec;
use xc_frontend::{Annotation, Constant, Definition, DefinitionId, Hook, Marker, ParameterKind, Symbol};

use super::call::Arguments;
use super::{Machine, Value, Values};
use crate::failure::{ArgumentProblem, Mistake, Refusal, WrongCall};

#[derive(Clone, Copy)]
struct Formal {
    name: Symbol,
    kind: ParameterKind,
    has_default: bool,
    keeps_literals: bool,
    given: Option<Value>,
}

impl Formal {
    fn by_position(&self) -> bool {
        matches!(self.kind, ParameterKind::PositionalOnly | ParameterKind::Positional)
    }

    fn by_keyword(&self) -> bool {
        matches!(self.kind, ParameterKind::Positional | ParameterKind::KeywordOnly)
    }
}

/// The parameters, with what the call gives them in so many words.
struct Matching {
    function: Symbol,
    formals: SmallVec<[Formal; 4]>,
    extra_positional: Values,
    extra_keywords: Vec<(Symbol, Value)>,
}

impl dyn Machine + '_ {
    /// Gives `then` one value for each parameter. What is left of `*` and `**` has a length known only at run time.
    pub(super) fn bind(
        &mut self,
        definition: DefinitionId,
        arguments: &Arguments,
        then: &mut dyn FnMut(&mut Self, Values) -> Option<Value>,
    ) -> Option<Value> {
        let mut matching = match Matching::new(&self.env().definitions[definition], arguments) {
            Ok(matching) => matching,
            Err(problem) => {
                let positional = arguments.positional.iter().map(|argument| argument.ty).collect();
                let keywords = arguments.keywords.iter().map(|&(name, _)| name).collect();
                let is_method = self.env().definitions[definition].owner.is_some();
                let receiver =
                    arguments.positional.first().filter(|_| is_method).and_then(|it| self.types().only(it.ty));
                let call = Rc::new(WrongCall { function: definition, problem, receiver, positional, keywords });
                return match self.cpython_may_accept(definition, arguments) {
                    true => self.refuse(Refusal::LackingParameter(call)),
                    false => self.mistake(Mistake::WrongCall(call)),
                };
            }
        };
        if let Some(items) = arguments.star {
            self.spread_items(&mut matching, items, arguments)?;
        }
        if let Some(keywords) = arguments.double_star {
            self.spread_keywords(&mut matching, keywords)?;
        }
        let mut values = Values::new();
        for formal in &matching.formals {
            let value = match (formal.given, formal.kind) {
                (Some(value), _) => value,
                (None, ParameterKind::Star) => self.star_tuple(definition, &matching.extra_positional)?,
                (None, ParameterKind::DoubleStar) => self.keywords_record(&matching.extra_keywords)?,
                (None, _) => self.literal(&Constant::Marker(Marker::Unbound)),
            };
            values.push(if formal.keeps_literals { value } else { self.erase(value) });
        }
        then(self, values)
    }

    /// A user's function takes many arguments as a tuple of any length, so that a recursion that adds one has an end.
    fn star_tuple(&mut self, definition: DefinitionId, items: &[Value]) -> Option<Value> {
        const MOST_FIXED: usize = 12;
        if items.len() <= MOST_FIXED || self.env().definitions[definition].library {
            return self.tuple(items);
        }
        let parts = [self.tuple(items)?, self.tuple(&[])?];
        self.call_hook(Hook::SplatConcat, &parts)
    }

    pub(super) fn keywords_record(&mut self, keywords: &[(Symbol, Value)]) -> Option<Value> {
        let (names, values): (Vec<_>, Values) = keywords.iter().copied().unzip();
        let kind = self.types().keywords(&names);
        self.record(kind, &values)
    }

    fn spread_items(&mut self, matching: &mut Matching, items: Value, arguments: &Arguments) -> Option<()> {
        let first = arguments.positional.len();
        let open = matching
            .formals
            .iter()
            .skip(first)
            .take_while(|formal| formal.by_position() && formal.given.is_none())
            .count();
        let reaches_star = !matching.formals.iter().skip(first + open).any(Formal::by_position);
        let star = matching.formals.iter().position(|formal| formal.kind == ParameterKind::Star);
        let optional = |formal: &Formal| formal.has_default || (arguments.double_star.is_some() && formal.by_keyword());
        let least = matching.formals.iter().skip(first).take(open).filter(|formal| !optional(formal)).count();
        let most = if star.is_some() && reaches_star { -1 } else { open as i64 };
        if least > 0 || most >= 0 {
            let required = matching.formals.iter().skip(first).take(open).filter(|formal| !optional(formal));
            let required: Vec<_> = required.map(|formal| format!("'{}'", formal.name)).collect();
            let [least, most, first] = [least as i64, most, first as i64].map(|count| self.integer(count));
            let [function, required] = [matching.function.as_str(), &required.join(", ")].map(|text| self.text(text));
            self.call_hook(Hook::ArgumentCount, &[items, least, most, first, function, required])?;
        }
        for (index, formal) in matching.formals.iter_mut().skip(first).take(open).enumerate() {
            let hook = if optional(formal) { Hook::OptionalArgumentAt } else { Hook::ArgumentAt };
            let index = self.integer(index as i64);
            formal.given = Some(self.call_hook(hook, &[items, index])?);
        }
        if let Some(star) = star.filter(|_| reaches_star) {
            let rest = if open > 0 {
                let start = self.integer(open as i64);
                self.call_hook(Hook::ArgumentsFrom, &[items, start])?
            } else if matching.extra_positional.is_empty() {
                items
            } else {
                let before = self.tuple(&matching.extra_positional)?;
                self.call_hook(Hook::SplatConcat, &[before, items])?
            };
            matching.formals[star].given = Some(rest);
        }
        Some(())
    }

    fn spread_keywords(&mut self, matching: &mut Matching, keywords: Value) -> Option<()> {
        let keywords = self.call_hook(Hook::KeywordsDict, &[keywords])?;
        let function = self.text(matching.function.as_str());
        let unbound = self.literal(&Constant::Marker(Marker::Unbound));
        for formal in matching.formals.iter_mut().filter(|formal| formal.by_keyword()) {
            let key = self.text(formal.name.as_str());
            formal.given =
                Some(self.separate(formal.given.unwrap_or(unbound), unbound.ty, |machine, lacking, given| {
                    match (lacking, formal.has_default) {
                        (true, true) => machine.call_hook(Hook::TakeOptionalKeyword, &[keywords, key]),
                        (true, false) => machine.call_hook(Hook::TakeKeyword, &[keywords, key, function]),
                        (false, _) => {
                            machine.call_hook(Hook::RejectKeyword, &[keywords, key, function]).and(Some(given))
                        }
                    }
                })?);
        }
        match matching.formals.last_mut().filter(|formal| formal.kind == ParameterKind::DoubleStar) {
            Some(formal) if matching.extra_keywords.is_empty() => formal.given = Some(keywords),
            Some(formal) => {
                let written = self.keywords_record(&matching.extra_keywords)?;
                formal.given = Some(self.call_hook(Hook::MergeKeywords, &[written, keywords])?);
            }
            None => {
                self.call_hook(Hook::NoKeywordsLeft, &[keywords, function])?;
            }
        }
        Some(())
    }
}

impl Matching {
    fn new(definition: &Definition, arguments: &Arguments) -> Result<Matching, ArgumentProblem> {
        let formals = definition.parameters.iter().map(|parameter| Formal {
            name: parameter.name,
            kind: parameter.kind,
            has_default: parameter.has_default,
            keeps_literals: parameter.annotation == Some(Annotation::Const),
            given: None,
        });
        let mut matching = Matching {
            function: definition.qualified_name,
            formals: formals.collect(),
            extra_positional: Values::new(),
            extra_keywords: Vec::new(),
        };
        for (index, &value) in arguments.positional.iter().enumerate() {
            match matching.formals.get_mut(index).filter(|formal| formal.by_position()) {
                Some(formal) => formal.given = Some(value),
                None => matching.extra_positional.push(value),
            }
        }
        for &(name, value) in &arguments.keywords {
            matching.give_keyword(name, value)?;
        }
        if !matching.extra_positional.is_empty() && !matching.has(ParameterKind::Star) {
            return Err(ArgumentProblem::TooMany);
        }
        matching.require(arguments)?;
        Ok(matching)
    }

    fn has(&self, kind: ParameterKind) -> bool {
        self.formals.iter().any(|formal| formal.kind == kind)
    }

    fn give_keyword(&mut self, name: Symbol, value: Value) -> Result<(), ArgumentProblem> {
        match self.formals.iter().position(|formal| formal.name == name && formal.by_keyword()) {
            Some(index) if self.formals[index].given.is_none() => self.formals[index].given = Some(value),
            Some(_) => return Err(ArgumentProblem::Repeated(name)),
            None if self.extra_keywords.iter().any(|&(other, _)| other == name) => {
                return Err(ArgumentProblem::RepeatedKeyword(name));
            }
            None if self.has(ParameterKind::DoubleStar) => self.extra_keywords.push((name, value)),
            None if self.formals.iter().any(|formal| formal.name == name && formal.by_position()) => {
                return Err(ArgumentProblem::NotByKeyword(name));
            }
            None => return Err(ArgumentProblem::Unexpected(name)),
        }
        Ok(())
    }

    /// Complains of parameters that nothing can supply, not even a `*` or a `**`.
    fn require(&self, arguments: &Arguments) -> Result<(), ArgumentProblem> {
        // A `*` cannot reach past a parameter that a keyword has taken.
        let reach = self
            .formals
            .iter()
            .skip(arguments.positional.len())
            .take_while(|formal| formal.by_position() && formal.given.is_none());
        let reach = arguments.positional.len() + if arguments.star.is_some() { reach.count() } else { 0 };
        for by_position in [true, false] {
            let lacking = self.formals.iter().skip(if by_position { reach } else { 0 }).filter(|formal| {
                let wanted = if by_position { formal.by_position() } else { formal.kind == ParameterKind::KeywordOnly };
                wanted
                    && formal.given.is_none()
                    && !formal.has_default
                    && !(arguments.double_star.is_some() && formal.by_keyword())
            });
            match lacking.map(|formal| formal.name).collect::<Vec<_>>() {
                names if names.is_empty() => {}
                names if by_position => return Err(ArgumentProblem::MissingPositional(names)),
                names => return Err(ArgumentProblem::MissingKeywordOnly(names)),
            }
        }
        Ok(())
    }
}
