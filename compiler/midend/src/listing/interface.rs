//! The main module's inferred signatures as a `.pyi` file.

use std::collections::{BTreeMap, BTreeSet};

use cranelift_entity::EntityRef;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use xc_frontend::{
    ClassId, ClassMember, Constant, DefinitionId, Environment, KnownClass, Module, ModuleId, ModuleRole, ParameterKind,
};

use super::{Describer, is_identifier};
use crate::semantics::Variable;
use crate::solver::{InstanceId, Solution};
use crate::types::{CellId, CellKind, Ty};

const TYPING_NAMES: [&str; 6] = ["Any", "AsyncGenerator", "Callable", "Coroutine", "Generator", "Never"];

struct Interface<'a> {
    solution: Solution,
    env: &'a Environment,
    instances: FxHashMap<DefinitionId, Vec<InstanceId>>,
    named: IndexSet<ClassId>,
}

impl Solution {
    /// Each parameter has the union of what it was given. A function that nothing calls has `Any`.
    pub fn interface_text(self, env: &Environment) -> String {
        let mut instances: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for id in self.users_instances(env) {
            instances.entry(self.instance(id).routine.definition()).or_default().push(id);
        }
        let module = env.definitions[self.instance(self.main()).routine.definition()].module;
        let mut interface = Interface { solution: self, env, instances, named: IndexSet::new() };
        let body = interface.module(module);
        let imports = interface.imports(module, &body);
        if imports.is_empty() { body } else { format!("{imports}\n{body}") }
    }
}

