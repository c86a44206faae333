# A matrix of keys, debounced by counting, with its events in a queue.
from collections import deque

KEYS = ["123A", "456B", "789C", "*0#D"]


class Keypad:
    def __init__(self):
        self.counts = [[0] * 4 for _ in range(4)]
        self.down = [[False] * 4 for _ in range(4)]
        self.events = deque((), 16)

    def scan(self, lines):
        for row in range(4):
            for column in range(4):
                pressed = bool(lines >> (row * 4 + column) & 1)
                if pressed == self.down[row][column]:
                    self.counts[row][column] = 0
                    continue
                self.counts[row][column] += 1
                if self.counts[row][column] == 3:
                    self.counts[row][column] = 0
                    self.down[row][column] = pressed
                    self.events.append((KEYS[row][column], pressed))


keypad = Keypad()
lines = check = 0
for tick in range(6000):
    if tick % 5 == 0:
        lines ^= 1 << (tick * 7 % 16)
    keypad.scan(lines ^ (1 << (tick % 13)))
    while keypad.events:
        key, pressed = keypad.events.popleft()
        check = (check * 31 + ord(key) + pressed) & 0xFFFFFF
print(check)
