"""`float` and `complex`."""

from lib_report import fails, show

INF = float("inf")
NAN = float("nan")
EDGES = [0.0, -0.0, 0.1, -2.5, 1e16, 1e-5, 123456789.125, 5e-324, 1.7976931348623157e308, INF, -INF, NAN]


show(EDGES, [x.hex() for x in EDGES], [float.fromhex(x.hex()) for x in EDGES], [x.is_integer() for x in EDGES])
show([hash(x) for x in EDGES[:-1]])
show([(x // 3, x % 3, x % -3, x / 3, -x, abs(x), bool(x)) for x in EDGES])
show([(1 // x, 1 % x, -1 % x) for x in EDGES[2:]], divmod(-7.5, 2))
show([(x < 1, x == x, x >= NAN) for x in EDGES], [x**0 for x in EDGES], [x**3 for x in (-2.0, -0.0, -INF)], 1**NAN)
show(4**0.5, 2.0**-1074)
fails(lambda: 1.0 / 0)
fails(lambda: 1 // 0.0)
fails(lambda: 1 % -0.0)
fails(lambda: divmod(1.0, 0))
fails(lambda: 0.0**-1)
fails(lambda: 1e200**2)
fails(lambda: 10.0**400)
fails(lambda: 1.0 << 1)
fails(lambda: ~1.0)

# Rounding
show([round(x) for x in (0.5, 1.5, 2.5, -0.5, -1.5, 0.49999999999999994, 4503599627370497.0)])
show([round(x, 2) for x in EDGES])
show([round(2.675, n) for n in (-400, -1, 0, 1, 2, 400)], round(250.0, -2), round(-0.04, 1), round(1.5, None))
fails(lambda: round(INF))
fails(lambda: round(NAN))
fails(lambda: round(1.7e308, -308))
fails(lambda: round("1"))
show((-0.75).as_integer_ratio(), (0.1).as_integer_ratio())
fails(lambda: INF.as_integer_ratio())
fails(lambda: NAN.as_integer_ratio())

# From text
show(
    [
        float(text)
        for text in (
            " 1.5\n",
            "-.5e1",
            "1_0.0_1",
            "5.",
            "+Infinity",
            "-iNf",
            "nan",
            "1e400",
            "-1e-400",
            "\u0661.5",
            "2.4703282292062328e-324",
            "9007199254740993",
            "0." + "3" * 400,
        )
    ]
)
show(float(b"1e3"), float(), float(True))
fails(lambda: float(""))
fails(lambda: float("."))
fails(lambda: float("1e"))
fails(lambda: float("1_"))
fails(lambda: float("1._5"))
fails(lambda: float("0x1p3"))
fails(lambda: float("infinit"))
fails(lambda: float(b"x"))
fails(lambda: float([]))
show(float.fromhex(" -0x.8P+1 "), float.fromhex("1.fffffffffffff8"))
fails(lambda: float.fromhex("0x1p2000"))
fails(lambda: float.fromhex("0x"))

# Complex numbers
show([complex(a, b) for a in (0.0, -0.0, 1.5, NAN) for b in (0.0, -0.0, -INF)], complex(), complex(1j, 1j))
show(complex(imag=2))
show([complex(text) for text in ("1", "j", "-j", " (1-2.5e1J) ", "infj", "1_0+nanj")])
fails(lambda: complex("1 + 2j"))
fails(lambda: complex(""))
fails(lambda: complex("1", 2))
fails(lambda: complex(1, "2"))
fails(lambda: complex(None))
show((1 + 2j) * (3 - 1j), (1 + 2j) / (3 - 4j), 2 - 1j, 1j**2, (1 + 1j) ** -2, 0j**0, abs(3 + 4j), -(1 + 0j))
show((1 + 2j).conjugate(), bool(0j))
show(1 + 0j == 1, hash(2 + 0j) == hash(2), 1j != 1j, f"{1.5 - 2j:>14.2f}|{1j:g}")
fails(lambda: 1j / 0)
fails(lambda: 0j**-1)
fails(lambda: 1j < 2j)
fails(lambda: 1j // 1)
fails(lambda: float(1j))
fails(lambda: abs(complex(1.7e308, 1.7e308)))
fails(lambda: (1e200 + 0j) ** 2.5)
