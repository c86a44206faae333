"""`int` and `bool`."""

from lib_report import fails, show

LARGEST = 2**63 - 1
SMALLEST = -(2**63)
EDGES = [0, 1, -1, 7, -7, 2**31, -(2**31) - 1, 2**53 + 1, LARGEST, SMALLEST]


class Index:
    def __index__(self):
        return 3


# Arithmetic
show([(a // b, a % b, divmod(a, b), a / b) for a in (7, -7, 0) for b in (2, -2, 7)])
show([(a / 3, a >> 3, a >> 70, a & -256, ~a) for a in EDGES])
show([(a.bit_length(), a.bit_count(), hash(a), float(a)) for a in EDGES])
show([a == float(a) for a in EDGES], [a < 9.3e18 for a in EDGES], 0**0, 2**-2, (-2) ** 63)
fails(lambda: 1 // EDGES[0])
fails(lambda: 1 % EDGES[0])
fails(lambda: 1 / EDGES[0])
fails(lambda: divmod(1, 0))
fails(lambda: 0**-1)
fails(lambda: 1 << EDGES[2])
fails(lambda: 1 >> EDGES[2])
show([a**b for a in (2, 0.5) for b in (-1, 2)])
show(pow(3, 200, 1000003), pow(3, -1, 7), pow(-3, 5, -7), pow(LARGEST, LARGEST, LARGEST - 24))
fails(lambda: pow(2, -1, 4))
fails(lambda: pow(2, 3, 0))
fails(lambda: pow(2.0, 3, 5))
show([round(a, b) for a in (15, 25, -25, 149) for b in (1, 0, -1, -2, -30)])
fails(lambda: round(1, 0.5))

# Booleans
show(True + True, True & False, True | 2, -True, ~False, abs(True), True.real, f"{True} {True:d} {False:>3}")
show(round(True), True ^ True)

# From text
show([int(text) for text in ("0", " -12 ", "+1_000", "\u0661\u0662", "007", "\t9\n", "-9223372036854775808")])
show([int(text, 0) for text in ("0x_fF", "-0b11", "0O17", "0", "00", "12")], int("zz", 36), int(b"-7f", 16))
show(int("0b1", 16), int("11", base=Index()))
fails(lambda: int(""))
fails(lambda: int("1 2"))
fails(lambda: int("1__0"))
fails(lambda: int("_1"))
fails(lambda: int("1.5"))
fails(lambda: int("010", 0))
fails(lambda: int("8", 8))
fails(lambda: int("0x", 16))
fails(lambda: int("é"))
fails(lambda: int(b"\xff"))
fails(lambda: int("1\0"))
fails(lambda: int("1", 1))
fails(lambda: int("1", 37))
fails(lambda: int(1, 10))
fails(lambda: int(None))
fails(lambda: int(base=10))
fails(lambda: int(1j))
show(int(-2.9), int(Index()), int())
fails(lambda: int(float("inf")))
fails(lambda: int(float("nan")))

# To text
show([(hex(a), oct(a), bin(a)) for a in (0, -10, SMALLEST)], hex(Index()))
fails(lambda: hex(1.0))

# Bytes
show((258).to_bytes(2, "little"), (-2).to_bytes(10, "big", signed=True), (0).to_bytes(0, "big"), (65).to_bytes())
show((-128).to_bytes(1, "big", signed=True))
fails(lambda: (256).to_bytes(1, "big"))
fails(lambda: (128).to_bytes(1, "big", signed=True))
fails(lambda: (-1).to_bytes(1, "big"))
fails(lambda: (1).to_bytes(-1, "big"))
fails(lambda: (1).to_bytes(1, "middle"))
show(int.from_bytes(b""), int.from_bytes([1, 2], "little"), int.from_bytes(b"\xff" * 12, "big", signed=True))
show(int.from_bytes(bytes(9) + b"\1", "big"), bool.from_bytes(b"\2"))
fails(lambda: int.from_bytes("a"))
fails(lambda: int.from_bytes(3))

# Wrong calls
fails(lambda: (5).bit_length(1))
fails(lambda: abs())
fails(lambda: divmod(1))
fails(lambda: abs(x=1))
fails(lambda: int("1", 2, 3))
fails(lambda: 1 + "a")
fails(lambda: -"a")
fails(lambda: 1 < None)
show((5).as_integer_ratio(), (5).numerator, (5).denominator, (5).imag, (5).conjugate())
