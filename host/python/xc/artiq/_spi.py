"""An SPI master, and the chips on Sinara's boards as far as their drivers read them back."""

import collections
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence

from xc.artiq._events import Event
from xc.artiq._rtio import NoAnswer, Responder

_END, _INPUT = 0x02, 0x04
_WORD = 0xFFFF_FFFF


class Peripheral:
    """A chip on an SPI bus."""

    # The attributes that are kept with the crate's state, as for a `Model`.
    lasting: tuple[str, ...] = ()

    def transfer(self, time: int, bits: int, length: int) -> int:
        """Takes `length` bits, and gives as many back."""
        return 0

    def deselect(self) -> None:
        """Called after the last transfer of a transaction."""


class SpiMaster(Responder):
    """Address 1 configures the transfers, and address 0 starts one."""

    lasting = ("_configuration", "submitted_configuration")

    def __init__(self, coarse_period_mu: int) -> None:
        self.peripherals: dict[int, Peripheral] = {}
        self._coarse = coarse_period_mu
        self._configuration = self.submitted_configuration = 0

    def _duration(self, configuration: int) -> int:
        length, divider = (configuration >> 8 & 0x1F) + 1, (configuration >> 16 & 0xFF) + 2
        return length * divider * self._coarse

    def busy_until(self, event: Event) -> int:
        if event.address == 1:
            self.submitted_configuration = event.data
        return event.timestamp_mu + (0 if event.address == 1 else self._duration(self.submitted_configuration))

    def output(self, event: Event) -> None:
        if event.address == 1:
            self._configuration = event.data
            return
        flags, length, select = (
            self._configuration & 0xFF,
            (self._configuration >> 8 & 0x1F) + 1,
            self._configuration >> 24,
        )
        peripheral = self.peripherals.get(select)
        if peripheral is None and flags & _INPUT:
            raise NoAnswer(f"the kernel reads chip {select} on {self.rtio.describe(self.channel)}, which has no model")
        if peripheral is None:
            return
        answer = peripheral.transfer(event.timestamp_mu, event.data >> (32 - length), length) & ((1 << length) - 1)
        if flags & _END:
            peripheral.deselect()
        if flags & _INPUT:
            # What was not shifted out is still in the register, above what came in.
            self.answer_at(
                event.timestamp_mu + self._duration(self._configuration), (event.data << length | answer) & _WORD
            )


class ShiftRegister(Peripheral):
    """Gives back what it was given before, like Urukul's attenuators and Sampler's gains."""

    lasting = ("bits",)

    def __init__(self, width: int) -> None:
        self._width, self.bits = width, 0

    def transfer(self, time: int, bits: int, length: int) -> int:
        shifted = self.bits << length | bits
        self.bits = shifted & ((1 << self._width) - 1)
        return shifted >> self._width


class UrukulStatus(Peripheral):
    """Every PLL is locked."""

    def __init__(self, revision: int) -> None:
        self.synthesisers: dict[int, Ad9910] = {}
        self._status = revision << 16 | 0xF << 8

    def transfer(self, time: int, bits: int, length: int) -> int:
        errors = sum(1 << index for index, chip in self.synthesisers.items() if chip.has_sample_error())
        return self._status | errors << 4


