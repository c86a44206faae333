"""SUServo's memory and status. The filter does not run: its inputs read 0, and its outputs stay as they were set."""

from xc.artiq._events import Event
from xc.artiq._installed import artiq_version
from xc.artiq._rtio import Responder

_WIDTH = 18


class SuServo(Responder):
    """The upper bits of an address come above the data."""

    lasting = ("memory", "_is_enabled")

    def __init__(self, urukuls: int, coarse_period_mu: int) -> None:
        self.memory: dict[int, int] = {}
        self._is_enabled, self._coarse = False, coarse_period_mu
        # ARTIQ 9 sizes the memory for the Urukuls, and has another for phases.
        depth, selectors = (10 + (urukuls - 1).bit_length(), 2) if artiq_version() >= 9 else (11, 1)
        self._write_enable, self._configuration = 1 << depth + selectors, 3 << depth - 1

    def output(self, event: Event) -> None:
        address, word = event.data >> _WIDTH << 8 | event.address, event.data & (1 << _WIDTH) - 1
        if address == self._configuration | self._write_enable:
            self._is_enabled = bool(word & 1)
        elif address & self._write_enable:
            self.memory[address - self._write_enable] = word - (word >> _WIDTH - 1 << _WIDTH)
        else:
            # Bit 0 of the status is that it runs, and bit 1 that it is done.
            status = 1 if self._is_enabled else 2
            answer = status if address == self._configuration else self.memory.get(address, 0)
            self.answer_at(event.timestamp_mu + self._coarse, answer)
