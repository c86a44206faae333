//! Python's operators. Each is carried out by the hook of the same name.

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Operator {
    /// Two operands.
    Binary(BinaryOperator),
    /// Two operands: the operation of an augmented assignment, without the store.
    InPlace(BinaryOperator),
    /// Two operands.
    Compare(Comparison),
    Negate,
    Plus,
    Invert,
    /// What `if` asks of a value. The result is a `bool`.
    Truth,
    /// The negation of `Truth`.
    Not,
    /// Two operands.
    Is,
    /// The container, then the item. The result is a `bool`.
    Contains,
    /// The container and the index.
    GetItem,
    /// The container, start, stop and step, with `None` for those left out. Any other use of a slice calls the
    /// class `slice`.
    GetSlice,
    /// The container, the index and the value.
    SetItem,
    /// The container and the index.
    DeleteItem,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum BinaryOperator {
    Add,
    Sub,
    Mul,
    MatMul,
    TrueDiv,
    FloorDiv,
    Mod,
    Pow,
    LShift,
    RShift,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Comparison {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}
