"""Functions that make or use other functions."""

from typing import Any

from _xc.containers.sequences import call_repr
from _xc.control.arguments import Keywords, add_keywords
from _xc.control.iteration import is_iterable, loop_begin
from _xc.control.raising import fail
from _xc.functional.caching import cached
from _xc.functional.dispatching import dispatcher
from _xc.intrinsics import (
    ABSENT,
    STOP,
    class_of,
    form,
    get_attribute,
    inline,
    is_callable,
    keywords_override,
    lang,
    make,
    mistake,
    split,
    unsupported,
    value,
)

cached_property = form()
total_ordering = form()


def reduce(function: Any, iterable: Any, initial: Any = ABSENT, /) -> Any:
    if not is_iterable(iterable):
        mistake(TypeError, "reduce() arg 2 must support iteration")
    state = loop_begin(iterable)
    if initial is ABSENT:
        step = state._step()
        if step is STOP:
            fail(TypeError, "reduce() of empty iterable with no initial value")
        initial, state = step
    result = initial
    for item in state:
        result = function(result, item)
    return result


@lang("Partial")
class partial:
    def __init__(self, func: Any, /, *arguments: Any, **keywords: Any) -> None:
        if not is_callable(func):
            mistake(TypeError, "the first argument must be callable")
        self._function = func
        self._arguments = arguments
        self._keywords = keywords

    @inline
    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self._function(*self._arguments, *arguments, **_overridden(self._keywords, keywords))

    # A partial of a partial shows as one.

    @property
    def func(self) -> Any:
        inner = self._function
        return inner.func if class_of(inner) is partial else inner

    @property
    def args(self) -> Any:
        inner = self._function
        return inner.args + self._arguments if class_of(inner) is partial else self._arguments

    @property
    def keywords(self) -> Any:
        return _BoundKeywords(self._all_keywords())

    def _all_keywords(self) -> Any:
        inner = self._function
        keywords = inner._all_keywords() if class_of(inner) is partial else {}
        add_keywords(keywords, self._keywords)
        return keywords

    def __repr__(self) -> str:
        name = "functools.partial" if class_of(self) is partial else class_of(self).__name__
        return call_repr(name, (self.func, *self.args), **self._all_keywords())


class _BoundKeywords(dict):
    """A copy, so changing it would not change the calls."""

    def __setitem__(self, *arguments: Any, **keywords: Any) -> None:
        unsupported("the keywords of a `partial` cannot be changed", "make another `partial`")

    __delitem__ = __setitem__
    __ior__ = __setitem__
    clear = __setitem__
    pop = __setitem__
    popitem = __setitem__
    setdefault = __setitem__
    update = __setitem__


@inline
@split
def _overridden(bound: Any, given: Any) -> Any:
    if isinstance(bound, Keywords) and isinstance(given, Keywords):
        return keywords_override(bound, given)
    keywords = {}
    add_keywords(keywords, bound)
    add_keywords(keywords, given)
    return keywords


def partialmethod(func: Any, /, *arguments: Any, **keywords: Any) -> Any:
    """A closure, so that it binds as a method does."""
    if not is_callable(func):
        fail(TypeError, f"{func!r} is not callable or a descriptor")

    def method(self: Any, /, *more: Any, **named: Any) -> Any:
        return func(self, *arguments, *more, **_overridden(keywords, named))

    return method


def singledispatch(func: Any) -> Any:
    return update_wrapper(dispatcher(func, 0), func)


def singledispatchmethod(func: Any) -> Any:
    return update_wrapper(dispatcher(func, 1), func)


def update_wrapper(wrapper: Any, wrapped: Any) -> Any:
    if get_attribute(wrapped, "__name__", None) is not None:
        wrapper.__name__ = wrapped.__name__
        wrapper.__qualname__ = wrapped.__qualname__
        wrapper.__module__ = wrapped.__module__
        wrapper.__doc__ = get_attribute(wrapped, "__doc__", None)
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Any) -> Any:
    return lambda wrapper: update_wrapper(wrapper, wrapped)


def cache(user_function: Any, /) -> Any:
    return update_wrapper(cached(user_function, None, False), user_function)


def lru_cache(maxsize: Any = 128, typed: Any = False) -> Any:
    if is_callable(maxsize):
        return update_wrapper(cached(maxsize, 128, bool(typed)), maxsize)
    if maxsize is not None and not isinstance(maxsize, int):
        mistake(TypeError, "Expected first argument to be an integer, a callable, or None")
    limit = None if maxsize is None else max(maxsize, 0)
    return lambda function: update_wrapper(cached(function, limit, bool(typed)), function)


def cmp_to_key(mycmp: Any) -> Any:
    return lambda obj: make(KeyWrapper, obj, mycmp)


@value
class KeyWrapper:
    obj: Any
    _compare: Any

    __hash__ = None

    def _sign(self, other: Any) -> Any:
        if not isinstance(other, KeyWrapper):
            mistake(TypeError, "other argument must be K instance")
        return self._compare(self.obj, other.obj)

    def __lt__(self, other: Any) -> Any:
        return self._sign(other) < 0

    def __le__(self, other: Any) -> Any:
        return self._sign(other) <= 0

    def __eq__(self, other: Any) -> Any:
        return self._sign(other) == 0

    def __gt__(self, other: Any) -> Any:
        return self._sign(other) > 0

    def __ge__(self, other: Any) -> Any:
        return self._sign(other) >= 0
