//! Finds the fields that a constructor always sets before anything can read them. The rest need a flag.

use std::rc::Rc;

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};
use xc_frontend::{
    Arguments, BlockId, ClassId, ClassKind, ClassMember, Constant, DefinitionId, DefinitionKind, Exit, Intrinsic,
    KnownClass, Operation, ParameterKind, Protocol, Step, Symbol, ValueId, is_host_bookkeeping, is_private,
    static_symbol,
};

use crate::plan::reverse_postorder;
use crate::types::CellKind;
use crate::world::World;

type Names = FxHashSet<Symbol>;

/// How many methods one constructor may be followed into before `self` counts as having escaped.
const METHOD_BUDGET: u32 = 64;

impl World<'_> {
    /// Whether a read of this field has to test that it is set.
    pub fn needs_flag(&mut self, kind: CellKind, name: Symbol) -> bool {
        let class = match kind {
            _ if is_host_bookkeeping(name) => return true,
            CellKind::Buffer => return false,
            CellKind::Closure(_) => return !is_private(name),
            CellKind::Object(class) => class,
        };
        if let Some(host) = self.env.classes[class].host.as_ref().filter(|_| !is_private(name)) {
            return !host.always_present.contains(&name);
        }
        if matches!(self.env.classes[class].kind, ClassKind::Generator { .. }) || class == self.class(KnownClass::Box) {
            return self.lookup(class, name).is_some();
        }
        // The library never reads a private field of its own that it has not set.
        let is_declared =
            self.env.classes[class].order.iter().any(|&base| self.env.classes[base].fields.contains_key(&name));
        if is_private(name) && is_declared && self.lookup(class, name).is_none() {
            return false;
        }
        let is_deletable = self.env.deletes_by_name() && !self.env.classes[class].library;
        is_deletable
            || self.knowledge.prescan.deleted_attributes.contains(&name)
            || !self.always_set(class).contains(&name)
    }

    fn always_set(&mut self, class: ClassId) -> Rc<Names> {
        if let Some(names) = self.knowledge.always_set.get(&class) {
            return names.clone();
        }
        let mut names = self.set_by_constructor(class).unwrap_or_default();
        names.extend(self.vouched_for(class));
        let names = Rc::new(names);
        self.knowledge.always_set.insert(class, names.clone());
        names
    }

    /// The library sets the fields that it declares with no class attribute to fall back on, however it builds the
    /// object. A user's constructor may fail to call the library's, so nothing is taken on trust there.
    fn vouched_for(&mut self, class: ClassId) -> Vec<Symbol> {
        let first = self.constructor(class, static_symbol!("__new__"));
        let first = first.or_else(|| self.constructor(class, static_symbol!("__init__")));
        match first {
            None => {}
            Some(ClassMember::Method(id) | ClassMember::StaticMethod(id)) if self.env.definitions[id].library => {}
            Some(_) => return Vec::new(),
        }
        let classes = self.env.classes[class].order.iter().map(|&class| &self.env.classes[class]);
        let declared = classes.filter(|class| class.library).flat_map(|class| class.fields.keys().copied());
        declared.filter(|&name| self.lookup(class, name).is_none()).collect()
    }

    fn set_by_constructor(&mut self, class: ClassId) -> Option<Names> {
        // These two also exist as static instances, which no constructor has seen.
        let is_static =
            matches!(self.env.classes[class].known, Some(KnownClass::MemoryError | KnownClass::RecursionError));
        let is_intercepted = self.constructor(class, static_symbol!("__setattr__")).is_some();
        // `__del__` also gets an object whose constructor has failed.
        if is_static
            || is_intercepted
            || self.has_destructor(class)
            || self.constructor(class, static_symbol!("__new__")).is_some()
        {
            return None;
        }
        let mut walk = Walk { class, budget: METHOD_BUDGET, exposed: None, read_early: Names::default() };
        let mut set = Names::default();
        for name in [Protocol::Prepare.symbol(), static_symbol!("__init__")] {
            match self.constructor(class, name) {
                Some(ClassMember::Method(method)) => walk.method(self, method, &mut set),
                Some(_) => walk.expose(&set),
                None => {}
            }
        }
        walk.expose(&set);
        walk.exposed.map(|exposed| &exposed - &walk.read_early)
    }
}

