//! Operators: folded on literals, direct on plain numbers, and otherwise left to the library's hooks.

use xc_frontend::{
    BinaryOperator, ClassMember, Comparison, Constant, Hook, KnownClass, Operator, Protocol, Symbol, static_symbol,
};
use xc_ssa as il;

use super::call::Arguments;
use super::dispatch::Action;
use super::fold::{self, fold};
use super::{Machine, Value, Values};
use crate::failure::Mistake;
use crate::types::{Member, Ty};

/// The hooks for the operator and for its augmented form, and its method.
fn binary_names(operator: BinaryOperator) -> (Hook, Hook, Symbol) {
    match operator {
        BinaryOperator::Add => (Hook::Add, Hook::Iadd, static_symbol!("__add__")),
        BinaryOperator::Sub => (Hook::Sub, Hook::Isub, static_symbol!("__sub__")),
        BinaryOperator::Mul => (Hook::Mul, Hook::Imul, static_symbol!("__mul__")),
        BinaryOperator::MatMul => (Hook::Matmul, Hook::Imatmul, static_symbol!("__matmul__")),
        BinaryOperator::TrueDiv => (Hook::Truediv, Hook::Itruediv, static_symbol!("__truediv__")),
        BinaryOperator::FloorDiv => (Hook::Floordiv, Hook::Ifloordiv, static_symbol!("__floordiv__")),
        BinaryOperator::Mod => (Hook::Mod, Hook::Imod, static_symbol!("__mod__")),
        BinaryOperator::Pow => (Hook::Pow, Hook::Ipow, static_symbol!("__pow__")),
        BinaryOperator::LShift => (Hook::Lshift, Hook::Ilshift, static_symbol!("__lshift__")),
        BinaryOperator::RShift => (Hook::Rshift, Hook::Irshift, static_symbol!("__rshift__")),
        BinaryOperator::And => (Hook::And, Hook::Iand, static_symbol!("__and__")),
        BinaryOperator::Or => (Hook::Or, Hook::Ior, static_symbol!("__or__")),
        BinaryOperator::Xor => (Hook::Xor, Hook::Ixor, static_symbol!("__xor__")),
    }
}

fn comparison_names(comparison: Comparison) -> (Hook, Symbol) {
    match comparison {
        Comparison::Eq => (Hook::Eq, static_symbol!("__eq__")),
        Comparison::Ne => (Hook::Ne, static_symbol!("__ne__")),
        Comparison::Lt => (Hook::Lt, static_symbol!("__lt__")),
        Comparison::Le => (Hook::Le, static_symbol!("__le__")),
        Comparison::Gt => (Hook::Gt, static_symbol!("__gt__")),
        Comparison::Ge => (Hook::Ge, static_symbol!("__ge__")),
    }
}