impl Interface<'_> {
    fn describe(&mut self, types: &[Ty]) -> String {
        let mut describer = Describer::full(&mut self.solution, self.env);
        let text = if types.is_empty() { String::new() } else { describer.describe_all(types) };
        self.named.extend(describer.classes);
        if text.is_empty() { "Any".to_owned() } else { text }
    }

    fn module(&mut self, module: ModuleId) -> String {
        let mut entries = Vec::new();
        let mut variables = self.solution.variables(self.env, self.solution.main());
        for name in self.env.module_member_names(module) {
            let types = variables.swap_remove(&name).unwrap_or_default();
            let is_definition = |&ty: &Ty| {
                ty == Ty::NEVER
                    || matches!(
                        self.solution.types.constant(ty),
                        Some(Constant::Function(_) | Constant::Class(_) | Constant::Module(_))
                    )
            };
            if !types.iter().all(is_definition) {
                entries.push((None, format!("{name}: {}\n", self.describe(&types))));
            }
        }
        for id in self.env.classes.keys() {
            let class = &self.env.classes[id];
            if class.module == module && !class.library && class.name == class.qualified_name {
                entries.push((Some(class.span), self.class(id)));
            }
        }
        for id in self.env.definitions.keys() {
            let definition = &self.env.definitions[id];
            if definition.module == module
                && !definition.library
                && !definition.marks.resumes
                && is_identifier(definition.qualified_name)
            {
                entries.push((Some(definition.span), self.function(id, false)));
            }
        }
        entries.sort();
        entries.into_iter().map(|(_, text)| text).collect::<String>().trim().replace("\n\n\n", "\n\n") + "\n"
    }

    fn class(&mut self, id: ClassId) -> String {
        let mut fields: BTreeMap<&str, Vec<Ty>> = BTreeMap::new();
        for cell in (0..self.solution.types.cell_count()).map(CellId::new) {
            if self.solution.types.cell_kind(cell) == CellKind::Object(id) {
                let visible =
                    self.solution.slots().fields_of(cell).into_iter().filter(|&(name, _)| is_identifier(name));
                visible.for_each(|(name, ty)| fields.entry(name.as_str()).or_default().push(ty));
            }
        }
        let mut methods = String::new();
        for (name, member) in self.env.classes[id].members.clone() {
            let (decorator, method) = match member {
                ClassMember::Method(method) => ("", method),
                ClassMember::StaticMethod(method) => ("@staticmethod\n", method),
                ClassMember::ClassMethod(method) => ("@classmethod\n", method),
                ClassMember::Property { getter, .. } => ("@property\n", getter),
                ClassMember::Variable(global) if is_identifier(name) => {
                    fields
                        .entry(name.as_str())
                        .or_default()
                        .push(self.solution.slots().variable_type(Variable::Declared(global)));
                    continue;
                }
                ClassMember::Variable(_) | ClassMember::Constant(_) => continue,
            };
            if !self.env.definitions[method].library {
                methods +=
                    &format!("{decorator}{}", self.function(method, !matches!(member, ClassMember::StaticMethod(_))));
            }
        }
        let fields: String =
            fields.into_iter().map(|(name, types)| format!("{name}: {}\n", self.describe(&types))).collect();
        let body: String = (fields + &methods).lines().map(|line| format!("\n    {line}")).collect();
        let object = self.env.known_class(KnownClass::Object);
        let bases: Vec<_> = self.env.classes[id].bases.iter().copied().filter(|&base| base != object).collect();
        self.named.extend(&bases);
        let bases: Vec<_> = bases.iter().map(|&base| self.env.classes[base].name.as_str()).collect();
        let bases = if bases.is_empty() { String::new() } else { format!("({})", bases.join(", ")) };
        format!("\nclass {}{bases}:{}\n\n", self.env.classes[id].name, if body.is_empty() { " ..." } else { &body })
    }

    fn function(&mut self, id: DefinitionId, has_receiver: bool) -> String {
        let definition = &self.env.definitions[id];
        let (name, declared, hidden) =
            (definition.name, definition.parameters.clone(), usize::from(definition.closure));
        let instances = self.instances.get(&id).cloned().unwrap_or_default();
        let mut parameters = Vec::new();
        for (index, parameter) in declared.iter().enumerate() {
            let previous = index.checked_sub(1).map(|previous| declared[previous].kind);
            if parameter.kind == ParameterKind::KeywordOnly
                && !matches!(previous, Some(ParameterKind::Star | ParameterKind::KeywordOnly))
            {
                parameters.push("*".to_owned());
            }
            let given = instances.iter().filter_map(|&id| self.solution.instance(id).parameters().nth(hidden + index));
            let mut given: Vec<_> = given.collect();
            // The body supplies the default, so its type is that of the variable.
            for &id in instances.iter().filter(|_| parameter.has_default) {
                given.extend(self.solution.variables(self.env, id).swap_remove(&parameter.name).unwrap_or_default());
            }
            parameters.push(match parameter.kind {
                ParameterKind::Star => format!("*{}: Any", parameter.name),
                ParameterKind::DoubleStar => format!("**{}: Any", parameter.name),
                _ if has_receiver && index == 0 => parameter.name.to_string(),
                _ => format!(
                    "{}: {}{}",
                    parameter.name,
                    self.describe(&given),
                    if parameter.has_default { " = ..." } else { "" }
                ),
            });
            let is_last_of_its_kind = declared.get(index + 1).is_none_or(|next| next.kind != parameter.kind);
            if parameter.kind == ParameterKind::PositionalOnly && is_last_of_its_kind {
                parameters.push("/".to_owned());
            }
        }
        let results: Vec<_> = instances.iter().map(|&id| self.solution.result_of(id)).collect();
        format!("def {name}({}) -> {}: ...\n", parameters.join(", "), self.describe(&results))
    }

    fn imports(&mut self, own: ModuleId, body: &str) -> String {
        let mut imports: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        let words: BTreeSet<_> =
            body.split(|character: char| !character.is_alphanumeric() && character != '_').collect();
        for name in TYPING_NAMES.into_iter().filter(|name| words.contains(name)) {
            imports.entry("typing").or_default().insert(name);
        }
        for class in self.named.iter().map(|&class| &self.env.classes[class]).filter(|class| class.module != own) {
            imports.extend(public_module(&self.env.modules[class.module]).map(|module| {
                (module, imports.get(module).into_iter().flatten().copied().chain([class.name.as_str()]).collect())
            }));
        }
        let line = |(module, names): (&str, BTreeSet<&str>)| {
            format!("from {module} import {}\n", Vec::from_iter(names).join(", "))
        };
        imports.into_iter().map(line).collect()
    }
}

/// Where users import a module's classes from, unless they are builtins.
fn public_module(module: &Module) -> Option<&'static str> {
    let name = module.name.as_str();
    (!module.roles.contains(&ModuleRole::BuiltIn)).then(|| name.split_once("._").map_or(name, |(package, _)| package))
}
