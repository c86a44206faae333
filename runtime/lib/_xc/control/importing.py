"""The hooks for imports whose outcome only a run shows."""

from typing import Any, NoReturn

from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import ABSENT, Const, get_attribute, inline, lang


@lang("exported")
@inline
def exported(module: Any, name: Const) -> Any:
    """For `import *` from a module that computes its `__all__`."""
    item = get_attribute(module, name, ABSENT)
    return item if item is not ABSENT and name in module.__all__ else ABSENT


@lang("import_lazily")
def import_lazily(module: Any, name: Const, complaint: Const) -> Any:
    """For a module that has a `__getattr__`."""
    try:
        return get_attribute(module, name)
    except AttributeError:
        pass
    fail(ImportError, complaint)


@lang("absolute_name")
@inline
def absolute_name(name: Const, package: Const, level: Const) -> str:
    """For `__import__`."""
    if level is None or level == 0:
        return name
    if package == "":
        fail(ImportError, "attempted relative import with no known parent package")
    if level == 1:
        return package if name == "" else package + "." + name
    parent, dot, _ = package.rpartition(".")
    if not dot:
        fail(ImportError, "attempted relative import beyond top-level package")
    return absolute_name(name, parent, level - 1)


@lang("resolved_name")
def resolved_name(name: Const, package: Const) -> str:
    """For `import_module`."""
    if name[:1] != ".":
        return name
    if package is None:
        fail(TypeError, "the 'package' argument is required to perform a relative import for " + repr(name))
    rest = name.lstrip(".")
    return absolute_name(rest, package, len(name) - len(rest))


@lang("no_such_module")
def no_such_module(name: str, whole_packages: str) -> NoReturn:
    """Outside the packages that were compiled whole, there is no telling whether the module exists."""
    package = name.rpartition(".")[0]
    if package and " " + package + " " in whole_packages:
        fail(ModuleNotFoundError, "No module named '" + name + "'")
    stop_unsupported("the module '" + name + "' was not compiled in: write its name as a string in this file")