class Ad9910(Peripheral):
    """A transaction is a byte that names a register, and then that register from its highest bit."""

    lasting = ("registers", "ram")
    _FUNCTIONS, _FREQUENCY, _SYNC, _RAMP_STEP, _RAMP_RATE, _RAM = 0x01, 0x07, 0x0A, 0x0C, 0x0D, 0x16
    _RAMP_ENABLE, _FASTEST_RAMP = 1 << 19, 1 << 16
    _SYNC_CLOCK_MU = 4
    _WIDEST_WINDOW = 4
    _WIDTHS = {0x08: 16, 0x0B: 64, 0x0C: 64, **dict.fromkeys(range(0x0E, 0x16), 64)}

    def __init__(self) -> None:
        self.registers = collections.defaultdict(int, {0x03: 0x7F7F})
        self.ram: list[int] = []
        self._updates = collections.deque([0, 0], maxlen=2)
        self.deselect()

    def update(self, time: int) -> None:
        """A rising edge of IO_UPDATE."""
        self._updates.append(time // self._SYNC_CLOCK_MU)

    def _read(self, address: int) -> int:
        """To align IO_UPDATE, the driver runs the ramp between two updates, and reads how many cycles that took."""
        registers = self.registers
        has_timed = registers[self._RAMP_RATE] == self._FASTEST_RAMP and registers[self._RAMP_STEP] == 0
        if address == self._FREQUENCY and registers[self._FUNCTIONS] & self._RAMP_ENABLE and has_timed:
            return self._updates[0] - self._updates[1] + 1 & _WORD
        return registers[address]

    def has_sample_error(self) -> bool:
        """Any delay is good, but the driver's search ends only at a validation window that is too wide."""
        return self.registers[self._SYNC] >> 28 > self._WIDEST_WINDOW

    def deselect(self) -> None:
        self._instruction: int | None = None
        self._done = 0

    def transfer(self, time: int, bits: int, length: int) -> int:
        if self._instruction is None:
            length -= 8
            self._instruction, bits = bits >> max(length, 0), bits & ((1 << max(length, 0)) - 1)
        address, reads, index = self._instruction & 0x1F, self._instruction & 0x80, self._done // 32
        if length <= 0:
            return 0
        self._done += length
        if address == self._RAM:
            self.ram[index : index + 1] = self.ram[index : index + 1] or [0] if reads else [bits]
            return self.ram[index]
        shift, mask = max(self._WIDTHS.get(address, 32) - self._done, 0), (1 << length) - 1
        if not reads:
            self.registers[address] = self.registers[address] & ~(mask << shift) | bits << shift
        return self._read(address) >> shift if reads else 0


class Ad9912(Peripheral):
    """A transaction is two bytes that give an address, and then bytes from there downwards."""

    lasting = ("registers",)

    def __init__(self) -> None:
        self.registers = collections.defaultdict(int, {0x002: 0x82, 0x003: 0x19})
        self.deselect()

    def deselect(self) -> None:
        self._address: int | None = None
        self._reads = False

    def transfer(self, time: int, bits: int, length: int) -> int:
        if self._address is None:
            self._address, self._reads = bits & 0x1FFF, bool(bits & 0x8000)
            return 0
        answer = 0
        for shift in range(length - 8, -1, -8):
            if not self._reads:
                self.registers[self._address] = bits >> shift & 0xFF
            answer = answer << 8 | self.registers[self._address]
            self._address -= 1
        return answer


class Ad53xx(Peripheral):
    """Zotino's converter. Registers are kept under the number by which they are read back, in the next transfer."""

    lasting = ("registers",)
    _READ = 5
    _BANKS = {3: 0x000, 2: 0x080, 1: 0x0C0}

    def __init__(self) -> None:
        self.registers: dict[int, int] = {}
        self._selected = 0

    def transfer(self, time: int, bits: int, length: int) -> int:
        mode, address, data = bits >> 22, bits >> 16 & 0x3F, bits & 0xFFFF
        answer = self.registers.get(self._selected, {0x080: 0x8000, 0x0C0: 0xFFFF}.get(self._selected & 0x1C0, 0))
        if mode in self._BANKS:
            self.registers[self._BANKS[mode] + address] = data
        elif address == self._READ:
            self._selected = data >> 7
        else:
            self.registers[0x100 + address] = data
        return answer


class Mirny(Peripheral):
    """A transaction starts with seven bits of address. A lone first byte passes the rest to a chip, or to Almazny."""

    lasting = ("registers", "_multiplexers")
    _HARDWARE_V1_1 = 2
    _SYNTHESISERS = range(4, 8)
    # An ADF5356's register 4 chooses what its MUXOUT pin shows: here the supply, or that its PLL is locked.
    _HIGH_OUTPUTS = (1, 6)

    def __init__(self) -> None:
        self.registers: dict[int, int] = {}
        self._multiplexers = [0] * 4
        self.deselect()

    def deselect(self) -> None:
        self._passing_to: int | None = None

    def transfer(self, time: int, bits: int, length: int) -> int:
        if self._passing_to is not None:
            if self._passing_to in self._SYNTHESISERS and bits & 0xF == 4:
                self._multiplexers[self._passing_to & 3] = bits >> 27 & 7
            return 0
        address = bits >> max(length - 7, 0)
        if length == 8:
            self._passing_to = address
        elif length == 24 and bits >> 16 & 1:
            self.registers[address] = bits & 0xFFFF
        pins = sum(1 << index for index, choice in enumerate(self._multiplexers) if choice in self._HIGH_OUTPUTS)
        return self.registers.get(address, 0) if address else self._HARDWARE_V1_1 | pins << 8


Samples = Iterable[Sequence[float]] | Callable[[int], Sequence[float]]


class SamplerAdc(Peripheral):
    """Eight channels, the highest first. It reads 0 V until it is fed."""

    def __init__(self, gains: ShiftRegister, full_scale: float) -> None:
        self._gains, self._full_scale = gains, full_scale
        self._source: Callable[[int], Sequence[float]] = lambda time: ()
        self._codes: list[int] = []

    def feed(self, samples: Samples) -> None:
        """Rows of volts, one for each conversion and then over again, or a function of the time in machine units."""
        rows: Iterator[Sequence[float]] = iter(()) if callable(samples) else itertools.cycle(samples)
        self._source = samples if callable(samples) else lambda time: next(rows, ())

    def convert(self, time: int) -> None:
        volts = [*self._source(time), *[0.0] * 8][:8]
        scaled = (
            level * 10 ** (self._gains.bits >> 2 * channel & 3) / self._full_scale
            for channel, level in enumerate(volts)
        )
        self._codes = [max(-0x8000, min(0x7FFF, round(fraction * 0x10000))) & 0xFFFF for fraction in scaled]

    def transfer(self, time: int, bits: int, length: int) -> int:
        answer = 0
        for _ in range(length // 16):
            answer = answer << 16 | (self._codes.pop() if self._codes else 0)
        return answer
