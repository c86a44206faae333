//! Drafts a definition's body from its syntax.

mod assign;
mod attention;
mod build;
mod call;
mod class;
mod condition;
mod dialect;
mod display;
mod enumeration;
mod expression;
mod function;
mod generator;
mod import;
mod lifetimes;
mod loops;
mod names;
mod pattern;
mod pins;
mod reflection;
mod statement;
mod table;
mod text;
mod unwind;
mod viper;
mod wrapping;

use std::rc::Rc;

use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

use crate::declare::Origin;
use crate::flow::{Draft, Frame, Slot, Suspension, to_ssa};
use crate::scopes::{ScopeId, VariableId};
use crate::{BlockId, ClassId, DefinitionId, Environment, Exit, Values};
use unwind::Region;

struct Lowerer<'a> {
    env: &'a mut Environment,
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
    slots: FxHashMap<VariableId, Slot>,
    /// What a `break`, a `continue` or a `return` has to leave, outermost first.
    regions: Vec<Region>,
    protection: Protection,
    /// How many compound statements enclose the code.
    nesting: u32,
    frame: Option<Frame>,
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

/// Adds the definition's body to the environment, and for a generator also that of its `_resume`.
pub fn lower(env: &mut Environment, definition: DefinitionId) {
    let origin = env.declarations.origins[&definition];
    let (Origin::Scope(scope) | Origin::Initialiser(scope, _)) = origin else {
        unreachable!("`_resume` is lowered along with its function")
    };
    let (span, mut draft) = (env.definitions[definition].span, Draft::default());
    let entry = draft.new_block(span);
    let mut lowerer = Lowerer {
        pinned_items: FxHashMap::default(),
        natives: env.is_viper(scope).then(FxHashMap::default),
        is_user: env.unit_of(scope).runs(),
        env,
        definition,
        scope,
        draft,
        block: entry,
        range: TextRange::new(span.start.into(), span.end.into()),
        slots: FxHashMap::default(),
        regions: Vec::new(),
        protection: Protection::default(),
        nesting: 0,
        frame: None,
        suspensions: Vec::new(),
        enumeration: None,
    };
    match origin {
        Origin::Initialiser(_, expression) => {
            let value = lowerer.expression(expression);
            lowerer.at(expression.range()).end(Exit::Return { value, explicit: true });
        }
        _ => lowerer.function_body(entry),
    }
    let body = to_ssa(&mut lowerer.draft, entry);
    env.bodies.insert(definition, Rc::new(body));
}
