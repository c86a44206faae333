//! What a host script says of a kernel. Its parts name each other by their positions in the lists of [`Schema`].
//!
//! In JSON a variant is a pair of its name and its content, as in `["class", 3]`.

use num_bigint::BigInt;
use serde::Deserialize;

use crate::widths::Width;

pub(crate) type SlotId = usize;
pub(crate) type TableId = usize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Schema {
    pub(crate) dialect: Dialect,
    pub(crate) entry: Entry,
    pub(crate) functions: Vec<Function>,
    pub(crate) rpcs: Vec<Rpc>,
    /// What `contextmanager` has made of device functions.
    pub(crate) managers: Vec<(Description, Value)>,
    pub(crate) classes: Vec<Class>,
    pub(crate) modules: Vec<Module>,
    /// The shapes that each can hold. Where there are several, the host sends a position before the value.
    pub(crate) slots: Vec<Vec<Shape>>,
    /// The first holds the script's variables.
    pub(crate) tables: Vec<Table>,
    /// The functions and classes that the device may name to the host, by their positions here.
    pub(crate) given: Vec<Value>,
}

/// What the code of a host's functions means.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dialect {
    #[default]
    Python,
    Artiq,
}

/// The host's call of the kernel.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub kernel: Value,
    pub arguments: Vec<Argument>,
    /// What an RPC can raise.
    pub exceptions: SlotId,
    /// Whether the two sides see each other's changes at each RPC.
    pub keeps_in_step: bool,
    /// The library's module that is told when the kernel leaves, resumes and ends.
    pub extension: String,
    /// Calls to make before each run.
    pub preparations: Vec<Value>,
    /// A variable for the state of each, and the library's module that has `getstate` and `setstate` for it.
    pub generators: Vec<(String, String)>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Argument {
    pub keyword: Option<String>,
    pub slot: SlotId,
    /// As in [`Function::integers`].
    pub integer: Option<Declared>,
}

/// Something that is compiled in.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Deserialize)]
#[serde(tag = "kind", content = "content", rename_all = "snake_case")]
pub(crate) enum Value {
    None,
    Ellipsis,
    NotImplemented,
    Bool(bool),
    Int(Integer),
    /// Its bits.
    Float(u64),
    Str(String),
    Bytes(Vec<u8>),
    Tuple(Vec<Value>),
    /// A module of the library, and a name in it.
    Library(String, String),
    LibraryModule(String),
    Function(usize),
    Rpc(usize),
    Manager(usize),
    Class(usize),
    Module(usize),
    /// A field of the first table.
    Variable(String),
    /// Of an enum.
    Member(Box<Value>, String),
    /// What a call gives, such as a `Struct` or one of numpy's scalars. An argument may have a keyword.
    Call(Box<Value>, Vec<(Option<String>, Value)>),
}

/// It comes as a string of digits, since JSON's readers differ on large numbers.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Integer(pub BigInt);

impl TryFrom<String> for Integer {
    type Error = num_bigint::ParseBigIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        digits.parse().map(Integer)
    }
}

/// One that runs on the device.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Function {
    pub path: String,
    pub line: usize,
    /// From the start of the line of its `def`, or a lambda in parentheses.
    pub text: String,
    pub qualified_name: String,
    /// Each name that it takes from outside. `=NAME` is a parameter's default.
    pub names: Vec<(String, Value)>,
    /// For ARTIQ's dialect: by parameter, and `return`.
    #[serde(default)]
    pub annotations: Vec<(String, Declared)>,
    /// For ARTIQ's dialect: the integers among its names, whose shapes do not tell Python's from numpy's.
    #[serde(default)]
    pub integers: Vec<(String, Declared)>,
}

/// What an annotation or an integer's class says of widths.
#[derive(Debug, Deserialize)]
#[serde(tag = "kind", content = "content", rename_all = "snake_case")]
pub(crate) enum Declared {
    Unknown,
    Integer(Width),
    /// A Python integer, which ARTIQ reads as a literal.
    Literal(Width),
    Float,
    List(Box<Declared>),
    Tuple(Vec<Declared>),
    Array(Box<Declared>, usize),
}

