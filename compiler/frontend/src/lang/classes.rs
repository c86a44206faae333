//! The library's classes that the compiler treats in ways of their own.

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// The library marks each with its name here, as in `@lang("Bool")`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Display, EnumString, IntoStaticStr, VariantArray)]
pub enum KnownClass {
    // Values
    Object,
    Type,
    Function,
    Method,
    Module,
    BuiltinFunctionOrMethod,
    Generator,
    NoneType,
    NotImplementedType,
    Ellipsis,
    Bool,
    Int,
    Float,
    Complex,
    Str,
    Bytes,
    Tuple,
    List,
    Dict,
    Set,
    Slice,
    Property,
    StaticMethod,
    ClassMethod,
    Bytearray,
    Memoryview,
    Frozenset,
    Range,
    Enumerate,
    Zip,
    Reversed,

    // Exceptions
    BaseException,
    AttributeError,
    ImportError,
    IndexError,
    MemoryError,
    ModuleNotFoundError,
    NameError,
    RecursionError,
    TypeError,
    UnboundLocalError,
    ValueError,

    // The library's own
    Box,
    EnumType,
    HostTable,
    Keywords,
    NestedTuple,
    StandIn,
    VariableTuple,
    WatchedMemory,
    Memory,
    WideInteger,
    NamedTupleBase,
    UntypedResult,

    // Standard modules'
    Abc,
    DefaultDict,
    Array,
    Enum,
    Partial,
    Counter,
    OrderedDict,
    Deque,
    Sequence,
    MutableSequence,

    // numpy's
    Ndarray,
    Int8,
    Int16,
    Int32,
    Int64,
    Uint8,
    Uint16,
    Uint32,
    Uint64,
    Float32,
    Float64,
    NumpyBool,
    NumpyRint,

    // ARTIQ's
    ArtiqRint,
    ArtiqInt32,
    ArtiqInt64,
}
