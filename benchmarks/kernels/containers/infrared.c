extern void print_i64(long long);

static int pulses_for(int address, int command, int jitter, int *pulses) {
    int n = 0, bytes[] = {address, address ^ 0xFF, command, command ^ 0xFF};
    pulses[n++] = 9000 + jitter;
    pulses[n++] = 4500 - jitter;
    for (int i = 0; i < 4; i++)
        for (int bit = 0; bit < 8; bit++) {
            pulses[n++] = 562 + jitter;
            pulses[n++] = (bytes[i] >> bit & 1 ? 1687 : 562) - jitter;
        }
    return n;
}
static int near(int duration, int wanted) { return __builtin_abs(duration - wanted) < wanted / 4; }

static int decode(const int *pulses, int count) {
    if (count != 66 || !near(pulses[0], 9000) || !near(pulses[1], 4500)) return -1;
    unsigned word = 0;
    for (int bit = 0; bit < 32; bit++) {
        if (!near(pulses[2 + 2 * bit], 562)) return -1;
        if (pulses[3 + 2 * bit] > 1100) word |= 1u << bit;
    }
    if (((word ^ word >> 8) & 0xFF00FF) != 0xFF00FF) return -1;
    return (word & 0xFF) * 256 + (word >> 16 & 0xFF);
}
int bench_main(void) {
    int check = 0, pulses[66];
    for (int turn = 0; turn < 1200; turn++) {
        int code = decode(pulses, pulses_for(turn & 0xFF, turn * 7 & 0xFF, turn * 13 % 160, pulses));
        check = (check * 31 + (code < 0 ? 1 : code)) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
