//! Interval arithmetic on signed machine integers. A `Bool` is 0 or 1, and has a width of 1.

use crate::il::{BinaryOp, CheckedOp, CompareOp, Conversion, UnaryOp};

/// The numbers from `low` to `high`, both included.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

/// How 32 bits stand for a 64-bit number.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Narrow {
    Signed,
    Unsigned,
}

impl Narrow {
    pub fn extension(self) -> Conversion {
        match self {
            Narrow::Signed => Conversion::SignExtend,
            Narrow::Unsigned => Conversion::ZeroExtend,
        }
    }
}

impl Default for Interval {
    fn default() -> Self {
        Interval::EMPTY
    }
}

impl Interval {
    /// Of a value that is never computed.
    pub const EMPTY: Interval = Interval { low: i64::MAX, high: i64::MIN };
    pub const ALL: Interval = Interval { low: i64::MIN, high: i64::MAX };
    pub const I32: Interval = Interval { low: i32::MIN as i64, high: i32::MAX as i64 };
    pub const U32: Interval = Interval { low: 0, high: u32::MAX as i64 };
    pub const NEGATIVE: Interval = Interval { low: i64::MIN, high: -1 };
    pub const NATURAL: Interval = Interval { low: 0, high: i64::MAX };
    const POSITIVE: Interval = Interval { low: 1, high: i64::MAX };

    pub fn new(low: i64, high: i64) -> Interval {
        if low <= high { Interval { low, high } } else { Interval::EMPTY }
    }

    pub fn point(number: i64) -> Interval {
        Interval { low: number, high: number }
    }

    /// Every number of a width.
    pub fn of_width(bits: u8) -> Interval {
        if bits == 1 { Interval::new(0, 1) } else { Interval::new(i64::MIN >> (64 - bits), i64::MAX >> (64 - bits)) }
    }

