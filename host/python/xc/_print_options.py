"""Has a kernel show arrays as the script's `numpy.set_printoptions` says."""

import sys

from xc._guards import Guard
from xc._survey import Survey

_DEFAULTS = {"precision": 8, "threshold": 1000, "edgeitems": 3, "linewidth": 75, "suppress": False}


def print_settings(survey: Survey) -> list[str]:
    """Lines for the start of each call."""
    if "numpy" not in survey.library_modules or not survey.rules.keeps_in_step:
        return []
    options = _changed_options()
    survey.guards.append(Guard(_changed_options, options, "numpy's way of printing"))
    return [f"numpy.set_printoptions({options})"] if options else []


def _changed_options() -> str:
    options = sys.modules["numpy"].get_printoptions()
    changed = {name: options[name] for name, default in _DEFAULTS.items() if options[name] != default}
    return ", ".join(f"{name}={int(min(value, sys.maxsize))}" for name, value in changed.items())
