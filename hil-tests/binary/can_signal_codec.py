# test: failed allocations
"""Packs and unpacks scaled engineering signals in CAN frames and ranks frames by priority."""

from typing import NamedTuple


class Signal(NamedTuple):
    name: str
    start: int
    length: int
    scale: float = 1.0
    offset: float = 0.0
    signed: bool = False

    @property
    def mask(self) -> int:
        return (1 << self.length) - 1

    def decode(self, word: int) -> float:
        raw = word >> self.start & self.mask
        if self.signed and raw.bit_length() == self.length:
            raw -= 1 << self.length
        return raw * self.scale + self.offset

    def encode(self, value: float) -> int:
        raw = round((value - self.offset) / self.scale)
        low = -(1 << self.length - 1) if self.signed else 0
        if not low <= raw <= low + self.mask:
            raise OverflowError(f"{self.name}={value} does not fit {self.length} bits")
        return (raw & self.mask) << self.start


class Frame(NamedTuple):
    ident: int
    data: bytes


MESSAGES = {
    0x0C4: [Signal("rpm", 0, 16, 0.25), Signal("torque", 16, 12, 0.5, signed=True), Signal("gear", 28, 3)],
    0x3E8: [
        Signal("coolant", 0, 8, offset=-40.0),
        Signal("battery", 8, 10, 0.02),
        Signal("amps", 18, 14, 0.1, 0.0, True),
    ],
}


def build(ident: int, **values: float) -> Frame:
    word = 0
    for signal in MESSAGES[ident]:
        word |= signal.encode(values.get(signal.name, signal.offset))
    return Frame(ident, word.to_bytes(4, byteorder="little"))


def parse(frame: Frame) -> dict[str, float]:
    word = int.from_bytes(frame.data, "little")
    return {s.name: s.decode(word) for s in MESSAGES[frame.ident]}


pending = [build(0x3E8, coolant=88.5, battery=13.81, amps=-42.3), build(0x0C4, rpm=3120.6, torque=-87.25, gear=4.0)]
pending.append(build(0x0C4, **{"rpm": 800.0}))
pending.append(pending[0]._replace(data=b"\xff" * 4))
for frame in sorted(pending):
    ident, data = frame
    print(f"{ident:03X}#{data.hex()} id={ident:011b} ones={int.from_bytes(data, 'big').bit_count()}")
    print("   ", parse(frame))

print(min(pending))
print(MESSAGES[0x0C4][1])
try:
    build(0x0C4, torque=1024.0)
except OverflowError as e:
    print(e)
try:
    parse(Frame(0x7DF, b""))
except KeyError as e:
    print("unknown id", e)
try:
    print((70000).to_bytes(2, "big"))
except OverflowError as e:
    print(e)
print((-423).to_bytes(2, "big", signed=True), int.from_bytes(b"\xfe\x59", "big", signed=True))
