//! Types as a user would write them.

use indexmap::IndexSet;
use xc_frontend::{ClassId, ClassKind, Constant, Environment, KnownClass, Marker};

use crate::solver::Solution;
use crate::types::{CellId, CellKind, Member, Ty};

/// A brief description names this many members of a union.
const BRIEF_MEMBERS: usize = 5;

pub struct Describer<'a> {
    solution: &'a mut Solution,
    env: &'a Environment,
    depth: u32,
    most_members: usize,
    /// The containers that are being described, which may hold themselves.
    open: Vec<Member>,
    /// The classes that have been named.
    pub classes: IndexSet<ClassId>,
}

impl<'a> Describer<'a> {
    pub fn brief(solution: &'a mut Solution, env: &'a Environment) -> Describer<'a> {
        Describer { depth: 2, most_members: BRIEF_MEMBERS, ..Describer::full(solution, env) }
    }

    pub fn full(solution: &'a mut Solution, env: &'a Environment) -> Describer<'a> {
        Describer { solution, env, depth: 6, most_members: usize::MAX, open: Vec::new(), classes: IndexSet::new() }
    }

    /// Empty for a parameter that is left to its default.
    pub fn describe(&mut self, ty: Ty) -> String {
        self.describe_all(&[ty])
    }

    /// The union of the types, which leaves their cells apart.
    pub fn describe_all(&mut self, types: &[Ty]) -> String {
        let mut members = Vec::new();
        for &ty in types {
            let ty = self.solution.types.canonical(ty);
            members.extend(self.solution.types.members(ty).iter().take(self.most_members.saturating_add(1)));
        }
        if members.is_empty() {
            return "Never".to_owned();
        }
        let mut names: Vec<_> = members.into_iter().filter_map(|member| self.member(member)).collect();
        names.sort_by(|left, right| (left == "None", left).cmp(&(right == "None", right)));
        names.dedup();
        if names.len() > self.most_members {
            names.splice(self.most_members.., ["...".to_owned()]);
        }
        names.join(" | ")
    }

    fn class(&mut self, class: ClassId) -> String {
        self.classes.insert(class);
        self.env.classes[class].name.to_string()
    }

    fn member(&mut self, member: Member) -> Option<String> {
        match self.solution.types.member_constant(member) {
            Some(Constant::Marker(Marker::Unbound)) => return None,
            Some(Constant::Marker(marker)) => return Some(format!("{marker:?}")),
            Some(Constant::None) => return Some("None".to_owned()),
            Some(&Constant::Class(class)) => return Some(format!("type[{}]", self.class(class))),
            _ => {}
        }
        let mut world = self.solution.world(self.env);
        let (own, class) = (world.class_of(member), world.visible_class(member));
        if let Member::Cell(cell) = member {
            let is_box = own == world.class(KnownClass::Box);
            let (cell, is_generator) =
                (world.types.root(cell), matches!(world.env.classes[own].kind, ClassKind::Generator { .. }));
            if is_generator && class != world.class(KnownClass::Generator) {
                return Some(
                    if class == world.class(KnownClass::Coroutine) { "Coroutine" } else { "AsyncGenerator" }.to_owned(),
                );
            }
            if is_generator {
                let items = self.yielded(cell);
                return Some(self.applied("Generator", member, &items));
            }
            let fields: Vec<_> = self.solution.slots().fields_of(cell).into_iter().map(|(_, ty)| ty).collect();
            if is_box {
                return Some(self.describe_all(&fields));
            }
            if self.solution.types.cell_kind(cell) == CellKind::Buffer {
                return Some(self.applied("Buffer", member, &fields));
            }
        }
        let mut world = self.solution.world(self.env);
        if class == world.class(KnownClass::Function) || class == world.class(KnownClass::Method) {
            return Some("Callable".to_owned());
        }
        let name = self.class(class);
        let contents = self.solution.contents(self.env, member);
        let text = self.applied(&name, member, &contents);
        Some(if own == class { text } else { text.strip_suffix(']').map_or(name, |open| format!("{open}, ...]")) })
    }

    /// `name[parts]`, unless the parts are unknown or too deep.
    fn applied(&mut self, name: &str, container: Member, parts: &[Ty]) -> String {
        if parts.iter().all(|&ty| ty == Ty::NEVER)
            || self.open.len() >= self.depth as usize
            || self.open.contains(&container)
        {
            return name.to_owned();
        }
        self.open.push(container);
        let parts: Vec<_> = parts.iter().map(|&ty| self.describe(ty)).collect();
        self.open.pop();
        format!("{name}[{}]", parts.join(", "))
    }

    /// What a generator yields. Finding that takes a search, which a brief description does without.
    fn yielded(&mut self, frame: CellId) -> Vec<Ty> {
        if self.most_members == BRIEF_MEMBERS {
            return Vec::new();
        }
        let solution = &mut *self.solution;
        let frame = solution.types.single(Member::Cell(frame));
        let stop = solution.types.literal(&Constant::Marker(Marker::Stop));
        let resumes: Vec<_> = solution
            .instance_ids()
            .filter(|&id| self.env.definitions[solution.instance(id).routine.definition()].marks.resumes)
            .collect();
        let own = resumes.into_iter().rfind(|&id| {
            let first = solution.instance(id).parameters().next();
            first.map(|first| solution.types.canonical(first)) == Some(frame)
        });
        let result = own.map(|id| solution.result_of(id));
        result.map(|result| solution.types.without(result, stop)).into_iter().collect()
    }
}
