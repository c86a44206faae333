"""Each STM32 family's RCC, after its reference manual. Renode has no clock tree.

The frequencies follow from what start-up writes and from the board's crystal, so a wrong factor shows as wrong time.
An oscillator is ready as soon as it is on, except the crystal of a board that has none.
"""

from collections.abc import Callable
from typing import ClassVar

from xc.emulation._registers import Registers

_MEGAHERTZ = 1_000_000
_CRYSTAL_ON = 16


class ClockControl(Registers):
    # The offsets of CFGR and of the register with the causes of a reset, and the width of SW, which SWS follows.
    configuration, causes, switch_width = 4, 0x24, 2
    initial: ClassVar[dict[int, int]] = {0: 0x81}
    # For each register, the bit that says ready for each bit that turns an oscillator on.
    ready: ClassVar[dict[int, dict[int, int]]]
    clears_causes = 24
    # The offset of BDCR.
    backup = 0x20
    cause_bits: ClassVar[dict[str, int]] = {"power": 3 << 26, "pin": 1 << 26, "software": 5 << 26, "watchdog": 9 << 26}

    def __init__(self, crystal: int, apply: Callable[[int, int, int, int], None]) -> None:
        """`apply` takes the frequencies of the core, AHB, APB1 and APB2."""
        super().__init__()
        self._crystal, self._apply = crystal, apply
        self._frequencies = (0, 0, 0, 0)
        self._causes = self._source = 0

    def read(self, offset: int) -> int:
        value = super().read(offset)
        for on, ready in self.ready.get(offset, {}).items():
            runs = value >> on & 1 and ((offset, on) != (0, _CRYSTAL_ON) or self._crystal > 0)
            value = value & ~(1 << ready) | runs << ready
        if offset == self.configuration:
            mask = (1 << self.switch_width) - 1 << self.switch_width
            value = value & ~mask | self._source << self.switch_width
        return value | self._causes if offset == self.causes else value

    def write(self, offset: int, value: int) -> None:
        if offset == self.causes:
            self._causes = 0 if value >> self.clears_causes & 1 else self._causes
            value &= 0xFFFF
        super().write(offset, value)
        self._update()

    def reset(self, cause: str) -> None:
        self.values = dict(self.initial)
        self._causes = (0 if cause == "power" else self._causes) | self.cause_bits[cause]
        self._frequencies = (0, 0, 0, 0)
        self._update()

    def source(self, number: int) -> int:
        """The frequency of what this value of SW chooses, or 0 if that does not run."""
        raise NotImplementedError

    def divided(self, system: int) -> tuple[int, int, int, int]:
        raise NotImplementedError

    def field(self, offset: int, low: int, width: int = 1) -> int:
        return self.values.get(offset, 0) >> low & (1 << width) - 1

    @property
    def rtc_has_crystal(self) -> bool:
        return self.field(self.backup, 8, 2) == 1

    @property
    def crystal(self) -> int:
        return self._crystal * self.field(0, _CRYSTAL_ON)

    def _update(self) -> None:
        wanted = self.field(self.configuration, 0, self.switch_width)
        if self.source(wanted):
            self._source = wanted
        frequencies = self.divided(self.source(self._source))
        if frequencies != self._frequencies and all(frequencies):
            self._frequencies = frequencies
            self._apply(*frequencies)


def _ahb(frequency: int, prescaler: int) -> int:
    """There is no division by 32."""
    return frequency >> (0 if prescaler < 8 else prescaler - 7 if prescaler < 12 else prescaler - 6)


def _apb(frequency: int, prescaler: int) -> int:
    return frequency >> max(0, prescaler - 3)


class F1(ClockControl):
    ready = {0: {0: 1, 16: 17, 24: 25}, 0x20: {0: 1}, 0x24: {0: 1}}

    def source(self, number: int) -> int:
        pll = self.pll_input() * min(self.field(4, 18, 4) + 2, 16) * self.field(0, 24)
        return [8 * _MEGAHERTZ, self.crystal, pll, 48 * _MEGAHERTZ][number]

    def pll_input(self) -> int:
        return self.crystal >> self.field(4, 17) if self.field(4, 16) else 4 * _MEGAHERTZ

    def divided(self, system: int) -> tuple[int, int, int, int]:
        ahb = _ahb(system, self.field(4, 4, 4))
        return ahb, ahb, _apb(ahb, self.field(4, 8, 3)), _apb(ahb, self.field(4, 11, 3))


