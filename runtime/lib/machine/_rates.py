"""The arithmetic of dividing a clock."""


def nearest(clock: int, rate: int) -> int:
    """The divisor that comes nearest to the rate."""
    return (clock + rate // 2) // rate


def at_least(clock: int, rate: int) -> int:
    """The smallest divisor that is not too fast."""
    return (clock + rate - 1) // rate


def halvings(clock: int, rate: int, most: int) -> int:
    """The fewest that are not too fast, or else `most`."""
    count = 0
    while clock >> count > rate and count < most:
        count += 1
    return count


def divider_and_steps(clock: int, frequency: int, most_steps: int, largest_divider: int) -> tuple[int, int]:
    """For a counter that wraps at that frequency, with as many steps as can be. Both are 0 if it cannot."""
    divider = at_least(clock, frequency * most_steps)
    if divider > largest_divider or 2 * frequency > clock:
        return 0, 0
    return divider, nearest(clock, divider * frequency)
