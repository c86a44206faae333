"""Notices that the script has replaced a function or a constant of a module that the device has its own version of."""

import ast
import functools
import importlib.util
import subprocess
import sys
import types

from xc._embedding.survey import Survey
from xc._errors import TransferError
from xc._guards import Guard
from xc._shapes import MISSING

_NUMPY_CONSTANTS = {
    "pi": 3.141592653589793,
    "e": 2.718281828459045,
    "euler_gamma": 0.5772156649015329,
    "inf": float("inf"),
    "nan": float("nan"),
    "newaxis": None,
}
_PRINT_CONSTANT = """
import importlib, sys
found = getattr(importlib.import_module(sys.argv[1]), sys.argv[2])
if isinstance(found, (int, float, str, bytes)):
    print(ascii(repr(found)))
"""


def is_patch(subject: object) -> bool:
    """Whether it is a mock, or a function that neither Python nor numpy came with."""
    if any(base.__module__ == "unittest.mock" for base in type(subject).__mro__):
        return True
    package = (subject.__module__ or "").partition(".")[0] if isinstance(subject, types.FunctionType) else "sys"
    return package != "numpy" and package not in sys.stdlib_module_names


def refuse_patches(survey: Survey) -> None:
    for found in survey.code.functions:
        for alias, module in [
            (name, sys.modules[it.content]) for name, it in found.names.items() if it.kind == "library_module"
        ]:
            members = vars(module)
            for name in sorted(found.source.attributes & members.keys()):
                if f"{alias}.{name}" not in found.source.text:
                    continue
                label, member = f"{module.__name__}.{name}", members[name]
                original = MISSING if callable(member) else _original_constant(module.__name__, name)
                if callable(member) and is_patch(member):
                    raise TransferError("is patched, and a kernel has only the original: call it in an RPC", label)
                if original is not MISSING and repr(member) != original:
                    raise TransferError("is patched, and a kernel has only the original: read it in an RPC", label)
                if callable(member) or original is not MISSING:
                    survey.guards.append(Guard(functools.partial(members.get, name), member, label))


@functools.cache
def _original_constant(module: str, name: str) -> object:
    """Its `repr` in a fresh copy of the module, or `MISSING` if it is no number or string there."""
    if module == "sys" or name.startswith("__") or module.startswith("numpy"):
        return repr(_NUMPY_CONSTANTS[name]) if module == "numpy" and name in _NUMPY_CONSTANTS else MISSING
    if module in ("math", "cmath") and (spec := sys.modules[module].__spec__) and spec.loader:
        # The usual ones are spared a process.
        spec.loader.exec_module(fresh := importlib.util.module_from_spec(spec))
        return repr(vars(fresh)[name]) if name in vars(fresh) else MISSING
    command = [sys.executable, "-I", "-S", "-c", _PRINT_CONSTANT, module, name]
    printed = subprocess.run(command, capture_output=True, text=True).stdout
    return ast.literal_eval(printed) if printed else MISSING
