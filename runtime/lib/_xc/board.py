"""What the target's file says about the board. The compiler replaces this, which describes none, with the target's."""

from typing import Any

from _xc.intrinsics import Const

__lang__ = ("board",)

# The module in `machine._chips` that describes the chip, and the one in `machine._ports` that has its drivers.
chip: Any = None
port: Any = None
# The chip's name in capitals. A stand-in is only like the real chip, which xc has no description of.
CHIP = ""
IS_STAND_IN = False
FAMILY = ""
# Of the peripherals and of the monotonic clock, or zero where the file leaves that to the port.
FREQUENCY = 0
CLOCK_FREQUENCY = 0
# Whether the monotonic clock is a register that the file names, and not the core's own timer.
HAS_COUNTER = False
# Whether the file has `setup` steps, which run before the port's start-up.
HAS_SETUP = False
INTERRUPTS = 0
HAS_USB_SERIAL = False
HAS_DOUBLE_UNIT = False
# What the program runs on: "metal", or "kasli" for ARTIQ's firmware.
PLATFORM = "metal"
# The files in flash. With no driver, a program has those of its host.
FILES_DRIVER = ""
FILES_START = 0
FILES_SIZE = 0

# For CircuitPython's `board`, which takes the pins that `__all__` names.
__all__ = []
board_id = ""
usual_scl = None
usual_sda = None
usual_sck = None
usual_mosi = None
usual_miso = None
usual_tx = None
usual_rx = None


class ChipPins:
    """Has each pin under the chip's name for it."""


def named_pin(name: Const) -> int:
    """Its number, or -1."""
    return -1


def setting(name: Const, default: Const) -> Any:
    """A literal from the file's `settings`."""
    return default


def check_settings(known: Const, hint: Const) -> None:
    """Refuses the program if the file has a setting that is not among these words."""
