"""The state of `numpy.random`, in the form that `random` gives its own."""

from typing import Any

from _xc.twister import WORDS, set_word, word_at
from numpy.random import _shared


def getstate() -> Any:
    return 3, tuple([word_at(_shared._state, index) for index in range(WORDS + 1)]), _shared._spare


def setstate(state: Any) -> None:
    _, words, _shared._spare = state
    for index, word in enumerate(words):
        set_word(_shared._state, index, word)
