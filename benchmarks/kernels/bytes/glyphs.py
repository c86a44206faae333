# Text drawn pixel by pixel into a monochrome display's pages, from a font of five columns.
WIDTH, HEIGHT = 128, 32
FONT = bytes((code * 37 + 11) & 0x7F for code in range(96 * 5))


class Display:
    def __init__(self):
        self.buffer = bytearray(WIDTH * HEIGHT // 8)

    def pixel(self, x, y, on):
        if 0 <= x < WIDTH and 0 <= y < HEIGHT:
            if on:
                self.buffer[(y >> 3) * WIDTH + x] |= 1 << (y & 7)
            else:
                self.buffer[(y >> 3) * WIDTH + x] &= ~(1 << (y & 7))

    def text(self, message, x, y):
        for letter in message:
            start = (ord(letter) - 32) * 5
            for column, bits in enumerate(FONT[start : start + 5]):
                for row in range(7):
                    self.pixel(x + column, y + row, bits >> row & 1)
            x += 6


display = Display()
check = 0
for frame in range(120):
    display.text("Temp 21.5 C", 70 - frame, 3)
    display.text("Battery low!", frame, 14 + frame % 16)
    check = (check * 31 + sum(display.buffer)) & 0xFFFFFF
print(check)
