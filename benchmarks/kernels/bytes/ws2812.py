# A rainbow and a fading comet on a strip of WS2812 LEDs, with colours as tuples.
def wheel(pos):
    if pos < 85:
        return (255 - pos * 3, pos * 3, 0)
    if pos < 170:
        pos -= 85
        return (0, 255 - pos * 3, pos * 3)
    pos -= 170
    return (pos * 3, 0, 255 - pos * 3)


def scale(color, level):
    return tuple(c * level // 255 for c in color)


class NeoPixel:
    ORDER = (1, 0, 2)

    def __init__(self, n):
        self.n = n
        self.buf = bytearray(n * 3)
        self.check = 0

    def __len__(self):
        return self.n

    def __setitem__(self, index, color):
        offset = index * 3
        for i in range(3):
            self.buf[offset + self.ORDER[i]] = color[i]

    def __getitem__(self, index):
        offset = index * 3
        return tuple(self.buf[offset + self.ORDER[i]] for i in range(3))

    def write(self):
        for byte in self.buf:
            self.check = (self.check * 31 + byte) & 0xFFFFFF


def rainbow(strip, step, brightness):
    for i in range(len(strip)):
        strip[i] = scale(wheel((i * 256 // len(strip) + step) & 255), brightness)
    strip.write()


def comet(strip, step):
    for i in range(len(strip)):
        r, g, b = strip[i]
        strip[i] = (r * 3 // 4, g * 3 // 4, b * 3 // 4)
    strip[step % len(strip)] = wheel(step * 5 % 256)
    strip.write()


strip = NeoPixel(60)
for step in range(150):
    rainbow(strip, step, 40 + step)
for step in range(150):
    comet(strip, step)
print(strip.check)
