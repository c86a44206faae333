# test: every processor, failed allocations
"""Encodes and decodes packets with consistent overhead byte stuffing."""


class FramingError(Exception):
    def __init__(self, reason, offset):
        super().__init__(reason + " at offset " + str(offset))
        self.offset = offset


def encode(payload):
    out = [0]
    code_at = 0
    for byte in payload:
        if byte:
            out.append(byte)
        if not byte or len(out) - code_at == 255:
            out[code_at] = len(out) - code_at
            code_at = len(out)
            out.append(0)
    out[code_at] = len(out) - code_at
    return out


def decode(frame):
    out = []
    i = 0
    while i < len(frame):
        code = frame[i]
        if code == 0:
            raise FramingError("zero code", i)
        if i + code > len(frame):
            raise FramingError("block runs past the end", i)
        for j in range(i + 1, i + code):
            out.append(frame[j])
        i += code
        if code != 255 and i < len(frame):
            out.append(0)
    return out


def hexdump(data, limit=10):
    text = ""
    for n, byte in enumerate(data):
        if n == limit:
            text += "..."
            break
        text += f"{byte:02x} "
    else:
        text += "|"
    return text


def round_trip(payload):
    frame = encode(payload)
    back = decode(frame)
    same = len(back) == len(payload) and sum([a != b for a, b in zip(back, payload)]) == 0
    print(len(payload), "->", len(frame), hexdump(frame), same, 0 in frame)


for packet in [b"", b"\x00", b"\x00\x00", b"\x11\x22\x00\x33", b"\x11\x00\x00\x00", b"hello"]:
    round_trip(packet)
round_trip([n % 255 + 1 for n in range(260)])
round_trip(bytearray(5))

for damaged in [b"\x05\x11\x22", b"\x02\x11\x00\x01", b"\x01\x02\x7f"]:
    try:
        result = decode(damaged)
    except FramingError as err:
        print("bad frame:", err, "/ resync from", err.offset + 1)
    else:
        print("good frame:", hexdump(result, limit=4))
