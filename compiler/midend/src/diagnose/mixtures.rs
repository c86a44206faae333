//! Finds the classes that a program mixes on purpose: in a dict that serves as a record, after a tag in a tuple, or with
//! `False` for "nothing". The program knows which of them it has where the types do not, so a warning would be noise.

use rustc_hash::FxHashSet;
use xc_frontend::{Operation, Operator, Step};

use super::Diagnosis;
use crate::plan::Part;
use crate::semantics::{Failure, FailureKind};
use crate::solver::InstanceId;
use crate::types::{Member, Ty};

const NUMBERS: [&str; 4] = ["bool", "int", "float", "complex"];

impl Diagnosis<'_> {
    pub(super) fn follows_from_a_mixture(&self, failure: &Failure) -> bool {
        // Tuples of several lengths are told apart by a tag, or by their length.
        let is_about_length = matches!(failure.kind, FailureKind::Raises(class)
            if ["IndexError", "ValueError"].contains(&self.env.classes[class].name.as_str()));
        let is_about_a_sentinel = failure.message.contains("'object'");
        is_about_length || is_about_a_sentinel || self.names_a_mixed_class(&failure.message)
    }

    pub(super) fn names_a_mixed_class(&self, text: &str) -> bool {
        let mut words = text.split(|character: char| !character.is_alphanumeric() && character != '_');
        words.any(|word| self.mixed_classes.contains(word))
    }

    pub(super) fn mixed_classes(&mut self, instances: &[InstanceId]) -> FxHashSet<&'static str> {
        let (mut types, mut indexed) = (FxHashSet::default(), FxHashSet::default());
        for instance in instances.iter().map(|&id| &self.solution.instances[id]) {
            types.extend(instance.values.values().copied());
            for step in instance.plan.body.blocks.values().flat_map(|block| &block.steps) {
                if let Operation::Operator(Operator::GetItem | Operator::SetItem, operands) = &step.operation {
                    indexed.insert(instance.values[operands[0]]);
                }
            }
        }
        let mut mixed = self.classes_under_computed_names();
        for ty in types {
            mixed.extend(self.mixture(ty).into_iter().filter(|&name| name == "bool"));
            for &member in self.solution.types.members(ty).iter() {
                for place in self.places(member, indexed.contains(&ty)) {
                    mixed.extend(self.mixture(place));
                }
            }
        }
        mixed
    }

    /// A computed name mixes all the attributes that it might be.
    fn classes_under_computed_names(&mut self) -> FxHashSet<&'static str> {
        let mut types = Vec::new();
        for instance in self.reach.order.iter().map(|&id| &self.solution.instances[id]) {
            for (node, _) in instance.all_facts().filter(|(_, facts)| facts.is_speculative) {
                if let (_, Part::Step(Step { result, operation: Operation::Call { arguments, .. }, .. })) =
                    instance.plan.part(node)
                {
                    types
                        .extend(arguments.positional.get(2).into_iter().chain([result]).map(|&it| instance.values[it]));
                }
            }
        }
        let mut world = self.solution.world(self.env);
        let members: Vec<_> = types.into_iter().flat_map(|ty| world.types.members(ty).to_vec()).collect();
        members.into_iter().map(|member| world.class_name(member).as_str()).collect()
    }

    /// The types of the places in a container that a program can tell apart by their keys.
    fn places(&mut self, container: Member, is_indexed: bool) -> Vec<Ty> {
        let contents = self.solution.contents(self.env, container);
        match self.solution.world(self.env).class_name(container).as_str() {
            "tuple" | "list" | "deque" | "set" | "frozenset" if !is_indexed => Vec::new(),
            _ => contents,
        }
    }

    /// The classes in a type, unless they are all numbers or all the user's, which are meant to be used alike.
    fn mixture(&mut self, ty: Ty) -> Vec<&'static str> {
        let mut world = self.solution.world(self.env);
        let members = world.types.members(ty);
        let classes: Vec<_> = members.iter().map(|&member| world.visible_class(member)).collect();
        let classes = classes.into_iter().map(|class| &world.env.classes[class]);
        let classes: Vec<_> = classes.filter(|class| !["NoneType", "object"].contains(&class.name.as_str())).collect();
        let families: FxHashSet<_> = classes
            .iter()
            .map(|class| match class.name.as_str() {
                _ if !class.library => "the user's",
                name if NUMBERS.contains(&name) => "number",
                name => name,
            })
            .collect();
        if families.len() > 1 { classes.iter().map(|class| class.name.as_str()).collect() } else { Vec::new() }
    }
}
