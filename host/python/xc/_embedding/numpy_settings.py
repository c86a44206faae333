"""Has a kernel follow the script's `numpy.set_printoptions` and `numpy.seterr`."""

import sys

from xc._embedding.survey import Survey
from xc._embedding.values import Value, call, library, literal
from xc._guards import Guard

_DEFAULTS = {"precision": 8, "threshold": 1000, "edgeitems": 3, "linewidth": 75, "suppress": False}
_MODE_BITS = {"raise": 1, "call": 16, "log": 16, "print": 16}
_ERROR_KINDS = ("divide", "over", "under", "invalid")


def numpy_settings(survey: Survey) -> list[Value]:
    """Calls to make before each run of the kernel."""
    if "numpy" not in survey.code.library_modules or not survey.rules.keeps_in_step:
        return []
    options = _changed_options()
    survey.guards.append(Guard(_changed_options, options, "numpy's way of printing"))
    settings = {name: literal(value) for name, value in options}
    calls = [call(library("numpy", "set_printoptions"), **settings)] if options else []
    raising = _raising_kinds()
    survey.guards.append(Guard(_raising_kinds, raising, "numpy's handling of errors"))
    if raising:
        calls.append(call(library("numpy._errors", "raise_for"), literal(raising)))
    return calls


def _raising_kinds() -> int:
    """One bit for each that raises, and four places higher for each that has a mode which no kernel can follow."""
    modes = sys.modules["numpy"].geterr()
    return sum(_MODE_BITS.get(modes[kind], 0) << bit for bit, kind in enumerate(_ERROR_KINDS))


def _changed_options() -> tuple[tuple[str, int], ...]:
    options = sys.modules["numpy"].get_printoptions()
    changed = {name: options[name] for name, default in _DEFAULTS.items() if options[name] != default}
    return tuple((name, int(min(value, sys.maxsize))) for name, value in changed.items())