/// Follows `self` through a constructor and the methods that it calls.
struct Walk {
    class: ClassId,
    budget: u32,
    /// The fields that were set at every point where other code could get at the object.
    exposed: Option<Names>,
    read_early: Names,
}

/// What a value in a method is known to be.
#[derive(Clone)]
enum Known {
    Constant(Constant),
    /// A method bound to `self`.
    Bound(DefinitionId),
}

fn intersect(known: &mut Option<Names>, set: &Names) {
    match known {
        Some(known) => known.retain(|name| set.contains(name)),
        None => *known = Some(set.clone()),
    }
}

impl Walk {
    fn expose(&mut self, set: &Names) {
        intersect(&mut self.exposed, set);
    }

    fn method(&mut self, world: &mut World, method: DefinitionId, set: &mut Names) {
        let definition = &world.env.definitions[method];
        let takes_self = definition.parameters.first().is_some_and(|first| {
            matches!(first.kind, ParameterKind::Positional | ParameterKind::PositionalOnly) && !first.has_default
        });
        if self.budget == 0 || !takes_self || !matches!(definition.kind, DefinitionKind::Python) {
            return self.expose(set);
        }
        self.budget -= 1;
        let self_index = usize::from(definition.closure);
        let body = world.env.body(method);
        let this = body.blocks[BlockId::new(0)].parameters[self_index];
        let mut known = FxHashMap::default();
        let mut entering: SecondaryMap<BlockId, Option<Names>> = SecondaryMap::new();
        entering[BlockId::new(0)] = Some(set.clone());
        let mut returning = None;
        // Fields are only ever added along a path, so a jump back cannot take one away.
        for id in reverse_postorder(&body) {
            let (block, mut current) = (&body.blocks[id], entering[id].take().unwrap_or_default());
            let edges = block.exit.edges();
            if let Some(handler) = &block.handler {
                intersect(&mut entering[handler.block], &current);
                if handler.arguments.iter().any(|value| is_self(this, &known, value)) {
                    self.expose(&current);
                }
            }
            for step in &block.steps {
                self.step(world, step, this, &mut known, &mut current);
            }
            let mut passed = edges.iter().flat_map(|edge| &edge.arguments).chain(block.exit.operands());
            if passed.any(|value| is_self(this, &known, value)) {
                self.expose(&current);
            }
            edges.iter().for_each(|edge| intersect(&mut entering[edge.block], &current));
            if let Exit::Return { .. } = block.exit {
                intersect(&mut returning, &current);
            }
        }
        set.extend(returning.unwrap_or_default());
    }

