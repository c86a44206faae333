"""Names for annotations."""

# ruff: noqa: F401

import collections
import contextlib
from collections.abc import (
    AsyncGenerator,
    AsyncIterable,
    AsyncIterator,
    Awaitable,
    ByteString,
    Callable,
    Collection,
    Container,
    Coroutine,
    Generator,
    Hashable,
    ItemsView,
    Iterable,
    Iterator,
    KeysView,
    Mapping,
    MappingView,
    MutableMapping,
    MutableSequence,
    MutableSet,
    Reversible,
    Sequence,
    Sized,
    ValuesView,
)
from collections.abc import Set as AbstractSet

import _xc.control.reporting
from _xc.intrinsics import class_of, form, structural, unsupported

__lang__ = ("abstract_bases", "lends_no_names")

TYPE_CHECKING = False

Annotated = form()
Any = form()
AnyStr = form()
AsyncContextManager = form()
BinaryIO = form()
ClassVar = form()
Concatenate = form()
Final = form()
ForwardRef = form()
Generic = form()
IO = form()
Literal = form()
LiteralString = form()
Match = form()
NamedTuple = form()
Never = form()
NewType = form()
NoReturn = form()
NotRequired = form()
Optional = form()
ParamSpec = form()
ParamSpecArgs = form()
ParamSpecKwargs = form()
Pattern = form()
Protocol = form()
Required = form()
Self = form()
TextIO = form()
TypeAlias = form()
TypedDict = form()
TypeGuard = form()
TypeVar = form()
TypeVarTuple = form()
Union = form()
Unpack = form()
cast = form()
final = form()
overload = form()
runtime_checkable = form()

# Like `final`, it is a mark for type checkers.
no_type_check = final

ChainMap = collections.ChainMap
ContextManager = contextlib.AbstractContextManager
Counter = collections.Counter
DefaultDict = collections.defaultdict
Deque = collections.deque
Dict = dict
FrozenSet = frozenset
List = list
OrderedDict = collections.OrderedDict
Set = set
Text = str
Tuple = tuple
Type = type


@structural("__abs__")
class SupportsAbs: ...


@structural("__bytes__")
class SupportsBytes: ...


@structural("__complex__")
class SupportsComplex: ...


@structural("__float__")
class SupportsFloat: ...


@structural("__index__")
class SupportsIndex: ...


@structural("__int__")
class SupportsInt: ...


@structural("__round__")
class SupportsRound: ...


def assert_never(subject: Any, /) -> NoReturn:
    raise AssertionError("Expected code to be unreachable")


def assert_type(subject: Any, expected: Any, /) -> Any:
    return subject


def reveal_type(subject: Any, /) -> Any:
    _xc.control.reporting.write_error(f"Runtime type is '{class_of(subject).__name__}'\n")
    return subject


def no_type_check_decorator(decorator: Any) -> Any:
    return decorator


def dataclass_transform(**options: Any) -> Any:
    return lambda subject: subject


def clear_overloads() -> None:
    """None are kept."""


def get_type_hints(*arguments: Any, **keywords: Any) -> NoReturn:
    unsupported("annotations cannot be read at run time", "keep what you need of them in a dict")


get_args = get_type_hints
get_origin = get_type_hints
get_overloads = get_type_hints
is_typeddict = get_type_hints
