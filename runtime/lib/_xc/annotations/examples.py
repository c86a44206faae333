"""Containers that stand for an annotation, when `xc check` calls a function that nothing else does."""

from typing import Any

from _xc.intrinsics import fresh, lang


@lang("container_of")
@fresh
def container_of(cls: Any, item: Any) -> Any:
    """For a `dict`, the item is a key and a value."""
    return cls((item,))
