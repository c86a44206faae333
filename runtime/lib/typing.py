"""Names for annotations."""

# ruff: noqa: F401

import collections
import contextlib
from collections.abc import (
    Callable,
    Collection,
    Container,
    Generator,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    MutableMapping,
    MutableSequence,
    MutableSet,
    Reversible,
    Sequence,
    Sized,
)
from collections.abc import Set as AbstractSet

from _xc.intrinsics import form, structural
from _xc.raising import fail

TYPE_CHECKING = False

Annotated = form()
Any = form()
AnyStr = form()
ClassVar = form()
Concatenate = form()
Final = form()
Generic = form()
Literal = form()
LiteralString = form()
NamedTuple = form()
Never = form()
NewType = form()
NoReturn = form()
NotRequired = form()
Optional = form()
ParamSpec = form()
Protocol = form()
Required = form()
Self = form()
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
    fail(AssertionError, "Expected code to be unreachable")
