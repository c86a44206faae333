"""The global generators of random numbers, from which the two sides draw one sequence."""

import random
import sys
from typing import Any

from xc._embedding.survey import Survey
from xc._embedding.values import Value
from xc._variables import Getter, Setter


def shared_generators(survey: Survey) -> list[tuple[str, str]]:
    """For each, the variable for its state, and the library's module that has `getstate` and `setstate` for it."""
    generators = []
    if "random" in survey.code.library_modules:
        generators.append(_declare(survey, "random", (random.getstate, random.setstate)))
    if "numpy.random" in survey.code.library_modules or _names_numpys(survey):
        generators.append(_declare(survey, "_xc.host.numpy_random", (_numpys_state, _set_numpys_state)))
    return generators


def _declare(survey: Survey, module: str, access: tuple[Getter, Setter]) -> tuple[str, str]:
    _, variable = survey.variable(module, "the state of random", access, False)
    for spare in (0.0, None):
        survey.observe(survey.variables_shape.field(variable), (*access[0]()[:2], spare))
    return variable, module


def _names_numpys(survey: Survey) -> bool:
    numpy = Value("library_module", "numpy")
    names = ((name, found) for found in survey.code.functions for name, it in found.names.items() if it == numpy)
    return any(f"{name}.random" in found.source.text for name, found in names)


def _numpys_state() -> tuple[int, tuple[int, ...], float | None]:
    """In the form of `random.getstate`."""
    _, words, position, has_spare, spare = sys.modules["numpy"].random.get_state()
    return 3, (*words.tolist(), position), spare if has_spare else None


def _set_numpys_state(state: Any) -> None:
    _, (*words, position), spare = state
    sys.modules["numpy"].random.set_state(("MT19937", words, position, spare is not None, spare or 0.0))