impl dyn Machine + '_ {
    pub(super) fn operator(&mut self, operator: Operator, operands: &[Value]) -> Option<Value> {
        if let Some(constants) = self.constants(operands)
            && let Some(folded) = fold(operator, &constants)
        {
            return Some(self.literal(&folded));
        }
        match operator {
            Operator::Binary(binary) | Operator::InPlace(binary) => {
                let (hook, in_place_hook, method) = binary_names(binary);
                let hook = if operator == Operator::Binary(binary) { hook } else { in_place_hook };
                let right = match (binary, self.scalar(operands[0]), self.constant(operands[1])) {
                    (BinaryOperator::Pow, Some(Member::Int | Member::Bool), Some(Constant::Int(exponent @ ..0))) => {
                        self.literal(&Constant::Float((exponent as f64).to_bits()))
                    }
                    _ => operands[1],
                };
                self.widening_operator(binary, [operands[0], right], &mut |machine, left, right| {
                    machine.binary(hook, method, left, right)
                })
            }
            Operator::Compare(comparison) => {
                let (hook, method) = comparison_names(comparison);
                if operands.iter().all(|&operand| self.is_plain_text(operand)) {
                    return self.subscript(hook, method, operands);
                }
                self.binary(hook, method, operands[0], operands[1])
            }
            Operator::Negate => self.negate(operands[0]),
            Operator::Plus => self.call_hook(Hook::Pos, operands),
            Operator::Invert => self.call_hook(Hook::Invert, operands),
            Operator::Truth => self.truth(operands[0]),
            Operator::Not => {
                let truth = self.truth(operands[0])?;
                Some(self.not(truth))
            }
            Operator::Is => self.identical(operands[0], operands[1]),
            Operator::Contains => self.call_hook(Hook::Contains, operands),
            Operator::GetItem => self.get_item(operands[0], operands[1]),
            Operator::GetSlice => self.get_slice(operands[0], &operands[1..]),
            Operator::SetItem => {
                self.subscript(Hook::Setitem, static_symbol!("__setitem__"), operands).and(Some(Value::none()))
            }
            Operator::DeleteItem => {
                self.subscript(Hook::Delitem, static_symbol!("__delitem__"), operands).and(Some(Value::none()))
            }
        }
    }

    fn constants(&mut self, values: &[Value]) -> Option<Vec<Constant>> {
        values.iter().map(|&value| self.constant(value)).collect()
    }

    /// The member of a value that is not a union, with a literal as its plain type.
    fn scalar(&mut self, value: Value) -> Option<Member> {
        let types = self.types();
        Some(types.base(types.only(value.ty)?))
    }

    fn is_plain_text(&mut self, value: Value) -> bool {
        let text = self.world().class(KnownClass::Str);
        self.scalar(value).is_some_and(|member| self.world().class_of(member) == text)
    }

    fn binary(&mut self, hook: Hook, method: Symbol, left: Value, right: Value) -> Option<Value> {
        match self.scalar(left) {
            Some(number @ (Member::Int | Member::Float)) if self.scalar(right) == Some(number) => {
                self.subscript(hook, method, &[left, right])
            }
            _ => self.call_hook(hook, &[left, right]),
        }
    }

    /// Calls the first operand's method where there is just one, which saves an instance of the hook.
    fn subscript(&mut self, hook: Hook, method: Symbol, operands: &[Value]) -> Option<Value> {
        if let Some(member) = self.types().only(operands[0].ty) {
            let class = self.world().class_of(member);
            if let Some((_, ClassMember::Method(method))) = self.world().lookup(class, method) {
                return self.call_definition(method, None, &Arguments::of(operands));
            }
        }
        self.call_hook(hook, operands)
    }

    fn fixed_tuples(&mut self, value: Value) -> Ty {
        self.types().filter(value.ty, |types, member| types.tuple_fields(member).is_some())
    }

    /// Opens named and nested tuples, so that each of their items keeps its own type.
    fn plain_tuples(&mut self, value: Value) -> Option<Value> {
        let wrapped = self.members_where(value.ty, |machine, member| {
            let mut world = machine.world();
            matches!(member, Member::Cell(_))
                && {
                    let tuple = world.class(KnownClass::Tuple);
                    world.is_instance(member, tuple)
                }
                && !world.is_overridden(member, static_symbol!("__getitem__"))
        });
        self.separate(value, wrapped, |machine, is_wrapped, value| match is_wrapped {
            true => machine.call_method(value, Protocol::AsTuple.symbol(), &Arguments::default()),
            false => Some(value),
        })
    }

    fn get_item(&mut self, container: Value, index: Value) -> Option<Value> {
        let method = static_symbol!("__getitem__");
        let Some(Constant::Int(number)) = self.constant(index) else {
            return self.subscript(Hook::Getitem, method, &[container, index]);
        };
        let container = self.plain_tuples(container)?;
        let tuples = self.fixed_tuples(container);
        self.separate(container, tuples, |machine, is_tuple, container| match is_tuple {
            false => machine.subscript(Hook::Getitem, method, &[container, index]),
            true => machine.split(container, |machine, tuple| {
                let member = machine.member(tuple);
                match fold::position(number, machine.types().tuple_fields(member)?.len()) {
                    Some(position) => Some(machine.select(tuple, position)),
                    None => machine.mistake(Mistake::TupleIndex),
                }
            }),
        })
    }

    fn get_slice(&mut self, container: Value, bounds: &[Value]) -> Option<Value> {
        let constants = self.constants(bounds).filter(|constants| fold::slice(constants, 0).is_some());
        let tuples = if constants.is_some() { self.fixed_tuples(container) } else { Ty::NEVER };
        self.separate(container, tuples, |machine, is_tuple, container| {
            if is_tuple {
                return machine.split(container, |machine, tuple| {
                    let items = machine.tuple_items(tuple)?;
                    let chosen: Values =
                        fold::slice(constants.as_ref()?, items.len())?.into_iter().map(|at| items[at]).collect();
                    machine.tuple(&chosen)
                });
            }
            let class = Constant::Class(machine.world().class(KnownClass::Slice));
            let class = machine.literal(&class);
            let slice = machine.call(class, &Arguments::of(bounds))?;
            machine.get_item(container, slice)
        })
    }

    /// Whether a member is always true or always false, or `None` if its value decides.
    pub(super) fn fixed_truth(&mut self, member: Member) -> Option<bool> {
        if let Some(constant) = self.types().member_constant(member) {
            return Some(fold::truth(constant));
        }
        if let Some(fields) = self.types().tuple_fields(member) {
            return Some(!fields.is_empty());
        }
        let mut world = self.world();
        let decides = matches!(member, Member::Bool | Member::Int | Member::Float)
            || world.has_method(member, static_symbol!("__bool__"))
            || world.has_method(member, static_symbol!("__len__"));
        (!decides).then_some(true)
    }

    fn truth(&mut self, value: Value) -> Option<Value> {
        if value.ty == Ty::BOOL {
            return Some(value);
        }
        if self.members_where(value.ty, |machine, member| machine.fixed_truth(member).is_none()) == Ty::NEVER {
            return Some(self.holds(value, |machine, member| machine.fixed_truth(member) == Some(true)));
        }
        self.call_hook(Hook::Truth, &[value])
    }

    pub(super) fn not(&mut self, truth: Value) -> Value {
        if truth.ty != Ty::BOOL {
            return Value::from_bool(truth.ty == Ty::FALSE);
        }
        let register = self.register(truth);
        Value { ty: Ty::BOOL, register: self.emit(il::TypeId::BOOL, il::Operation::Unary(il::UnaryOp::Not, register)) }
    }

    fn identical(&mut self, left: Value, right: Value) -> Option<Value> {
        for (value, other) in [(left, right), (right, left)] {
            if let Some(singleton @ Member::Literal(_)) = self.scalar(other) {
                if self.types().covers(value.ty, other.ty) {
                    self.note_comparison(other.ty, false);
                }
                return Some(self.holds(value, |_, member| member == singleton));
            }
        }
        let is_opaque = [left, right].iter().any(|value| self.types().covers(value.ty, Ty::RAISED));
        if is_opaque || !self.is_wide(left) {
            return self.each_is(left, right);
        }
        self.separate(left, right.ty, |machine, alike, left| match alike {
            true if machine.is_wide(left) => machine.share(Action::Is, left, &[right]),
            true => machine.each_is(left, right),
            false => Some(Value::from_bool(false)),
        })
    }

    pub(super) fn each_is(&mut self, left: Value, right: Value) -> Option<Value> {
        self.split_open(left, |machine, left| {
            machine.separate(right, Ty::RAISED, |machine, is_raised, right| match is_raised {
                true => machine.split_open(right, |machine, right| machine.identical(left, right)),
                false => machine.separate(right, left.ty, |machine, alike, right| match alike {
                    true => machine.identical_of_one_kind(left, right),
                    false => Some(Value::from_bool(false)),
                }),
            })
        })
    }

    fn identical_of_one_kind(&mut self, left: Value, right: Value) -> Option<Value> {
        if self.constant(left).is_some() && self.constant(right).is_some() {
            return Some(Value::from_bool(left.ty == right.ty));
        }
        let (left, right) = (self.erase(left), self.erase(right));
        let mut registers = match self.member(left) {
            Member::Cell(_) => return Some(self.same_object(left, right)),
            Member::Record(_) => {
                let pairs: Vec<_> = self.fields(left).into_iter().zip(self.fields(right)).collect();
                return self.all(&pairs, &mut |machine, &(left, right)| machine.identical(left, right));
            }
            _ => [self.register(left), self.register(right)],
        };
        if left.ty == Ty::FLOAT {
            registers =
                registers.map(|float| self.emit(il::TypeId::I64, il::Operation::Convert(il::Conversion::Bits, float)));
        }
        Some(self.compare(il::CompareOp::Eq, registers[0], registers[1]))
    }
}
