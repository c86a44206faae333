//! Tests that a value's type answers, and the narrowing that follows from them.

use xc_frontend::{self as source, ClassId, Constant, Intrinsic, KnownClass, Protocol, Test};

use super::{Machine, Value};
use crate::failure::{Mistake, Refusal};
use crate::solver::compared_mark;
use crate::types::{Member, Ty};

/// Which outcomes a test can have for one member.
#[derive(Clone, Copy, PartialEq)]
struct Outcomes {
    may_pass: bool,
    may_fail: bool,
}

impl Outcomes {
    const EITHER: Outcomes = Outcomes { may_pass: true, may_fail: true };

    fn sure(passes: bool) -> Outcomes {
        Outcomes { may_pass: passes, may_fail: !passes }
    }
}

type Read<'a> = &'a dyn Fn(source::ValueId) -> Value;

impl dyn Machine + '_ {
    pub(super) fn test(&mut self, value: Value, test: Test, read: Read) -> Option<Value> {
        match test {
            Test::IsInstance(classes) => self.is_instance(value, read(classes)),
            Test::HasClass(class)
                if self.is_wide(value)
                    && !self.types().covers(value.ty, Ty::RAISED)
                    && matches!(self.constant(read(class)), Some(Constant::Class(_))) =>
            {
                let passes = self.holds(value, |machine, member| machine.outcomes(member, test, read).may_pass);
                if passes.ty != Ty::FALSE {
                    self.note_comparison(read(class).ty, false);
                }
                Some(passes)
            }
            Test::HasClass(class) => {
                let actual = self.type_of(value)?;
                self.operator(source::Operator::Is, &[actual, read(class)])
            }
            _ => Some(self.holds(value, |machine, member| machine.outcomes(member, test, read).may_pass)),
        }
    }

    pub(super) fn narrow(&mut self, value: Value, test: Test, outcome: bool, read: Read) -> Option<Value> {
        let mut kept = self.members_where(value.ty, |machine, member| {
            let outcomes = machine.outcomes(member, test, read);
            if outcome { outcomes.may_pass } else { outcomes.may_fail }
        });
        if kept == Ty::BOOL && matches!(test, Test::Truthy) {
            kept = Value::from_bool(outcome).ty;
        }
        if kept == Ty::NEVER {
            return None;
        }
        let narrowed = self.convert(value, kept);
        let (Test::IsInstance(classes), true) = (test, outcome) else { return Some(narrowed) };
        self.separate(narrowed, Ty::RAISED, |machine, is_raised, value| {
            if !is_raised {
                return Some(value);
            }
            let members = Some(machine.raised_among(read(classes).ty)).filter(|&members| members != Ty::NEVER)?;
            Some(machine.open_raised(value, members))
        })
    }

    fn outcomes(&mut self, member: Member, test: Test, read: Read) -> Outcomes {
        let constant = self.types().member_constant(member).cloned();
        Outcomes::sure(match test {
            Test::IsNone => constant == Some(Constant::None),
            Test::IsNotImplemented => constant == Some(Constant::NotImplemented),
            Test::IsMarker(marker) => constant == Some(Constant::Marker(marker)),
            Test::IsInstance(classes) => return self.instance_outcomes(member, read(classes).ty),
            Test::HasClass(_) if member == Member::Raised => return Outcomes::EITHER,
            Test::HasClass(classes) => {
                let actual = Constant::Class(self.world().visible_class(member));
                let (actual, classes) = (self.literal(&actual).ty, read(classes).ty);
                return Outcomes { may_pass: self.types().covers(classes, actual), may_fail: classes != actual };
            }
            Test::HasMethod(name) => self.world().has_method(member, name),
            Test::IsCallable => self.world().is_callable(member),
            Test::IsSequence { length, starred } => match self.types().tuple_fields(member) {
                Some(fields) => fields.len() == length as usize || (starred && fields.len() > length as usize),
                None => self.world().has_method(member, Protocol::IsSequence.symbol()),
            },
            Test::Truthy => return self.fixed_truth(member).map_or(Outcomes::EITHER, Outcomes::sure),
        })
    }

    fn instance_outcomes(&mut self, member: Member, classes: Ty) -> Outcomes {
        let mut all = Outcomes { may_pass: false, may_fail: false };
        for &choice in self.types().members(classes).iter() {
            let outcomes = if let Some(class) = self.class_in(choice) {
                match self.passes_for(member, class) {
                    false if member == Member::Raised => Outcomes::EITHER,
                    passes => Outcomes::sure(passes),
                }
            } else if let Some(parts) = self.types().tuple_fields(choice) {
                parts.iter().fold(Outcomes::sure(false), |so_far, &part| {
                    let part = self.instance_outcomes(member, part);
                    Outcomes { may_pass: so_far.may_pass || part.may_pass, may_fail: so_far.may_fail && part.may_fail }
                })
            } else {
                Outcomes::EITHER
            };
            all = Outcomes { may_pass: all.may_pass || outcomes.may_pass, may_fail: all.may_fail || outcomes.may_fail };
        }
        all
    }

    /// The library's functions and methods are what CPython has in C, which users see as a class apart.
    fn passes_for(&mut self, member: Member, class: ClassId) -> bool {
        let asker = self.author();
        let mut world = self.world();
        let visible = world.is_built_in_function(member).then(|| world.visible_class(member));
        match visible.filter(|&visible| visible == class || !world.env.definitions[asker].library) {
            Some(visible) => {
                world.is_subclass(visible, class)
                    || (world.env.classes[class].required.is_some() && world.is_instance(member, class))
            }
            None => world.is_instance(member, class),
        }
    }

    fn class_in(&mut self, member: Member) -> Option<ClassId> {
        match self.types().member_constant(member) {
            Some(&Constant::Class(class)) => Some(class),
            _ => None,
        }
    }

    /// The raised exceptions that are instances of any class in a type of classes and tuples.
    fn raised_among(&mut self, classes: Ty) -> Ty {
        let mut parts = Vec::new();
        for &choice in self.types().members(classes).iter() {
            parts.extend(self.class_in(choice).map(|class| self.raised(class)));
            for &part in self.types().tuple_fields(choice).unwrap_or_default().iter() {
                parts.push(self.raised_among(part));
            }
        }
        self.types().join_all(&parts)
    }

    pub(super) fn is_instance(&mut self, value: Value, classes: Value) -> Option<Value> {
        self.any_class(classes, Intrinsic::IsInstance, &mut |machine, classes| {
            machine.note_comparison(classes, false);
            machine.separate(value, Ty::RAISED, |machine, is_raised, value| {
                if !is_raised || machine.instance_outcomes(Member::Raised, classes) == Outcomes::sure(true) {
                    return Some(
                        machine.holds(value, |machine, member| machine.instance_outcomes(member, classes).may_pass),
                    );
                }
                Some(match machine.raised_among(classes) {
                    Ty::NEVER => Value::from_bool(false),
                    members => machine.raised_is(value, members),
                })
            })
        })
    }

    pub(super) fn is_subclass(&mut self, class: Value, classes: Value) -> Option<Value> {
        if self.is_wide(class)
            && self.members_where(class.ty, |machine, member| machine.class_in(member).is_none()) == Ty::NEVER
        {
            return self.any_class(classes, Intrinsic::IsSubclass, &mut |machine, classes| {
                machine.note_comparison(classes, true);
                let bases = machine.known_classes(classes)?;
                Some(machine.holds(class, |machine, member| {
                    let class = machine.class_in(member);
                    class.is_some_and(|class| bases.iter().any(|&base| machine.world().is_subclass(class, base)))
                }))
            });
        }
        self.split(class, |machine, class| {
            let member = machine.member(class);
            let Some(class) = machine.class_in(member) else {
                return machine.mistake(Mistake::SubclassOfNoClass(member));
            };
            machine.any_class(classes, Intrinsic::IsSubclass, &mut |machine, classes| {
                machine.note_comparison(classes, true);
                let bases = machine.known_classes(classes)?;
                Some(Value::from_bool(bases.into_iter().any(|base| machine.world().is_subclass(class, base))))
            })
        })
    }

    pub(super) fn is_identical(&mut self, left: Value, right: Value) -> Option<Value> {
        let shared = self.members_where(left.ty, |machine, member| {
            let single = machine.types().single(member);
            machine.class_in(member).is_some() && machine.types().covers(right.ty, single)
        });
        for &class in self.types().members(shared).iter() {
            let class = self.types().single(class);
            self.note_comparison(class, true);
        }
        self.operator(source::Operator::Is, &[left, right])
    }

    /// Notes that the program asks after these classes. The library's own questions do not count, unless `is_relayed`.
    pub(super) fn note_comparison(&mut self, classes: Ty, is_relayed: bool) {
        for class in self.known_classes(classes).unwrap_or_default() {
            if self.env().classes[class].repetition.is_none() {
                continue;
            }
            let (asker, mut world) = (self.author(), self.world());
            let (classes_class, asker) = (world.class(KnownClass::Type), &world.env.definitions[asker]);
            let is_for_user =
                asker.owner.is_some_and(|owner| owner == classes_class || !world.env.classes[owner].library);
            if is_relayed || is_for_user || !asker.library {
                let mark = self.attached(&Constant::Class(class), compared_mark());
                self.widen_type(mark, Ty::NONE);
            }
        }
    }

    /// The classes in a type that is one class, or nested tuples of them.
    fn known_classes(&mut self, classes: Ty) -> Option<Vec<ClassId>> {
        let member = self.types().only(classes)?;
        if let Some(class) = self.class_in(member) {
            return Some(vec![class]);
        }
        let parts = self.types().tuple_fields(member)?;
        Some(parts.iter().map(|&part| self.known_classes(part)).collect::<Option<Vec<_>>>()?.concat())
    }

    /// Whether `test` holds for any of the classes. It is only given types whose classes are known.
    fn any_class(
        &mut self,
        classes: Value,
        builtin: Intrinsic,
        test: &mut dyn FnMut(&mut Self, Ty) -> Option<Value>,
    ) -> Option<Value> {
        self.split(classes, |machine, classes| {
            if machine.known_classes(classes.ty).is_some() {
                return test(machine, classes.ty);
            }
            if let Some(parts) = machine.tuple_items(classes) {
                let none = machine.all(&parts, &mut |machine, &part| {
                    let passes = machine.any_class(part, builtin, test)?;
                    Some(machine.not(passes))
                })?;
                return Some(machine.not(none));
            }
            let member = machine.member(classes);
            match machine.world().known_as(member) {
                Some(KnownClass::Tuple) => machine.refuse(Refusal::UnknownClasses(builtin)),
                _ => machine.mistake(Mistake::NoClasses(builtin, member)),
            }
        })
    }
}
