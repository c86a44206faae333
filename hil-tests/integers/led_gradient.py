# test: every processor, failed allocations
"""Composes effects for a strip of LEDs, and packs them with gamma correction and dithering."""

from functools import partial

GAMMA = [int((level / 255) ** 2.2 * 65280 + 0.5) for level in range(256)]


def wheel(hue):
    sector, rise = divmod(hue % 768, 256)
    parts = [255 - rise, rise, 0]
    return tuple(parts[-sector:] + parts[:-sector])


def rainbow(speed, pixel, frame):
    return wheel(pixel * 150 - frame * speed)


def dimmed(effect, level):
    return lambda pixel, frame: tuple([part * level >> 8 for part in effect(pixel, frame)])


def overlay(under, colour, where):
    def effect(pixel, frame):
        return colour if where(pixel, frame) else under(pixel, frame)

    return effect


class Strip:
    def __init__(self, length):
        self.length, self.remainders = length, [0] * (3 * length)

    def render(self, effect, frame):
        packed = bytearray()
        for pixel in range(self.length):
            red, green, blue = effect(pixel, frame)
            for part in (green, red, blue):
                level, self.remainders[len(packed)] = divmod(GAMMA[part] + self.remainders[len(packed)], 256)
                packed.append(level)
        return bytes(packed)


strip, plain = Strip(5), partial(rainbow, 40)
for effect in (
    plain,
    dimmed(plain, 40),
    overlay(dimmed(dimmed(plain, 200), 200), (255, 255, 255), lambda pixel, frame: pixel == frame),
):
    for frame in range(2):
        print(strip.render(effect, frame).hex(" ", 3))
