"""What the target's file says about the board. The compiler replaces this, which describes none, with the target's."""

FAMILY = ""
FREQUENCY = 0
CLOCK_FREQUENCY = 0
INTERRUPTS = 0


def named_pin(name: str) -> int:
    """Its number, or -1."""
    return -1
