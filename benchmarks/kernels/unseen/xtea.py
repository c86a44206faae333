# Enciphers a radio's packets with XTEA.
import struct

KEY = struct.unpack(">4I", b"sixteen byte key")
MASK = 0xFFFFFFFF


def encipher(block):
    left, right = struct.unpack(">2I", block)
    total = 0
    for _ in range(32):
        left = (left + (((right << 4 ^ right >> 5) + right) ^ (total + KEY[total & 3]))) & MASK
        total = (total + 0x9E3779B9) & MASK
        right = (right + (((left << 4 ^ left >> 5) + left) ^ (total + KEY[total >> 11 & 3]))) & MASK
    return struct.pack(">2I", left, right)


packet = bytes(range(32))
check = 0
for turn in range(400):
    packet = b"".join(encipher(packet[start : start + 8]) for start in range(0, len(packet), 8))
    check = (check * 31 + packet[turn % 32]) & 0xFFFFFF
print(check)
