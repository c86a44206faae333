"""`ADC`."""

from typing import Any

from _xc.intrinsics import Const, i32, inline

from machine._common import TIMED_OUT, require
from machine._drivers import driver, needed, optional
from machine._pin import pin_number
from machine._pin_names import NO_PIN


@inline
def adc() -> Any:
    return driver("adc", "ADC")


class ADC:
    _channel: i32
    _width: i32

    CORE_TEMP = needed(adc(), "CORE_TEMP", "temperature sensor")
    CORE_VREF = needed(adc(), "CORE_VREF", "channel for the reference voltage")
    CORE_VBAT = needed(adc(), "CORE_VBAT", "channel for the battery")
    ATTN_0DB = 0
    ATTN_2_5DB = 1
    ATTN_6DB = 2
    ATTN_11DB = 3
    WIDTH_9BIT = 9
    WIDTH_10BIT = 10
    WIDTH_11BIT = 11
    WIDTH_12BIT = 12

    def __init__(self, source: Const, /, *, atten: Const = None) -> None:
        channel = adc().numbered_channel(source) if isinstance(source, int) else -1
        pin = NO_PIN
        if channel < 0:
            pin = pin_number(source)
            channel = adc().channel_of(pin)
            require(channel >= 0, "the pin has no analogue input")
        self._channel, self._width = channel, adc().BITS
        adc().start(channel, pin)
        ADC.init(self, atten=atten)

    def init(self, *, atten: Const = None) -> None:
        if atten is not None:
            ADC.atten(self, atten)

    def deinit(self) -> None:
        """The converter serves other pins too, so it stays on."""

    def read_u16(self) -> int:
        sample = converted(adc().read(self._channel))
        return sample << 16 - adc().BITS | sample >> 2 * adc().BITS - 16

    def read_uv(self) -> int:
        measure = needed(adc(), "read_microvolts", "calibrated ADC", "scale `read_u16` by the supply's voltage")
        return converted(measure(self._channel))

    # The rest are the ESP32 port's.
    def read(self) -> int:
        return ADC.read_u16(self) >> 16 - self._width

    def width(self, bits: Const, /) -> None:
        require(9 <= bits <= 12, "the width is from 9 to 12 bits")
        self._width = bits

    def atten(self, level: Const, /) -> None:
        require(0 <= level <= 3, "there is no such attenuation")
        # The other chips' one range is the whole supply, which is what the largest attenuation asks for.
        if level != ADC.ATTN_11DB or optional(adc(), "set_attenuation") is not None:
            needed(adc(), "set_attenuation", "choice of the ADC's range")(self._channel, level)

    def __repr__(self) -> str:
        return f"<ADC channel={self._channel}>"


def converted(sample: int) -> int:
    if sample < 0:
        raise OSError(TIMED_OUT, "the ADC does not finish")
    return sample
