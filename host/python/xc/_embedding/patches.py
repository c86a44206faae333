"""Notices that the script has replaced a function of a module that the device has its own version of."""

import functools
import sys
import types

from xc._embedding.survey import Survey
from xc._errors import TransferError
from xc._guards import Guard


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
                if callable(members[name]) and f"{alias}.{name}" in found.source.text:
                    label = f"{module.__name__}.{name}"
                    if is_patch(members[name]):
                        raise TransferError("is patched, and a kernel has only the original: call it in an RPC", label)
                    survey.guards.append(Guard(functools.partial(members.get, name), members[name], label))
