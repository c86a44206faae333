# test: --exact-ints
"""The product that `overflow_is_loud.py` stops at, and others that nothing announces."""

import json

readings = [int(text) for text in "3000000000000 5000000000".split()]
print(readings[0] * readings[1], [round(reading * 1e15) for reading in readings], int("9" * len(str(readings))))
print(json.loads(f"[{readings[0]}{readings[1]}, -7]"))


class Watched:
    def __del__(self):
        print("freed")


def cubed():
    side = 1073741825
    try:
        print({sum(part for part in (9, side)): side, side**3: 0})
    except ArithmeticError:
        print("overflowed")


Watched()
cubed()
