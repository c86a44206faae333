"""Phaser's registers and the chips on its own SPI bus, as far as its driver reads them back. It makes no waveform."""

import cmath
import collections
from collections.abc import Mapping
from typing import Any

from xc.artiq._events import Event
from xc.artiq._pins import Setting
from xc.artiq._rtio import Model, NoAnswer, Responder

_FRAME_MU = 320
_WRITE = 0x80
_BOARD_ID, _HARDWARE, _GATEWARE, _CONFIGURATION, _STATUS = range(5)
_SPI_CONFIGURATION, _SPI_SELECT, _SPI_WRITE, _SPI_READ = 0x0A, 0x0C, 0x0D, 0x0E
# Within each channel's registers, which start at 0x10 and 0x20.
_UPCONVERTER, _PHASE, _SAMPLE, _TEST_SAMPLE = 0x0, 0x6, 0x8, 0xC
_BASEBAND, _MIQRO, _LOCKED_AND_IDLE = 0x10, 2, 0x26
_DAC, _MIXERS, _ATTENUATORS = 1, (2, 4), (8, 16)
_MIXER_ID = 0x68
_DAC_AT_RESET = {0x00: 0x049C}
# No errors and no alarms, 40 °C, and the version.
_DAC_READINGS = {0x04: 0, 0x05: 0, 0x06: 40 << 8, 0x7F: 0x5409}
_DAC_PLL, _LOCKED_VOLTAGE = 0x18, 3


class Oscillators(Setting):
    """The amplitude and phase of each of a channel's oscillators, by address."""

    lasting = ("words",)

    def __init__(self) -> None:
        self.words: dict[int, int] = {}

    def output(self, event: Event) -> None:
        self.words[event.address] = event.data


class Phaser(Responder):
    """It is the upconverting variant if the database configures a mixer, and else the baseband one."""

    lasting = ("registers", "dac", "attenuators")

    def __init__(self, arguments: Mapping[str, Any]) -> None:
        has_mixers = any(arguments.get(name) is not None for name in ("trf0", "trf1"))
        self.registers = collections.defaultdict(int, {_BOARD_ID: 19, _STATUS: _LOCKED_AND_IDLE})
        self.registers.update({_HARDWARE: 0 if has_mixers else _BASEBAND, _GATEWARE: arguments.get("gw_rev", 1)})
        self.dac, self.attenuators = dict(_DAC_AT_RESET), dict.fromkeys(_ATTENUATORS, 0)
        self._miso_delay = arguments.get("miso_delay", 1)
        self._oscillators = Oscillators(), Oscillators()
        self._transaction: list[int] = []

    def further_channels(self) -> list[tuple[str, Model]]:
        if self.registers[_GATEWARE] == _MIQRO:
            return [("miqro0", Model()), ("miqro1", Model())]
        first, second = self._oscillators
        return [("frequency0", Setting()), ("amplitude0", first), ("frequency1", Setting()), ("amplitude1", second)]

    def output(self, event: Event) -> None:
        address, byte = event.address & ~_WRITE, event.data & 0xFF
        if not event.address & _WRITE:
            return self.answer_at(event.timestamp_mu + 2 * _FRAME_MU, self._read(address) << self._miso_delay)
        self.registers[address] = byte
        if address == _CONFIGURATION and not byte & 2:
            self.dac = dict(_DAC_AT_RESET)
        elif address == _SPI_WRITE:
            self._transaction.append(byte)
            self.registers[_SPI_READ] = self._transfer(self.registers[_SPI_SELECT], byte)
            if self.registers[_SPI_CONFIGURATION] & 2:
                self._transaction.clear()

    def _read(self, address: int) -> int:
        base, offset = address & 0xF0, address & 0x0F
        if base in (0x10, 0x20) and _SAMPLE <= offset < _TEST_SAMPLE:
            return self._sample(base).to_bytes(4, "big")[offset - _SAMPLE]
        return self.registers[address]

    def _number(self, address: int, size: int) -> int:
        return int.from_bytes(bytes(self.registers[address + index] for index in range(size)), "big")

    def _sample(self, base: int) -> int:
        """What goes to the DAC. That is known in a test, and while every phase is held."""
        configuration = self.registers[base + _UPCONVERTER]
        if configuration >> 2 & 3 == 1:
            return self._number(base + _TEST_SAMPLE, 4)
        words = [word for word in self._oscillators[base // 0x20].words.values() if word & 0x7FFF]
        if not all(word & 0x8000 and configuration & 1 for word in words):
            raise NoAnswer(f"the kernel reads a running waveform on {self.rtio.describe(self.channel)}")
        phase = self._number(base + _PHASE, 2)
        total = sum(cmath.rect(word & 0x7FFF, ((word >> 16) + phase) * cmath.tau / 0x10000) for word in words)
        return int(total.real) & 0xFFFF | (int(total.imag) & 0xFFFF) << 16

    def _transfer(self, select: int, byte: int) -> int:
        if select in _ATTENUATORS:
            earlier, self.attenuators[select] = self.attenuators[select], byte
            return earlier
        if select in _MIXERS:
            return _MIXER_ID if len(self._transaction) == 1 else 0
        return self._dac_transfer() if select == _DAC else 0

    def _dac_transfer(self) -> int:
        """A byte names a register and says whether it is read, and its two bytes follow."""
        instruction, *data = self._transaction
        address = instruction & 0x7F
        if not instruction & 0x80 and len(data) == 2:
            self.dac[address] = data[0] << 8 | data[1]
        word = _DAC_READINGS.get(address, self.dac.get(address, 0))
        word = word & ~7 | _LOCKED_VOLTAGE if address == _DAC_PLL else word
        return word >> 8 if len(data) == 1 else word & 0xFF
