//! The third stage: translates a definition's syntax to its body.

mod assign;
mod attention;
mod build;
mod call;
mod class;
mod condition;
mod coroutine;
mod dialect;
mod display;
mod enumeration;
mod expression;
mod function;
mod generator;
mod group;
mod import;
mod lifetimes;
mod loops;
mod names;
mod pattern;
mod pins;
mod pio;
mod reflection;
mod safe_points;
mod statement;
mod table;
mod text;
mod unwind;
mod viper;
mod wrapping;

use std::rc::Rc;

use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

use crate::declare::Declarer;
use crate::declare::Origin;
use crate::flow::{Draft, Frame, Local, Suspension, to_ssa};
use crate::parsed::UnitKind;
use crate::parsed::scopes::{ScopeId, VariableId};
use crate::{BlockId, Body, ClassId, DefinitionId, Exit, Values};
use unwind::Region;

struct Translator<'a, 't> {
    env: &'a mut Declarer<'t>,
    definition: DefinitionId,
    /// Class bodies and comprehensions change it.
    scope: ScopeId,
    /// Whether this is the user's code, whose mistakes are looked for.
    is_user: bool,
    draft: Draft,
    block: BlockId,
    /// The text that the next steps stand for.
    range: TextRange,
    /// Each holds the variable's value, or its box.
    locals: FxHashMap<VariableId, Local>,
    /// What a `break`, a `continue` or a `return` has to leave, outermost first.
    regions: Vec<Region<'t>>,
    protection: Protection,
    /// How many compound statements enclose the code.
    nesting: u32,
    frame: Option<Frame>,
    /// A generator's `_resume`, once it is finished.
    resume: Option<(DefinitionId, Body)>,
    suspensions: Vec<Suspension>,
    /// The expressions that become items of a list of one of numpy's scalar types.
    pinned_items: FxHashMap<TextRange, crate::Annotation>,
    enumeration: Option<enumeration::Enumeration>,
    /// In a viper function, what each variable so far holds.
    natives: Option<FxHashMap<VariableId, Option<viper::Native>>>,
}

/// Where an exception goes.
#[derive(Clone, Default)]
struct Protection {
    handler: Option<BlockId>,
    caught: Vec<ClassId>,
    /// What it leaves behind, besides the function's variables.
    held: Values,
}

/// The bodies that have been asked for. None ever changes.
#[derive(Default)]
pub struct Bodies(FxHashMap<DefinitionId, Rc<Body>>);

impl Bodies {
    pub fn of(&mut self, env: &mut Declarer, definition: DefinitionId) -> Rc<Body> {
        if !self.0.contains_key(&definition) {
            self.0.extend(translate(env, definition).map(|(id, body)| (id, Rc::new(body))));
            env.complete_classes();
        }
        self.0[&definition].clone()
    }

    /// Translates all the user's code, which reports its syntax errors.
    pub fn add_users(&mut self, env: &mut Declarer) {
        if env.parsed.has_syntax_error && !env.parsed.options.for_editor {
            return;
        }
        for scope in env.parsed.scopes.scopes.keys().collect::<Vec<_>>() {
            let is_shell = env.parsed.scopes[scope].is_module() && env.parsed.unit_of(scope).kind == UnitKind::Embedded;
            if env.parsed.scopes[scope].frame == scope && env.parsed.unit_of(scope).runs() && !is_shell {
                let definition = env.definition_of(scope);
                self.of(env, definition);
            }
        }
    }
}

/// The definition's body, and for a generator also that of its `_resume`.
fn translate(env: &mut Declarer, definition: DefinitionId) -> impl Iterator<Item = (DefinitionId, Body)> + use<> {
    let origin = env.declarations.origins[&definition];
    let (Origin::Scope(scope) | Origin::Initialiser(scope, _)) = origin else {
        unreachable!("`_resume` is lowered along with its function")
    };
    let (span, mut draft) = (env.definitions[definition].span, Draft::default());
    let entry = draft.new_block(span);
    let mut translator = Translator {
        pinned_items: FxHashMap::default(),
        natives: env.is_viper(scope).then(FxHashMap::default),
        is_user: env.parsed.unit_of(scope).runs(),
        env,
        definition,
        scope,
        draft,
        block: entry,
        range: TextRange::new(span.start.into(), span.end.into()),
        locals: FxHashMap::default(),
        regions: Vec::new(),
        protection: Protection::default(),
        nesting: 0,
        frame: None,
        resume: None,
        suspensions: Vec::new(),
        enumeration: None,
    };
    match origin {
        Origin::Initialiser(_, expression) => {
            let value = translator.expression(expression);
            translator.at(expression.range()).end(Exit::Return { value, explicit: true });
        }
        _ => translator.function_body(entry),
    }
    let body = to_ssa(&mut translator.draft, entry);
    [(definition, body)].into_iter().chain(translator.resume)
}
