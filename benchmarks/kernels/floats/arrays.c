extern void print_i64(long long);

enum { N = 512 };

int bench_main(void) {
    int raw[N], gains[N], level[N], seed = 1, check = 0;
    for (int i = 0; i < N; i++) gains[i] = i % 7 + 60;
    for (int r = 0; r < 200; r++) {
        for (int i = 0; i < N; i++) {
            seed = (seed * 1237 + 12345) & 0xFFFFF;
            raw[i] = seed >> 8;
        }
        for (int i = 0; i < N; i++) {
            int x = (raw[i] - 2048) * gains[i] >> 6;
            level[i] = x < -1500 ? -1500 : x > 1500 ? 1500 : x;
        }
        int dot = 0, steepest = level[1] - level[0];
        for (int i = 0; i < N; i++) dot += level[i] * gains[i];
        for (int i = 1; i < N; i++)
            if (level[i] - level[i - 1] > steepest) steepest = level[i] - level[i - 1];
        check = (check * 31 + dot + steepest) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
