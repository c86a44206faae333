//! Decides which instance each call refers to.

use std::hash::BuildHasher;

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use xc_frontend::{Annotation, Environment};

use super::{Instance, InstanceId, NodeState, Reach, Site, Solver};
use crate::semantics::Routine;
use crate::types::{CellId, CellKind, Ty};

/// How many of its creators a call looks through for its own routine.
const USER_ANCESTORS: usize = 1000;
const LIBRARY_ANCESTORS: usize = 64;
/// Recursion over older cells ends by itself, but shares its instance after this many levels.
const ALIKE_LEVELS: usize = 5;
const MOST_LEVELS: usize = 16;
const DEEPEST_CHAIN: u32 = 20_000;
/// With this many instances, calls of a user's function share one if their arguments hold the same types.
const SHARE_BY_CONTENTS: u32 = 64;
/// With this many, they share one if the arguments are of the same classes.
const SHARE_BY_CLASSES: u32 = 512;
/// With this many, it may not call itself at new types.
const MOST_RECURSIVE_INSTANCES: u32 = 4096;
const FINGERPRINT_DEPTH: u32 = 3;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    pub routine: Routine,
    pub arguments: SmallVec<[Ty; 4]>,
    /// For a `@fresh` function.
    pub site: Option<Site>,
}

#[derive(Default)]
pub struct Table {
    entries: Vec<(Key, InstanceId)>,
    by_key: FxHashMap<Key, usize>,
    /// The arguments that name each root cell, and the entries whose keys have each of those.
    by_cell: SecondaryMap<CellId, Vec<Ty>>,
    by_argument: FxHashMap<Ty, Vec<usize>>,
    by_fingerprint: FxHashMap<(Routine, u64), InstanceId>,
    counts: FxHashMap<Routine, u32>,
}

impl Solver {
    pub(super) fn root(&mut self, env: &Environment, routine: Routine, arguments: &[Ty]) -> InstanceId {
        let key = Key { routine, arguments: arguments.into(), site: None };
        let root = self.find(&key).unwrap_or_else(|| self.make(env, key, None));
        self.solution.instances[root].users += 1;
        root
    }

    fn find(&self, key: &Key) -> Option<InstanceId> {
        Some(self.solution.current(self.table.entries[*self.table.by_key.get(key)?].1))
    }

    /// A library function of plain values needs no decision, so its call need not wait.
    pub(super) fn find_or_make_simple(
        &mut self,
        env: &Environment,
        key: &Key,
        caller: InstanceId,
    ) -> Option<InstanceId> {
        if let Some(found) = self.find(key) {
            return Some(found);
        }
        let simple = self.is_simple(env, key)
            && self.solution.instances[caller].depth < DEEPEST_CHAIN
            && !self.solution.world(env).only_fails(key.routine);
        simple.then(|| self.make(env, key.clone(), Some(caller)))
    }

    fn is_simple(&self, env: &Environment, key: &Key) -> bool {
        env.definitions[key.routine.definition()].library
            && key.site.is_none()
            && !key.arguments.iter().any(|&ty| self.solution.types.summary(ty).has_cells)
    }

    pub(super) fn decide_waiting_calls(&mut self, env: &Environment) -> bool {
        let sites = std::mem::take(&mut self.agenda.waiting);
        self.decide_calls(env, sites, false)
    }

    pub(super) fn decide_failing_calls(&mut self, env: &Environment, reach: &Reach) -> bool {
        let (sites, unreached) =
            std::mem::take(&mut self.agenda.failing).into_iter().partition(|site| reach.contains(site.0));
        self.agenda.failing = unreached;
        self.decide_calls(env, sites, true)
    }

