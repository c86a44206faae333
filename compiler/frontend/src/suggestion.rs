//! "Did you mean": the name that one which is missing was most likely meant to be.

use crate::{Symbol, is_private};

pub fn nearest_name(name: Symbol, candidates: impl IntoIterator<Item = Symbol>) -> Option<Symbol> {
    const SHORTEST_ABBREVIATION: usize = 4;
    let wanted = name.as_str().to_lowercase();
    let length = wanted.chars().count();
    let others = candidates.into_iter().filter(|&other| other != name && !is_private(other));
    let scored = others.filter_map(|other| {
        let lower = other.as_str().to_lowercase();
        let (distance, shorter) = (strsim::damerau_levenshtein(&wanted, &lower), length.min(lower.len()));
        let is_abbreviation = (wanted.starts_with(&lower) || lower.starts_with(&wanted))
            && shorter >= distance.max(SHORTEST_ABBREVIATION);
        (is_abbreviation || (distance <= length.div_ceil(3) && distance < length)).then_some((distance, other.as_str()))
    });
    scored.min().map(|(_, other)| other.into())
}

/// For a name that one of xc's modules lacks. A name that is merely like it, as `sleep` is like `sleep_ms`, does
/// something else, so only a slip of one key counts.
pub fn mistyped_name(name: Symbol, candidates: impl IntoIterator<Item = Symbol>) -> Option<Symbol> {
    let digits = |text: &str| text.matches(char::is_numeric).collect::<String>();
    let is_slip = |other: &Symbol| {
        let [name, other] = [name, *other].map(|it| it.as_str());
        let changes_a_suffix = [name, other].iter().all(|it| it.rsplit_once('_').is_some_and(|it| it.1.len() <= 2));
        strsim::damerau_levenshtein(name, other) == 1 && !changes_a_suffix && digits(name) == digits(other)
    };
    nearest_name(name, candidates.into_iter().filter(is_slip))
}

/// A hint that an editor can carry out.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Fix {
    Variable {
        meant: Symbol,
    },
    /// The variable is an attribute of `self`.
    OwnAttribute(Symbol),
    /// Of an object or a module, also in an import.
    Attribute {
        written: Symbol,
        meant: Symbol,
    },
    Keyword {
        written: Symbol,
        meant: Symbol,
    },
    Import(Symbol),
    Await,
}

#[derive(Clone, Default, Debug)]
pub struct Hint {
    /// An empty one is none.
    pub text: String,
    pub fix: Option<Fix>,
}

impl From<&str> for Hint {
    fn from(text: &str) -> Hint {
        text.to_owned().into()
    }
}

impl From<String> for Hint {
    fn from(text: String) -> Hint {
        Hint { text, fix: None }
    }
}

impl From<Fix> for Hint {
    fn from(fix: Fix) -> Hint {
        let text = match fix {
            Fix::Variable { meant } | Fix::Attribute { meant, .. } | Fix::Keyword { meant, .. } => {
                format!("did you mean '{meant}'?")
            }
            Fix::OwnAttribute(name) => format!("did you mean 'self.{name}'?"),
            Fix::Import(module) => format!("did you forget to import '{module}'?"),
            Fix::Await => "write 'await' before it, or give it to asyncio.create_task".to_owned(),
        };
        Hint { text, fix: Some(fix) }
    }
}
