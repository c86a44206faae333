"""What all the peripherals share: a reset, and addresses at which a store changes only some bits of a register."""

from _xc.board import chip
from _xc.intrinsics import inline, never_inline

from machine._bus import read, write

ALL = chip.RESETS_RESET_RESET_VALUE
# The program runs from these, or the host talks through them.
VITAL = (
    chip.RESETS_RESET_IO_QSPI
    | chip.RESETS_RESET_PADS_QSPI
    | chip.RESETS_RESET_PLL_SYS
    | chip.RESETS_RESET_PLL_USB
    | chip.RESETS_RESET_USBCTRL
    | chip.RESETS_RESET_SYSCFG
)
# These leave their reset only once a clock of their own runs.
SEPARATELY_CLOCKED = (
    chip.RESETS_RESET_ADC
    | chip.RESETS_RESET_RTC
    | chip.RESETS_RESET_HSTX
    | chip.RESETS_RESET_SPI0
    | chip.RESETS_RESET_SPI1
    | chip.RESETS_RESET_UART0
    | chip.RESETS_RESET_UART1
    | chip.RESETS_RESET_USBCTRL
)

# Readings of a register, which outlast a crystal's start many times over on the clock that the chip starts with.
PATIENCE = 200_000


@inline
def toggle_bits(address: int, bits: int) -> None:
    write(address + 0x1000, bits)


@inline
def set_bits(address: int, bits: int) -> None:
    write(address + 0x2000, bits)


@inline
def clear_bits(address: int, bits: int) -> None:
    write(address + 0x3000, bits)


def replace_bits(address: int, mask: int, bits: int) -> None:
    toggle_bits(address, (read(address) ^ bits) & mask)


@never_inline
def settles(address: int, bits: int) -> bool:
    """Waits for all of the bits. It needs no clock."""
    for _ in range(PATIENCE):
        if read(address) & bits == bits:
            return True
    return False


def hold(blocks: int) -> None:
    set_bits(chip.RESETS_RESET, blocks)


def release(blocks: int) -> None:
    clear_bits(chip.RESETS_RESET, blocks)
    settles(chip.RESETS_RESET_DONE, blocks)


def reset(blocks: int) -> None:
    hold(blocks)
    release(blocks)