    fn decide_calls(&mut self, env: &Environment, mut sites: Vec<Site>, failing: bool) -> bool {
        // In the order of the source, so that the order of the work before does not show.
        sites.sort_by_cached_key(|&(id, node)| (self.solution.instances[id].plan.span(node), id, node));
        sites.dedup();
        let mut decided = false;
        for site in sites {
            let instance = &self.solution.instances[site.0];
            let Some(facts) = instance.facts(site.1).filter(|_| instance.replaced_by.is_none()) else { continue };
            let mut keys = facts.waiting.clone();
            keys.retain(|key| self.solution.world(env).only_fails(key.routine) == failing);
            for key in keys {
                self.decide(env, site, key);
                self.absorb_merges();
                self.agenda.push(&mut self.solution.instances, site);
                decided = true;
            }
        }
        decided
    }

    fn decide(&mut self, env: &Environment, site: Site, mut key: Key) {
        self.canonicalise(&mut key);
        if self.find(&key).is_some() || self.grow_in_place(env, site, &key) {
            return;
        }
        // A recursion is ended at the definitions on its way.
        if matches!(key.routine, Routine::Shared(..)) {
            self.make(env, key, Some(site.0));
            return;
        }
        let library = env.definitions[key.routine.definition()].library;
        let count = self.table.counts.get(&key.routine).copied().unwrap_or(0);
        let limit = if count == 0 {
            0
        } else if library {
            LIBRARY_ANCESTORS
        } else {
            USER_ANCESTORS
        };
        let ancestors = self.chain(site.0).take(limit).filter(|&id| self.solution.instances[id].routine == key.routine);
        let ancestors: Vec<_> = ancestors.collect();
        // A recursion through the user's code is ended there. The library may only be in use at two levels.
        let is_users = |id: InstanceId| !env.definitions[self.solution.instances[id].routine.definition()].library;
        let nearest_user = (library && !ancestors.is_empty())
            .then(|| self.chain(site.0).take(limit).find(|&id| is_users(id)))
            .flatten();
        let floor = nearest_user.map_or(0, |id| self.solution.instances[id].depth);
        if let Some(ancestor) = self.recursion_to_share(&ancestors, &key, floor) {
            return self.share(key, ancestor);
        }
        let runs_away = ancestors.len() >= MOST_LEVELS || (count > MOST_RECURSIVE_INSTANCES && !ancestors.is_empty());
        if (runs_away && !library) || self.solution.instances[site.0].depth >= DEEPEST_CHAIN {
            let facts = self.solution.instances[site.0].nodes[site.1 as usize].facts.as_mut();
            return facts.expect("a waiting call has facts").unbounded.push(key.routine);
        }
        let fingerprint = (!library && count >= SHARE_BY_CONTENTS)
            .then(|| self.fingerprint_of(&key, count >= SHARE_BY_CLASSES))
            .flatten();
        let alike = fingerprint.and_then(|fingerprint| self.table.by_fingerprint.get(&(key.routine, fingerprint)));
        if let Some(alike) =
            alike.map(|&alike| self.solution.current(alike)).filter(|&alike| self.same_structure(alike, &key))
        {
            self.solution.instances[alike].is_shared_when_alike = true;
            return self.share(key, alike);
        }
        let routine = key.routine;
        let made = self.make(env, key, Some(site.0));
        self.table.by_fingerprint.extend(fingerprint.map(|fingerprint| ((routine, fingerprint), made)));
    }

    fn canonicalise(&mut self, key: &mut Key) {
        key.arguments.iter_mut().for_each(|ty| *ty = self.solution.types.canonical(*ty));
    }

    fn key_of(&self, id: InstanceId) -> &Key {
        &self.table.entries[self.solution.instances[id].entry].0
    }

    /// The instance, its creator, and so on, without switches and arms.
    fn chain(&self, id: InstanceId) -> impl Iterator<Item = InstanceId> {
        let creators = std::iter::successors(Some(id), |&id| self.solution.instances[id].creator);
        creators.filter(|&id| !matches!(self.solution.instances[id].routine, Routine::Shared(..)))
    }

