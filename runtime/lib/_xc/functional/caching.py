"""What `functools.lru_cache` makes."""

from typing import Any

from _xc.containers.dict_index import digest_of
from _xc.control.arguments import Keywords
from _xc.intrinsics import allocate, class_of, inline, keyword_names, keyword_values, split


def cached(function: Any, limit: Any, typed: bool) -> Any:
    """A closure, so that it binds as a method does."""
    store = Cache(limit, typed)

    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        if limit == 0:
            store._misses += 1
            return function(*arguments, **keywords)
        key = key_of(arguments, keywords, store._typed)
        digest = digest_of(key)
        entry = store._results._find(key, digest)
        if entry >= 0:
            return store._reuse(entry, digest)
        store._misses += 1
        result = function(*arguments, **keywords)
        store._keep(key, digest, result)
        return result

    wrapper.cache_info = store._info
    wrapper.cache_clear = store._clear
    wrapper.cache_parameters = store._parameters
    return wrapper


@inline
@split
def key_of(arguments: Any, keywords: Any, typed: bool) -> Any:
    if not isinstance(keywords, Keywords):
        return named_key(arguments, tuple(keywords), tuple(keywords.values()), typed)
    if len(keywords):
        return named_key(arguments, keyword_names(keywords), keyword_values(keywords), typed)
    # As in CPython, a lone `int` or `str` is its own key, so `f(1)` and `f(1.0)` are cached apart.
    if len(arguments) == 1 and (class_of(arguments[0]) is int or class_of(arguments[0]) is str):
        return arguments[0]
    return arguments, classes_of(arguments) if typed else None


def named_key(arguments: Any, names: Any, values: Any, typed: bool) -> Any:
    return arguments, names, values, (classes_of(arguments), classes_of(values)) if typed else None


def classes_of(items: Any) -> Any:
    return tuple([class_of(item) for item in items])


class Cache:
    """The results are in the order of their last use."""

    def __init__(self, limit: Any, typed: bool) -> None:
        self._results = {}
        self._limit = limit
        self._typed = typed
        self._hits = 0
        self._misses = 0

    def _reuse(self, entry: int, digest: int) -> Any:
        results = self._results
        key, result = results._item_at(entry)
        self._hits += 1
        if self._limit is not None:
            results._remove(entry)
            results._append(key, digest, result)
        return result

    def _keep(self, key: Any, digest: int, result: Any) -> None:
        results, limit = self._results, self._limit
        # A recursive call may have got there first.
        if results._find(key, digest) < 0:
            if limit is not None and len(results) >= limit:
                results._remove(results._first)
            results._append(key, digest, result)

    def _clear(self) -> None:
        self._results.clear()
        self._hits = 0
        self._misses = 0

    def _info(self) -> Any:
        info = allocate(CacheInfo)
        info._contents = self._hits, self._misses, self._limit, len(self._results)
        return info

    def _parameters(self) -> Any:
        return {"maxsize": self._limit, "typed": self._typed}


class CacheInfo(tuple):
    @property
    def hits(self) -> int:
        return self._contents[0]

    @property
    def misses(self) -> int:
        return self._contents[1]

    @property
    def maxsize(self) -> Any:
        return self._contents[2]

    @property
    def currsize(self) -> int:
        return self._contents[3]

    def __repr__(self) -> str:
        return f"CacheInfo(hits={self.hits}, misses={self.misses}, maxsize={self.maxsize}, currsize={self.currsize})"
