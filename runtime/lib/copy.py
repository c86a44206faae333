"""Shallow and deep copies.

A dict from each original to its copy would make all their types one. So while a deep copy is under way each original
points to its own copy, through the field `_twin`, and a second walk takes those away.
"""

from collections import deque
from enum import Enum
from functools import partial
from typing import Any, NoReturn

from _xc.containers.tuples import VariableTuple
from _xc.control.arguments import Keywords
from _xc.control.generators import generator
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import (
    STOP,
    Const,
    allocate_like,
    bind,
    class_of,
    each_field,
    fresh,
    has_method,
    inline,
    is_fixed_tuple,
    is_overridden,
    make,
    mistake,
    own_field,
    put_field,
    split,
    unsupported,
    value,
)
from _xc.model.namespaces import Namespace, copy_field
from _xc.model.objects import NoneType, NotImplementedType, ellipsis, function, method, module

_copies_begun = 0


class Error(Exception): ...


error = Error


@split
def copy(x: Any) -> Any:
    if not isinstance(x, type) and has_method(x, "__copy__"):
        return x.__copy__()
    if _is_atom(x) or class_of(x) is tuple or class_of(x) is frozenset or isinstance(x, method):
        return x
    return _rebuilt(x, None)


def deepcopy(x: Any, memo: Any = None) -> Any:
    if memo is not None:
        return _deep(x, memo)
    memo = _Memo()
    try:
        return _deep(x, memo)
    finally:
        _forget(x, memo._serial)


@inline
def _is_atom(x: Any) -> bool:
    cls = class_of(x)
    if cls is int or cls is bool or cls is float or cls is complex or cls is str or cls is bytes:
        return True
    if isinstance(x, (NoneType, NotImplementedType, ellipsis, type, function, range, slice, Enum)):
        return True
    if isinstance(x, Keywords):
        return len(x) == 0
    return has_method(x, "_pin") or has_method(x, "_is_its_own_copy")


@split
def _deep(x: Any, memo: Any) -> Any:
    """With None for a memo, the copy is shallow."""
    if memo is None or isinstance(x, type) or (_is_atom(x) and not has_method(x, "__deepcopy__")):
        return x
    if is_fixed_tuple(x):
        return (_deep(x[0], memo), *_deep(x[1:], memo)) if len(x) else ()
    if isinstance(x, VariableTuple):
        return tuple([_deep(item, memo) for item in x])
    if isinstance(x, method):
        return bind(x.__func__, _deep(x.__self__, memo))
    result = _recall(x, memo)
    if result is not STOP:
        return result
    return _remember(x, x.__deepcopy__(memo), memo) if has_method(x, "__deepcopy__") else _rebuilt(x, memo)


def _rebuilt(x: Any, memo: Any) -> Any:
    """The items are added here: a recursion that passed the new object on would give it the type of its items."""
    if isinstance(x, (generator, module, memoryview)):
        mistake(TypeError, "cannot pickle '{}' object", x)
    if is_overridden(x, "__reduce__") or is_overridden(x, "__reduce_ex__"):
        _refuse()
    # Only an object on the heap can be given a field.
    put_field(x, "_twin", own_field(x, "_twin", None))
    if own_field(x, "_twin", False) is False:
        stop_unsupported("this object cannot be copied")
    result = _remember(x, _blank_like(x, memo), memo)
    if is_overridden(x, "__getstate__") or is_overridden(x, "__setstate__"):
        _pass_state(x, result, memo)
    else:
        # A cycle can lead back to the copy, so all its fields are set before any is copied in depth.
        each_field(x, _copy_field, result, None)
        if memo is not None:
            each_field(x, _copy_field, result, memo)
    if isinstance(x, (list, deque, bytearray)):
        for item in x:
            result.append(_deep(item, memo))
    elif isinstance(x, dict):
        for key, item in x.items():
            result[_deep(key, memo)] = _deep(item, memo)
    elif isinstance(x, set):
        for item in x:
            result.add(_deep(item, memo))
    return result


