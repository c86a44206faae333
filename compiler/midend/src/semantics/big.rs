//! Operators whose operands or results may be integers beyond 64 bits. See [`crate::widths`].

use xc_frontend::{BinaryOperator, Constant, Hook, KnownClass, ModuleRole};

use super::{Machine, Value};
use crate::types::{Member, Ty};
use crate::widths::Reach;

#[derive(Clone, Copy)]
struct Width {
    is_big: bool,
    is_signed: bool,
}

impl dyn Machine + '_ {
    /// Calls `usual` for the members that need nothing else.
    pub(super) fn widening_operator(
        &mut self,
        operator: BinaryOperator,
        [left, right]: [Value; 2],
        usual: &mut dyn FnMut(&mut Self, Value, Value) -> Option<Value>,
    ) -> Option<Value> {
        use BinaryOperator::*;
        let (hook, can_overflow) = match operator {
            Add => (Hook::BigAdd, true),
            Sub => (Hook::BigSub, true),
            Mul => (Hook::BigMul, true),
            FloorDiv => (Hook::BigFloordiv, true),
            LShift => (Hook::BigLshift, true),
            Pow => (Hook::BigPow, true),
            Mod => (Hook::BigMod, false),
            RShift => (Hook::BigRshift, false),
            And => (Hook::BigAnd, false),
            Or => (Hook::BigOr, false),
            Xor => (Hook::BigXor, false),
            TrueDiv | MatMul => return usual(self, left, right),
        };
        let numbers = [left, right].map(|it| self.numbers_in(it, operator == Pow));
        if numbers.contains(&Ty::NEVER) {
            return usual(self, left, right);
        }
        let has_wide = self.has_wide(left) || self.has_wide(right);
        let is_steep = match self.constant(right) {
            Some(Constant::Int(count)) => operator == Pow && count > 3,
            _ => matches!(operator, LShift | Pow),
        };
        let narrow = Width { is_big: false, is_signed: false };
        let width = if can_overflow {
            self.width_here(is_steep, has_wide && matches!(operator, Add | Sub | Mul | FloorDiv | Pow))
        } else {
            narrow
        };
        let (is_big, is_signed) = (width.is_big || has_wide, width.is_signed && operator == Pow);
        if !is_big && !is_signed {
            return usual(self, left, right);
        }
        self.separate(left, numbers[0], |machine, is_number, left| {
            machine.separate(right, if is_number { numbers[1] } else { Ty::NEVER }, |machine, are_numbers, right| {
                match operator {
                    _ if !are_numbers => usual(machine, left, right),
                    Pow => machine.widening_power([left, right], Width { is_big, is_signed }, usual),
                    // Two `bool`s give one.
                    And | Or | Xor => machine.separate(left, Ty::BOOL, |machine, is_bool, left| match is_bool {
                        true => usual(machine, left, right),
                        false => machine.call_hook(hook, &[left, right]),
                    }),
                    _ => machine.call_hook(hook, &[left, right]),
                }
            })
        })
    }

    fn widening_power(
        &mut self,
        [base, exponent]: [Value; 2],
        width: Width,
        usual: &mut dyn FnMut(&mut Self, Value, Value) -> Option<Value>,
    ) -> Option<Value> {
        let [whole_bases, whole_exponents] = [base, exponent].map(|it| self.numbers_in(it, false));
        self.separate(exponent, whole_exponents, |machine, is_whole, exponent| match is_whole {
            false if width.is_signed => machine.call_hook(Hook::SignedPow, &[base, exponent]),
            false => usual(machine, base, exponent),
            true => machine.separate(base, whole_bases, |machine, is_whole, base| match is_whole {
                true => machine.call_hook(
                    Hook::BigPow,
                    &[base, exponent, Value::from_bool(width.is_big), Value::from_bool(width.is_signed)],
                ),
                false => usual(machine, base, exponent),
            }),
        })
    }

    pub(super) fn negate(&mut self, operand: Value) -> Option<Value> {
        let integers = self.numbers_in(operand, false);
        let is_big = integers != Ty::NEVER && (self.width_here(false, false).is_big || self.has_wide(operand));
        self.separate(operand, if is_big { integers } else { Ty::NEVER }, |machine, is_big, operand| {
            machine.call_hook(if is_big { Hook::BigNeg } else { Hook::Neg }, &[operand])
        })
    }

    /// A call such as `int(1e30)` or `int("123456789012345678901")` shows what is wanted.
    pub(super) fn note_conversion(&mut self, callee: Value, argument: Value) {
        let (author, int) = (self.author(), self.world().class(KnownClass::Int));
        let is_wide = match (self.constant(callee), self.constant(argument)) {
            (Some(Constant::Class(class)), Some(Constant::Str(text))) => class == int && text.len() > 15,
            (Some(Constant::Class(class)), Some(Constant::Float(bits))) => {
                class == int && f64::from_bits(bits).abs() > 9e18
            }
            _ => false,
        };
        if is_wide && !self.env().definitions[author].library {
            self.world().knowledge.operators.converts_wide_literal = true;
        }
    }

    /// The members of the builtin classes themselves, which override nothing.
    fn numbers_in(&mut self, value: Value, with_floats: bool) -> Ty {
        self.members_where(value.ty, |machine, member| match machine.types().base(member) {
            Member::Int | Member::Bool => true,
            Member::Float => with_floats,
            _ => machine.world().is_wide_integer(member),
        })
    }

    fn has_wide(&mut self, value: Value) -> bool {
        self.members_where(value.ty, |machine, member| machine.world().is_wide_integer(member)) != Ty::NEVER
    }

    /// Also notes the operator.
    fn width_here(&mut self, is_steep: bool, shows_wide: bool) -> Width {
        let (author, span) = (self.author(), self.span());
        let world = self.world();
        let (definition, widths, place) =
            (&world.env.definitions[author], &world.knowledge.widths, (span.file, span.start));
        if definition.library {
            let follows = world.env.has_role(definition.module, ModuleRole::BigSums);
            return Width {
                is_big: follows && widths.reach >= if is_steep { Reach::Sources } else { Reach::Conversions },
                is_signed: follows && widths.library_is_signed,
            };
        }
        let operators = &mut world.knowledge.operators;
        *operators.on_numbers.entry(place).or_default() |= is_steep;
        operators.has_wide_operand |= shows_wide;
        let is_everywhere = widths.reach == Reach::Everywhere && !widths.barred.contains(&place);
        Width { is_big: is_everywhere || widths.big.contains(&place), is_signed: widths.signed.contains(&place) }
    }
}
