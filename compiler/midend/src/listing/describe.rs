//! Types as a user would write them.

use indexmap::IndexSet;
use xc_frontend::{ClassId, ClassKind, Constant, Environment, Marker};

use crate::solver::Solution;
use crate::types::{Member, Ty};

/// A brief description names this many members of a union.
const BRIEF_MEMBERS: usize = 5;

pub struct Describer<'a> {
    solution: &'a mut Solution,
    env: &'a mut Environment,
    depth: u32,
    most_members: usize,
    /// The containers that are being described, which may hold themselves.
    open: Vec<Member>,
    /// The classes that have been named.
    pub classes: IndexSet<ClassId>,
}

impl<'a> Describer<'a> {
    pub fn brief(solution: &'a mut Solution, env: &'a mut Environment) -> Describer<'a> {
        Describer { depth: 2, most_members: BRIEF_MEMBERS, ..Describer::full(solution, env) }
    }

    pub fn full(solution: &'a mut Solution, env: &'a mut Environment) -> Describer<'a> {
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
        if matches!(world.env.classes[own].kind, ClassKind::Generator { .. }) {
            return Some("Generator".to_owned());
        }
        if class == world.class("function") || class == world.class("method") {
            return Some("Callable".to_owned());
        }
        let name = self.class(class);
        let contents = self.solution.contents(self.env, member);
        if contents.iter().all(|&ty| ty == Ty::NEVER)
            || self.open.len() >= self.depth as usize
            || self.open.contains(&member)
        {
            return Some(name);
        }
        self.open.push(member);
        let mut parts: Vec<_> = contents.into_iter().map(|ty| self.describe(ty)).collect();
        self.open.pop();
        parts.extend((own != class).then(|| "...".to_owned()));
        Some(format!("{name}[{}]", parts.join(", ")))
    }
}
