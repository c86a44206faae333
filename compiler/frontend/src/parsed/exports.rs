//! What `from module import *` gives.

use rustc_hash::FxHashSet;

use crate::parsed::ParsedModules;
use crate::parsed::prefixes;
use crate::parsed::scopes::Source;
use crate::syntax::{items_of, text_of};
use crate::*;

/// On each line a standard module, and what a star takes from CPython's. `scripts/cpython_attributes.py` writes it.
const CPYTHON_EXPORTS: &str = include_str!("cpython_exports.txt");

pub struct Exports {
    pub names: Vec<Symbol>,
    pub choice: Choice,
}

/// Which of the names are given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// Each one, since a literal `__all__` lists them.
    Listed,
    /// Those that have a value by then.
    Bound,
    /// Those that are in `__all__`, which the module's code computes.
    Computed,
}

impl<'t> ParsedModules<'t> {
    pub(crate) fn exports(&self, module: ModuleId) -> Exports {
        let unit = &self.units[module];
        let variables = &self.scopes[unit.scope].variables;
        if let Some(&all) = variables.get(&static_symbol!("__all__")) {
            let all = &self.scopes.variables[all];
            let listed = match all.only_source() {
                Some(Source::Value(list)) if !all.used_as_value => items_of(list).iter().map(text_of).collect(),
                _ => None::<Vec<_>>,
            };
            return match listed {
                Some(names) => Exports { names: names.into_iter().map(Symbol::from).collect(), choice: Choice::Listed },
                None => Exports { names: variables.keys().copied().collect(), choice: Choice::Computed },
            };
        }
        // What a library module imports for its own use is no part of what it offers.
        let own = self.units[module].name.as_str();
        let in_cpython = CPYTHON_EXPORTS.lines().find_map(|line| line.strip_prefix(own)?.strip_prefix(' '));
        let is_borrowed = |variable| match self.scopes.variables[variable].assignments.last().map(|last| last.source) {
            Some(Source::Member(..)) if let Some(names) = in_cpython => {
                let alias = self.scopes.variables[variable].name;
                !names.split(' ').any(|listed| listed == alias.as_str())
            }
            Some(Source::Module(_)) => true,
            Some(Source::Member(from, _)) => self.lang.roles_of(from).contains(&ModuleRole::LendsNoNames),
            _ => false,
        };
        let offered = variables.iter().filter(|&(_, &variable)| !(unit.is_library() && is_borrowed(variable)));
        let names = offered.map(|(&name, _)| name).filter(|name| !name.as_str().starts_with('_')).collect();
        Exports { names, choice: Choice::Bound }
    }

    pub fn has_lost_names(&self, module: ModuleId) -> bool {
        self.units[module].has_lost_names || self.units[module].syntax_error.is_some()
    }

    pub fn leads_to_import(&self, start: ModuleId, goal: ModuleId) -> bool {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![start]);
        while let Some(module) = pending.pop() {
            for &(name, member) in &self.units[module].imports {
                let dotted = member.map(|member| Symbol::from(format!("{name}.{member}")));
                let found = prefixes(name).chain(dotted);
                let found = found.filter_map(|name| self.found_modules.get(&(name, false))?.clone().ok());
                pending.extend(found.filter(|&found| seen.insert(found)));
            }
        }
        seen.contains(&goal)
    }
}
