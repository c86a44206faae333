//! Answers an editor's questions about a solved program.

mod completion;
mod description;
mod fixes;

use std::collections::{BTreeMap, BTreeSet};

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;
use xc_frontend::{Binding, ClassId, Constant, Definition, Environment, Mention, Role, Span, Symbol};

pub use completion::{Candidate, CandidateKind};
pub use description::Description;

use crate::semantics::Variable;
use crate::solver::{InstanceId, Solution};
use crate::types::{CellId, CellKind, Member, Ty};

pub struct Navigator<'a> {
    solution: Solution,
    env: &'a Environment,
    /// By the expression that each ends.
    mentions: BTreeMap<Span, Mention>,
    observed: BTreeMap<Span, Vec<(InstanceId, Ty)>>,
    /// For each variable, by its definition, all that it is seen to hold.
    held: FxHashMap<Span, BTreeSet<Ty>>,
    /// Those of each of the user's functions, by its name's place.
    instances: FxHashMap<Span, Vec<InstanceId>>,
    first_stores: FxHashMap<(ClassId, Symbol), Option<Span>>,
}

impl<'a> Navigator<'a> {
    /// The environment must have been made for an editor.
    pub fn new(solution: Solution, env: &'a Environment) -> Navigator<'a> {
        let observed = solution.observations(env);
        let mentions: BTreeMap<_, _> = env.mentions().into_iter().map(|mention| (mention.whole, mention)).collect();
        let mut held = FxHashMap::<_, BTreeSet<_>>::default();
        for (span, mention) in &mentions {
            if let Role::Variable { definition: Some(definition), .. } = mention.role {
                held.entry(definition).or_default().extend(observed.get(span).into_iter().flatten().map(|it| it.1));
            }
        }
        let mut instances = FxHashMap::<_, Vec<_>>::default();
        for id in solution.users_instances(env) {
            let function = &env.definitions[solution.instance(id).routine.definition()];
            instances.entry(function.span).or_default().extend((!function.marks.resumes).then_some(id));
        }
        Navigator { solution, env, mentions, observed, held, instances, first_stores: FxHashMap::default() }
    }

    pub fn definitions(&mut self, cursor: Span) -> Vec<Span> {
        self.mention_at(cursor).map(|mention| self.definitions_of(&mention)).unwrap_or_default()
    }

    /// In the user's files, the definitions included.
    pub fn references(&mut self, cursor: Span) -> Vec<Span> {
        let Some(subject) = self.mention_at(cursor) else { return Vec::new() };
        let wanted = self.definitions_of(&subject);
        // Only an import gives a thing another name.
        let written = |span: &Span| self.env.files[span.file].text.get(span.start as usize..span.end as usize);
        let names: Vec<_> = wanted.iter().filter_map(written).chain([subject.name.as_str()]).collect();
        let may_match = |it: &&Mention| matches!(it.role, Role::Variable { .. }) || names.contains(&it.name.as_str());
        let mut found: Vec<_> = self.mentions.values().filter(may_match).cloned().collect();
        found.retain(|mention| self.definitions_of(mention).iter().any(|definition| wanted.contains(definition)));
        Vec::from_iter(BTreeSet::from_iter(found.iter().map(|mention| mention.span)))
    }

    fn mention_at(&self, cursor: Span) -> Option<Mention> {
        self.mentions.values().filter(|mention| mention.span.contains(cursor)).max_by_key(|it| it.span).cloned()
    }

    fn definitions_of(&mut self, mention: &Mention) -> Vec<Span> {
        let name = mention.name;
        let found: BTreeSet<_> = match mention.role {
            Role::Variable { definition, .. } | Role::Imported { definition, .. } => definition.into_iter().collect(),
            Role::Attribute { object, .. } => {
                self.owners(object).into_iter().filter_map(|owner| self.attribute_definition(owner, name)).collect()
            }
            Role::Keyword { callee } => {
                self.keywords(callee).into_iter().filter(|it| it.0 == name).map(|it| it.1).collect()
            }
        };
        found.into_iter().collect()
    }

    fn attribute_definition(&mut self, owner: Member, name: Symbol) -> Option<Span> {
        if let Some(&Constant::Module(module)) = self.solution.types.member_constant(owner) {
            return self.env.definition_in_module(module, name);
        }
        let class = self.class_of(owner);
        let mut order = self.env.classes[class].order.iter();
        order.find_map(|&class| self.env.definition_in_class(class, name)).or_else(|| self.first_store(class, name))
    }

    /// A field is defined where it is first assigned. A method of its class comes before other code.
    fn first_store(&mut self, class: ClassId, name: Symbol) -> Option<Span> {
        if let Some(&known) = self.first_stores.get(&(class, name)) {
            return known;
        }
        let stores = self.mentions.values().filter_map(|mention| match mention.role {
            Role::Attribute { object, is_store: true } if mention.name == name => Some((object, mention.span)),
            _ => None,
        });
        let order = &self.env.classes[class].order;
        let ranked = Vec::from_iter(stores).into_iter().filter_map(|(object, span)| {
            let in_method = self.evident_class(object).and_then(|own| order.iter().rev().position(|&it| it == own));
            let mut may_be = || self.owners(object).into_iter().any(|owner| self.class_of(owner) == class);
            Some((in_method.or_else(|| may_be().then_some(usize::MAX))?, span))
        });
        let first = ranked.min().map(|(_, span)| span);
        *self.first_stores.entry((class, name)).or_insert(first)
    }

    /// The names that a call may give its arguments by, each with its definition.
    fn keywords(&mut self, callee: Span) -> Vec<(Symbol, Span)> {
        let mut functions = self.mentions.get(&callee).cloned().map(|it| self.definitions_of(&it)).unwrap_or_default();
        let mut keywords = Vec::new();
        for owner in self.owners(callee) {
            match self.solution.types.member_constant(owner) {
                Some(&Constant::Function(function)) => functions.push(self.env.definitions[function].span),
                Some(&Constant::Class(class)) => match self.attribute_definition(owner, "__init__".into()) {
                    Some(written) if !self.env.files[written.file].library || self.env.classes[class].library => {
                        functions.push(written)
                    }
                    _ => {
                        let classes = self.env.classes[class].order.iter().map(|&class| &self.env.classes[class]);
                        let fields = classes.flat_map(|class| class.fields.keys().copied());
                        keywords
                            .extend(fields.filter_map(|name| Some((name, self.attribute_definition(owner, name)?))));
                    }
                },
                _ => {}
            }
        }
        for function in functions.into_iter().filter_map(|span| self.function_at(span)) {
            use xc_frontend::ParameterKind::{KeywordOnly, Positional};
            let named = function.parameters.iter().filter(|it| matches!(it.kind, Positional | KeywordOnly));
            keywords
                .extend(named.filter(|it| !["self", "cls"].contains(&it.name.as_str())).map(|it| (it.name, it.span)));
        }
        keywords
    }

    /// The function whose `def` has its name there.
    fn function_at(&self, span: Span) -> Option<&'a Definition> {
        let mut definitions = self.env.definitions.iter().map(|(_, definition)| definition);
        let follows_def = self.env.files[span.file].text.get(..span.start as usize)?.trim_end().ends_with("def");
        definitions.find(|definition| follows_def && definition.span == span && !definition.marks.resumes)
    }

