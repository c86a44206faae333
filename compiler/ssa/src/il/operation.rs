//! What statements compute. An operation's result type is that of the value it defines.
//!
//! Nothing here is checked at run time: the library tests bounds, divisors and shift counts with ordinary branches,
//! and the interpreter traps when a precondition does not hold.

use smallvec::SmallVec;

use super::{DataId, ExternId, FrozenId, GlobalId, ObjectId, TypeId, ValueId, Values};

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Operation {
    Constant(Constant),
    Unary(UnaryOp, ValueId),
    /// Both operands and the result have one type.
    Binary(BinaryOp, ValueId, ValueId),
    Compare(CompareOp, ValueId, ValueId),
    Convert(Conversion, ValueId),
    /// The first value if the condition holds, else the second. For scalars only.
    Choose {
        condition: ValueId,
        then: ValueId,
        otherwise: ValueId,
    },
    /// The integer itself, promised to lie in `low..=high` as a signed number.
    Assume {
        value: ValueId,
        low: i64,
        high: i64,
    },
    Tuple(Values),
    Select(ValueId, u32),
    /// The same value as another type, which must include the member that the value holds. Into a union this is a
    /// constructor application; out of one it takes the payload that a `Case` or `Is` has established.
    Cast(ValueId),
    /// Whether the type includes the member that a union holds.
    Is(ValueId, TypeId),
    /// An array's element count as an `i32`. It is never negative.
    Length(ValueId),
    /// The address of an object, or of an array's first element, as an `i32`.
    AddressOf(ValueId),
    /// The object of the result's type that lies inside this one, and is freed with it. Counting it does nothing. All
    /// such objects of one owner share their memory, so each must hold no reference when another is used, and every field
    /// is stored before it is read. It is never part of a union. Only once counts are explicit.
    Nested(ValueId),
    Load(Place),
    /// Once counts are explicit this only moves bits: the old value has been loaded and is released apart.
    Store(Place, ValueId),
    /// Copies `count` elements like `memmove`, retaining the new and releasing the old ones itself. Indices are `i32`.
    Copy {
        target: ValueId,
        target_start: ValueId,
        source: ValueId,
        source_start: ValueId,
        count: ValueId,
        /// Nothing writes the source any more, as with a `str` or `bytes`.
        is_settled: bool,
    },
    Extern(ExternId, Values),
    /// Keeps a value from being released before this point. It matters where a finalizer could tell.
    KeepAlive(ValueId),
    /// Does nothing, but says that a branch to its block is rarely taken.
    Unlikely,
    /// Adds an owner to each reference in a value. Only once counts are explicit.
    Retain {
        value: ValueId,
        may_be_vacant: bool,
    },
    /// Takes an owner from each reference in a value, and frees what has none left. Only once counts are explicit.
    Release {
        value: ValueId,
        may_be_vacant: bool,
    },
}

