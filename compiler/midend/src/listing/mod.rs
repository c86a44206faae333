//! The solution as text, for `--emit`.

mod describe;
mod interface;

use std::collections::BTreeMap;
use std::fmt::Write;

use cranelift_entity::EntityRef;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashSet;
use xc_frontend::{Constant, DefinitionKind, Environment, Operation, Span, Step, Symbol};

pub use describe::Describer;

use crate::lower::Closed;
use crate::plan::Part;
use crate::semantics::{Routine, Variable};
use crate::solver::{InstanceId, Solution};
use crate::types::{CellId, CellKind, Ty};

type Variables = IndexMap<Symbol, Vec<Ty>>;

impl Solution {
    /// Each of the user's functions with the types of its variables, once for each way in which it is used. Then the same
    /// for each class and its fields.
    pub fn types_text(mut self, env: &Environment) -> String {
        let mut sections = IndexSet::new();
        for id in self.users_instances(env) {
            let (mut heading, variables) = (self.heading(env, id), self.variables(env, id));
            if self.instance(id).is_shared_when_alike {
                heading += "  # has many uses, so those whose arguments look alike share these types";
            }
            sections.insert(self.section(env, heading, variables));
        }
        for cell in (0..self.types.cell_count()).map(CellId::new) {
            if let CellKind::Object(class) = self.types.cell_kind(cell)
                && !env.classes[class].library
                && self.types.root(cell) == cell
            {
                let fields = self.slots().fields_of(cell).into_iter().map(|(name, ty)| (name, vec![ty])).collect();
                let heading = format!("class {}", env.classes[class].qualified_name);
                sections.insert(self.section(env, heading, fields));
            }
        }
        sections.into_iter().collect()
    }

    fn section(&mut self, env: &Environment, heading: String, variables: Variables) -> String {
        let mut section = heading + "\n";
        for (name, types) in variables.into_iter().filter(|(name, _)| is_identifier(*name)) {
            let text = Describer::full(self, env).describe_all(&types);
            let is_plain =
                types.iter().all(|&ty| ty == Ty::NEVER) || types.iter().all(|&ty| self.is_defined_as(env, ty, name));
            if !text.is_empty() && !is_plain {
                writeln!(section, "    {name}: {text}").expect("a string takes any text");
            }
        }
        section
    }

    /// Whether the type is just what a `def`, a `class` or an `import` of this name gives.
    fn is_defined_as(&self, env: &Environment, ty: Ty, name: Symbol) -> bool {
        match self.types.constant(ty) {
            Some(&Constant::Function(id)) => env.definitions[id].name == name,
            Some(&Constant::Class(id)) => env.classes[id].name == name,
            constant => matches!(constant, Some(Constant::Module(_))),
        }
    }

    fn variables(&self, env: &Environment, id: InstanceId) -> Variables {
        let (instance, mut variables) = (self.instance(id), Variables::new());
        for (value, name) in &instance.plan.body.values {
            if let Some(name) = name.filter(|_| !instance.plan.parameters().contains(&value)) {
                variables.entry(name).or_default().push(instance.values[value]);
            }
        }
        let definition = &env.definitions[instance.routine.definition()];
        if matches!(definition.kind, DefinitionKind::Module) {
            for (id, global) in env.globals.iter().filter(|&(id, _)| env.is_module_variable(id)) {
                if global.module == definition.module {
                    variables.entry(global.name).or_default().push(self.slots().variable_type(Variable::Declared(id)));
                }
            }
        }
        variables
    }

    /// Every function that is compiled, the library's included, each after those that it calls.
    pub fn instances_text(mut self, env: &Environment) -> String {
        let (mut closed, mut seen, mut text) = (Closed::of(&mut self, false), FxHashSet::default(), String::new());
        for id in self.reach(&self.program_roots()).order {
            if seen.insert(closed.signature(&mut self, id)) {
                text += &self.heading(env, id);
                text.push('\n');
            }
        }
        text
    }

    /// The type of each of the user's expressions that runs, in the order of the source. The environment must have been
    /// made for an editor.
    pub fn expression_types(mut self, env: &Environment) -> Vec<(Span, String)> {
        let observed = self.observations(env);
        let mut describer = Describer::full(&mut self, env);
        let types = observed.into_iter().map(|(span, seen)| (span, Vec::from_iter(seen.iter().map(|it| it.1))));
        let described = types.map(|(span, types)| (span, describer.describe_all(&types)));
        described.filter(|(_, text)| !text.is_empty()).collect()
    }

    /// Each expression's type in each instance where it has a value.
    pub(crate) fn observations(&self, env: &Environment) -> BTreeMap<Span, Vec<(InstanceId, Ty)>> {
        let mut types = BTreeMap::<Span, Vec<_>>::new();
        for (id, instance) in self.users_instances(env).into_iter().map(|id| (id, self.instance(id))) {
            for node in instance.live_nodes() {
                if let (_, Part::Step(&Step { operation: Operation::Observe(value), span, .. })) =
                    instance.plan.part(node)
                    && instance.values[value] != Ty::NEVER
                {
                    types.entry(span).or_default().push((id, instance.values[value]));
                }
            }
        }
        types
    }

    /// The constraints of the user's functions that the program reaches.
    pub fn constraints_text(&self, env: &Environment) -> String {
        let definitions: IndexSet<_> =
            self.users_instances(env).into_iter().map(|id| self.instance(id).routine.definition()).collect();
        definitions.into_iter().map(|id| env.body_text(id).to_string()).collect::<Vec<_>>().join("\n")
    }

    /// In the order of the source.
    pub(crate) fn users_instances(&self, env: &Environment) -> Vec<InstanceId> {
        let mut instances = self.reach(&self.roots()).order;
        instances
            .retain(|&id| matches!(self.instance(id).routine, Routine::Definition(id) if !env.definitions[id].library));
        instances.sort_by_key(|&id| env.definitions[self.instance(id).routine.definition()].span);
        instances
    }

    pub(crate) fn heading(&mut self, env: &Environment, id: InstanceId) -> String {
        let definition = &env.definitions[self.instance(id).routine.definition()];
        if matches!(definition.kind, DefinitionKind::Module) {
            return format!("module {}", env.modules[definition.module].name);
        }
        if definition.marks.resumes {
            return format!("generator {}", definition.qualified_name);
        }
        let (name, result) = (definition.qualified_name, self.result_of(id));
        let types = self.instance(id).parameters().skip(usize::from(definition.closure));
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
pub(crate) fn is_identifier(name: Symbol) -> bool {
    name.as_str().chars().all(|character| character.is_alphanumeric() || character == '_')
}
