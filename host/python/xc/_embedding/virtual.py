"""Classes whose instances need not derive from them: protocols, and abstract classes with registered members."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from xc._shapes import NUMPY_TYPES

if TYPE_CHECKING:
    from xc._embedding.survey import Survey

_PLAIN_TYPES = (bool, int, float, complex, str, bytes, bytearray, tuple, list, dict, set, frozenset)


def can_have_virtual_members(subject: object) -> bool:
    return isinstance(subject, type) and type(subject).__instancecheck__ is not type.__instancecheck__


def class_with_members(survey: Survey, cls: type) -> str:
    """The class, or else a tuple for `isinstance` of it and of the known classes that only count as its subclasses."""
    samples: dict[type, list[Any]] = {range: [range(0)], **{plain: [plain()] for plain in _PLAIN_TYPES}}
    if "numpy" in survey.library_modules:
        scalars = (getattr(sys.modules["numpy"], name) for name in sorted(NUMPY_TYPES))
        samples.update({scalar: [scalar(0)] for scalar in scalars})
    for other, known in survey.classes.items():
        samples[other] = survey.instances(known.shape)[:1] if known.shape else []
    members = [other for other, found in samples.items() if cls not in other.__mro__ and _counts(other, found, cls)]
    names = [survey.expression(it) for it in (cls, *members)]
    return f"({', '.join(names)})" if members else names[0]


def _counts(other: type, instances: list[Any], cls: type) -> bool:
    try:
        return isinstance(instances[0], cls) if instances else issubclass(other, cls)
    except TypeError:
        return False
