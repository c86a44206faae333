//! The solution as text, for `--emit types` and `--emit mono`.

mod describe;
mod interface;

use std::fmt::Write;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashSet;
use xc_frontend::{DefinitionKind, Environment, Symbol};

pub use describe::Describer;

use crate::lower::Closed;
use crate::semantics::{Routine, Variable};
use crate::solver::{InstanceId, Solution};

impl Solution {
    /// Each of the user's functions with the types of its variables, once for each way in which it is used.
    pub fn types_text(mut self, env: &mut Environment) -> String {
        let mut sections = IndexSet::new();
        for id in self.users_instances(env) {
            let mut section = format!("{}:\n", self.heading(env, id));
            let instance = &self.instances[id];
            let mut variables: IndexMap<Symbol, Vec<_>> = IndexMap::new();
            for (value, name) in &instance.plan.body.values {
                if let Some(name) = name.filter(|_| !instance.plan.parameters().contains(&value)) {
                    variables.entry(name).or_default().push(instance.values[value]);
                }
            }
            let definition = &env.definitions[instance.routine.definition()];
            if matches!(definition.kind, DefinitionKind::Module) {
                for (global, declared) in env.globals.iter().filter(|(_, global)| global.module == definition.module) {
                    variables
                        .entry(declared.name)
                        .or_default()
                        .push(self.slots.variable_type(Variable::Declared(global)));
                }
            }
            for (name, types) in variables.into_iter().filter(|(name, _)| is_identifier(*name)) {
                let text = Describer::full(&mut self, env).describe_all(&types);
                if !text.is_empty() && text != "Never" {
                    writeln!(section, "    {name}: {text}").expect("a string takes any text");
                }
            }
            sections.insert(section);
        }
        sections.into_iter().collect::<Vec<_>>().join("\n")
    }

    /// Every function that is compiled, the library's included, each after those that it calls.
    pub fn instances_text(mut self, env: &mut Environment) -> String {
        let (mut closed, mut seen, mut text) = (Closed::of(&mut self), FxHashSet::default(), String::new());
        for id in self.reach(&self.program_roots()).order {
            if seen.insert(closed.signature(&mut self, id)) {
                text += &self.heading(env, id);
                text.push('\n');
            }
        }
        text
    }

    /// In the order of the source.
    fn users_instances(&self, env: &Environment) -> Vec<InstanceId> {
        let mut instances = self.reach(&self.roots()).order;
        instances.retain(
            |&id| matches!(self.instances[id].routine, Routine::Definition(id) if !env.definitions[id].library),
        );
        instances.sort_by_key(|&id| env.definitions[self.instances[id].routine.definition()].span);
        instances
    }

    fn heading(&mut self, env: &mut Environment, id: InstanceId) -> String {
        let definition = &env.definitions[self.instances[id].routine.definition()];
        if matches!(definition.kind, DefinitionKind::Module) {
            return format!("module {}", env.modules[definition.module].name);
        }
        let (name, result) = (definition.qualified_name, self.result_of(id));
        let types = self.instances[id].parameters().skip(usize::from(definition.closure));
        let parameters: Vec<_> = definition.parameters.iter().map(|parameter| parameter.name).zip(types).collect();
        let mut describer = Describer::full(self, env);
        let parameters = parameters.into_iter().map(|(name, ty)| match describer.describe(ty) {
            text if text.is_empty() => format!("{name}=..."),
            text => format!("{name}: {text}"),
        });
        let parameters = parameters.collect::<Vec<_>>().join(", ");
        format!("def {name}({parameters}) -> {}", describer.describe(result))
    }
}

/// Whether a user could have written the name.
fn is_identifier(name: Symbol) -> bool {
    name.as_str().chars().all(|character| character.is_alphanumeric() || character == '_')
}
