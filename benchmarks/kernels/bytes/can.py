# Signals taken out of CAN frames, by a table of their places.
SIGNALS = {
    0x100: [(0, 2, False, 4), (2, 1, False, 1), (3, 2, True, 2)],
    0x1A0: [(0, 1, True, 1), (4, 3, False, 1)],
    0x2F3: [(6, 2, True, 10)],
}
IDS = (0x100, 0x1A0, 0x7DF, 0x2F3, 0x100)


def decode(identifier, data):
    values = []
    for start, length, signed, scale in SIGNALS.get(identifier, []):
        values.append(int.from_bytes(data[start : start + length], "little", signed=signed) * scale)
    return values


frame = bytearray(8)
check = 0
for turn in range(5000):
    frame[turn & 7] = (turn * 73 + check) & 0xFF
    for value in decode(IDS[turn % 5], frame):
        check = (check * 31 + value) & 0xFFFFFF
print(check)
