# test: every processor, failed allocations
"""Interprets G-code with modal state, in millimetres or inches."""

import math


class Machine:
    def __init__(self):
        self.position, self.scale, self.relative, self.feed, self.minutes = [0, 0], 1, False, None, 0

    def run(self, line):
        words = [(word[0], float(word[1:]) if "." in word else int(word[1:])) for word in line.split(";")[0].split()]
        target = self.position[:]
        for letter, value in words:
            if letter == "G" and value in (20, 21):
                self.scale = 25.4 if value == 20 else 1
            elif letter == "G" and value in (90, 91):
                self.relative = value == 91
            elif letter == "F":
                self.feed = value * self.scale
            elif letter in "XY":
                axis = "XY".index(letter)
                target[axis] = value * self.scale + (target[axis] if self.relative else 0)
            elif (letter, value) != ("G", 1):
                raise NotImplementedError(f"{letter}{value}")
        if target != self.position:
            assert self.feed is not None, "no feed rate"
            self.minutes += math.hypot(target[0] - self.position[0], target[1] - self.position[1]) / self.feed
            self.position = target


machine = Machine()
for number, line in enumerate(
    ["G1 X5", "G1 X3 Y4 F300 ; start", "G91 X-0.5", "", "G20 Y1 F10", "G2 X1", "G21 G90 X0 Y0"], 1
):
    try:
        machine.run(line)
    except (AssertionError, NotImplementedError) as error:
        print(f"line {number}: {error!r}")
    else:
        print(machine.position, round(machine.minutes * 60, 3))
