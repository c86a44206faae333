"""What both versions of the I2C share."""

from _xc.board import chip
from _xc.intrinsics import Const

from machine._common import OPEN_DRAIN, PULL_UP, SCL, SDA
from machine._ports.stm32 import clock, routes
from machine._ports.stm32.pins import PB
from machine._ports.stm32.registers import start_clock

STANDARD_MODE = 100_000
FAST_MODE = 400_000


def can_use(id: Const, signal: Const, pin: Const) -> bool:
    return routes.can_use(chip.I2C_PINS, id, signal, pin)


def usual_pin(id: Const, signal: Const) -> int:
    common = PB + (6 if id == 1 else 10) + (0 if signal == SCL else 1)
    return routes.usual_pin(chip.I2C_PINS, "I2C", id, signal, common if id <= 2 else -1)


def frequency_of(id: int) -> int:
    # After a reset, the F0's first runs on the internal oscillator.
    if chip.RCC_VERSION == "f0" and id == 1:
        return clock.tree.INTERNAL
    _, bus, _, _ = chip.i2c_wiring(id)
    return clock.bus_frequency(bus)


def connect(id: int, scl: int, sda: int) -> None:
    gate, _, _, remaps = chip.i2c_wiring(id)
    routes.remap(chip.I2C_PINS, id, remaps, (SCL, scl), (SDA, sda))
    start_clock(gate)
    routes.connect(chip.I2C_PINS, id, SCL, scl, OPEN_DRAIN, PULL_UP)
    routes.connect(chip.I2C_PINS, id, SDA, sda, OPEN_DRAIN, PULL_UP)
