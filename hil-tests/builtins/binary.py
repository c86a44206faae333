"""`bytes`, `bytearray` and `memoryview`."""

from lib_report import fails, run, show

DATA = b"ab\x00\xff ab"


# bytes
show(bytes(), bytes(2), bytes([1, 255]), bytes(range(2)), bytes("é", "utf-8"), bytes(True))
fails(lambda: bytes(-1))
fails(lambda: bytes([256]))
fails(lambda: bytes(["a"]))
fails(lambda: bytes("a"))
fails(lambda: bytes(1.0))
fails(lambda: bytes(1, "ascii"))
show(DATA[3], DATA[::-2], DATA[5:2], 255 in DATA, b"" in DATA, DATA * 0, DATA < b"b", DATA == "ab")
show([b"'", b"'\"\\\t\x7f"])
fails(lambda: DATA[7])
fails(lambda: 256 in DATA)
fails(lambda: "a" in DATA)
fails(lambda: DATA + "a")
show(DATA.find(255), DATA.rfind(b"ab", 0, -1), DATA.count(b""), DATA.split(), DATA.rsplit(b"b", 1), DATA.strip(b"ab"))
show(DATA.replace(b"", b"-", 2), DATA.partition(b" "), DATA.title(), DATA.center(10, b"*"))
show(b"a\r\nb\x0bc".splitlines())
show(b"-".join([b"a", bytearray(b"b"), memoryview(b"c")]), DATA.translate(bytes.maketrans(b"a", b"z"), b"b"))
fails(lambda: DATA.index(b"x"))
fails(lambda: b"".join(["a"]))
fails(lambda: DATA.translate(b""))
fails(lambda: DATA.startswith("a"))
fails(lambda: DATA.split(b""))
show(DATA.hex(), DATA.hex(":", 2), DATA.hex(" ", -3), bytes.fromhex(" 0A ff"))
fails(lambda: bytes.fromhex("0"))
fails(lambda: bytes.fromhex("a b"))
fails(lambda: DATA.hex("ab"))


# bytearray
@run
def _():
    b = bytearray(b"abc")
    b.append(0)
    b.extend(range(2))
    b.insert(-99, 65)
    b.remove(98)
    b.reverse()
    show(b.pop(), b.pop(0), b)


@run
def _():
    b = bytearray(b"abcdef")
    b[1:3] = b"WXYZ"
    b[::3] = [1, 2, 3]
    del b[::-4]
    b += b"!"
    b *= 2
    show(b)


@run
def _():
    b = bytearray(b"ab")
    b[:0] = b
    b.extend(b)
    c = b.copy()
    b.clear()
    show(b, c, c.upper(), b"" + c, c == bytes(c))


fails(lambda: bytearray().pop())
fails(lambda: bytearray(1).pop(1))
fails(lambda: bytearray(1).remove(1))
fails(lambda: bytearray().append(256))
fails(lambda: bytearray().extend("a"))
fails(lambda: hash(bytearray()))


@fails
def _():
    b = bytearray(3)
    b[::2] = b"a"


@fails
def _():
    b = bytearray(1)
    b[1] = 0


@fails
def _():
    b = bytearray(1)
    b[:] = 1


show(bytearray(b"a") < memoryview(b"b"), memoryview(b"b") <= bytearray(b"a"))


# memoryview
@run
def _():
    b = bytearray(b"abcdef")
    m = memoryview(b)[1:5]
    m[0] = 65
    m[2:] = m[:2]
    show(b, m.tolist(), bytes(m[::-1]), len(m), m[-1], m.readonly, m.hex(), m == b"AcAc")


@run
def _():
    m = memoryview(bytearray(range(8))).cast("H")
    m[1] = 0xFFFF
    show(m.tolist(), m.nbytes, m.itemsize, m.format, m.shape, m.tobytes(), m[1:].cast("B")[0])


show(hash(memoryview(b"a")) == hash(b"a"), memoryview(b"a") == slice(1))
fails(lambda: memoryview("a"))
fails(lambda: memoryview(b"a")[1])
fails(lambda: memoryview(b"abc").cast("H"))
fails(lambda: hash(memoryview(bytearray(1))))


@fails
def _():
    m = memoryview(b"a")
    m[0] = 1


@fails
def _():
    m = memoryview(bytearray(2))
    m[:] = b"a"


@fails
def _():
    m = memoryview(bytearray(2))
    m[0] = 256


@fails
def _():
    m = memoryview(b"a")
    m.release()
    m[0]


@fails
def _():
    b = bytearray(2)
    m = memoryview(b)
    b.append(1)


@run
def _():
    b = bytearray(2)
    m = memoryview(b)
    m.release()
    b.append(1)
    show(b)


@run
def _():
    b = bytearray(2)
    memoryview(b)[0] = 1
    b.append(1)
    show(b)
