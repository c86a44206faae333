#include <stdint.h>
extern void print_i64(long long);

static void root_fractions(uint32_t *fractions, int count, int degree) {
    for (int number = 2, found = 0; found < count; number++) {
        int divisor = 2;
        while (divisor < number && number % divisor) divisor++;
        if (divisor < number) continue;
        double root = 2.0;
        for (int i = 0; i < 12; i++) root -= (root - number / (degree == 2 ? root : root * root)) / degree;
        fractions[found++] = (long long)(root * 4294967296.0);
    }
}
static uint32_t rotate(uint32_t x, int n) { return x >> n | x << (32 - n); }
static void compress(uint32_t *state, const uint32_t *k, const uint8_t *block) {
    uint32_t w[64];
    for (int i = 0; i < 16; i++, block += 4) w[i] = (uint32_t)block[0] << 24 | block[1] << 16 | block[2] << 8 | block[3];
    for (int i = 16; i < 64; i++) {
        uint32_t s0 = rotate(w[i - 15], 7) ^ rotate(w[i - 15], 18) ^ (w[i - 15] >> 3);
        uint32_t s1 = rotate(w[i - 2], 17) ^ rotate(w[i - 2], 19) ^ (w[i - 2] >> 10);
        w[i] = w[i - 16] + s0 + w[i - 7] + s1;
    }
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (int i = 0; i < 64; i++) {
        uint32_t t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + k[i] + w[i];
        uint32_t t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        h = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;
    }
    uint32_t sums[] = {a, b, c, d, e, f, g, h};
    for (int i = 0; i < 8; i++) state[i] += sums[i];
}
int bench_main(void) {
    uint32_t k[64], state[8];
    uint8_t message[4096];
    root_fractions(k, 64, 3);
    root_fractions(state, 8, 2);
    for (int i = 0; i < 4096; i++) message[i] = (i * i + 7 * i) >> 3;
    for (int r = 0; r < 16; r++)
        for (int start = 0; start < 4096; start += 64) compress(state, k, message + start);
    print_i64(state[0] ^ state[7]);
    return 0;
}