/// What `Transfer::Try` attempts.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Fallible {
    /// Signed arithmetic that fails on overflow.
    Checked(CheckedOp, ValueId, ValueId),
    /// An object with these values in its first fields and the rest vacant. Fails when the heap is full.
    New(ObjectId, Values),
    /// Like `New`, for a closure and all its variables.
    NewClosure(ObjectId, Values),
    /// An array of vacant elements. The length is an `i32` that is not negative. Fails when the heap is full.
    /// One that is `unfilled` holds no references, and its elements may be anything.
    NewArray { element: TypeId, length: ValueId, unfilled: bool },
    /// Gives `None`, or fails when the stack is nearly full.
    CheckStack,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Constant {
    Bool(bool),
    /// Sign-extended from the width of its type.
    Int(i64),
    /// The bits of an `f64`, which an `f32` constant holds exactly.
    Float(u64),
    /// The value of a tag.
    Tag,
    Vacant,
    Data(DataId),
    Frozen(FrozenId),
    /// An array of no elements, of any type. It is never freed.
    EmptyArray,
    /// The one object of its type that exists without being allocated. It starts vacant and is never freed.
    Static(ObjectId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Place {
    Global(GlobalId),
    Field(ValueId, u32),
    /// An array and an `i32` index within it.
    Element(ValueId, ValueId),
    /// A scalar of any type at an `i32` byte offset in an array of bytes, aligned to its size. A load of an `i32` may
    /// run past the array's end, and gets any bytes there.
    Bytes(ValueId, ValueId),
    /// An integer at an `i32` address. The access is volatile.
    Address(ValueId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum UnaryOp {
    /// Of a `Bool`.
    Not,
    LeadingZeros,
    TrailingZeros,
    CountOnes,
    FloatNegate,
    FloatAbs,
    Sqrt,
    Floor,
    Ceil,
    Trunc,
    RoundEven,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum BinaryOp {
    /// These three wrap.
    Add,
    Sub,
    Mul,
    /// These three are known not to overflow as signed numbers.
    AddExact,
    SubExact,
    MulExact,
    /// The upper half of the unsigned product.
    MulHigh,
    /// Python's `//` and `%`. The divisor is not 0, and not -1 under the least dividend.
    FloorDiv,
    FloorMod,
    /// The divisor is not 0.
    DivUnsigned,
    RemUnsigned,
    /// These three also take `Bool`s.
    And,
    Or,
    Xor,
    /// The count is below the width and not negative. `Shl` wraps.
    Shl,
    Shr,
    ShrUnsigned,
    FloatAdd,
    FloatSub,
    FloatMul,
    FloatDiv,
    CopySign,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum CheckedOp {
    Add,
    Sub,
    Mul,
    /// The count is below the width and not negative.
    Shl,
}

impl CheckedOp {
    /// The operation where it is known not to overflow.
    pub fn exact(self) -> BinaryOp {
        match self {
            CheckedOp::Add => BinaryOp::AddExact,
            CheckedOp::Sub => BinaryOp::SubExact,
            CheckedOp::Mul => BinaryOp::MulExact,
            CheckedOp::Shl => BinaryOp::Shl,
        }
    }
}

/// Floats compare as in IEEE 754, so only `Ne` holds for a NaN. `Eq` and `Ne` also take `Bool`s, and references,
/// which they compare by identity.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum CompareOp {
    Eq,
    Ne,
    Lt,
    Le,
    LtUnsigned,
    LeUnsigned,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Conversion {
    SignExtend,
    /// Also from a `Bool`.
    ZeroExtend,
    Truncate,
    SignedToFloat,
    UnsignedToFloat,
    /// Rounds towards zero. The result fits.
    FloatToSigned,
    /// Between the two float types.
    FloatResize,
    /// Between an integer and a float of one width.
    Bits,
}

/// Writes the operand visitors once for shared and once for mutable access.
macro_rules! operand_visitors {
    ($operands:ident, $($mutable:tt)?) => {
        impl Place {
            pub fn $operands(&$($mutable)? self) -> SmallVec<[&$($mutable)? ValueId; 4]> {
                match self {
                    Place::Global(_) => SmallVec::new(),
                    Place::Field(value, _) | Place::Address(value) => [value].into_iter().collect(),
                    Place::Element(array, index) | Place::Bytes(array, index) => [array, index].into_iter().collect(),
                }
            }
        }

        impl Operation {
            pub fn $operands(&$($mutable)? self) -> SmallVec<[&$($mutable)? ValueId; 4]> {
                match self {
                    Operation::Constant(_) | Operation::Unlikely => SmallVec::new(),
                    Operation::Unary(_, value)
                    | Operation::Convert(_, value)
                    | Operation::Assume { value, .. }
                    | Operation::Select(value, _)
                    | Operation::Cast(value)
                    | Operation::Is(value, _)
                    | Operation::Length(value)
                    | Operation::AddressOf(value)
                    | Operation::Nested(value)
                    | Operation::KeepAlive(value)
                    | Operation::Retain { value, .. }
                    | Operation::Release { value, .. } => [value].into_iter().collect(),
                    Operation::Binary(_, left, right) | Operation::Compare(_, left, right) => {
                        [left, right].into_iter().collect()
                    }
                    Operation::Choose { condition, then, otherwise } => {
                        [condition, then, otherwise].into_iter().collect()
                    }
                    Operation::Tuple(values) | Operation::Extern(_, values) => {
                        IntoIterator::into_iter(values).collect()
                    }
                    Operation::Load(place) => place.$operands(),
                    Operation::Store(place, value) => place.$operands().into_iter().chain([value]).collect(),
                    Operation::Copy { target, target_start, source, source_start, count, .. } => {
                        [target, target_start, source, source_start, count].into_iter().collect()
                    }
                }
            }
        }

        impl Fallible {
            pub fn $operands(&$($mutable)? self) -> SmallVec<[&$($mutable)? ValueId; 4]> {
                match self {
                    Fallible::Checked(_, left, right) => [left, right].into_iter().collect(),
                    Fallible::New(_, values) | Fallible::NewClosure(_, values) => {
                        IntoIterator::into_iter(values).collect()
                    }
                    Fallible::NewArray { length, .. } => [length].into_iter().collect(),
                    Fallible::CheckStack => SmallVec::new(),
                }
            }
        }
    };
}

operand_visitors!(operands,);
operand_visitors!(operands_mut, mut);
