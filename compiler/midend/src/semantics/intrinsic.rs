//! The functions of `_xc.intrinsics` that deal with types, objects and tuples.

use indexmap::IndexMap;
use xc_frontend::{
    Annotation, ClassId, ClassKind, ClassMember, Constant, Initial, Intrinsic, KnownClass, Protocol, Symbol,
    private_name, static_symbol,
};
use xc_ssa as il;

use super::call::Arguments;
use super::numeric::{numeric, on_singles};
use super::{Machine, Value, Values};
use crate::failure::{Mistake, Refusal, Template};
use crate::solver::told_apart_mark;
use crate::types::{Member, RecordKind, Ty};
use crate::widths::Reach;

const LONGEST_SWITCHED_TUPLE: usize = 16;

impl dyn Machine + '_ {
    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &Arguments) -> Option<Value> {
        if arguments.star.is_some() || arguments.double_star.is_some() || !arguments.keywords.is_empty() {
            return self.refuse(Refusal::KeywordsForIntrinsic(intrinsic));
        }
        let arguments = &arguments.positional[..];
        if let Some((instruction, ty)) = numeric(intrinsic) {
            return self.compute(instruction, ty, arguments);
        }
        if let (Some(instruction), &[left, right]) = (on_singles(intrinsic), arguments) {
            return self.compute_single(instruction, left, right);
        }
        let special = self.memory_intrinsic(intrinsic, arguments).or_else(|| self.host_intrinsic(intrinsic, arguments));
        if let Some(result) = special.or_else(|| self.attribute_intrinsic(intrinsic, arguments)) {
            return result;
        }
        if let Some(result) = self.lifetime_intrinsic(intrinsic, arguments) {
            return Some(result);
        }
        match (intrinsic, arguments) {
            (Intrinsic::HasMethod, &[value, name]) => {
                let name = self.attribute_name(name)?;
                Some(self.holds(value, |machine, member| machine.world().has_method(member, name)))
            }
            (Intrinsic::IsOverridden, &[value, name]) => {
                let name = self.attribute_name(name)?;
                Some(self.holds(value, |machine, member| machine.world().is_overridden(member, name)))
            }
            (Intrinsic::IsDisabled, &[value, name]) => {
                let name = self.attribute_name(name)?;
                Some(self.holds(value, |machine, member| {
                    let mut world = machine.world();
                    let class = world.class_of(member);
                    world.lookup(class, name).is_some() && !world.defines(class, name)
                }))
            }
            (Intrinsic::IsCallable, &[value]) => {
                Some(self.holds(value, |machine, member| machine.world().is_callable(member)))
            }
            (Intrinsic::IsInstance, &[value, classes]) => self.is_instance(value, classes),
            (Intrinsic::IsSubclass, &[class, classes]) => self.is_subclass(class, classes),
            (Intrinsic::IsIdentical, &[left, right]) => self.is_identical(left, right),
            (Intrinsic::IsConstant, &[value]) => Some(Value::from_bool(self.constant(value).is_some())),
            (Intrinsic::IsCoroutineFunction, &[value]) => Some(self.holds(value, |machine, member| {
                machine.function_of(member).is_some_and(|id| machine.env().definitions[id].marks.coroutine)
            })),
            (Intrinsic::HasForeignCode, []) => Some(Value::from_bool(self.env().has_foreign_code())),
            (Intrinsic::MakesBigInts, []) => {
                Some(Value::from_bool(self.world().knowledge.widths.reach >= Reach::Sources))
            }
            (Intrinsic::ConvertsToBigInts, []) => {
                Some(Value::from_bool(self.world().knowledge.widths.reach >= Reach::Conversions))
            }
            (Intrinsic::HasSignedPowers, []) => Some(Value::from_bool(self.world().knowledge.widths.library_is_signed)),
            (Intrinsic::HasSingleFloats, []) => Some(Value::from_bool(self.env().has_single_floats())),
            (Intrinsic::IsFirmware, []) => Some(Value::from_bool(self.env().is_firmware())),
            (Intrinsic::IsFixedTuple, &[value]) => {
                Some(self.holds(value, |machine, member| machine.types().tuple_fields(member).is_some()))
            }
            (Intrinsic::SameMethod, &[left, right, name]) => self.same_method(left, right, name),
            (Intrinsic::HasOwnValue, &[class, name]) => {
                let name = self.attribute_name(name)?;
                self.with_class(class, |machine, class| match machine.env().classes[class].members.get(&name) {
                    Some(&ClassMember::Variable(global)) => {
                        if matches!(machine.env().globals[global].initial, Initial::Unbound)
                            && !machine.may_be_unset(global)
                        {
                            machine.assume_bound(global);
                        }
                        Some(machine.has_value(global))
                    }
                    member => Some(Value::from_bool(member.is_some())),
                })
            }
            (Intrinsic::IsToldApart, &[class]) => self.with_class(class, |machine, class| {
                let mark = machine.attached(&Constant::Class(class), told_apart_mark());
                Some(Value::from_bool(machine.peek(mark) != Ty::NEVER))
            }),
            (Intrinsic::AnnotatedClasses, &[function]) => self.split(function, Self::annotated_classes),
            (Intrinsic::ClassOf, &[value]) => self.type_of(value),
            (Intrinsic::Mistake, &[exception, message, ref subjects @ ..]) => {
                self.library_mistake(exception, message, subjects)
            }
            (Intrinsic::Unsupported, &[message, hint]) => {
                let message = self.literal_text(message).unwrap_or_else(|| "this is not supported".into()).into();
                let hint = self.literal_text(hint).unwrap_or_default().into();
                self.refuse(Refusal::Library { message, hint })
            }
            (Intrinsic::Make, &[class, ref fields @ ..]) => {
                self.with_class(class, |machine, class| machine.make(class, fields))
            }
            (Intrinsic::Allocate, &[class]) => self.with_class(class, Self::allocate_bare),
            (Intrinsic::StaticInstance, &[class]) => {
                self.with_class(class, |machine, class| Some(machine.static_object(class)))
            }
            (Intrinsic::AskOperand, &[operand, name, other]) => {
                let name = self.attribute_name(name)?;
                let able = self.members_where(operand.ty, |machine, member| machine.world().has_method(member, name));
                self.separate(operand, able, |machine, is_able, operand| match is_able {
                    true => machine
                        .split_open(operand, |machine, it| machine.call_special(it, name, &Arguments::of(&[other]))),
                    false => Some(machine.literal(&Constant::NotImplemented)),
                })
            }
            (Intrinsic::CallSpecial, &[object, name, ref rest @ ..]) => {
                let name = self.attribute_name(name)?;
                self.split_open(object, |machine, object| machine.call_special(object, name, &Arguments::of(rest)))
            }
            (Intrinsic::AsRaised, &[exception]) => self.raisable(exception),
            (Intrinsic::Throw, &[raised]) => {
                let raised = self.raisable(raised)?;
                self.throw(raised);
                None
            }
            (Intrinsic::TupleLength, &[tuple]) => {
                self.with_items(tuple, |machine, items| Some(machine.integer(items.len() as i64)))
            }
            (Intrinsic::TupleAt, &[tuple, index]) => {
                let index = self.as_int(index)?;
                self.with_items(tuple, |machine, items| machine.item_at(items, 0, index))
            }
            (Intrinsic::TupleConcat, &[first, second]) => self.with_items(first, |machine, first| {
                machine.with_items(second, |machine, second| machine.tuple(&[first, second].concat()))
            }),
            (Intrinsic::KeywordNames, &[keywords]) => self.split(keywords, |machine, keywords| {
                let names: Values =
                    machine.keyword_names(keywords)?.iter().map(|name| machine.text(name.as_str())).collect();
                machine.tuple(&names)
            }),
            (Intrinsic::KeywordValues, &[keywords]) => self.split(keywords, |machine, keywords| {
                let values = machine.fields(keywords);
                machine.tuple(&values)
            }),
            (Intrinsic::KeywordsOverride, &[first, second]) => {
                self.split_all(&mut Values::new(), &[first, second], &mut |machine, records| {
                    let mut keywords = IndexMap::new();
                    for &record in records {
                        keywords.extend(machine.keyword_names(record)?.iter().copied().zip(machine.fields(record)));
                    }
                    machine.keywords_record(&keywords.into_iter().collect::<Vec<_>>())
                })
            }
            (Intrinsic::ConstantLength | Intrinsic::ConstantOrd, &[text]) => {
                self.measure_literal(text, intrinsic == Intrinsic::ConstantOrd)
            }
            (Intrinsic::IntValue, &[value]) => self.as_int(value),
            (Intrinsic::FloatValue, &[value]) => self.as_float(value),
            (Intrinsic::Assume, &[value, low, high]) => self.assume(value, low, high),
            _ => self.mistake(Mistake::IntrinsicArguments(intrinsic, arguments.len())),
        }
    }

    /// LLVM makes a switch of these tests, and a table of that if the items are constants.
    fn item_at(&mut self, items: &[Value], first: usize, position: Value) -> Option<Value> {
        if items.len() <= 1 || items.len() > LONGEST_SWITCHED_TUPLE {
            return self.select_by_position(items, first, position, &mut |_, &item| Some(item));
        }
        let tested = self.integer(first as i64);
        let registers = [self.register(position), self.register(tested)];
        let is_first = self.compare(il::CompareOp::Eq, registers[0], registers[1]);
        self.branch(is_first, |machine, is_first| match is_first {
            true => Some(items[0]),
            false => machine.item_at(&items[1..], first + 1, position),
        })
    }

    pub(super) fn literal_text(&mut self, value: Value) -> Option<String> {
        match self.constant(value)? {
            Constant::Str(text) => Some(text.to_string()),
            _ => None,
        }
    }

    pub(super) fn attribute_name(&mut self, name: Value) -> Option<Symbol> {
        let Some(name) = self.literal_text(name) else {
            self.refuse(Refusal::ComputedName);
            return None;
        };
        // The frontend spells private names out where the library writes them, which is not where it passes them on.
        Some(name.strip_prefix('$').map_or_else(|| Symbol::from(&name), private_name))
    }

    pub(super) fn with_class(
        &mut self,
        class: Value,
        mut then: impl FnMut(&mut Self, ClassId) -> Option<Value>,
    ) -> Option<Value> {
        self.split(class, |machine, class| match machine.constant(class) {
            Some(Constant::Class(class)) => then(machine, class),
            _ => {
                let found = machine.member(class);
                machine.mistake(Mistake::ExpectedClass(found))
            }
        })
    }

    fn with_items(
        &mut self,
        tuple: Value,
        mut then: impl FnMut(&mut Self, &[Value]) -> Option<Value>,
    ) -> Option<Value> {
        let is_union = self.types().count(tuple.ty) > 1;
        self.split(tuple, |machine, tuple| match machine.tuple_items(tuple) {
            Some(items) => then(machine, &items),
            // `is_fixed_tuple` does not narrow, so the library has ruled this member out.
            None if is_union => machine.raise(KnownClass::TypeError, "expected a tuple of a fixed length"),
            None => machine.refuse(Refusal::UnknownLength),
        })
    }

    fn annotated_classes(&mut self, function: Value) -> Option<Value> {
        let member = self.member(function);
        let parameters = self.function_of(member).map(|id| self.env().definitions[id].parameters.clone());
        let parts = match parameters.into_iter().flatten().find_map(|parameter| parameter.annotation) {
            Some(Annotation::Union(parts)) => parts,
            whole => vec![whole.unwrap_or(Annotation::Any)],
        };
        let mut classes = Values::new();
        for part in parts {
            let class = match part {
                Annotation::Class(class, arguments) if arguments.is_empty() => class,
                Annotation::None => self.world().class(KnownClass::NoneType),
                _ => return self.refuse(Refusal::UnreadableAnnotation),
            };
            classes.push(self.literal(&Constant::Class(class)));
        }
        self.tuple(&classes)
    }

    fn same_method(&mut self, left: Value, right: Value, name: Value) -> Option<Value> {
        let name = self.attribute_name(name)?;
        let owner = |machine: &mut Self, member| {
            let class = machine.world().class_of(member);
            machine.world().lookup(class, name).map(|(owner, _)| owner)
        };
        // One test for each definition, which many classes may inherit.
        let mut groups: IndexMap<_, Vec<Member>> = IndexMap::new();
        for &member in self.types().members(left.ty).iter() {
            groups.entry(owner(self, member)).or_default().push(member);
        }
        let mut compare = |machine: &mut Self, index: usize, _| {
            let wanted = groups.get_index(index).map(|(&owner, _)| owner)?;
            Some(machine.holds(right, |machine, member| owner(machine, member) == wanted))
        };
        match &groups.values().map(|group| self.types().intern(group)).collect::<Vec<_>>()[..] {
            [_] => compare(self, 0, left),
            types => self.fork(left, types, &mut compare),
        }
    }

    fn library_mistake(&mut self, exception: Value, template: Value, subjects: &[Value]) -> Option<Value> {
        let text = self.literal_text(template).unwrap_or_else(|| "invalid operation".into());
        self.with_class(exception, |machine, exception| {
            machine.split_all(&mut Values::new(), subjects, &mut |machine, subjects| {
                let subjects = subjects.iter().map(|&subject| machine.member(subject)).collect();
                machine.mistake(Mistake::Library(exception, Template { text: text.as_str().into(), subjects }))
            })
        })
    }

    fn make(&mut self, class: ClassId, fields: &[Value]) -> Option<Value> {
        let owner = self.world().layout_owner(class);
        let names: Vec<Symbol> = self.env().classes[owner].fields.keys().copied().collect();
        if names.len() != fields.len() {
            return self.refuse(Refusal::MisusedIntrinsic);
        }
        let kept = names
            .iter()
            .zip(fields)
            .map(|(&name, &field)| self.as_declared(class, name, field))
            .collect::<Option<Values>>()?;
        match self.env().classes[class].kind {
            ClassKind::Value { distinct } => self.record(RecordKind::Value { class, distinct }, &kept),
            // A subclass of a value class has the same fields on the heap.
            _ => {
                let fields: Vec<_> = names.into_iter().zip(kept).collect();
                let object = self.allocate(class);
                for (name, value) in fields {
                    self.store(super::Lvalue::Field(object, name), value);
                }
                Some(object)
            }
        }
    }

    fn allocate_bare(&mut self, class: ClassId) -> Option<Value> {
        let caller = self.author();
        let mut world = self.world();
        let is_plain_new = Some(world.class(KnownClass::Object)) == world.env.definitions[caller].owner;
        let is_prepared = !is_plain_new || world.defines(class, Protocol::Prepare.symbol());
        let skips_init = !(world.env.classes[class].library && is_prepared)
            && world.env.classes[class].host.is_none()
            && world.constructor(class, static_symbol!("__new__")).is_none()
            && world.constructor(class, static_symbol!("__init__")).is_some();
        if skips_init {
            return self.refuse(Refusal::SkippedInitialiser(class));
        }
        Some(self.allocate(class))
    }

    pub fn raisable(&mut self, exception: Value) -> Option<Value> {
        let base = self.world().class(KnownClass::BaseException);
        let exceptions = self.members_where(exception.ty, |machine, member| machine.world().is_instance(member, base));
        self.separate(exception, exceptions, |machine, is_exception, exception| {
            if !is_exception {
                return machine.mistake_if(exceptions == Ty::NEVER, Mistake::NotAnException);
            }
            machine.separate(exception, Ty::RAISED, |machine, is_raised, exception| {
                Some(if is_raised { exception } else { machine.as_raised(exception) })
            })
        })
    }

    fn measure_literal(&mut self, text: Value, first_code: bool) -> Option<Value> {
        let number = match (self.constant(text), first_code) {
            (Some(Constant::Str(text)), false) => Some(text.chars().count() as i64),
            (Some(Constant::Bytes(data)), false) => Some(data.len() as i64),
            (Some(Constant::Str(text)), true) => text.chars().next().map(|character| character as i64),
            _ => None,
        };
        match number {
            Some(number) => Some(self.integer(number)),
            None => self.refuse(Refusal::ComputedText),
        }
    }

    fn assume(&mut self, value: Value, low: Value, high: Value) -> Option<Value> {
        let value = self.as_int(value)?;
        let (Some(Constant::Int(low)), Some(Constant::Int(high))) = (self.constant(low), self.constant(high)) else {
            return Some(value);
        };
        let value = self.register(value);
        Some(Value { ty: Ty::INT, register: self.emit(il::TypeId::I64, il::Operation::Assume { value, low, high }) })
    }
}