class F0(F1):
    ready = F1.ready | {0x34: {0: 1, 16: 17}}

    def pll_input(self) -> int:
        divided = [0, 8 * _MEGAHERTZ, self.crystal, 48 * _MEGAHERTZ][self.field(4, 15, 2)]
        return divided // (self.field(0x2C, 0, 4) + 1) if self.field(4, 15, 2) else 4 * _MEGAHERTZ

    def divided(self, system: int) -> tuple[int, int, int, int]:
        core, ahb, apb, _ = super().divided(system)
        return core, ahb, apb, apb


class F4(ClockControl):
    configuration, causes, backup = 8, 0x74, 0x70
    initial = {0: 0x81, 4: 0x2400_3010}
    ready = {0: {0: 1, 16: 17, 24: 25, 26: 27}, 0x70: {0: 1}, 0x74: {0: 1}}

    def source(self, number: int) -> int:
        entering = (self.crystal if self.field(4, 22) else 16 * _MEGAHERTZ) * self.field(0, 24)
        pll = entering * self.field(4, 6, 9) // max(1, self.field(4, 0, 6)) // (2 * self.field(4, 16, 2) + 2)
        return [16 * _MEGAHERTZ, self.crystal, pll, 0][number]

    def divided(self, system: int) -> tuple[int, int, int, int]:
        ahb = _ahb(system, self.field(8, 4, 4))
        return ahb, ahb, _apb(ahb, self.field(8, 10, 3)), _apb(ahb, self.field(8, 13, 3))


class G0(ClockControl):
    configuration, causes, switch_width, clears_causes, backup = 8, 0x60, 3, 23, 0x5C
    initial = {0: 0x100, 0xC: 0x1000}
    ready = {0: {8: 10, 16: 17, 24: 25}, 0x5C: {0: 1}, 0x60: {0: 1}}

    def source(self, number: int) -> int:
        entering = (
            [0, 0, 16 * _MEGAHERTZ, self.crystal][self.field(0xC, 0, 2)] * self.field(0, 24) * self.field(0xC, 28)
        )
        pll = entering * self.field(0xC, 8, 7) // (self.field(0xC, 4, 3) + 1) // (self.field(0xC, 29, 3) + 1)
        return {0: 16 * _MEGAHERTZ >> self.field(0, 11, 3), 1: self.crystal, 2: pll}.get(number, 0)

    def divided(self, system: int) -> tuple[int, int, int, int]:
        ahb = _ahb(system, self.field(8, 8, 4))
        apb = _apb(ahb, self.field(8, 12, 3))
        return ahb, ahb, apb, apb


class H7(ClockControl):
    configuration, causes, switch_width, clears_causes, backup = 0x10, 0xD0, 3, 16, 0x70
    initial = {0: 0x21, 0x28: 0x0202_0200, 0x2C: 0x01FF_0000, 0x30: 0x0101_0280}
    ready = {0: {0: 2, 7: 8, 12: 13, 16: 17, 24: 25, 26: 27, 28: 29}, 0x70: {0: 1}, 0x74: {0: 1}}
    cause_bits = {"power": 7 << 21, "pin": 1 << 22, "software": 5 << 22, "watchdog": 17 << 22}

    def source(self, number: int) -> int:
        oscillators = [64 * _MEGAHERTZ >> self.field(0, 3, 2), 4 * _MEGAHERTZ, self.crystal, 0]
        entering = oscillators[self.field(0x28, 0, 2)] * self.field(0, 24) * self.field(0x2C, 16)
        pll = entering * (self.field(0x30, 0, 9) + 1) // max(1, self.field(0x28, 4, 6)) // (self.field(0x30, 9, 7) + 1)
        return pll if number == 3 else oscillators[min(number, 3)]

    def divided(self, system: int) -> tuple[int, int, int, int]:
        core = _ahb(system, self.field(0x18, 8, 4))
        ahb = _ahb(core, self.field(0x18, 0, 4))
        return core, ahb, _apb(ahb, self.field(0x1C, 4, 3)), _apb(ahb, self.field(0x1C, 8, 3))
