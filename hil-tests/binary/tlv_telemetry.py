# test: failed allocations
"""Serialises telemetry fields as tagged varints, floats and strings and reads them back."""

import struct
from typing import Iterator, Union

Field = Union[int, str, bytes]
VARINT, TEXT, BLOB = range(3)


def varint(n: int) -> bytes:
    out = bytearray()
    while n > 0x7F:
        out.append(n & 0x7F | 0x80)
        n >>= 7
    return bytes(out + bytes([n]))


def encode_field(tag: int, value: Field) -> bytes:
    if isinstance(value, int):
        return varint(tag << 2 | VARINT) + varint(value << 1 ^ value >> 63)
    if isinstance(value, str):
        kind, body = TEXT, value.encode("utf-8")
    else:
        kind, body = BLOB, value
    return b"%b%b%b" % (varint(tag << 2 | kind), varint(len(body)), body)


class Reader:
    def __init__(self, data: bytes) -> None:
        self._rest = memoryview(data)

    def _take(self, n: int) -> bytes:
        if n > len(self._rest):
            raise EOFError(f"need {n} bytes, have {len(self._rest)}")
        head, self._rest = self._rest[:n], self._rest[n:]
        return bytes(head)

    def _varint(self) -> int:
        value = shift = 0
        while True:
            [byte] = self._take(1)
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
            shift += 7

    def __iter__(self) -> Iterator[tuple[int, Field]]:
        return self

    def __next__(self) -> tuple[int, Field]:
        if not self._rest:
            raise StopIteration
        tag, kind = divmod(self._varint(), 4)
        n = self._varint()
        if kind == VARINT:
            return tag, n >> 1 ^ -(n & 1)
        if kind == TEXT:
            return tag, self._take(n).decode()
        return tag, self._take(n)


record: dict[int, Field] = {
    1: 0,
    2: -1,
    3: 300,
    4: -(2**40),
    5: "Δp ≤ 3 Pa",
    6: "",
    40: struct.pack("<ef", 0.333, -1e-3),
}
for tag, value in record.items():
    print(f"{tag:>2} {value!r:<28} {encode_field(tag, value).hex()}")

wire = b"".join(encode_field(*item) for item in record.items())
decoded = dict(Reader(wire))
print(len(wire), decoded == record)
if isinstance(blob := decoded[40], bytes):
    print(struct.unpack("<ef", blob))

reader = Reader(wire)
print(next(reader), next(reader), [tag for tag, _ in reader], list(reader))
for damaged in wire[:-2], wire.replace("Δ".encode(), b"\xce\x20"):
    try:
        print(len(list(Reader(damaged))))
    except EOFError as e:
        print("truncated:", e)
    except UnicodeDecodeError as e:
        print("garbled:", e)
