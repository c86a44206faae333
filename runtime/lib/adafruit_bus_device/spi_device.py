"""`SPIDevice`, which holds the bus, with the device's settings and its chip selected, during a `with`."""

from typing import Any

__all__ = ["SPIDevice"]


class SPIDevice:
    def __init__(
        self,
        spi: Any,
        chip_select: Any = None,
        *,
        cs_active_value: Any = False,
        baudrate: int = 100_000,
        polarity: int = 0,
        phase: int = 0,
        extra_clocks: int = 0,
    ) -> None:
        self.spi, self.chip_select, self.cs_active_value = spi, chip_select, cs_active_value
        self.baudrate, self.polarity, self.phase, self.extra_clocks = baudrate, polarity, phase, extra_clocks
        if chip_select is not None:
            chip_select.switch_to_output(value=not cs_active_value)

    def _select(self, is_selected: bool) -> None:
        line = self.chip_select
        if line is not None:
            line.value = bool(self.cs_active_value) == is_selected

    def __enter__(self) -> Any:
        bus = self.spi
        while not bus.try_lock():
            pass
        bus.configure(baudrate=self.baudrate, polarity=self.polarity, phase=self.phase)
        self._select(True)
        return bus

    def __exit__(self, *details: Any) -> None:
        self._select(False)
        # An SD card lets go of its data line only after some more clocks.
        for _ in range(0, self.extra_clocks, 8):
            self.spi.write(b"\xff")
        self.spi.unlock()
