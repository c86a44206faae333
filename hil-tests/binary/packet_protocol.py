"""Messages that register themselves, framed and sent over a lossy link."""

import binascii
import struct
from enum import IntFlag
from typing import NamedTuple


class Flags(IntFlag):
    NONE = 0
    ACK = 1
    URGENT = 2


class Header(NamedTuple):
    kind: int
    flags: Flags
    length: int


HEADER = struct.Struct(">BBH")
REGISTRY = {}


def message(kind, layout):
    def wrap(cls):
        cls.kind, cls.layout = kind, layout
        REGISTRY[kind] = cls
        return cls

    return wrap


class Message:
    def __init__(self, *values):
        self.values = values

    def __bytes__(self):
        return struct.pack(self.layout, *self.values)

    def __eq__(self, other):
        return type(self) is type(other) and self.values == other.values

    def __repr__(self):
        return type(self).__name__ + repr(self.values)


@message(1, ">I")
class Ping(Message):
    pass


@message(2, ">hf4s")
class Reading(Message):
    pass


def encode(msg, flags=Flags.NONE):
    body = bytes(msg)
    frame = HEADER.pack(*Header(msg.kind, flags, len(body))) + body
    return b"\xaa" + frame + binascii.crc32(frame).to_bytes(4, "little")


def decoder():
    buffer, out = bytearray(), []
    while True:
        buffer += yield out
        out = []
        while (start := buffer.find(0xAA)) >= 0 and len(buffer) - start > HEADER.size:
            del buffer[:start]
            header = Header._make(HEADER.unpack_from(buffer, 1))
            end = 1 + HEADER.size + header.length
            if len(buffer) < end + 4:
                break
            if binascii.crc32(buffer[1:end]) != int.from_bytes(buffer[end : end + 4], "little"):
                del buffer[0]
                continue
            cls = REGISTRY[header.kind]
            out.append((cls(*struct.unpack(cls.layout, buffer[5:end])), Flags(header.flags)))
            del buffer[: end + 4]


sent = [Ping(7), Reading(-3, 1.5, b"degC"), Ping(8)]
wire = bytearray(b"\x00".join(encode(m, Flags(i + 1)) for i, m in enumerate(sent)))
wire[7] ^= 0x10
rx = decoder()
next(rx)
for i in range(0, len(wire), 5):
    for msg, flags in rx.send(wire[i : i + 5]):
        print(i, msg, repr(flags), msg in sent, Flags.ACK in flags)
