//! The values that a program fixes although their types forget it: a flag in a field, a global or a parameter.
//!
//! It follows only plain copies, and is trusted with no more than leaving a message out.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use xc_frontend::{
    Arguments, ClassMember, Constant, GlobalId, Operation, Operator, ParameterKind, Symbol, Test, ValueId,
};

use super::Diagnosis;
use super::origin::incoming;
use crate::plan::Part;
use crate::semantics::{fold, truth};
use crate::solver::{InstanceId, Site};
use crate::types::{Member, Ty};

/// How many copies are followed from a condition.
const DEEPEST: u32 = 200;

#[derive(Clone, PartialEq)]
enum Values {
    /// Also for a value that is being worked out, which adds nothing to itself.
    None,
    One(Constant),
    Several,
}

type Source = (InstanceId, ValueId);

#[derive(Default)]
pub struct FixedValues {
    known: FxHashMap<Source, Values>,
    stores: Option<Rc<Stores>>,
    depth: u32,
}

#[derive(Default)]
struct Stores {
    /// Each with the type of the objects.
    fields: FxHashMap<Symbol, Vec<(Ty, Source)>>,
    globals: FxHashMap<GlobalId, Vec<Source>>,
    /// The steps of the code that is followed.
    steps: FxHashMap<Source, u32>,
}

impl Values {
    fn or(self, other: Values) -> Values {
        match (self, other) {
            (Values::None, either) | (either, Values::None) => either,
            (left, right) if left == right => left,
            _ => Values::Several,
        }
    }
}

