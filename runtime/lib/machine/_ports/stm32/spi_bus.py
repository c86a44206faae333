"""What both versions of the SPI share."""

from _xc.board import chip
from _xc.intrinsics import Const

from machine._common import IN, MISO, MOSI, NO_PULL, OUT, PULL_DOWN, PULL_UP, SCK
from machine._ports.stm32 import routes
from machine._ports.stm32.pins import PA, PB
from machine._ports.stm32.registers import start_clock
from machine._rates import halvings

# Far longer than a byte takes at the slowest rate.
PATIENCE_US = 10_000


def can_use(id: Const, signal: Const, pin: Const) -> bool:
    return routes.can_use(chip.SPI_PINS, id, signal, pin)


def usual_pin(id: Const, signal: Const) -> int:
    common = (PA + 5 if id == 1 else PB + 13) + (0 if signal == SCK else 1 if signal == MISO else 2)
    return routes.usual_pin(chip.SPI_PINS, "SPI", id, signal, common if id <= 2 else -1)


def prepare(id: int, sck: int, mosi: int, miso: int) -> int:
    """Gives its bus."""
    gate, bus, _, remaps = chip.spi_wiring(id)
    routes.remap(chip.SPI_PINS, id, remaps, (SCK, sck), (MOSI, mosi), (MISO, miso))
    start_clock(gate)
    return bus


def divider_code(clock: int, baudrate: int) -> int:
    """It divides by 2 << code."""
    return halvings(clock >> 1, baudrate, 7)


def connect(id: int, polarity: int, sck: int, mosi: int, miso: int) -> None:
    # A disabled SPI lets go of its clock, which the pull then keeps at rest.
    routes.connect(chip.SPI_PINS, id, SCK, sck, OUT, PULL_UP if polarity else PULL_DOWN)
    routes.connect(chip.SPI_PINS, id, MOSI, mosi, OUT, NO_PULL)
    routes.connect(chip.SPI_PINS, id, MISO, miso, IN, PULL_UP)