    /// Where the arguments have grown and nothing else calls the old instance, it grows with them.
    fn grow_in_place(&mut self, env: &Environment, site: Site, key: &Key) -> bool {
        let definition = &env.definitions[key.routine.definition()];
        let keeps_literals = |index: usize| {
            let parameter =
                index.checked_sub(usize::from(definition.closure)).and_then(|at| definition.parameters.get(at));
            parameter.is_some_and(|parameter| parameter.annotation == Some(Annotation::Const))
        };
        let facts = self.solution.instances[site.0].facts(site.1).expect("a waiting call has facts");
        let outgrown = facts.ever_called.iter().copied().find(|&id| {
            let (instance, old) = (&self.solution.instances[id], self.key_of(id));
            let mut pairs = old.arguments.iter().zip(&key.arguments).enumerate();
            instance.users == 1
                && instance.creator == Some(site.0)
                && instance.replaced_by.is_none()
                && (old.routine, old.site) == (key.routine, key.site)
                && !facts.targets.contains(&Some(id))
                && !self.is_simple(env, old)
                && pairs.all(|(index, (&old, &new))| {
                    old == new || (self.solution.types.covers(new, old) && !keeps_literals(index))
                })
        });
        let Some(id) = outgrown else { return false };
        let old = self.key_of(id).clone();
        self.table.by_key.remove(&old);
        self.solution.instances[id].entry = self.add_entry(key.clone(), id);
        self.pass_arguments(id, &key.arguments);
        true
    }

    /// A recursion that passes itself new objects of the same classes would never end, so those join the old ones.
    /// Ancestors less deep than `floor` are shared only after several levels.
    fn recursion_to_share(&self, ancestors: &[InstanceId], key: &Key, floor: u32) -> Option<InstanceId> {
        let current = ancestors.iter().map(|&ancestor| self.solution.current(ancestor));
        let alike: Vec<_> = current.filter(|&ancestor| self.same_structure(ancestor, key)).collect();
        let mut cells = Vec::new();
        key.arguments.iter().for_each(|&ty| self.solution.types.cells_in(ty, &mut cells));
        let made_beneath = |ancestor: InstanceId, cell: CellId| {
            let depth = self.solution.instances[ancestor].depth;
            let allocators =
                self.solution.slots.allocators[cell].into_iter().flat_map(|allocator| self.chain(allocator));
            allocators.take_while(|&id| self.solution.instances[id].depth >= depth).any(|id| id == ancestor)
        };
        alike.iter().copied().find(|&ancestor| {
            alike.len() >= ALIKE_LEVELS
                || self.key_of(ancestor).arguments == key.arguments
                || (self.solution.instances[ancestor].depth >= floor
                    && cells.iter().any(|&cell| made_beneath(ancestor, cell)))
        })
    }

    fn same_structure(&self, id: InstanceId, key: &Key) -> bool {
        let mut pairs = self.key_of(id).arguments.iter().zip(&key.arguments);
        pairs.all(|(&left, &right)| {
            self.solution.types.summary(left).structure == self.solution.types.summary(right).structure
        })
    }

    /// Makes the call's cells one with the instance's, which have the same structure.
    fn share(&mut self, mut key: Key, id: InstanceId) {
        for (own, given) in self.key_of(id).arguments.clone().into_iter().zip(key.arguments.clone()) {
            self.solution.types.join(own, given);
        }
        self.absorb_merges();
        self.canonicalise(&mut key);
        if self.find(&key).is_none() {
            self.solution.instances[id].users += 1;
            self.add_entry(key, id);
        }
    }

    fn fingerprint_of(&mut self, key: &Key, by_classes_alone: bool) -> Option<u64> {
        let depth = if by_classes_alone { 0 } else { FINGERPRINT_DEPTH };
        let parts: Option<Vec<_>> = key.arguments.iter().map(|&ty| self.fingerprint(ty, depth)).collect();
        Some(FxBuildHasher.hash_one(parts?))
    }

    /// A hash of the type and its cells' contents, unless a buffer within the depth is still empty.
    fn fingerprint(&mut self, ty: Ty, depth: u32) -> Option<u64> {
        let mut cells = Vec::new();
        if depth > 0 {
            self.solution.types.cells_in(ty, &mut cells);
        }
        let mut parts = Vec::new();
        for cell in cells {
            let cell = self.solution.types.root(cell);
            let fields = self.solution.slots.fields_of(cell);
            if fields.is_empty() && self.solution.types.cell_kind(cell) == CellKind::Buffer {
                return None;
            }
            for (name, field) in fields {
                parts.push((name.as_str(), self.fingerprint(field, depth - 1)?));
            }
        }
        Some(FxBuildHasher.hash_one((self.solution.types.summary(ty).structure, parts)))
    }

