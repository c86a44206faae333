"""CircuitPython's wheel of colours."""

__all__ = ["colorwheel"]


def colorwheel(hue: float, /) -> int:
    """0xRRGGBB for a hue that goes from red through green and blue, and back to red at 255."""
    steps = min(int(hue % 256 * 3), 3 * 255)
    third = min(steps // 255, 2)
    rising = steps - 255 * third
    falling = 255 - rising
    return (
        falling << 16 | rising << 8 if third == 0 else falling << 8 | rising if third == 1 else rising << 16 | falling
    )
