# Table-driven CRC-32 over a 4 KiB buffer. Values need 32 unsigned bits.
from numpy import int32, uint32


def make_table():
    table: list[uint32] = [0] * 256
    for n in range(256):
        c: uint32 = n
        for _ in range(8):
            if c & 1:
                c = (c >> 1) ^ 0xEDB88320
            else:
                c >>= 1
        table[n] = c
    return table


def crc32(table: list[uint32], data: bytearray, crc: uint32):
    crc ^= 0xFFFFFFFF
    for b in data:
        crc = table[(crc ^ b) & 0xFF] ^ (crc >> 8)
    return crc ^ 0xFFFFFFFF


def main():
    table: list[uint32] = make_table()
    data: bytearray = bytearray(4096)
    seed: int32 = 1
    for i in range(len(data)):
        seed = (seed * 1237 + 12345) & 0xFFFFF
        data[i] = seed >> 12
    crc: uint32 = 0
    for _ in range(100):
        crc = crc32(table, data, crc)
    print(crc)


main()
