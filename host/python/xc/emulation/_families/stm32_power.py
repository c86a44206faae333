"""The STM32s' PWR, after their reference manuals: its ready bits, and the standby that the RTC's timer ends."""

from collections.abc import Callable
from dataclasses import dataclass

from xc.emulation._families.surroundings import Surroundings
from xc.emulation._registers import Registers

_RTC_CONTROL, _RTC_WAKE_UP = 0x08, 0x14
_WAKE_UP_ENABLED = 1 << 10


@dataclass(frozen=True)
class PowerLayout:
    address: int
    rtc_address: int
    # The bits that always read as ready, by their registers' offsets.
    ready: dict[int, int]
    # An offset and a bit for each of PDDS, SBF, and what clears that.
    request: tuple[int, int] = (0, 1 << 1)
    flag: tuple[int, int] = (4, 1 << 1)
    clearing: tuple[int, int] = (0, 1 << 3)


class Power(Registers):
    def __init__(self, layout: PowerLayout, board: Surroundings, rtc_frequency: Callable[[], int]) -> None:
        super().__init__()
        self._layout, self._board, self._rtc_frequency = layout, board, rtc_frequency
        self._has_stood_by = False
        self._resets = 0

    def read(self, offset: int) -> int:
        flag = self._layout.flag[1] if self._has_stood_by and offset == self._layout.flag[0] else 0
        return super().read(offset) | self._layout.ready.get(offset, 0) | flag

    def write(self, offset: int, value: int) -> None:
        def sets(place: tuple[int, int]) -> int:
            return value & place[1] if offset == place[0] else 0

        self._has_stood_by &= not sets(self._layout.clearing)
        if sets(self._layout.request):
            self._board.after(0, self._stand_by)
        super().write(offset, value & ~sets(self._layout.clearing) & ~sets(self._layout.flag))

    def reset(self, cause: str) -> None:
        super().reset(cause)
        self._has_stood_by &= cause != "power"
        self._resets += 1

    def _stand_by(self) -> None:
        control = self._board.read_register(self._layout.rtc_address + _RTC_CONTROL)
        if not control & _WAKE_UP_ENABLED:
            return
        ticks = (self._board.read_register(self._layout.rtc_address + _RTC_WAKE_UP) & 0xFFFF) + 1
        cycles = (ticks + (control >> 1 & 1) * 0x1_0000) * 32_768 if control & 4 else ticks * (16 >> (control & 3))
        resets = self._resets

        def wake() -> None:
            if resets == self._resets:
                self._has_stood_by = True
                self._board.reset()

        self._board.after(cycles / self._rtc_frequency(), wake)
