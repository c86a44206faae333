extern void print_i64(long long);

/* One loop, as a C programmer would write the pipeline. */
static unsigned energy(int count, int seed, int limit, int step) {
    unsigned total = 0;
    for (int n = 0, i = 0, level = 0; n < count; n++) {
        seed = (seed * 1237 + 12345) & 0xFFFFF;
        int x = (seed >> 8) - 2048;
        if (x < -limit || x > limit) continue;
        level += (x - level) >> 3;
        if (i++ % step == 0) total += level * level;
    }
    return total;
}
int bench_main(void) {
    int check = 0;
    for (int r = 0; r < 40; r++) check = (check * 31 + energy(5000, r, 1800, 4)) & 0xFFFFFF;
    print_i64(check);
    return 0;
}
