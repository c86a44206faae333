extern void print_i64(long long);

typedef struct { float b0, b1, a1, a2, z1, z2; } Section;

static float step(Section *s, float x) {
    float y = s->b0 * x + s->z1;
    s->z1 = s->b1 * x - s->a1 * y + s->z2;
    s->z2 = s->b0 * x - s->a2 * y;
    return y;
}
int bench_main(void) {
    Section sections[3];
    for (int i = 0; i < 3; i++) sections[i] = (Section){0.07, 0.14, -1.1 - 0.1 * i, 0.4 + 0.15 * i, 0, 0};
    int seed = 1, check = 0;
    for (int t = 0; t < 10000; t++) {
        seed = (seed * 1237 + 12345) & 0xFFFFF;
        float x = (seed >> 8) - 2048;
        for (int i = 0; i < 3; i++) x = step(&sections[i], x);
        check = (check * 31 + (int)x) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
