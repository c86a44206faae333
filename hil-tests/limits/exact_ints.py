# test: --exact-ints
"""The product that `overflow_is_loud.py` stops at, and others that nothing announces."""

readings = [int(text) for text in "3000000000000 5000000000".split()]
print(readings[0] * readings[1], [round(reading * 1e15) for reading in readings], int("9" * len(str(readings))))
