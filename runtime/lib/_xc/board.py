"""What the target's file says about the board. The compiler replaces this, which describes none, with the target's."""

FAMILY = ""
FREQUENCY = 0
CLOCK_FREQUENCY = 0
INTERRUPTS = 0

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


def named_pin(name: str) -> int:
    """Its number, or -1."""
    return -1
