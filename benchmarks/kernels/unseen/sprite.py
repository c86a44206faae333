# Draws a run-length coded sprite into a buffer of RGB565 pixels.
WIDTH, HEIGHT = 32, 24
PALETTE = [(0, 0, 0), (255, 40, 0), (20, 200, 90), (250, 250, 250)]
RUNS = bytes([0x0C, 0x19, 0x0C, 0x09, 0x22, 0x09, 0x04, 0x0F, 0x12, 0x0F, 0x04, 0x31, 0x10, 0x13, 0x10])
screen = bytearray(WIDTH * HEIGHT * 2)


def rgb565(red, green, blue):
    return (red & 0xF8) << 8 | (green & 0xFC) << 3 | blue >> 3


def pixels(runs):
    for run in runs:
        for _ in range(run >> 2):
            yield run & 3


def draw(left, top):
    for place, shade in enumerate(pixels(RUNS)):
        x, y = left + place % 12, top + place // 12
        if shade and 0 <= x < WIDTH and 0 <= y < HEIGHT:
            offset = (y * WIDTH + x) * 2
            screen[offset : offset + 2] = rgb565(*PALETTE[shade]).to_bytes(2, "big")


check = 0
for turn in range(1500):
    draw(turn * 7 % 40 - 8, turn * 5 % 28 - 3)
    check = (check * 31 + screen[turn * 13 % len(screen)]) & 0xFFFFFF
print(check)
