"""The state of `numpy.random`, in the form that `random` gives its own, and the script's `Generator`s."""

from typing import Any, NoReturn

from numpy.random import PCG64, Generator, _shared

from _xc.intrinsics import allocate, unsupported
from _xc.numbers.twister import WORDS, set_word, word_at


def getstate() -> Any:
    return 3, tuple([word_at(_shared._state, index) for index in range(WORDS + 1)]), _shared._spare


def setstate(state: Any) -> None:
    _, words, _shared._spare = state
    for index, word in enumerate(words):
        set_word(_shared._state, index, word)


class ScriptsGenerator(Generator):
    """Its state is one attribute, which the two sides keep in step like any other."""

    @property
    def bit_generator(self) -> NoReturn:
        unsupported("the bit generator of the script's Generator stays on the host", "use it in an RPC")

    def _bits(self) -> int:
        return self._draw(PCG64._bits)

    def _word(self) -> int:
        return self._draw(PCG64._word)

    def _draw(self, method: Any) -> int:
        bits = allocate(PCG64)
        bits._high, bits._low, bits._step_high, bits._step_low, bits._spare_word = self.__value_of_its_state__
        drawn = method(bits)
        self.__value_of_its_state__ = bits._high, bits._low, bits._step_high, bits._step_low, bits._spare_word
        return drawn
