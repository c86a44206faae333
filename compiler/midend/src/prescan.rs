//! Facts read off the user's code as a whole, before any type is known.

use rustc_hash::{FxHashMap, FxHashSet};
use xc_frontend::{
    Body, ClassId, Constant, DefinitionId, DefinitionKind, Environment, GlobalId, Operation, Symbol, ValueId,
};

#[derive(Default)]
pub struct Prescan {
    /// Attributes that some code assigns, on anything.
    pub stored_attributes: FxHashSet<Symbol>,
    pub deleted_attributes: FxHashSet<Symbol>,
    /// Whether the program has descriptors of its own.
    pub has_descriptors: bool,
    /// The globals with one store, where that is of a constant.
    pub constants: FxHashMap<GlobalId, Constant>,
    /// The attributes that a class's own methods assign.
    class_fields: FxHashSet<(ClassId, Symbol)>,
}

impl Prescan {
    pub fn of(env: &Environment) -> Prescan {
        let mut prescan = Prescan::default();
        let mut stored = FxHashSet::default();
        for definition in user_definitions(env) {
            prescan.has_descriptors |=
                matches!(env.definitions[definition].name.as_str(), "__get__" | "__set__" | "__delete__");
            let body = env.body(definition);
            prescan.read(&body, env.definitions[definition].owner, &mut stored);
        }
        prescan.has_descriptors |= env.makes_properties();
        prescan
    }

    fn read(&mut self, body: &Body, owner: Option<ClassId>, stored: &mut FxHashSet<GlobalId>) {
        let mut constants: FxHashMap<ValueId, &Constant> = FxHashMap::default();
        for step in body.blocks.values().flat_map(|block| &block.steps) {
            match &step.operation {
                Operation::Constant(constant) => {
                    constants.insert(step.result, constant);
                }
                Operation::SetAttribute { name, .. } => {
                    self.stored_attributes.insert(*name);
                    self.class_fields.extend(owner.map(|owner| (owner, *name)));
                }
                Operation::DeleteAttribute { name, .. } => {
                    self.deleted_attributes.insert(*name);
                }
                Operation::StoreGlobal { global, value, .. } => match (stored.insert(*global), constants.get(value)) {
                    (true, Some(&constant)) => {
                        self.constants.insert(*global, constant.clone());
                    }
                    _ => {
                        self.constants.remove(global);
                    }
                },
                _ => {}
            }
        }
    }

    /// The attributes that the methods of the class and its bases assign.
    pub fn fields_of(&self, env: &Environment, class: ClassId) -> Vec<Symbol> {
        let own = self.class_fields.iter().filter(|(owner, _)| env.classes[class].order.contains(owner));
        own.map(|&(_, name)| name).collect()
    }

    /// Whether the class or a base declares the field or assigns it in a method.
    pub fn sets_field(&self, env: &Environment, class: ClassId, name: Symbol) -> bool {
        let sets = |&class: &ClassId| {
            self.class_fields.contains(&(class, name)) || env.classes[class].fields.contains_key(&name)
        };
        env.classes[class].order.iter().any(sets)
    }
}

/// The user's functions and top-level code.
pub fn user_definitions(env: &Environment) -> Vec<DefinitionId> {
    let written = env.definitions.iter().filter(|(_, definition)| {
        !definition.library && matches!(definition.kind, DefinitionKind::Python | DefinitionKind::Module)
    });
    written.map(|(id, _)| id).collect()
}
