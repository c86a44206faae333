"""Format specifications, f-strings, `str.format`, `%` and `print`."""

from lib_report import fails, run, show


def formatted(value, specs):
    return [format(value, spec) for spec in specs.split("|")]


class Point:
    x = 1.5
    names = {"a": [7, 8]}

    def __repr__(self):
        return "Pé"


class Echo:
    def __format__(self, spec):
        return f"<{spec}>"


# Specifications that are read at run time
show([formatted(n, "|+d| d|8|<8|*^9|=+8|08|09,|_|#x|#010X|#_b|#o|e|.1f|%|n") for n in (0, -1234567)])
show(formatted(233, "c|>3c"))
show(
    [
        formatted(x, "|f|.0f|#.0f|e|.0E|g|#g|.3|.1%|+010.2f|,.1f|012,g|z.1f|F|^9")
        for x in (0.0, -0.04, 2.5, 1234567.891, 1e16, 1e-7, float("inf"), float("nan"))
    ]
)
show(formatted("é€", "|s|4|>4|😀^5|.1|5.0|05"))
fails(lambda: formatted(1, ".2d"))
fails(lambda: formatted(1, "s"))
fails(lambda: formatted(1, ",x"))
fails(lambda: formatted(1, ",_"))
fails(lambda: formatted(1, "+c"))
fails(lambda: formatted(-1, "c"))
fails(lambda: formatted(1, "z"))
fails(lambda: formatted(1, "dd"))
fails(lambda: formatted(1, "."))
fails(lambda: formatted(1.0, "d"))
fails(lambda: formatted("a", "+"))
fails(lambda: formatted("a", "=3"))
fails(lambda: formatted("a", "#"))
fails(lambda: formatted("a", ","))
fails(lambda: formatted("a", "d"))
fails(lambda: format(None, "5"))
show(format([1], ""))
fails(lambda: format(1, 2))


# f-strings
@run
def _():
    width = 7
    show(f"{2.5:{width}.{width - 5}f}|{width=}|{width = :#x}|{'é'!a}|{Point()!r:>4}|{Echo():a b}|{{}}")


show(f"{1e300:.0f}"[:30], f"{0.1:.30f} {255:#06x} {-5:03} {1234.5:,.2f} {None}")

# str.format
show("{} {!r} {:>{}}".format(1, "a", 2.5, 5), "{1}{0}{1}".format("a", 2))
show("{p.x} {p.names[a][1]} {0[0]}".format([3], p=Point()), "{{{a}}}".format_map({"a": 1}))
show([template.format(1, "é", k=2.5) for template in ("", "{}{}", "{1!a:>8}", "{k:.{0}f}}}")])
fails(lambda: "{".format())
fails(lambda: "}".format())
fails(lambda: "{}{}".format(1))
fails(lambda: "{0}{}".format(1))
fails(lambda: "{}{0}".format(1))
fails(lambda: "{a}".format(b=1))
fails(lambda: "{!x}".format(1))
fails(lambda: "{0!}".format(1))
fails(lambda: "{:{:{}}}".format(1, 2, 3))

# The % operator
show("%s %r %a %5s|%-5s|%.1s %%" % ("é", "é", "é", None, 1.5, "é€"))
show("%d %i %+d % d %05d %-4d| %.3d %#x %X %#o %c%c" % (2.9, True, 1, 1, -1, 1, 5, 255, -255, 8, 233, "€"))
show("%f %.0f %#.0f %e %G %08.2f %g" % (1, 0.5, 1, 1234.5, 1e-10, -1.5, float("inf")))
show("%*d|%-*d|%.*f" % (4, 1, -4, 2, 1, 2.25), "%(a)s %(b)03d" % {"a": [1], "b": 2}, "%s" % [1], "%s" % ((1, 2),))
show("a" % {})
show([template % 5 for template in ("%d", "%5.1f", "%ld", "%s%%")])
show(b"%b %s %d %c %a" % (b"a", bytearray(b"b"), 1, 65, "é"))
fails(lambda: "%d" % "a")
fails(lambda: "%x" % 1.5)
fails(lambda: "%f" % None)
fails(lambda: "%s %s" % (1,))
fails(lambda: "%s" % (1, 2))
fails(lambda: "%y" % 1)
fails(lambda: "%" % ())
fails(lambda: "%(a)s" % 1)
fails(lambda: "%(a)s" % {"b": 1})
fails(lambda: "%(a" % {})
fails(lambda: "%c" % "ab")
fails(lambda: "%c" % -1)
fails(lambda: "%*d" % ("a", 1))
fails(lambda: b"%s" % "a")

# print
show(print(1, "a", None, sep="", end="|"), print(*[1, 2], sep=None, end=None))
fails(lambda: print(sep=1))
fails(lambda: print(end=b""))
