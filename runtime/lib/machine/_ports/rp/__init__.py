"""Raspberry Pi's RP2040 and RP2350."""

from _xc.board import FREQUENCY, HAS_SETUP, HAS_USB_SERIAL, chip

from machine._bus import write
from machine._ports.rp import (
    adc,
    alarm,
    blocks,
    clocks,
    edges,
    gpio,
    i2c,
    pwm,
    ring_noise,
    spi,
    system,
    trng,
    uart,
    usb,
    watchdog,
)

SETTINGS = ""

entropy = trng if chip.TRNG else ring_noise


def start_up() -> None:
    if HAS_SETUP:
        blocks.release(blocks.ALL & ~blocks.SEPARATELY_CLOCKED)
    else:
        # A debugger resets only the cores, so the last program's peripherals may still be running.
        blocks.hold(blocks.ALL & ~blocks.VITAL)
        blocks.release(blocks.ALL & ~blocks.SEPARATELY_CLOCKED)
        clocks.start()
        adc.stop_leaks()
    # A file that sets up its own clocks, and states their frequency, may have another crystal.
    if not (HAS_SETUP and FREQUENCY):
        clocks.start_ticks()
    # Time goes on while a debugger holds the other core.
    write(chip.TIMER_DBGPAUSE, 0)
    if HAS_USB_SERIAL:
        usb.start()