/// Of a function that has a stub in its place.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Description {
    pub qualified_name: String,
    /// Those that device code names, such as `__doc__`.
    pub attributes: Vec<(String, Value)>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Rpc(pub Description, pub Reply);

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", content = "content", rename_all = "snake_case")]
pub(crate) enum Reply {
    Result(SlotId),
    /// The same, from a function that may return one of its arguments.
    ResultOrArgument(SlotId),
    /// The kernel waits, and must not use the result.
    Untyped,
    NotAwaited,
    /// Why a kernel cannot call it.
    Refused(String),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Class {
    pub name: String,
    pub qualified_name: String,
    pub bases: Vec<Value>,
    pub form: Form,
    pub construction: Construction,
    pub members: Vec<(String, Member)>,
    /// The fields that every instance has, those that a computed name can reach, and those that must not change.
    pub present: Vec<String>,
    pub computable: Vec<String>,
    pub invariants: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", content = "content", rename_all = "snake_case")]
pub(crate) enum Form {
    Plain,
    /// With the decorator's options.
    Dataclass(Vec<(String, Value)>, Vec<DataField>),
    /// Each member has a value, unless the device cannot have that.
    Enum(Vec<(String, Option<Value>)>),
    /// Each field may have a default.
    NamedTuple(Vec<(String, Option<Value>)>),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DataField {
    pub name: String,
    /// Whether it is an `InitVar`.
    pub is_passing: bool,
    /// The arguments of `field`. A `default` may be a variable.
    pub options: Vec<(String, Value)>,
}

/// What a kernel's call of a class does.
#[derive(Debug, Deserialize)]
#[serde(tag = "kind", content = "content", rename_all = "snake_case")]
pub(crate) enum Construction {
    Inherited,
    OnDevice,
    /// By this RPC.
    OnHost(Value),
    Refused(String),
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", content = "content", rename_all = "snake_case")]
pub(crate) enum Member {
    /// A method, a constant or a variable.
    Value(Value),
    StaticMethod(Value),
    ClassMethod(Value),
    /// Its getter and its setter.
    Property(Value, Value),
    /// A property or a method that gives this field, whose value the host has worked out.
    ComputedProperty(String),
    ComputedMethod(String),
    /// Its getter, and the field that keeps the result.
    Cached(Value, String),
    /// An attribute of each member of an enum.
    OfMembers(Vec<(String, Value)>),
    /// Why a kernel cannot read it.
    Refused(String),
}

/// One that the device has no version of.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Module {
    pub name: String,
    pub members: Vec<(String, Value)>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", content = "content", rename_all = "snake_case")]
pub(crate) enum Shape {
    Scalar(Scalar),
    /// With the name of its dtype.
    NumpyScalar(String),
    Constant(Value),
    Tuple(Vec<SlotId>),
    /// Of any length.
    LongTuple(SlotId),
    Frozenset(SlotId),
    NamedTuple(Value, Vec<SlotId>),
    Slice(SlotId, SlotId, SlotId),
    /// Any member of this enum.
    Member(Value),
    /// A function or a builtin's name, and the receiver.
    Method(Value, SlotId),
    BuiltinMethod(String, SlotId),
    /// The function and the arguments, each of which may have a keyword.
    Partial(Vec<(Option<String>, SlotId)>),
    /// A view of what a table holds: its dtype, its rank, and whether it can be written.
    Ndarray(TableId, String, u8, bool),
    Tabled(TableId),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Scalar {
    None,
    Bool,
    Int,
    /// Beyond 64 bits.
    WideInt,
    Float,
    Str,
    Bytes,
    Complex,
    Range,
}

/// Holds the mutable objects of one type. A `Value` here makes an empty container.
#[derive(Debug, Deserialize)]
#[serde(tag = "kind", content = "content", rename_all = "snake_case")]
pub(crate) enum Table {
    Variables(Fields),
    List(SlotId),
    Set(Value, SlotId),
    Deque(Value, SlotId),
    Dict(Value, SlotId, SlotId),
    Bytes(Value),
    /// What arrays are views of.
    Memory,
    Object(usize, Fields),
    /// Its class, its arguments and its fields.
    Exception(Value, SlotId, Fields),
    /// For an exception of which the kernel knows only this base, which has this name.
    StandIn(Value, String, SlotId, Fields),
}

pub(crate) type Fields = Vec<(String, SlotId)>;
