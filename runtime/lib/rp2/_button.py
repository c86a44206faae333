"""`bootsel_button`."""

from _xc.board import chip
from _xc.intrinsics import extern, u32
from machine._bus import read
from machine._common import mask_interrupts, restore_interrupts
from machine._ports.rp import clocks

from rp2._hardware import require_chip

# How long the button's resistor takes to pull the pin down.
SETTLING_US = 8
FEWEST_CYCLES_PER_TURN = 2


@extern("xc_sample_without_flash")
def sample_without_flash(control: u32, setting: u32, levels: u32, turns: u32) -> u32: ...


def bootsel_button() -> int:
    """The button is on the flash's select pin, which can be read only while nothing drives it."""
    require_chip()
    turns = clocks.frequency() // 1_000_000 * SETTLING_US // FEWEST_CYCLES_PER_TURN
    state = mask_interrupts()
    usual = read(chip.IO_QSPI_GPIO_QSPI_SS_CTRL) & ~chip.IO_QSPI_GPIO_QSPI_SS_CTRL_OEOVER
    floating = usual | chip.IO_QSPI_GPIO_QSPI_SS_CTRL_OEOVER_DISABLE
    levels = sample_without_flash(chip.IO_QSPI_GPIO_QSPI_SS_CTRL, floating, chip.SIO_GPIO_HI_IN, turns)
    restore_interrupts(state)
    return 0 if levels & chip.SIO_GPIO_HI_IN_QSPI_CSN else 1
