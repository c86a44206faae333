# test: every processor, failed allocations
"""Computes CRC-8, CRC-16/CCITT, CRC-32 and Fletcher-16 over a few frames."""


def crc8(data, poly=0x07, init=0):
    crc = init
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = ((crc << 1) ^ poly) & 0xFF if crc & 0x80 else (crc << 1) & 0xFF
    return crc


def crc16_ccitt(data, crc=0xFFFF):
    for i in range(len(data)):
        x = (crc >> 8) ^ data[i]
        x ^= x >> 4
        crc = ((crc << 8) ^ (x << 12) ^ (x << 5) ^ x) & 0xFFFF
    return crc


def table_entry(n):
    for _ in range(8):
        if n & 1:
            n = 0xEDB88320 ^ (n >> 1)
        else:
            n >>= 1
    return n


TABLE = [table_entry(n) for n in range(256)]


def crc32(data):
    crc = 0xFFFFFFFF
    for byte in data:
        crc = TABLE[(crc ^ byte) & 0xFF] ^ (crc >> 8)
    return ~crc & 0xFFFFFFFF


def fletcher16(data):
    low = high = 0
    for byte in data:
        low = (low + byte) % 255
        high = (high + low) % 255
    return high, low


def report(label, data):
    high, low = fletcher16(data)
    print(f"{label:>8} n={len(data):3d} crc8={crc8(data):02x} crc16={crc16_ccitt(data):04x}", end=" ")
    print(f"crc32={crc32(data):08x} fletcher={high:02x}{low:02x}")


print(f"table {TABLE[1]:08x} {TABLE[128]:08x} {TABLE[-1]:08x}")
report("check", b"123456789")
report("empty", b"")
report("erased", [0xFF] * 64)
page = bytearray(128)
for i in range(len(page)):
    page[i] = (i * 37 + 11) % 256
report("page", page)
page[-3] ^= 0x10
report("bitflip", page)
print("humidity sensor", crc8(b"\xbe\xef", init=0xFF, poly=0x31))
print("chained", crc16_ccitt(b"6789", crc16_ccitt(b"12345")) == crc16_ccitt(b"123456789"))