@inline
def _pass_state(x: Any, result: Any, memo: Any) -> None:
    state = x.__getstate__() if is_overridden(x, "__getstate__") else dict(x.__dict__) or None
    if state is None:
        return
    if is_overridden(result, "__setstate__"):
        result.__setstate__(_deep(state, memo))
    else:
        result.__dict__.update(_deep(state, memo))


def _refuse() -> NoReturn:
    unsupported("this object cannot be copied", "give the class that holds it `__copy__` and `__deepcopy__`")


@inline
def _is_filled_by_calls(x: Any) -> bool:
    """The library's own fields of these are not copied one by one."""
    return isinstance(x, (list, deque, bytearray, dict, set, frozenset, BaseException))


@inline
def _holds_plain_values(x: Any) -> bool:
    return isinstance(x, (int, float, tuple, partial)) or has_method(x, "_copies_by_fields")


@fresh
def _blank_like(x: Any, memo: Any) -> Any:
    cls = class_of(x)
    if cls is list or cls is dict or cls is set or isinstance(x, Namespace):
        return dict() if isinstance(x, dict) else cls()
    if isinstance(x, BaseException):
        return cls(*_deep(x.args, memo))
    if isinstance(x, frozenset):
        return cls([_deep(item, memo) for item in x])
    if is_overridden(x, "__new__") and not isinstance(x, (int, float, tuple)):
        return cls.__new__(cls)
    result = allocate_like(x)
    if has_method(x, "_prepare"):
        result._prepare()
    if isinstance(x, deque):
        result._bound(x._limit)
    return result


def _copy_field(name: Const, item: Any, target: Any, memo: Any) -> None:
    """The name of a field of the library's own starts with `$`."""
    if name == "$twin":
        return
    if name[0] != "$" or name == "$namespace" or _holds_plain_values(target):
        copy_field(name, item, target, make(_Copier, memo))
    elif not _is_filled_by_calls(target):
        _refuse()


@value
class _Copier:
    _memo: Any

    def __call__(self, item: Any) -> Any:
        return _deep(item, self._memo)


class _Memo(dict):
    """It holds only what a `__deepcopy__` puts in it."""

    def __init__(self) -> None:
        global _copies_begun
        _copies_begun += 1
        self._serial = _copies_begun


class _Twin:
    """A chain, since a `__deepcopy__` may begin another copy of the same objects."""

    def __init__(self, serial: int, copied: Any, older: Any) -> None:
        self._serial = serial
        self._copied = copied
        self._older = older


@inline
def _recall(x: Any, memo: Any) -> Any:
    if id(x) in memo:
        known = memo[id(x)]
        if isinstance(known, class_of(x)):
            return known
    twin = own_field(x, "_twin", None)
    while isinstance(memo, _Memo) and twin is not None:
        if twin._serial == memo._serial:
            return twin._copied
        twin = twin._older
    return STOP


@inline
def _remember(x: Any, copied: Any, memo: Any) -> Any:
    if memo is None:
        return copied
    if isinstance(memo, _Memo):
        put_field(x, "_twin", _Twin(memo._serial, copied, own_field(x, "_twin", None)))
    else:
        memo[id(x)] = copied
        # While the original lives, no other object can take its `id`.
        memo[-id(x)] = x
    return copied


@split
def _forget(x: Any, serial: int) -> None:
    if _is_atom(x):
        return
    if is_fixed_tuple(x):
        if len(x):
            _forget(x[0], serial)
            _forget(x[1:], serial)
        return
    if isinstance(x, method):
        return _forget(x.__self__, serial)
    if not isinstance(x, (VariableTuple, Namespace)):
        twin = own_field(x, "_twin", None)
        if twin is None or twin._serial < serial:
            return
        while twin is not None and twin._serial >= serial:
            twin = twin._older
        put_field(x, "_twin", twin)
        each_field(x, _forget_field, _holds_plain_values(x), serial)
    if isinstance(x, dict):
        for key, item in dict.items(x):
            _forget(key, serial)
            _forget(item, serial)
    elif isinstance(x, (list, VariableTuple, deque, set, frozenset)):
        for item in x:
            _forget(item, serial)


def _forget_field(name: Const, item: Any, shows_own: Const, serial: int) -> None:
    if name != "$twin" and (shows_own or name[0] != "$" or name == "$namespace"):
        _forget(item, serial)
