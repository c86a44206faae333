# test: every processor, failed allocations
"""Hashes a firmware image with a streaming SHA-256 whose constants are derived from primes."""

import math

MASK = 0xFFFFFFFF


def primes(count):
    found = []
    n = 2
    while len(found) < count:
        for p in found:
            if n % p == 0:
                break
        else:
            found.append(n)
        n += 1
    return found


def fraction_bits(x):
    return int((x - math.floor(x)) * 2**32)


K = [fraction_bits(p ** (1 / 3)) for p in primes(64)]


def rotr(x, n):
    return (x >> n) | ((x << (32 - n)) & MASK)


class Sha256:
    def __init__(self):
        self.state = [fraction_bits(math.sqrt(p)) for p in primes(8)]
        self.block = bytearray(64)
        self.length = 0

    def compress(self):
        m = self.block
        w = [m[i] << 24 | m[i + 1] << 16 | m[i + 2] << 8 | m[i + 3] for i in range(0, 64, 4)]
        while len(w) < 64:
            s0 = rotr(w[-15], 7) ^ rotr(w[-15], 18) ^ w[-15] >> 3
            s1 = rotr(w[-2], 17) ^ rotr(w[-2], 19) ^ w[-2] >> 10
            w.append((w[-16] + s0 + w[-7] + s1) & MASK)
        a, b, c, d, e, f, g, h = self.state
        for k, word in zip(K, w):
            t1 = h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + (e & f ^ ~e & g) + k + word
            t2 = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + (a & b ^ a & c ^ b & c)
            a, b, c, d, e, f, g, h = (t1 + t2) & MASK, a, b, c, (d + t1) & MASK, e, f, g
        self.state = [(x + y) & MASK for x, y in zip(self.state, [a, b, c, d, e, f, g, h])]

    def update(self, data):
        for byte in data:
            self.block[self.length % 64] = byte
            self.length += 1
            if self.length % 64 == 0:
                self.compress()
        return self

    def finish(self):
        bits = self.length * 8
        self.update(b"\x80")
        self.update([0] * ((56 - self.length) % 64))
        self.update([bits >> shift & 0xFF for shift in range(56, -1, -8)])
        text = ""
        for word in self.state:
            text += f"{word:08x}"
        return text


print(f"K {K[0]:08x} {K[31]:08x} {K[-1]:08x}")
print(Sha256().finish())
print(Sha256().update(b"abc").finish())
print(Sha256().update([ord("a")] * 56).finish())
image = Sha256()
for page in range(4):
    image.update([(page * 59 + i * i) & 0xFF for i in range(100)])
    print(f"page {page} length {image.length} h0={image.state[0]:08x} h7={image.state[7]:08x}")
print(image.finish())
