"""The operators as functions."""

import builtins
from typing import Any

from _xc.containers.indexing import to_index
from _xc.containers.sequences import call_repr, occurrences, position_of
from _xc.control.iteration import loop_begin
from _xc.control.raising import fail
from _xc.intrinsics import (
    ABSENT,
    Const,
    has_method,
    inline,
    is_constant,
    make,
    mistake,
    unsupported,
    value,
)
from _xc.numbers.integers import MAX_INT

__lang__ = ("written_in_c", "big_sums")


def lt(a: Any, b: Any, /) -> Any:
    return a < b


def le(a: Any, b: Any, /) -> Any:
    return a <= b


def eq(a: Any, b: Any, /) -> Any:
    return a == b


def ne(a: Any, b: Any, /) -> Any:
    return a != b


def gt(a: Any, b: Any, /) -> Any:
    return a > b


def ge(a: Any, b: Any, /) -> Any:
    return a >= b


def is_(a: Any, b: Any, /) -> Any:
    return a is b


def is_not(a: Any, b: Any, /) -> Any:
    return a is not b


def add(a: Any, b: Any, /) -> Any:
    return a + b


def sub(a: Any, b: Any, /) -> Any:
    return a - b


def mul(a: Any, b: Any, /) -> Any:
    return a * b


def matmul(a: Any, b: Any, /) -> Any:
    return a @ b


def truediv(a: Any, b: Any, /) -> Any:
    return a / b


def floordiv(a: Any, b: Any, /) -> Any:
    return a // b


def mod(a: Any, b: Any, /) -> Any:
    return a % b


def pow(a: Any, b: Any, /) -> Any:
    return a**b


def lshift(a: Any, b: Any, /) -> Any:
    return a << b


def rshift(a: Any, b: Any, /) -> Any:
    return a >> b


def and_(a: Any, b: Any, /) -> Any:
    return a & b


def or_(a: Any, b: Any, /) -> Any:
    return a | b


def xor(a: Any, b: Any, /) -> Any:
    return a ^ b


def iadd(a: Any, b: Any, /) -> Any:
    a += b
    return a


def isub(a: Any, b: Any, /) -> Any:
    a -= b
    return a


def imul(a: Any, b: Any, /) -> Any:
    a *= b
    return a


def imatmul(a: Any, b: Any, /) -> Any:
    a @= b
    return a


def itruediv(a: Any, b: Any, /) -> Any:
    a /= b
    return a


def ifloordiv(a: Any, b: Any, /) -> Any:
    a //= b
    return a


def imod(a: Any, b: Any, /) -> Any:
    a %= b
    return a


def ipow(a: Any, b: Any, /) -> Any:
    a **= b
    return a


def ilshift(a: Any, b: Any, /) -> Any:
    a <<= b
    return a


def irshift(a: Any, b: Any, /) -> Any:
    a >>= b
    return a


def iand(a: Any, b: Any, /) -> Any:
    a &= b
    return a


def ior(a: Any, b: Any, /) -> Any:
    a |= b
    return a


def ixor(a: Any, b: Any, /) -> Any:
    a ^= b
    return a


def neg(a: Any, /) -> Any:
    return -a


def pos(a: Any, /) -> Any:
    return +a


def invert(a: Any, /) -> Any:
    return ~a


def abs(a: Any, /) -> Any:
    return builtins.abs(a)


def not_(a: Any, /) -> Any:
    return not a


def truth(a: Any, /) -> Any:
    return bool(a)


def index(a: Any, /) -> Any:
    return to_index(a)


def contains(a: Any, b: Any, /) -> Any:
    return b in a


def getitem(a: Any, b: Any, /) -> Any:
    return a[b]


def setitem(a: Any, b: Any, c: Any, /) -> None:
    a[b] = c


def delitem(a: Any, b: Any, /) -> None:
    del a[b]


inv = invert


def concat(a: Any, b: Any, /) -> Any:
    _require_sequence(a)
    return a + b


def iconcat(a: Any, b: Any, /) -> Any:
    _require_sequence(a)
    a += b
    return a


def _require_sequence(subject: Any) -> None:
    if not has_method(subject, "__getitem__") or isinstance(subject, dict):
        mistake(TypeError, "'{}' object can't be concatenated", subject)


def countOf(a: Any, b: Any, /) -> int:
    return occurrences(loop_begin(a), b)


def indexOf(a: Any, b: Any, /) -> int:
    position = position_of(loop_begin(a), b, 0, MAX_INT)
    if position < 0:
        fail(ValueError, "sequence.index(x): x not in sequence")
    return position


def call(obj: Any, /, *arguments: Any, **keywords: Any) -> Any:
    return obj(*arguments, **keywords)


# The first few keys and names are parameters of their own, so that literals stay so: `itemgetter(1)` of a tuple has
# the type of that one item.


@value(distinct=True)
class itemgetter:
    _key: Const
    _others: Any

    @inline
    def __new__(cls, item: Const, second: Const = ABSENT, third: Const = ABSENT, /, *items: Any) -> Any:
        return make(cls, item, None if second is ABSENT else itemgetter(second, third, *items))

    @inline
    def __call__(self, subject: Any, /) -> Any:
        return subject[self._key] if self._others is None else self._all(subject)

    def _all(self, subject: Any) -> Any:
        first = (subject[self._key],)
        return first if self._others is None else first + self._others._all(subject)

    def _keys(self) -> Any:
        return (self._key,) if self._others is None else (self._key,) + self._others._keys()

    def __repr__(self) -> str:
        return call_repr("operator.itemgetter", self._keys())


@value(distinct=True)
class attrgetter:
    _name: Const
    _others: Any

    @inline
    def __new__(cls, attr: Const, b: Const = ABSENT, c: Const = ABSENT, d: Const = ABSENT, e: Const = ABSENT, /) -> Any:
        if not isinstance(attr, str):
            mistake(TypeError, "attribute name must be a string")
        if not is_constant(attr):
            unsupported("an attribute's name cannot be computed", "write it as a literal, or use a lambda")
        return make(cls, attr, None if b is ABSENT else attrgetter(b, c, d, e))

    @inline
    def __call__(self, subject: Any, /) -> Any:
        return _follow(subject, self._name, 0) if self._others is None else self._all(subject)

    def _all(self, subject: Any) -> Any:
        first = (_follow(subject, self._name, 0),)
        return first if self._others is None else first + self._others._all(subject)

    def _names(self) -> Any:
        return (self._name,) if self._others is None else (self._name,) + self._others._names()

    def __repr__(self) -> str:
        return call_repr("operator.attrgetter", self._names())


@inline
def _follow(subject: Any, path: Const, searched: Const) -> Any:
    """The attribute at a dotted path, whose first `searched` characters hold no dot."""
    if "." not in path:
        return getattr(subject, path)
    if path[searched] == ".":
        return _follow(getattr(subject, path[:searched]), path[searched + 1 :], 0)
    return _follow(subject, path, searched + 1)


@value(distinct=True)
class methodcaller:
    _name: Const
    _arguments: Any
    _keywords: Any

    @inline
    def __new__(cls, name: Const, /, *arguments: Any, **keywords: Any) -> Any:
        if not isinstance(name, str):
            mistake(TypeError, "method name must be a string")
        return make(cls, name, arguments, keywords)

    def __call__(self, subject: Any, /) -> Any:
        return getattr(subject, self._name)(*self._arguments, **self._keywords)

    def __repr__(self) -> str:
        return call_repr("operator.methodcaller", (self._name, *self._arguments), **self._keywords)
