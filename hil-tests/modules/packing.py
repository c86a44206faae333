"""`struct`, `array` and `binascii`."""

import binascii
import struct
from array import array

from lib_report import fails, run, show


DATA = bytes(range(250, 256)) + b"ab"


# struct
show(struct.pack("<bBhHiIqQ", -1, 255, -2, 2, -3, 3, -4, 4))
show(struct.pack(">?c3s0s4px", 2, b"c", b"a", b"z", b"abcdef"), struct.pack("!efd", 1.5, -0.0, float("inf")))
show(struct.pack("bi2h", 1, 2, 3, True), struct.pack(""))
show(struct.unpack("<hH?c2s", DATA), struct.unpack(">q", DATA), struct.unpack("<2e f", DATA))
show(struct.unpack_from(">H", DATA, -2), list(struct.iter_unpack("<I", DATA)))
show([struct.calcsize(f) for f in ("", "bq", "=bq", "b0i", "10s", "lP")])
show([struct.unpack(f, DATA) for f in ("8B", "<ii", ">d", "3x5s")])


@run
def _():
    s = struct.Struct("<hB")
    b = bytearray(5)
    s.pack_into(b, 1, -2, 7)
    show(b, s.size, s.format, s.unpack_from(b, 1))


fails(lambda: struct.pack("B", 256))
fails(lambda: struct.pack("b", -129))
fails(lambda: struct.pack("<h", 40000))
fails(lambda: struct.pack("<H", -1))
fails(lambda: struct.pack("<i", 2**31))
fails(lambda: struct.pack("<I", -1))
fails(lambda: struct.pack("<I", 2**32))
fails(lambda: struct.pack("<Q", -1))
fails(lambda: struct.pack("<f", 1e39))
fails(lambda: struct.pack("<e", 1e5))
fails(lambda: struct.pack("B", 1.0))
fails(lambda: struct.pack("f", "a"))
fails(lambda: struct.pack("s", "a"))
fails(lambda: struct.pack("c", b"ab"))
fails(lambda: struct.pack("BB", 1))
fails(lambda: struct.calcsize("y"))
fails(lambda: struct.calcsize("2"))
fails(lambda: struct.calcsize("<P"))
fails(lambda: struct.unpack("B", b""))
fails(lambda: struct.unpack("B", "a"))
fails(lambda: struct.unpack_from("I", DATA, 6))
fails(lambda: struct.unpack_from("I", DATA, -9))
fails(lambda: struct.pack_into("H", bytearray(1), 0, 1))
fails(lambda: struct.pack_into("B", b"a", 0, 1))
fails(lambda: struct.iter_unpack("3B", DATA))

# array
show(array("b"), array("f", [0.1, 2]), array("H", DATA), array("q", range(3))[::-1])
show(array("d", [1]) == array("b", [1]), array("b", [1]) < array("b", [1, 0]), array("h", [1]) * 2 + array("h", [2]))
show([array(code).itemsize for code in "bBhHiIlLqQfd"])


@run
def _():
    a = array("h", [1, 2, 3])
    a.append(-4)
    a.extend([5])
    a.insert(0, 6)
    a.remove(2)
    a[1:3] = array("h", [9])
    del a[-1]
    a.reverse()
    a.byteswap()
    show(a.pop(), a.tolist(), a.tobytes(), a.index(2304), a.count(0), bytes(a), memoryview(a)[0])


fails(lambda: array("x"))
fails(lambda: array("b", [128]))
fails(lambda: array("B", [-1]))
fails(lambda: array("H", [65536]))
fails(lambda: array("I", [-1]))
fails(lambda: array("i", [1.0]))
fails(lambda: array("h", b"a"))
fails(lambda: array("b", "a"))
fails(lambda: array("b").pop())
fails(lambda: array("b")[0])
fails(lambda: array("b") + array("h"))
fails(lambda: array("b").remove(1))
fails(lambda: 1 - array("b"))

# binascii
show(binascii.hexlify(DATA, "-", 3), binascii.unhexlify("0aFf"), [binascii.b2a_base64(DATA[:n]) for n in range(4)])
show(binascii.b2a_base64(DATA, newline=False), binascii.a2b_base64("YW\nI="), binascii.crc32(DATA))
show(binascii.crc32(b"", -1), binascii.crc_hqx(DATA, 0xFFFF))
fails(lambda: binascii.unhexlify("a"))
fails(lambda: binascii.unhexlify("zz"))
fails(lambda: binascii.unhexlify("éé"))
fails(lambda: binascii.a2b_base64("YWI"))
fails(lambda: binascii.a2b_base64("Y"))
fails(lambda: binascii.a2b_base64("Y WI=", strict_mode=True))
fails(lambda: binascii.hexlify("a"))
