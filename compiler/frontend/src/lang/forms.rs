//! The names that only the compiler gives a meaning.

use strum::{Display, EnumString, VariantNames};

use crate::Symbol;

/// The library declares each as `name = form()`, or else in `_xc/intrinsics.pyi`.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Form {
    #[strum(serialize = "form")]
    Declaration,
    Lang,
    Inline,
    NeverInline,
    Cold,
    Precomputed,
    Fresh,
    Split,
    TakesWidePairs,
    RarelyNone,
    NoAlloc,
    InterruptEntry,
    Extern,
    Value,
    Shared,
    Replaces,
    Structural,
    Embedded,
    HostVariable,
    HostClass,
    Property,
    CachedProperty,
    TotalOrdering,
    Dataclass,
    Field,
    Auto,
    Super,
    Globals,
    ImportModule,
    Cast,
    Native,
    Viper,
    Parallel,
    Sequential,
    Interleave,
    Overload,
    RuntimeCheckable,
    #[strum(serialize = "staticmethod")]
    StaticMethod,
    #[strum(serialize = "classmethod")]
    ClassMethod,
    #[strum(serialize = "abstractmethod")]
    AbstractMethod,
    #[strum(serialize = "namedtuple")]
    NamedTupleFactory,
    #[strum(serialize = "final")]
    FinalDecorator,
    #[strum(serialize = "__import__")]
    Import,
    #[strum(serialize = "ABCMeta")]
    AbcMeta,
    #[strum(serialize = "KW_ONLY")]
    KeywordOnly,
    #[strum(serialize = "Const")]
    Const,
    #[strum(serialize = "Annotated")]
    Annotated,
    #[strum(serialize = "Callable")]
    Callable,
    #[strum(serialize = "ClassVar")]
    ClassVar,
    #[strum(serialize = "Final")]
    Final,
    #[strum(serialize = "Generic")]
    Generic,
    #[strum(serialize = "InitVar")]
    InitVar,
    #[strum(serialize = "Literal")]
    Literal,
    #[strum(serialize = "NamedTuple")]
    NamedTuple,
    #[strum(serialize = "Never")]
    Never,
    #[strum(serialize = "NewType")]
    NewType,
    #[strum(serialize = "NoReturn")]
    NoReturn,
    #[strum(serialize = "NotRequired")]
    NotRequired,
    #[strum(serialize = "Optional")]
    Optional,
    #[strum(serialize = "ParamSpec")]
    ParamSpec,
    #[strum(serialize = "Protocol")]
    Protocol,
    #[strum(serialize = "Required")]
    Required,
    #[strum(serialize = "TypedDict")]
    TypedDict,
    #[strum(serialize = "TypeVar")]
    TypeVar,
    #[strum(serialize = "TypeVarTuple")]
    TypeVarTuple,
    #[strum(serialize = "Union")]
    Union,
    /// One that may stand in annotations, and bounds nothing there.
    #[strum(default)]
    Other(Symbol),
}
