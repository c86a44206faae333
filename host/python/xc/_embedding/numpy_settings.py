"""Has a kernel follow the script's `numpy.set_printoptions` and `numpy.seterr`."""

import sys

from xc._embedding.survey import Survey
from xc._guards import Guard

_DEFAULTS = {"precision": 8, "threshold": 1000, "edgeitems": 3, "linewidth": 75, "suppress": False}
_ERROR_KINDS = ("divide", "over", "under", "invalid")


def numpy_settings(survey: Survey) -> list[str]:
    """Lines for the start of each call."""
    if "numpy" not in survey.library_modules or not survey.rules.keeps_in_step:
        return []
    options = _changed_options()
    survey.guards.append(Guard(_changed_options, options, "numpy's way of printing"))
    lines = [f"numpy.set_printoptions({options})"] if options else []
    raising = _raising_kinds()
    survey.guards.append(Guard(_raising_kinds, raising, "numpy's handling of errors"))
    if raising:
        lines += ["from numpy._errors import raise_for", f"raise_for({raising})"]
    return lines


def _raising_kinds() -> int:
    """One bit for each."""
    modes = sys.modules["numpy"].geterr()
    return sum(1 << bit for bit, kind in enumerate(_ERROR_KINDS) if modes[kind] == "raise")


def _changed_options() -> str:
    options = sys.modules["numpy"].get_printoptions()
    changed = {name: options[name] for name, default in _DEFAULTS.items() if options[name] != default}
    return ", ".join(f"{name}={int(min(value, sys.maxsize))}" for name, value in changed.items())