impl Diagnosis<'_> {
    pub(super) fn fixed_value(&mut self, id: InstanceId, value: ValueId) -> Option<Constant> {
        if let Values::One(constant) = self.values((id, value)) { Some(constant) } else { None }
    }

    /// The user's code, and the methods that are written for it.
    fn is_followed(&self, id: InstanceId) -> bool {
        let owner = self.env.definitions[self.definition(id)].owner;
        self.is_users(id) || owner.is_some_and(|owner| !self.env.classes[owner].library)
    }

    fn stores(&mut self) -> Rc<Stores> {
        if let Some(stores) = &self.fixed.stores {
            return stores.clone();
        }
        let mut stores = Stores::default();
        for id in self.reach.order.iter().copied().filter(|&id| self.is_followed(id)) {
            let instance = self.solution.instance(id);
            for node in instance.live_nodes() {
                let (_, Part::Step(step)) = instance.plan.part(node) else { continue };
                stores.steps.insert((id, step.result), node);
                match step.operation {
                    Operation::SetAttribute { object, name, value } => {
                        stores.fields.entry(name).or_default().push((instance.values[object], (id, value)))
                    }
                    Operation::StoreGlobal { global, value, .. } => {
                        stores.globals.entry(global).or_default().push((id, value))
                    }
                    _ => {}
                }
            }
        }
        self.fixed.stores.insert(Rc::new(stores)).clone()
    }

    fn values(&mut self, source: Source) -> Values {
        let ty = self.solution.instance(source.0).values[source.1];
        if let Some(constant) = self.solution.types.constant(ty) {
            return Values::One(constant.clone());
        }
        if let Some(known) = self.fixed.known.get(&source) {
            return known.clone();
        }
        if ty == Ty::NEVER {
            return Values::None;
        }
        if !self.is_followed(source.0) || self.fixed.depth >= DEEPEST {
            return Values::Several;
        }
        self.fixed.known.insert(source, Values::None);
        self.fixed.depth += 1;
        let values = self.trace(source);
        self.fixed.depth -= 1;
        self.fixed.known.insert(source, values.clone());
        values
    }

    fn any_of(&mut self, sources: impl IntoIterator<Item = Source>) -> Values {
        sources.into_iter().fold(Values::None, |so_far, source| match so_far {
            Values::Several => so_far,
            _ => so_far.or(self.values(source)),
        })
    }

    fn trace(&mut self, (id, value): Source) -> Values {
        let plan = self.solution.instance(id).plan.clone();
        if let Some(position) = plan.parameters().iter().position(|&parameter| parameter == value) {
            let given: Option<Vec<_>> =
                self.callers[id].iter().map(|&site| self.argument(site, id, position)).collect();
            return given.filter(|given| !given.is_empty()).map_or(Values::Several, |given| self.any_of(given));
        }
        let Some(&node) = self.stores().steps.get(&(id, value)) else {
            return self.any_of(incoming(&plan.body, value).map(|(_, argument)| (id, argument)));
        };
        let (_, Part::Step(step)) = plan.part(node) else { return Values::Several };
        let computed = match step.operation {
            Operation::Narrow { value, .. } | Operation::RequireBound { value, .. } => return self.values((id, value)),
            Operation::LoadGlobal(global) => return self.values_of_global(global),
            Operation::GetAttribute { object, name } => {
                let members = self.solution.types.members(self.solution.instance(id).values[object]);
                return members
                    .iter()
                    .fold(Values::None, |so_far, &member| so_far.or(self.values_of_field(member, name)));
            }
            Operation::Test(value, Test::IsNone) => {
                self.fixed_value(id, value).map(|it| Constant::Bool(it == Constant::None))
            }
            Operation::Operator(operator, ref operands) => {
                let operands: Option<Vec<_>> = operands.iter().map(|&operand| self.fixed_value(id, operand)).collect();
                operands.and_then(|operands| match operator {
                    Operator::Truth | Operator::Not => {
                        Some(Constant::Bool(truth(&operands[0]) == (operator == Operator::Truth)))
                    }
                    _ => fold(operator, &operands),
                })
            }
            _ => None,
        };
        computed.map_or(Values::Several, Values::One)
    }

    fn values_of_global(&mut self, global: GlobalId) -> Values {
        let stores = self.stores();
        // A module or a class is a literal, and only they can be given a variable through an attribute.
        let patches = stores.fields.get(&self.env.globals[global].name).into_iter().flatten();
        let patches = patches.filter(|&&(owner, _)| !self.solution.types.summary(owner).has_cells).map(|it| it.1);
        let sources: Vec<_> = stores.globals.get(&global).into_iter().flatten().copied().chain(patches).collect();
        if sources.is_empty() { Values::Several } else { self.any_of(sources) }
    }

    fn values_of_field(&mut self, object: Member, name: Symbol) -> Values {
        let mut world = self.solution.world(self.env);
        let class = match world.types.member_constant(object) {
            Some(&Constant::Class(class)) => class,
            _ => world.class_of(object),
        };
        let shared = match world.lookup(class, name) {
            Some((_, ClassMember::Variable(global))) => self.values_of_global(global),
            None if matches!(object, Member::Cell(_)) => Values::None,
            _ => return Values::Several,
        };
        let (stores, types) = (self.stores(), &mut self.solution.types);
        let object = types.single(object);
        let object = types.canonical(object);
        let mut sources = stores.fields.get(&name).cloned().unwrap_or_default();
        sources.retain(|&(owners, _)| {
            let owners = types.canonical(owners);
            types.covers(owners, object)
        });
        if sources.is_empty() && shared == Values::None {
            return Values::Several;
        }
        shared.or(self.any_of(sources.into_iter().map(|(_, source)| source)))
    }

    /// What a call that is written out plainly gives one of the callee's parameters.
    fn argument(&self, site: Site, callee: InstanceId, position: usize) -> Option<Source> {
        let caller = self.solution.instance(site.0);
        let (_, Part::Step(step)) = caller.plan.part(site.1) else { return None };
        let (Operation::Call { arguments, .. } | Operation::CallMethod { arguments, .. }) = &step.operation else {
            return None;
        };
        let Arguments { positional, keywords, star: None, double_star: None } = arguments else { return None };
        let definition = &self.env.definitions[self.definition(callee)];
        let index = position.checked_sub(usize::from(definition.closure)).filter(|_| self.is_followed(site.0))?;
        let parameter = &definition.parameters[index];
        if let Some(&(_, value)) = keywords.iter().find(|&&(name, _)| name == parameter.name) {
            return Some((site.0, value));
        }
        let receiver = self.solution.instance(callee).parameters().nth(usize::from(definition.closure));
        let is_static = definition.owner.is_none_or(|owner| {
            matches!(self.env.classes[owner].members.get(&definition.name), Some(ClassMember::StaticMethod(_)))
        });
        let is_implicit = !is_static && positional.first().map(|&first| caller.values[first]) != receiver;
        let is_by_position = matches!(parameter.kind, ParameterKind::Positional | ParameterKind::PositionalOnly);
        Some((site.0, *positional.get(index.checked_sub(usize::from(is_implicit))?).filter(|_| is_by_position)?))
    }
}
