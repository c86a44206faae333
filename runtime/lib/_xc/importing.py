"""The hooks for imports whose outcome only a run shows."""

from typing import Any

from _xc.intrinsics import ABSENT, Const, get_attribute, inline
from _xc.raising import fail


@inline
def exported(module: Any, name: Const) -> Any:
    """For `import *` from a module that computes its `__all__`."""
    item = get_attribute(module, name, ABSENT)
    return item if item is not ABSENT and name in module.__all__ else ABSENT


def import_lazily(module: Any, name: Const, complaint: Const) -> Any:
    """For a module that has a `__getattr__`."""
    try:
        return get_attribute(module, name)
    except AttributeError:
        pass
    fail(ImportError, complaint)
