"""MicroPython's module for the RP2040 and the RP2350."""

from rp2._blocks import PIO
from rp2._button import bootsel_button
from rp2._instructions import PIOASMError, asm_pio_encode
from rp2._machines import StateMachine
from rp2._programs import asm_pio

__lang__ = ("firmware",)

__all__ = ["PIO", "PIOASMError", "StateMachine", "asm_pio", "asm_pio_encode", "bootsel_button"]
