"""`bytes`, `bytearray` and `memoryview`, and what `array` and `struct` share with them."""
