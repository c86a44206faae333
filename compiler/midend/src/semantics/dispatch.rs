//! Shares the choice among the members of a wide union between all the steps that make it.
//!
//! Such a step calls a *switch*, which divides the union among smaller switches, down to one *arm* for each member.
//! They are instances, and a member's number alone decides where it goes, so unions that differ little share most of
//! them. Lowering makes one function of a switch and all beneath it.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use xc_frontend::{
    Annotation, ClassId, ClassMember, Constant, DefinitionId, DefinitionKind, Hook, Protocol, Symbol, static_symbol,
};

use super::call::Arguments;
use super::{Machine, Routine, Value, Values};
use crate::types::{CellKind, Member, RecordKind, Ty, Types};
use crate::world::World;

/// A step chooses among this many members by itself, and a switch has this many branches.
const WIDEST_INLINE_UNION: usize = 1 << BITS_PER_SWITCH;
const BITS_PER_SWITCH: u32 = 4;

crate::id!(DispatchId, "dispatch");

/// What is done to each member.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Action {
    Call(CallForm),
    CallMethod(Symbol, CallForm),
    Get(Symbol),
    Set(Symbol),
    Is,
    TypeOf,
    /// Calls a `@split` definition.
    Split(DefinitionId),
}

/// How a call's arguments are written.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct CallForm {
    positional: usize,
    star: bool,
    keywords: Vec<Symbol>,
    double_star: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Dispatch {
    pub action: Action,
    pub operand_count: usize,
    /// Which operand is the union.
    pub subject: usize,
    /// A definition whose steps follow the same rules as those that share this.
    author: DefinitionId,
}

#[derive(Default)]
pub struct Dispatches {
    all: IndexSet<Dispatch, FxBuildHasher>,
    /// For the user's modules that were written for MicroPython, and for the others.
    authors: FxHashMap<bool, DefinitionId>,
    /// The members of a union that go through a switch, without and with literals among the other operands.
    routed: FxHashMap<(DispatchId, Ty, bool), Ty>,
}

impl Dispatches {
    fn intern(&mut self, dispatch: Dispatch) -> DispatchId {
        DispatchId::from_u32(self.all.insert_full(dispatch).0 as u32)
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Whether the routine stands for its callers' steps, and not for a `@split` definition.
    pub fn is_shared_step(&self, routine: Routine) -> bool {
        matches!(routine, Routine::Shared(_, id) if !matches!(self[id].action, Action::Split(_)))
    }
}

impl std::ops::Index<DispatchId> for Dispatches {
    type Output = Dispatch;

    fn index(&self, id: DispatchId) -> &Dispatch {
        &self.all[id.as_u32() as usize]
    }
}

impl CallForm {
    pub(super) fn of(arguments: &Arguments) -> (CallForm, Values) {
        let Arguments { positional, star, keywords, double_star } = arguments;
        let form = CallForm {
            positional: positional.len(),
            star: star.is_some(),
            keywords: keywords.iter().map(|&(name, _)| name).collect(),
            double_star: double_star.is_some(),
        };
        let named = keywords.iter().map(|(_, value)| value);
        (form, positional.iter().chain(star).chain(named).chain(double_star).copied().collect())
    }

    fn arguments(&self, values: &[Value]) -> Arguments {
        let mut values = values.iter().copied();
        Arguments {
            positional: values.by_ref().take(self.positional).collect(),
            star: self.star.then(|| values.next()).flatten(),
            keywords: self.keywords.iter().copied().zip(values.by_ref()).collect(),
            double_star: self.double_star.then(|| values.next()).flatten(),
        }
    }
}

impl dyn Machine + '_ {
    /// The definition whose rules the step follows: the user's or the library's, for CPython or for MicroPython.
    pub(super) fn author(&mut self) -> DefinitionId {
        match self.routine() {
            Routine::Shared(_, id) => self.world().knowledge.dispatches[id].author,
            routine => routine.definition(),
        }
    }

    pub(super) fn is_wide(&mut self, value: Value) -> bool {
        self.types().count(value.ty) > WIDEST_INLINE_UNION
    }

    /// Whether a call or an access goes through a switch. The library's do not, as each follows rules of its own.
    pub(super) fn shares_dispatch(&mut self, subject: Value) -> bool {
        self.is_wide(subject) && {
            let author = self.author();
            !self.env().definitions[author].library
        }
    }

