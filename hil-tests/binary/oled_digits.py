# test: every processor, failed allocations
"""Draws digits, a line and a circle into a page-organised monochrome frame buffer."""

WIDTH, HEIGHT = 44, 16
# Three columns per glyph, least significant bit at the top: 0-9, then minus and point.
FONT = (
    b"\x1f\x11\x1f\x12\x1f\x10\x1d\x15\x17\x15\x15\x1f\x07\x04\x1f\x17\x15\x1d"
    b"\x1f\x15\x1d\x01\x01\x1f\x1f\x15\x1f\x17\x15\x1f\x04\x04\x04\x00\x10\x00"
)

frame = bytearray(WIDTH * HEIGHT // 8)
clipped = 0


def plot(x, y, invert=False):
    global clipped
    if x < 0 or y < 0 or x >= WIDTH or y >= HEIGHT:
        clipped += 1
    elif invert:
        frame[y // 8 * WIDTH + x] ^= 1 << y % 8
    else:
        frame[y // 8 * WIDTH + x] |= 1 << y % 8


def draw_text(text, x, y):
    for ch in text:
        glyph = 10 if ch == "-" else 11 if ch == "." else ord(ch) - ord("0")
        for column in range(3):
            for row in range(5):
                if FONT[3 * glyph + column] >> row & 1:
                    plot(x + column, y + row)
        x += 4
    return x


def draw_circle(cx, cy, radius):
    x, y, error = radius, 0, 1 - radius
    while x >= y:
        for sx, sy in [(1, 1), (1, -1), (-1, 1), (-1, -1)]:
            plot(cx + sx * x, cy + sy * y)
            plot(cx + sx * y, cy + sy * x)
        y += 1
        if error < 0:
            error += 2 * y + 1
        else:
            x -= 1
            error += 2 * (y - x) + 1


end = draw_text(f"{-273.149:.2f}", 0, 0)
draw_text(str(6 * 1493), x=2, y=6)
draw_circle(38, 7, 7)
for x in range(WIDTH):
    plot(x, 15 - x * 4 // WIDTH, invert=True)

for y in range(HEIGHT):
    line = ""
    for x in range(WIDTH):
        line += "#" if frame[(y >> 3) * WIDTH + x] & (1 << (y & 7)) else "."
    print(line)
print("cursor", end, "clipped", clipped, "checksum", sum(frame))
