"""The builtin numbers, and the algorithms behind `math` and `random`."""
