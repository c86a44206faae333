# test: failed allocations
"""Writes and reloads Intel HEX records, then verifies the image as a bootloader would."""

import binascii
import struct
from collections import namedtuple

Record = namedtuple("Record", "kind address data")
Header = namedtuple("Header", ["magic", "major", "minor", "length", "crc"])
HEADER = struct.Struct("<4sBBHI")
DATA, EOF, UPPER = 0, 1, 4


class HexError(Exception):
    def __init__(self, line, problem):
        super().__init__(line, problem)
        self.line = line
        self.problem = problem

    def __str__(self):
        return "line {}: {}".format(self.line, self.problem)


def format_record(kind, address, data=b""):
    raw = struct.pack(">BHB", len(data), address, kind) + data
    return ":" + binascii.hexlify(raw + bytes([-sum(raw) & 0xFF])).decode().upper()


def dump(base, image, width=16):
    yield format_record(UPPER, 0, (base >> 16).to_bytes(2, "big"))
    for i in range(0, len(image), width):
        yield format_record(DATA, (base + i) & 0xFFFF, image[i : i + width])
    yield format_record(EOF, 0)


def records(lines):
    for number, line in enumerate(lines, 1):
        try:
            raw = binascii.unhexlify(line.removeprefix(":"))
        except binascii.Error as e:
            raise HexError(number, str(e).lower()) from None
        if sum(raw) % 256:
            raise HexError(number, "checksum off by {:+d}".format((sum(raw) + 128) % 256 - 128))
        count, address, kind = struct.unpack(">BHB", raw[:4])
        yield Record(kind, address, raw[4 : 4 + count])


def load(lines):
    flash = bytearray(b"\xff") * 64
    upper = 0
    for record in records(lines):
        if record.kind == UPPER:
            upper = int.from_bytes(record.data, "big") << 16
        elif record.kind == DATA:
            offset = upper + record.address - 0x08004000
            flash[offset : offset + len(record.data)] = record.data
    return flash


code = bytes((7 * i * i + 3) % 251 for i in range(30))
image = HEADER.pack(b"FWv1", 2, 11, len(code), binascii.crc32(code)) + code
lines = list(dump(0x08004000, image))
print(*lines, sep="\n")

flash = load(lines)
header = Header(*HEADER.unpack_from(flash))
body = flash[HEADER.size :][: header.length]
print(header)
print(
    "version {h.major}.{h.minor}, crc {0:#010x}, valid {ok}".format(
        header.crc, h=header, ok=binascii.crc32(body) == header[-1]
    )
)
print(len(flash.rstrip(b"\xff")), flash.startswith(b"FW"), body == code, hex(binascii.crc_hqx(body, 0)))
print(binascii.b2a_base64(body[:10]), next(records(lines)))

for damaged in (lines[1][:-1], lines[1].replace("46", "4G", 1), lines[1].replace("46", "43", 1)):
    try:
        load([lines[0], damaged])
    except HexError as e:
        print(e)
try:
    HEADER.unpack(flash[:5])
except struct.error as e:
    print(e)
