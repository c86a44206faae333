# test: --heap 4K, -O2
"""Together these are far larger than the heap. Only the last changes."""

from collections import namedtuple

Point = namedtuple("Point", "x y")


class Note:
    def __init__(self, name, octave):
        self.name = name
        self.period = None if name == "rest" else 440.0 / octave


CODES = {
    **{0: "nul", 1: "soh", 2: "stx", 3: "etx", 4: "eot", 5: "enq", 6: "ack", 7: "bel", 8: "bs", 9: "ht", 10: "lf"},
    **{code: "other" for code in range(11, 150)},
}
ROWS = [[row, row + 1, row * row] for row in range(150)]
CURVE = [Point(step, step * 1.5) for step in range(300)]
NOTES = tuple(Note("rest" if step % 7 == 0 else "tone", 1 + step % 8) for step in range(200))
EVEN = {2 * step for step in range(150)}
seen = {"names": [], "rests": [0]}

total = 0
for step in range(150):
    total += len(CODES[step]) + sum(ROWS[step]) + CURVE[2 * step].y + (step in EVEN)
    if NOTES[step].period is None:
        seen["rests"][0] += 1
    elif step < 3:
        seen["names"].append(CODES[step])
print(total, seen, NOTES[3].name, NOTES[3].period, CURVE[-1].x, ROWS[4] is ROWS[4], ROWS[4] is ROWS[5])
