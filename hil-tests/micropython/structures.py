# test: oracle micropython
import struct
from array import array

import uctypes
from uctypes import ARRAY, BF_LEN, BF_POS, PTR, addressof, sizeof

POINT = {"x": uctypes.INT16 | 0, "y": uctypes.UINT8 | 2}
PACKET = {
    "kind": uctypes.INT8 | 0,
    "odd": uctypes.UINT32 | 1,
    "word": uctypes.INT32 | 4,
    "half": uctypes.UINT16 | 4,
    "wide": uctypes.INT64 | 8,
    "single": uctypes.FLOAT32 | 16,
    "double": uctypes.FLOAT64 | 24,
    "mode": uctypes.BFUINT16 | 2 | 5 << BF_POS | 6 << BF_LEN,
    "trim": uctypes.BFINT8 | 1 | 4 << BF_POS | 4 << BF_LEN,
    "name": (ARRAY | 32, uctypes.UINT8 | 4),
    "samples": (ARRAY | 36, uctypes.INT16 | 2),
    "origin": (40, POINT),
    "path": (ARRAY | 44, 2, POINT),
    "last": uctypes.UINT8 | 63,
}


def outcome(action):
    try:
        return action()
    except (TypeError, KeyError, IndexError) as error:
        return type(error).__name__


for layout in uctypes.NATIVE, uctypes.LITTLE_ENDIAN, uctypes.BIG_ENDIAN:
    raw = bytearray(range(120, 184))
    packet = uctypes.struct(addressof(raw), PACKET, layout)
    print(packet.kind, packet.odd, packet.word, packet.half, packet.wide, packet.mode, packet.trim)
    print(packet.name, packet.samples[1], packet.origin.x, packet.path[1].y, bytes(packet.origin))
    print(sizeof(PACKET, layout), sizeof(packet), sizeof(packet.path), sizeof(packet.origin), sizeof(packet.name))
    packet.kind = 0x1FE
    packet.word = -2
    packet.wide = -(2**40)
    packet.single = 1.5
    packet.double = -3
    packet.mode += 0x41
    packet.trim = -1
    packet.name[-1] = 33
    packet.name[:3] = b"abc"
    packet.samples[0] = -300
    packet.path[1].x = 0x1234
    print(raw.hex(), packet.single, packet.double, packet.name.decode(), addressof(packet.path[1]) - addressof(raw))
    print(outcome(lambda: packet.missing), outcome(lambda: packet.samples[2]), outcome(lambda: packet[0]))
    print(outcome(lambda: sizeof(packet.kind)), outcome(lambda: packet.samples.x))


def through_pointers():
    """Nothing uses these buffers after their addresses are taken."""
    points, holder = array("h", [1, 2, -3, 4]), bytearray(8)
    struct.pack_into("<Q", holder, 0, addressof(points))
    pointers = uctypes.struct(addressof(holder), {"point": (PTR | 0, POINT), "half": (PTR | 0, uctypes.INT16)})
    others = [bytearray(b"\xff" * 8) for _ in range(4)]
    print(pointers.point[1].x, pointers.point[1].y, pointers.half[0], len(others))


through_pointers()

text = bytearray(b"hello world")
window = uctypes.bytearray_at(addressof(text) + 6, 5)
copy = uctypes.bytes_at(addressof(memoryview(text)[6:]), 5)
window[0] = ord("W")
struct.pack_into("B", window, 4, ord("D"))
print(text, copy, window, len(window), list(window), window[1:3], window == b"WorlD", outcome(lambda: window[5]))