    /// Does the action through a switch for the user's classes and functions, and in place for the other members.
    pub(super) fn share(&mut self, action: Action, subject: Value, others: &[Value]) -> Option<Value> {
        let (author, mut world) = (self.author(), self.world());
        let is_micropython = world.env.modules[world.env.definitions[author].module].micropython;
        let (home, dispatches) = (world.hook(Hook::Dispatch), &mut world.knowledge.dispatches);
        let author = match action {
            Action::Is | Action::TypeOf => home,
            _ => *dispatches.authors.entry(is_micropython).or_insert(author),
        };
        let id =
            dispatches.intern(Dispatch { action: action.clone(), operand_count: 1 + others.len(), subject: 0, author });
        let has_literals = others.iter().any(|other| world.types.erase(other.ty) != other.ty);
        let routed = world.routed_members(id, subject.ty, has_literals);
        self.separate(subject, routed, |machine, is_routed, subject| {
            if !is_routed {
                return machine.perform(&action, subject, others);
            }
            let mut operands = Values::from_elem(subject, 1);
            for &other in others {
                // A field keeps a constant, on which a flag's dead branch or a format may depend.
                let is_kept = matches!(action, Action::Set(_))
                    && !matches!(machine.constant(other), Some(Constant::Int(_) | Constant::Float(_)));
                operands.push(if is_kept { other } else { machine.erase(other) });
            }
            machine.enter(Routine::Shared(home, id), &operands)
        })
    }

    /// Calls a `@split` definition, some of whose arguments are unions.
    pub(super) fn call_split(&mut self, definition: DefinitionId, arguments: &[Value]) -> Option<Value> {
        let takes_pairs = self.env().definitions[definition].marks.takes_wide_pairs;
        if !takes_pairs || !arguments[..2].iter().all(|&operand| self.is_wide(operand)) {
            let dispatcher = self.dispatcher(definition, arguments);
            return self.enter(dispatcher, arguments);
        }
        let [lefts, rights] = [arguments[0], arguments[1]].map(|operand| {
            self.members_where(operand.ty, |machine, member| {
                let world = machine.world();
                matches!(subject_of(world.types, member), Some(Subject::Instance(class)) if !world.env.classes[class].library)
            })
        });
        self.separate(arguments[0], lefts, |machine, is_users_left, left| {
            machine.separate(arguments[1], rights, |machine, is_users_right, right| {
                let arguments = [&[left, right], &arguments[2..]].concat();
                let is_whole = is_users_left && is_users_right && machine.is_wide(left) && machine.is_wide(right);
                let routine =
                    if is_whole { Routine::Definition(definition) } else { machine.dispatcher(definition, &arguments) };
                machine.enter(routine, &arguments)
            })
        })
    }

    fn dispatcher(&mut self, definition: DefinitionId, arguments: &[Value]) -> Routine {
        let World { types, knowledge, .. } = self.world();
        let mut wide = (0..arguments.len()).filter(|&index| types.count(arguments[index].ty) > WIDEST_INLINE_UNION);
        let (Some(subject), None) = (wide.next(), wide.next()) else { return Routine::Dispatcher(definition) };
        let (action, operand_count) = (Action::Split(definition), arguments.len());
        let id = knowledge.dispatches.intern(Dispatch { action, operand_count, subject, author: definition });
        Routine::Shared(definition, id)
    }

    /// The one step of a switch or an arm.
    pub(super) fn run_shared(&mut self, id: DispatchId, operands: &[Value]) -> Option<Value> {
        let Dispatch { action, subject, .. } = self.world().knowledge.dispatches[id].clone();
        if self.types().count(operands[subject].ty) == 1 {
            return match action {
                Action::Split(definition) => self.dispatch(definition, operands),
                _ => self.perform(&action, operands[0], &operands[1..]),
            };
        }
        let (routine, groups) = (self.routine(), branches(self.types(), operands[subject].ty));
        let mut passed = Values::from(operands);
        self.fork(operands[subject], &groups, &mut |machine, _, group| {
            passed[subject] = group;
            machine.enter(routine, &passed)
        })
    }

    fn perform(&mut self, action: &Action, subject: Value, others: &[Value]) -> Option<Value> {
        match action {
            Action::Call(form) => self.call_each(subject, &form.arguments(others)),
            Action::CallMethod(name, form) => self.call_method_of_each(subject, *name, &form.arguments(others)),
            Action::Get(name) => self.get_attribute_of_each(subject, *name, others.first().copied()),
            Action::Set(name) => self.set_attribute_of_each(subject, *name, others[0]),
            Action::Is => self.each_is(subject, others[0]),
            Action::TypeOf => self.type_of_each(subject),
            Action::Split(_) => unreachable!("no step of the user's splits a definition"),
        }
    }
}

