# test: failed allocations
"""Protects a radio packet with Reed-Solomon parity over GF(256) and repairs a damaged byte."""

from itertools import zip_longest

EXP = bytearray(510)
LOG = {}
_x = 1
for _i in range(255):
    EXP[_i] = EXP[_i + 255] = _x
    LOG[_x] = _i
    _x = _x << 1 ^ (0x11D if _x & 0x80 else 0)


def gf_mul(a, b):
    return a and b and EXP[LOG[a] + LOG[b]]


class Poly:
    """Coefficients are stored lowest power first."""

    def __init__(self, coefficients=()):
        self._c = list(coefficients)
        while self._c and self._c[-1] == 0:
            del self._c[-1]

    def __len__(self):
        return len(self._c)

    def __getitem__(self, power):
        return self._c[power] if power < len(self) else 0

    def __iter__(self):
        return iter(self._c)

    def __eq__(self, other):
        return self._c == other._c

    def __xor__(self, other):
        return Poly(a ^ b for a, b in zip_longest(self, other, fillvalue=0))

    def __lshift__(self, n):
        return Poly([0] * n + self._c)

    def __mul__(self, other):
        product = Poly()
        for power, a in enumerate(self):
            product ^= Poly(gf_mul(a, b) for b in other) << power
        return product

    def __mod__(self, monic):
        rest = self
        while len(rest) >= len(monic):
            rest ^= (monic * Poly([rest[-1]])) << len(rest) - len(monic)
        return rest

    def __call__(self, x):
        y = 0
        for c in reversed(self._c):
            y = gf_mul(y, x) ^ c
        return y

    def __repr__(self):
        terms = [f"{c:02x}·x^{p}" if p else f"{c:02x}" for p, c in enumerate(self) if c]
        return " + ".join(terms[::-1]) or "0"


PARITY = 4
generator = Poly([1])
for root in EXP[:PARITY]:
    generator *= Poly([root, 1])
    print(generator)

message = Poly(b"PUMP 7 ON") << PARITY
codeword = message ^ message % generator
print(bytes(codeword), codeword % generator, bool(codeword % generator))

for damage in [{}, {6: 0x20}, {1: 0xFF}, {4: 0x01, 9: 0x80}]:
    received = Poly(c ^ damage.get(i, 0) for i, c in enumerate(codeword))
    syndromes = [received(root) for root in EXP[:PARITY]]
    print(bytes(received)[PARITY:], syndromes, end=" ")
    if not any(syndromes):
        print("clean")
        continue
    steps = {(LOG[b] - LOG[a]) % 255 for a, b in zip(syndromes, syndromes[1:])}
    if len(steps) == 1:
        position = steps.pop()
        print("fixed byte", position, received ^ Poly(syndromes[:1]) << position == codeword)
    else:
        print("beyond repair", sorted(steps))
