"""What all named tuples share. The frontend writes the rest, in `expand/named_tuple.rs`."""

from typing import Any

from _xc.control.arguments import store_each
from _xc.intrinsics import form, fresh, inline, lang

namedtuple = form()


@lang("NamedTupleBase")
class NamedTupleBase(tuple):
    _contents: Any

    @inline
    def __items__(self) -> Any:
        return self._contents

    @classmethod
    @fresh
    def _make(cls, iterable: Any) -> Any:
        items = tuple(iterable)
        if len(items) != len(cls._fields):
            raise TypeError(f"Expected {len(cls._fields)} arguments, got {len(items)}")
        return cls(*items)

    @fresh
    def _asdict(self) -> Any:
        result = dict()
        store_each(result, self._fields, self._contents)
        return result
