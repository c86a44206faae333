"""The state of one of numpy's `Generator`s, as `runtime/lib/_xc/host/numpy_random.py` keeps it."""

import sys
from typing import Any

GENERATOR_STATE = "__value_of_its_state__"
_NO_SPARE = -1
_MASK = (1 << 64) - 1


def is_numpy_generator(cls: type) -> bool:
    return "numpy.random" in sys.modules and cls is sys.modules["numpy.random"].Generator


def has_pcg64(generator: Any) -> bool:
    return type(generator.bit_generator) is sys.modules["numpy.random"].PCG64


def generator_state(generator: Any) -> tuple[int, ...]:
    """The halves of the state and of the increment, as signed numbers, and the spare 32 bits."""
    whole = generator.bit_generator.state
    halves = [whole["state"][name] >> shift & _MASK for name in ("state", "inc") for shift in (64, 0)]
    return *(half - (half >> 63 << 64) for half in halves), whole["uinteger"] if whole["has_uint32"] else _NO_SPARE


def set_generator_state(generator: Any, state: tuple[int, ...]) -> None:
    high, low, step_high, step_low = (half & _MASK for half in state[:4])
    generator.bit_generator.state = {
        "bit_generator": "PCG64",
        "state": {"state": high << 64 | low, "inc": step_high << 64 | step_low},
        "has_uint32": int(state[4] != _NO_SPARE),
        "uinteger": max(state[4], 0),
    }
