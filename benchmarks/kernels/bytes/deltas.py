# A logger's samples, kept as differences of variable length, and restored.
from array import array


def compress(samples):
    out = bytearray()
    previous = 0
    for sample in samples:
        change = sample - previous
        previous = sample
        code = change * 2 if change >= 0 else -change * 2 - 1
        while code >= 0x80:
            out.append(code & 0x7F | 0x80)
            code >>= 7
        out.append(code)
    return out


def restore(data):
    samples = array("h")
    value = code = shift = 0
    for byte in data:
        code |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            value += -(code + 1) // 2 if code & 1 else code // 2
            samples.append(value)
            code = shift = 0
    return samples


block = array("h", [0] * 256)
seed = 1
check = 0
for _ in range(100):
    for index in range(len(block)):
        seed = (seed * 1237 + 12345) & 0xFFFFF
        block[index] = index * 9 + (seed >> 12) - 1000
    packed = compress(block)
    check = (check * 31 + len(packed) + sum(restore(packed))) & 0xFFFFFF
print(check)
