# Lines and filled rectangles on a colour display's buffer of 16-bit pixels.
WIDTH, HEIGHT = 80, 48


def colour(red, green, blue):
    return ((red & 0xF8) << 8 | (green & 0xFC) << 3 | blue >> 3).to_bytes(2, "big")


class Canvas:
    def __init__(self):
        self.buffer = bytearray(WIDTH * HEIGHT * 2)

    def pixel(self, x, y, ink):
        if 0 <= x < WIDTH and 0 <= y < HEIGHT:
            start = (y * WIDTH + x) * 2
            self.buffer[start : start + 2] = ink

    def fill(self, x, y, width, height, ink):
        row = ink * width
        for line in range(y, y + height):
            start = (line * WIDTH + x) * 2
            self.buffer[start : start + len(row)] = row

    def line(self, x, y, last_x, last_y, ink):
        across, down = abs(last_x - x), -abs(last_y - y)
        step_x, step_y = 1 if x < last_x else -1, 1 if y < last_y else -1
        error = across + down
        while (x, y) != (last_x, last_y):
            self.pixel(x, y, ink)
            twice = 2 * error
            if twice >= down:
                error += down
                x += step_x
            if twice <= across:
                error += across
                y += step_y


canvas = Canvas()
check = 0
for turn in range(600):
    canvas.fill(turn % 50, turn % 30, 5 + turn % 25, 12, colour(turn & 255, 80, 200))
    canvas.line(turn % 90 - 5, 0, 79 - turn % 80, 50, colour(255, turn * 3 & 255, 0))
    check = (check * 31 + canvas.buffer[turn * 101 % len(canvas.buffer)]) & 0xFFFFFF
print(check)
