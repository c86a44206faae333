"""`ADC`."""

from typing import Any

from _xc.board import FAMILY
from _xc.intrinsics import address_of, i32, memory_new, unsupported

from machine._common import bus_port
from machine._pin import pin_number


class ADC:
    _channel: i32

    def __init__(self, pin: Any, /) -> None:
        if FAMILY == "nrf51" or FAMILY == "stm32f1":
            unsupported("xc has ADC drivers only for nRF52 and STM32F4 chips", "use mem32, or `xc svd`")
        self._channel = bus_port().adc_start(pin_number(pin))
        # For a converter that puts its result in memory.
        self._sample = memory_new(4)

    def read_u16(self) -> int:
        twelve_bits = bus_port().adc_read(self._channel, address_of(self._sample))
        return twelve_bits << 4 | twelve_bits >> 8
