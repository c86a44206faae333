"""What the kernels import. ARTIQ's compiler and xc both read these marks, and neither needs ARTIQ for them."""

import functools
import types
from typing import Any

import numpy

# What the kernels have shown since it was last cleared, a line for each call.
seen: list[str] = []


def kernel(function: Any) -> Any:
    """The function is never called on the host."""

    @functools.wraps(function)
    def marked(*arguments: Any) -> None:
        raise TypeError("this runs only as a kernel")

    return _mark(marked, function=function, portable=True)


def see(*values: Any) -> None:
    seen.append(" ".join(map(_text, values)))


def _mark(subject: Any, **given: Any) -> Any:
    plain = dict(core_name=None, portable=False, function=None, syscall=None, forbidden=False, destination=None)
    subject.artiq_embedded = types.SimpleNamespace(**{**plain, "flags": set(), **given})
    return subject


def _text(value: Any) -> str:
    """A 64-bit integer ends in `L`."""
    if isinstance(value, numpy.int64):
        return f"{value}L"
    return repr(float(value)) if isinstance(value, float) else str(value)


_mark(see, function=see, flags={"async"})
