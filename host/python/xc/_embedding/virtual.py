"""Classes whose instances need not derive from them: protocols, and abstract classes with registered members."""

import sys
from typing import Any

from xc._embedding.survey import Survey
from xc._embedding.values import Value
from xc._shapes import NUMPY_TYPES

_PLAIN_TYPES = (bool, int, float, complex, str, bytes, bytearray, tuple, list, dict, set, frozenset)


def include_virtual_members(survey: Survey) -> None:
    """Wherever device code names such a class."""
    code = survey.code
    holders = [*(found.names for found in code.functions), *(module.members for module in code.modules.values())]
    tested: dict[Value, Value] = {}
    for names in holders:
        for name, value in names.items():
            if value.kind == "class" and _decides_its_instances(code.given[value]):
                names[name] = tested[value] = tested.get(value) or _with_members(survey, code.given[value])


def _decides_its_instances(cls: object) -> bool:
    return getattr(type(cls), "__instancecheck__") is not type.__instancecheck__


def _with_members(survey: Survey, cls: type) -> Value:
    """The class, or else a tuple for `isinstance` of it and of the known classes that only count as its subclasses."""
    samples: dict[type, list[Any]] = {range: [range(0)], **{plain: [plain()] for plain in _PLAIN_TYPES}}
    if "numpy" in survey.code.library_modules:
        scalars = (getattr(sys.modules["numpy"], name) for name in sorted(NUMPY_TYPES))
        samples.update({scalar: [scalar(0)] for scalar in scalars})
    for other, known in survey.code.classes.items():
        samples[other] = survey.instances[known.shape][:1] if known.shape else []
    members = [other for other, found in samples.items() if cls not in other.__mro__ and _counts(other, found, cls)]
    values = tuple(map(survey.code.reference, (cls, *members)))
    return Value("tuple", values) if members else values[0]


def _counts(other: type, instances: list[Any], cls: type) -> bool:
    try:
        return isinstance(instances[0], cls) if instances else issubclass(other, cls)
    except TypeError:
        return False