    /// The part of a longer interval that has this width.
    pub fn clipped((low, high): (i128, i128), bits: u8) -> Interval {
        let limits = Interval::of_width(bits);
        let (low, high) = (low.max(limits.low.into()), high.min(limits.high.into()));
        if low <= high { Interval::new(low as i64, high as i64) } else { Interval::EMPTY }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn as_point(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, other: Interval) -> bool {
        self.hull(other) == self
    }

    /// Like `contains` the other way round, but false for an empty interval, which says nothing of use.
    pub fn is_within(self, other: Interval) -> bool {
        !self.is_empty() && other.contains(self)
    }

    pub fn is_natural(self) -> bool {
        self.is_within(Interval::NATURAL)
    }

    /// The largest absolute value.
    pub fn magnitude(self) -> u64 {
        if self.is_empty() { 0 } else { self.low.unsigned_abs().max(self.high.unsigned_abs()) }
    }

    /// Unsigned where both would do, because then the upper half is a constant.
    pub fn narrow(self) -> Option<Narrow> {
        if self.is_within(Interval::U32) {
            Some(Narrow::Unsigned)
        } else {
            self.is_within(Interval::I32).then_some(Narrow::Signed)
        }
    }

    pub fn hull(self, other: Interval) -> Interval {
        Interval { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn meet(self, other: Interval) -> Interval {
        Interval::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// Includes `other`, moving each end that has to move out to the next of some ascending `powers` of two.
    pub fn widened(self, other: Interval, powers: &[u32]) -> Interval {
        let Interval { mut low, mut high } = self.hull(other);
        if low < self.low {
            let steps = [0].into_iter().chain(powers.iter().map(|&power| -1 << power));
            low = steps.into_iter().find(|&step| step <= low).unwrap_or(i64::MIN);
        }
        if high > self.high {
            high = powers.iter().map(|&power| (1 << power) - 1).find(|&step| step >= high).unwrap_or(i64::MAX);
        }
        Interval { low, high }
    }

    /// The extremes of a function that is monotonic in each argument.
    fn corners(self, other: Interval, apply: impl Fn(i128, i128) -> i128) -> (i128, i128) {
        if self.is_empty() || other.is_empty() {
            return (i128::MAX, i128::MIN);
        }
        let at = |left: i64, right: i64| apply(left.into(), right.into());
        let (first, second) = (at(self.low, other.low), at(self.low, other.high));
        let (third, fourth) = (at(self.high, other.low), at(self.high, other.high));
        (first.min(second).min(third.min(fourth)), first.max(second).max(third.max(fourth)))
    }

    /// The extremes of an operation, were there no limit to the width.
    pub fn unbounded(self, operator: CheckedOp, other: Interval) -> (i128, i128) {
        match operator {
            CheckedOp::Add => self.corners(other, |left, right| left + right),
            CheckedOp::Sub => self.corners(other, |left, right| left - right),
            CheckedOp::Mul => self.corners(other, |left, right| left * right),
            CheckedOp::Shl => self.corners(other.meet(Interval::new(0, 63)), |left, count| left << count),
        }
    }

    /// The results that do not overflow.
    pub fn checked(self, operator: CheckedOp, other: Interval, bits: u8) -> Interval {
        Interval::clipped(self.unbounded(operator, other), bits)
    }

    pub fn may_overflow(self, operator: CheckedOp, other: Interval, bits: u8) -> bool {
        let ((low, high), limits) = (self.unbounded(operator, other), Interval::of_width(bits));
        low < limits.low.into() || high > limits.high.into()
    }

    pub fn wrapping(self, operator: CheckedOp, other: Interval, bits: u8) -> Interval {
        if self.may_overflow(operator, other, bits) {
            Interval::of_width(bits)
        } else {
            self.checked(operator, other, bits)
        }
    }

    pub fn binary(self, operator: BinaryOp, other: Interval, bits: u8) -> Interval {
        if self.is_empty() || other.is_empty() {
            return Interval::EMPTY;
        }
        let all = Interval::of_width(bits);
        let are_natural = self.is_natural() && other.is_natural();
        let counts = other.meet(Interval::new(0, i64::from(bits) - 1));
        let greatest_unsigned = u64::MAX >> (64 - bits);
        match operator {
            BinaryOp::Add => self.wrapping(CheckedOp::Add, other, bits),
            BinaryOp::Sub => self.wrapping(CheckedOp::Sub, other, bits),
            BinaryOp::Mul => self.wrapping(CheckedOp::Mul, other, bits),
            BinaryOp::Shl => self.wrapping(CheckedOp::Shl, counts, bits),
            BinaryOp::AddExact => self.checked(CheckedOp::Add, other, bits),
            BinaryOp::SubExact => self.checked(CheckedOp::Sub, other, bits),
            BinaryOp::MulExact => self.checked(CheckedOp::Mul, other, bits),
            BinaryOp::MulHigh if are_natural => Interval::clipped(self.corners(other, |a, b| (a * b) >> bits), bits),
            BinaryOp::FloorDiv => self.floor_quotient(other, bits),
            BinaryOp::FloorMod => self.floor_remainder(other),
            BinaryOp::DivUnsigned if are_natural => self.floor_quotient(other, bits),
            BinaryOp::RemUnsigned if are_natural => self.floor_remainder(other),
            BinaryOp::DivUnsigned | BinaryOp::RemUnsigned if self.is_natural() => Interval::new(0, self.high),
            BinaryOp::DivUnsigned if other.low > 1 => Interval::new(0, (greatest_unsigned / other.low as u64) as i64),
            BinaryOp::RemUnsigned if other.is_natural() => Interval::new(0, other.high - 1),
            BinaryOp::And if are_natural => Interval::new(0, self.high.min(other.high)),
            BinaryOp::And if self.is_natural() => Interval::new(0, self.high),
            BinaryOp::And if other.is_natural() => Interval::new(0, other.high),
            BinaryOp::Or if are_natural => Interval::new(self.low.max(other.low), self.hull(other).filled().high),
            BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => self.hull(other).filled(),
            BinaryOp::ShrUnsigned if !self.is_natural() && counts.low > 0 && !counts.is_empty() => {
                Interval::new(0, (greatest_unsigned >> counts.low) as i64)
            }
            BinaryOp::ShrUnsigned if !self.is_natural() => all,
            BinaryOp::Shr | BinaryOp::ShrUnsigned => Interval::clipped(self.corners(counts, |a, b| a >> b), bits),
            BinaryOp::MulHigh | BinaryOp::DivUnsigned | BinaryOp::RemUnsigned => all,
            BinaryOp::FloatAdd | BinaryOp::FloatSub | BinaryOp::FloatMul | BinaryOp::FloatDiv | BinaryOp::CopySign => {
                all
            }
        }
    }

    /// Every number that needs no more bits than these do.
    fn filled(self) -> Interval {
        let ones = |number: i64| if number <= 0 { 0 } else { i64::MAX >> (number.leading_zeros() - 1) };
        let high = ones(self.high) | ones(!self.low);
        Interval::new(if self.low < 0 { !high } else { 0 }, high)
    }

    fn floor_quotient(self, divisor: Interval, bits: u8) -> Interval {
        let divide = |a: i128, b: i128| if b > 0 { a.div_euclid(b) } else { (-a).div_euclid(-b) };
        let by = |sign| Interval::clipped(self.corners(divisor.meet(sign), divide), bits);
        by(Interval::POSITIVE).hull(by(Interval::NEGATIVE))
    }

    fn floor_remainder(self, divisor: Interval) -> Interval {
        let most = if self.is_natural() { self.high } else { i64::MAX };
        let above = if divisor.high > 0 { Interval::new(0, most.min(divisor.high - 1)) } else { Interval::EMPTY };
        above.hull(if divisor.low < 0 { Interval::new(divisor.low + 1, 0) } else { Interval::EMPTY })
    }

    pub fn unary(self, operator: UnaryOp, bits: u8) -> Interval {
        match operator {
            _ if self.is_empty() => self,
            UnaryOp::Not => Interval::new(1 - self.high, 1 - self.low),
            _ => Interval::new(0, bits.into()),
        }
    }

    /// Between integers of the widths `from` and `to`.
    pub fn converted(self, conversion: Conversion, from: u8, to: u8) -> Interval {
        match conversion {
            Conversion::ZeroExtend if self.low < 0 => {
                let wrapped = self.meet(Interval::NEGATIVE).checked(CheckedOp::Add, Interval::point(1 << from), to);
                self.meet(Interval::NATURAL).hull(wrapped)
            }
            _ if Interval::of_width(to).contains(self) => self,
            _ => Interval::of_width(to),
        }
    }

    /// What is left of two operands when their comparison gives `truth`.
    pub fn assuming(self, operator: CompareOp, other: Interval, truth: bool) -> (Interval, Interval) {
        use CompareOp::*;
        let swapped = |operator| {
            let (right, left) = other.assuming(operator, self, true);
            (left, right)
        };
        let (left, right) = match (operator, truth) {
            _ if self.is_empty() || other.is_empty() => (Interval::EMPTY, Interval::EMPTY),
            (Eq, true) | (Ne, false) => (self.meet(other), self.meet(other)),
            (Ne, true) | (Eq, false) => (self.without(other), other.without(self)),
            (Le, true) => {
                (Interval::new(self.low, self.high.min(other.high)), Interval::new(other.low.max(self.low), other.high))
            }
            (Lt, true) if self.low >= other.high => (Interval::EMPTY, Interval::EMPTY),
            (Lt, true) => (
                Interval::new(self.low, self.high.min(other.high - 1)),
                Interval::new(other.low.max(self.low + 1), other.high),
            ),
            (LtUnsigned, true) => self.assuming_unsigned(Lt, other),
            (LeUnsigned, true) => self.assuming_unsigned(Le, other),
            (Lt, false) => swapped(Le),
            (Le, false) => swapped(Lt),
            (LtUnsigned, false) => swapped(LeUnsigned),
            (LeUnsigned, false) => swapped(LtUnsigned),
        };
        if left.is_empty() || right.is_empty() { (Interval::EMPTY, Interval::EMPTY) } else { (left, right) }
    }

    /// Numbers of one sign compare as they do when signed, and a negative one is above every other.
    fn assuming_unsigned(self, signed: CompareOp, other: Interval) -> (Interval, Interval) {
        let among = |sign| self.meet(sign).assuming(signed, other.meet(sign), true);
        let (natural, negative) = (among(Interval::NATURAL), among(Interval::NEGATIVE));
        let (left, right) = (natural.0.hull(negative.0), natural.1.hull(negative.1));
        let (below, above) = (self.meet(Interval::NATURAL), other.meet(Interval::NEGATIVE));
        if below.is_empty() || above.is_empty() { (left, right) } else { (left.hull(below), right.hull(above)) }
    }

    fn without(self, other: Interval) -> Interval {
        match other.as_point() {
            Some(_) if self == other => Interval::EMPTY,
            Some(point) if point == self.low => Interval::new(point + 1, self.high),
            Some(point) if point == self.high => Interval::new(self.low, point - 1),
            _ => self,
        }
    }

    pub fn compare(self, operator: CompareOp, other: Interval) -> Interval {
        let can_give = |truth| !self.assuming(operator, other, truth).0.is_empty();
        Interval::new((!can_give(false)).into(), can_give(true).into())
    }
}