    /// What an expression's attributes are looked for in. A class stands for its instances, where none is known.
    fn owners(&mut self, expression: Span) -> Vec<Member> {
        let mut types = self.types_of(expression);
        if types.is_empty() {
            types.extend(
                self.evident_class(expression).map(|class| self.solution.types.literal(&Constant::Class(class))),
            );
        }
        let types: Vec<_> = types.into_iter().map(|ty| self.solution.types.canonical(ty)).collect();
        Vec::from_iter(BTreeSet::from_iter(types.into_iter().flat_map(|ty| self.solution.types.members(ty).to_vec())))
    }

    fn evident_class(&self, expression: Span) -> Option<ClassId> {
        if let Role::Variable { instance_of, .. } = self.mentions.get(&expression)?.role { instance_of } else { None }
    }

    fn class_of(&mut self, owner: Member) -> ClassId {
        match self.solution.types.member_constant(owner) {
            Some(&Constant::Class(class)) => class,
            _ => self.solution.world(self.env).class_of(owner),
        }
    }

    /// Code that does not run yet has the types that its names have elsewhere.
    fn types_of(&mut self, expression: Span) -> Vec<Ty> {
        if let Some(seen) = self.observed.get(&expression) {
            return seen.iter().map(|&(_, ty)| ty).collect();
        }
        let Some(Mention { name, role, .. }) = self.mentions.get(&expression).cloned() else { return Vec::new() };
        match role {
            Role::Variable { constant: Some(constant), .. } => vec![self.solution.types.literal(&constant)],
            Role::Variable { definition, instance_of, .. } => match definition.and_then(|it| self.held.get(&it)) {
                Some(held) if !held.is_empty() => held.iter().copied().collect(),
                _ => instance_of.map(|class| self.instances_of(class)).unwrap_or_default(),
            },
            Role::Attribute { object, .. } => {
                self.owners(object).into_iter().filter_map(|owner| self.attribute_type(owner, name)).collect()
            }
            Role::Imported { from: Some(module), .. } => {
                let owner = self.solution.types.literal(&Constant::Module(module));
                self.solution.types.only(owner).and_then(|owner| self.attribute_type(owner, name)).into_iter().collect()
            }
            Role::Imported { .. } | Role::Keyword { .. } => Vec::new(),
        }
    }

    fn instances_of(&mut self, class: ClassId) -> Vec<Ty> {
        let types = &mut self.solution.types;
        let is_instance = |kind| matches!(kind, CellKind::Object(own) if self.env.classes[own].order.contains(&class));
        let mut cells: Vec<_> = (0..types.cell_count()).map(CellId::new).collect();
        cells.retain(|&cell| is_instance(types.cell_kind(cell)) && types.root(cell) == cell);
        cells.into_iter().map(|cell| types.single(Member::Cell(cell))).collect()
    }

    fn fields_of(&mut self, owner: Member) -> Vec<(Symbol, Ty)> {
        let Member::Cell(cell) = owner else { return Vec::new() };
        let cell = self.solution.types.root(cell);
        self.solution.slots().fields_of(cell)
    }

    fn attribute_type(&mut self, owner: Member, name: Symbol) -> Option<Ty> {
        let ty = match self.solution.types.member_constant(owner) {
            Some(&Constant::Module(module)) => match self.env.module_member(module, name)? {
                Binding::Constant(constant) => self.solution.types.literal(&constant),
                Binding::Submodule(inner, _) => self.solution.types.literal(&Constant::Module(inner)),
                Binding::Global(global) => self.solution.slots().variable_type(Variable::Declared(global)),
            },
            _ => self.fields_of(owner).into_iter().find(|&(field, _)| field == name)?.1,
        };
        (ty != Ty::NEVER).then_some(ty)
    }
}