    fn step(
        &mut self,
        world: &mut World,
        step: &Step,
        this: ValueId,
        known: &mut FxHashMap<ValueId, Known>,
        set: &mut Names,
    ) {
        let uses = step.operation.operands().into_iter().filter(|value| is_self(this, known, value)).count();
        let class_method = |world: &World, object: &ValueId, name: Symbol| match known.get(object) {
            Some(Known::Constant(Constant::Class(class))) => match world.lookup(*class, name) {
                Some((_, ClassMember::Method(method))) => Some(method),
                _ => None,
            },
            _ => None,
        };
        let passes_self = |arguments: &Arguments| arguments.positional.first() == Some(&this);
        let result = match &step.operation {
            Operation::Constant(constant) => Some(Known::Constant(constant.clone())),
            Operation::LoadGlobal(global) => {
                world.knowledge.prescan.constants.get(global).cloned().map(Known::Constant)
            }
            Operation::GetAttribute { object, name } if uses == 0 => {
                class_method(world, object, *name).map(|method| Known::Constant(Constant::Function(method)))
            }
            Operation::Check { .. }
            | Operation::Observe(_)
            | Operation::KeepAlive(_)
            | Operation::Hold(_)
            | Operation::Show { .. }
            | Operation::Test(..) => None,
            _ if uses == 0 => None,
            _ if uses > 1 => self.escape(set),
            Operation::GetAttribute { object, name } if *object == this => {
                self.read(world, world.lookup(self.class, *name), *name, set)
            }
            Operation::SuperAttribute { class, receiver, name } if *receiver == this => {
                let order = world.order_after(self.class, *class).unwrap_or_default();
                self.read(world, world.lookup_in(&order, *name), *name, set)
            }
            Operation::SetAttribute { object, name, .. } if *object == this => self.write(world, *name, set),
            Operation::CallMethod { object, name, .. } if *object == this => {
                match self.read(world, world.lookup(self.class, *name), *name, set) {
                    Some(Known::Bound(method)) => self.call(world, Some(method), set),
                    _ => None,
                }
            }
            Operation::CallMethod { object, name, arguments } if passes_self(arguments) => {
                self.call(world, class_method(world, object, *name), set)
            }
            Operation::Call { callee, arguments } => match known.get(callee) {
                Some(Known::Bound(method)) => self.call(world, Some(*method), set),
                Some(Known::Constant(Constant::Function(function))) if passes_self(arguments) => {
                    let definition = &world.env.definitions[*function];
                    let sets = matches!(definition.kind, DefinitionKind::Intrinsic(Intrinsic::SetAttribute));
                    match arguments.positional.get(1).and_then(|name| known.get(name)) {
                        Some(Known::Constant(Constant::Str(name))) if sets => {
                            set.insert(Symbol::from(&**name));
                            None
                        }
                        _ => self.call(world, Some(*function), set),
                    }
                }
                _ => self.escape(set),
            },
            _ => self.escape(set),
        };
        known.extend(result.map(|result| (step.result, result)));
    }

    fn escape(&mut self, set: &Names) -> Option<Known> {
        self.expose(set);
        None
    }

    fn call(&mut self, world: &mut World, method: Option<DefinitionId>, set: &mut Names) -> Option<Known> {
        match method {
            Some(method) => self.method(world, method, set),
            None => self.expose(set),
        }
        None
    }

    fn read(
        &mut self,
        world: &mut World,
        found: Option<(ClassId, ClassMember)>,
        name: Symbol,
        set: &mut Names,
    ) -> Option<Known> {
        if !set.contains(&name) {
            self.read_early.insert(name);
            if !matches!(found, Some((_, ClassMember::Method(_))))
                && world.defines(self.class, static_symbol!("__getattr__"))
            {
                self.expose(set);
            }
        }
        let shadowed = world.knowledge.prescan.stored_attributes.contains(&name);
        match found.map(|(_, member)| member) {
            Some(ClassMember::Property { getter, .. }) => self.call(world, Some(getter), set),
            Some(ClassMember::Method(method)) if !shadowed => Some(Known::Bound(method)),
            Some(ClassMember::Method(_)) => self.escape(set),
            // A decorated method binds `self` too.
            Some(ClassMember::Variable(global)) if !set.contains(&name) => {
                match world.knowledge.prescan.constants.get(&global) {
                    None | Some(Constant::Function(_)) => self.escape(set),
                    Some(_) => None,
                }
            }
            _ => None,
        }
    }

    fn write(&mut self, world: &mut World, name: Symbol, set: &mut Names) -> Option<Known> {
        match world.lookup(self.class, name) {
            Some((_, ClassMember::Property { setter, .. })) => self.call(world, setter, set),
            _ if world.may_hold_descriptor(self.class, name) => self.escape(set),
            _ if world.may_gain_descriptor(self.class, Some(name)) => self.escape(set),
            _ => {
                set.insert(name);
                None
            }
        }
    }
}

fn is_self(this: ValueId, known: &FxHashMap<ValueId, Known>, value: &ValueId) -> bool {
    *value == this || matches!(known.get(value), Some(Known::Bound(_)))
}