/// Divides a union by the first digit in which its members' numbers differ.
fn branches(types: &mut Types, ty: Ty) -> Vec<Ty> {
    let members = types.members(ty);
    let numbers: Vec<u32> = members.iter().map(|&member| number_of(types, member)).collect();
    let differing = numbers.iter().fold(0, |bits, number| bits | (number ^ numbers[0]));
    if members.len() <= WIDEST_INLINE_UNION || differing == 0 {
        return members.iter().map(|&member| types.single(member)).collect();
    }
    let shift = differing.ilog2() / BITS_PER_SWITCH * BITS_PER_SWITCH;
    let mut groups = vec![Vec::new(); WIDEST_INLINE_UNION];
    for (&member, number) in members.iter().zip(numbers) {
        groups[(number >> shift) as usize % WIDEST_INLINE_UNION].push(member);
    }
    groups.iter().filter(|group| !group.is_empty()).map(|group| types.intern(group)).collect()
}

fn number_of(types: &Types, member: Member) -> u32 {
    match subject_of(types, member) {
        Some(Subject::Instance(class) | Subject::Class(class)) => class.as_u32(),
        Some(Subject::Function(definition)) => definition.as_u32(),
        None => 0,
    }
}

/// The members of which a program can have any number.
#[derive(Clone, Copy)]
enum Subject {
    Instance(ClassId),
    Class(ClassId),
    /// Also a closure or a bound method.
    Function(DefinitionId),
}

fn subject_of(types: &Types, member: Member) -> Option<Subject> {
    match member {
        Member::Cell(cell) => match types.cell_kind(cell) {
            CellKind::Object(class) => Some(Subject::Instance(class)),
            CellKind::Closure(definition) => Some(Subject::Function(definition)),
            CellKind::Buffer => None,
        },
        Member::Record(record) => match types.record_of(record).kind {
            RecordKind::Value { class, .. } => Some(Subject::Instance(class)),
            RecordKind::Method(definition) => Some(Subject::Function(definition)),
            RecordKind::Tuple | RecordKind::Keywords(_) => None,
        },
        _ => match *types.member_constant(member)? {
            Constant::Class(class) => Some(Subject::Class(class)),
            Constant::Function(definition) => Some(Subject::Function(definition)),
            _ => None,
        },
    }
}

impl World<'_> {
    fn routed_members(&mut self, id: DispatchId, ty: Ty, has_literals: bool) -> Ty {
        if let Some(&known) = self.knowledge.dispatches.routed.get(&(id, ty, has_literals)) {
            return known;
        }
        let action = self.knowledge.dispatches[id].action.clone();
        let mut members = self.types.members(ty).to_vec();
        members.retain(|&member| {
            subject_of(self.types, member).is_some_and(|subject| {
                self.is_users_own(subject) && (!has_literals || self.ignores_literals(&action, subject))
            })
        });
        let routed = if members.len() > WIDEST_INLINE_UNION { self.types.intern(&members) } else { Ty::NEVER };
        self.knowledge.dispatches.routed.insert((id, ty, has_literals), routed);
        routed
    }

    fn is_users_own(&self, subject: Subject) -> bool {
        match subject {
            Subject::Instance(class) | Subject::Class(class) => !self.env.classes[class].library,
            Subject::Function(definition) => !self.env.definitions[definition].library,
        }
    }

    /// A switch is shared by steps with different literals, so it cannot serve a callee that wants their values.
    fn ignores_literals(&mut self, action: &Action, subject: Subject) -> bool {
        let callee = match (action, subject) {
            (Action::Call(_), Subject::Function(definition)) => Some(ClassMember::Method(definition)),
            (Action::Call(_), Subject::Instance(class)) => self.constructor(class, static_symbol!("__call__")),
            (Action::Call(_), Subject::Class(class)) => {
                let others = [Protocol::Construct.symbol(), static_symbol!("__new__"), Protocol::Prepare.symbol()];
                let is_plain = others.into_iter().all(|name| self.constructor(class, name).is_none());
                self.constructor(class, static_symbol!("__init__")).filter(|_| is_plain)
            }
            (Action::CallMethod(name, _), Subject::Instance(class) | Subject::Class(class)) => {
                self.lookup(class, *name).map(|(_, member)| member)
            }
            (Action::CallMethod(..), Subject::Function(_)) => None,
            (Action::Get(_) | Action::Set(_) | Action::Is | Action::TypeOf | Action::Split(_), _) => return true,
        };
        let Some(ClassMember::Method(id) | ClassMember::StaticMethod(id) | ClassMember::ClassMethod(id)) = callee
        else {
            return false;
        };
        let definition = &self.env.definitions[id];
        matches!(definition.kind, DefinitionKind::Python)
            && definition.parameters.iter().all(|parameter| parameter.annotation != Some(Annotation::Const))
    }
}