    fn make(&mut self, env: &Environment, key: Key, creator: Option<InstanceId>) -> InstanceId {
        let (routine, arguments) = (key.routine, key.arguments.clone());
        let plan = self.plan(env, routine);
        *self.table.counts.entry(routine).or_default() += 1;
        let instance = Instance {
            routine,
            values: SecondaryMap::with_default(Ty::NEVER),
            result: self.solution.slots.add(),
            nodes: std::iter::repeat_with(NodeState::default).take(plan.len()).collect(),
            plan,
            entry: self.add_entry(key, self.solution.instances.next_key()),
            creator,
            depth: creator.map_or(0, |creator| self.solution.instances[creator].depth + 1),
            users: 0,
            is_shared_when_alike: false,
            replaced_by: None,
        };
        let id = self.solution.instances.push(instance);
        self.pass_arguments(id, &arguments);
        self.agenda.make_live(&mut self.solution.instances, (id, 0));
        id
    }

    fn pass_arguments(&mut self, id: InstanceId, arguments: &[Ty]) {
        let plan = self.solution.instances[id].plan.clone();
        assert_eq!(plan.parameters().len(), arguments.len(), "a call gives one argument for each parameter");
        for (&parameter, &ty) in plan.parameters().iter().zip(arguments) {
            self.flow_into_value(id, parameter, ty);
        }
    }

    fn add_entry(&mut self, key: Key, id: InstanceId) -> usize {
        let entry = self.table.entries.len();
        key.arguments.iter().for_each(|&ty| self.index_argument(ty, entry));
        self.table.by_key.insert(key.clone(), entry);
        self.table.entries.push((key, id));
        entry
    }

    fn index_argument(&mut self, ty: Ty, entry: usize) {
        if !self.solution.types.summary(ty).has_cells {
            return;
        }
        let entries = self.table.by_argument.entry(ty).or_insert_with(|| {
            let mut cells = SmallVec::<[CellId; 4]>::new();
            self.solution.types.cells_in(ty, &mut cells);
            cells.into_iter().for_each(|cell| self.table.by_cell[cell].push(ty));
            Vec::new()
        });
        entries.push(entry);
    }

    /// Renames a merged cell in the keys. Where two keys become equal, the older instance takes the other's calls.
    pub(super) fn rekey(&mut self, merged: CellId) {
        let arguments = std::mem::take(&mut self.table.by_cell[merged]);
        let mut entries: Vec<_> =
            arguments.iter().filter_map(|ty| self.table.by_argument.remove(ty)).flatten().collect();
        entries.sort_unstable();
        entries.dedup();
        for entry in entries {
            let (mut key, id) = self.table.entries[entry].clone();
            if self.table.by_key.get(&key) != Some(&entry) {
                continue;
            }
            self.table.by_key.remove(&key);
            self.canonicalise(&mut key);
            let old = std::mem::replace(&mut self.table.entries[entry].0, key.clone());
            let rival = self.table.by_key.get(&key).copied();
            let (own, other) =
                (self.solution.current(id), rival.map(|rival| self.solution.current(self.table.entries[rival].1)));
            if other.is_none_or(|other| own < other) {
                let renamed = key.arguments.iter().zip(old.arguments).filter(|&(&new, old)| new != old);
                renamed.for_each(|(&ty, _)| self.index_argument(ty, entry));
                self.table.by_key.insert(key, entry);
            }
            if let Some(other) = other.filter(|&other| other != own) {
                let (winner, loser) = (own.min(other), own.max(other));
                self.solution.instances[loser].replaced_by = Some(winner);
                self.solution.instances[winner].users += 1;
                self.wake_watchers(self.solution.instances[loser].result);
            }
        }
    }
}
