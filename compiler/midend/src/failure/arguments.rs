//! Calls whose arguments do not fit, as CPython words them for functions in Python and for those in C.

use xc_frontend::ParameterKind::{DoubleStar, KeywordOnly, Positional, PositionalOnly, Star};
use xc_frontend::{Constant, Definition, DefinitionId, Fix, Hint, ModuleRole, Symbol, nearest_name};

use super::plural;
use crate::types::{Member, Ty};
use crate::world::World;

#[derive(Debug)]
pub struct WrongCall {
    pub function: DefinitionId,
    pub problem: ArgumentProblem,
    /// Of a method.
    pub receiver: Option<Member>,
    pub positional: Vec<Ty>,
    pub keywords: Vec<Symbol>,
}

#[derive(Debug)]
pub enum ArgumentProblem {
    Repeated(Symbol),
    RepeatedKeyword(Symbol),
    NotByKeyword(Symbol),
    Unexpected(Symbol),
    TooMany,
    MissingPositional(Vec<Symbol>),
    MissingKeywordOnly(Vec<Symbol>),
}

pub fn takes_keyword(definition: &Definition, name: Symbol) -> bool {
    definition.parameters.iter().any(|it| it.kind == DoubleStar || (it.name == name && it.kind != PositionalOnly))
}

impl WrongCall {
    pub(super) fn message(&self, world: &mut World) -> String {
        self.c_message(world).unwrap_or_else(|| self.python_message(world))
    }

    pub(super) fn python_message(&self, world: &World) -> String {
        let definition = &world.env.definitions[self.function];
        let complaint = match &self.problem {
            ArgumentProblem::Repeated(name) => format!("got multiple values for argument '{name}'"),
            ArgumentProblem::RepeatedKeyword(name) => format!("got multiple values for keyword argument '{name}'"),
            ArgumentProblem::NotByKeyword(name) => {
                format!("got some positional-only arguments passed as keyword arguments: '{name}'")
            }
            ArgumentProblem::Unexpected(name) => format!("got an unexpected keyword argument '{name}'"),
            ArgumentProblem::TooMany => self.too_many(definition),
            ArgumentProblem::MissingPositional(names) => missing("positional", names),
            ArgumentProblem::MissingKeywordOnly(names) => missing("keyword-only", names),
        };
        format!("{}() {complaint}", definition.qualified_name)
    }

    pub(super) fn hint(&self, world: &World) -> Option<Hint> {
        let definition = &world.env.definitions[self.function];
        let parameters = definition.parameters.iter();
        match self.problem {
            ArgumentProblem::Unexpected(name) => {
                let keywords = parameters.filter(|it| matches!(it.kind, Positional | KeywordOnly));
                nearest_name(name, keywords.map(|it| it.name)).map(|meant| Fix::Keyword { written: name, meant }.into())
            }
            ArgumentProblem::TooMany => {
                let most = parameters.filter(|it| matches!(it.kind, PositionalOnly | Positional)).count();
                let lacks_self = definition.owner.is_some()
                    && !definition.library
                    && self.positional.len() == most + 1
                    && definition.parameters.first().is_none_or(|it| !["self", "cls"].contains(&it.name.as_str()));
                lacks_self.then(|| "a method's first parameter receives its instance: is 'self' missing?".into())
            }
            _ => None,
        }
    }

    fn too_many(&self, definition: &Definition) -> String {
        let positional = definition.parameters.iter().filter(|it| matches!(it.kind, PositionalOnly | Positional));
        let (most, least) = (positional.clone().count(), positional.filter(|it| !it.has_default).count());
        let takes = match least == most {
            true => format!("{most} positional argument{}", plural(most)),
            false => format!("from {least} to {most} positional arguments"),
        };
        let named =
            definition.parameters.iter().filter(|it| it.kind == KeywordOnly && self.keywords.contains(&it.name));
        let given = match (self.positional.len(), named.count()) {
            (1, 0) => "1 was".to_owned(),
            (given, 0) => format!("{given} were"),
            (given, named) => format!(
                "{given} positional argument{} (and {named} keyword-only argument{}) were",
                plural(given),
                plural(named)
            ),
        };
        format!("takes {takes} but {given} given")
    }

    /// For a function that CPython has in C.
    fn c_message(&self, world: &mut World) -> Option<String> {
        let receiver = self.positional.first().map(|&receiver| match world.types.constant(receiver) {
            Some(&Constant::Class(class)) => world.env.classes[class].name.as_str(),
            _ => world.types.only(receiver).map_or("", |member| world.class_name(member).as_str()),
        });
        let (env, definition) = (world.env, &world.env.definitions[self.function]);
        env.has_role(definition.module, ModuleRole::WrittenInC).then_some(())?;
        let hidden = usize::from(definition.owner.is_some());
        let (parameters, given) = (definition.parameters.get(hidden..)?, self.positional.len().checked_sub(hidden)?);
        let own = definition.name.as_str();
        let is_constructor = ["__new__", "__init__"].contains(&own);
        let (name, qualified) = match receiver.filter(|_| definition.owner.is_some()) {
            Some(class) if is_constructor => (class, class.to_owned()),
            Some(class) => (own, format!("{class}.{own}")),
            None if env.has_role(definition.module, ModuleRole::BuiltIn) => (own, own.to_owned()),
            None => (own, format!("{}.{own}", env.modules[definition.module].top_package())),
        };
        let positional = || parameters.iter().filter(|it| [PositionalOnly, Positional].contains(&it.kind));
        let (least, most) = (positional().filter(|parameter| !parameter.has_default).count(), positional().count());
        let has = |kind| parameters.iter().any(|parameter| parameter.kind == kind);
        if has(Star) || has(Positional) || has(KeywordOnly) {
            let keywords = self.keywords.iter().copied();
            let unknown = keywords.clone().find(|&keyword| !takes_keyword(definition, keyword));
            let lacking = positional()
                .enumerate()
                .skip(given)
                .find(|(_, it)| !it.has_default && !keywords.clone().any(|keyword| keyword == it.name));
            return match (lacking, unknown) {
                _ if given > most && !has(Star) => {
                    let kind = if has(KeywordOnly) { "positional " } else { "" };
                    Some(format!("{name}() takes at most {most} {kind}argument{} ({given} given)", plural(most)))
                }
                (Some((index, it)), _) => {
                    Some(format!("{name}() missing required argument '{}' (pos {})", it.name, index + 1))
                }
                (_, unknown) => {
                    unknown.map(|keyword| format!("'{keyword}' is an invalid keyword argument for {name}()"))
                }
            };
        }
        Some(match (least, most) {
            _ if !self.keywords.is_empty() && !has(DoubleStar) => {
                format!("{qualified}() takes no keyword arguments")
            }
            (0, 0) => format!("{qualified}() takes no arguments ({given} given)"),
            (1, 1) if !is_constructor => format!("{qualified}() takes exactly one argument ({given} given)"),
            _ => {
                let (bound, count) = match given < least {
                    _ if least == most => ("", most),
                    true => ("at least ", least),
                    false => ("at most ", most),
                };
                format!("{name} expected {bound}{count} argument{}, got {given}", plural(count))
            }
        })
    }
}

fn missing(description: &str, names: &[Symbol]) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("'{name}'")).collect();
    let listed = match &quoted[..] {
        [first, second] => format!("{first} and {second}"),
        [before @ .., last] if !before.is_empty() => format!("{}, and {last}", before.join(", ")),
        _ => quoted.concat(),
    };
    format!("missing {} required {description} argument{}: {listed}", names.len(), plural(names.len()))
}
