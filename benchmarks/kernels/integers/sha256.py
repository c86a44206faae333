# SHA-256's compression function over a 4 KiB message, 16 times.
MASK = 0xFFFFFFFF


def root_fractions(count, degree):
    """The first 32 bits of the fractions of the roots of the first primes."""
    fractions = []
    number = 1
    while len(fractions) < count:
        number += 1
        if all(number % divisor for divisor in range(2, number)):
            root = 2.0
            for _ in range(12):
                root -= (root - number / (root if degree == 2 else root * root)) / degree
            fractions.append(int(root * 4294967296.0) & MASK)
    return fractions


def rotate(x, n):
    return (x >> n | x << (32 - n)) & MASK


def compress(state, k, message, start):
    w = [0] * 64
    for i in range(16):
        at = start + 4 * i
        w[i] = message[at] << 24 | message[at + 1] << 16 | message[at + 2] << 8 | message[at + 3]
    for i in range(16, 64):
        s0 = rotate(w[i - 15], 7) ^ rotate(w[i - 15], 18) ^ (w[i - 15] >> 3)
        s1 = rotate(w[i - 2], 17) ^ rotate(w[i - 2], 19) ^ (w[i - 2] >> 10)
        w[i] = (w[i - 16] + s0 + w[i - 7] + s1) & MASK
    a, b, c, d, e, f, g, h = state
    for i in range(64):
        t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + (e & f ^ ~e & g) + k[i] + w[i]
        t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + (a & b ^ a & c ^ b & c)
        a, b, c, d, e, f, g, h = (t1 + t2) & MASK, a, b, c, (d + t1) & MASK, e, f, g
    for i, x in enumerate([a, b, c, d, e, f, g, h]):
        state[i] = (state[i] + x) & MASK


def main():
    k = root_fractions(64, 3)
    state = root_fractions(8, 2)
    message = bytes((i * i + 7 * i) >> 3 & 255 for i in range(4096))
    for _ in range(16):
        for start in range(0, len(message), 64):
            compress(state, k, message, start)
    print(state[0] ^ state[7])


main()
