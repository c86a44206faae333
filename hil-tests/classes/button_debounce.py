# test: every processor, failed allocations
"""Debounces a push button, classifies presses and decodes a rotary encoder."""

TRACE = "0010111111101000000101111111111111111111111110100000011111000001111100000000"
ENCODER = [0, 1, 3, 2, 0, 1, 3, 1, 0, 2, 3, 0, 2, 3, 1, 0]
STEP = [0, 1, -1, 0, -1, 0, 0, 1, 1, 0, 0, -1, 0, -1, 1, 0]

clicks = 0


class Debouncer:
    def __init__(self, on_change, depth=3):
        self.mask = (1 << depth) - 1
        self.history = 0
        self.level = False
        self.on_change = on_change

    def sample(self, tick, raw):
        self.history = (self.history << 1 | raw) & self.mask
        if self.history == self.mask and not self.level:
            self.level = True
        elif not self.history and self.level:
            self.level = False
        else:
            return
        self.on_change(tick, self.level)


class Gestures:
    def __init__(self):
        self.down_at = 0
        self.last_up = None

    def edge(self, tick, pressed):
        global clicks
        print(tick, "down" if pressed else "up", sep="\t")
        if pressed:
            self.down_at = tick
            return
        clicks += 1
        held = tick - self.down_at
        if held > 15:
            print("  long press", held)
        elif self.last_up is not None and self.down_at - self.last_up < 7:
            print("  double click, gap", self.down_at - self.last_up)
        else:
            print("  click", held)
        self.last_up = tick


button = Debouncer(Gestures().edge)
for tick, ch in enumerate(TRACE):
    button.sample(tick, ch == "1")
print("clicks:", clicks)

position = 0
skipped = 0
for before, after in zip(ENCODER, ENCODER[1:]):
    skipped += before ^ after == 3
    position += STEP[before << 2 | after]
    print(position, end=",")
print()
print("detents", position // 4, "remainder", position % 4, "skipped", skipped)
