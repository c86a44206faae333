extern void print_i64(long long);

typedef struct { float b0, b1, a1, a2, z1, z2; } Section;

static float step(Section *s, float x) {
    float y = s->b0 * x + s->z1;
    s->z1 = s->b1 * x - s->a1 * y + s->z2;
    s->z2 = s->b0 * x - s->a2 * y;
    return y;
}
int bench_main(void) {
    Section sections[3] = {{0.98f, -1.96f, -1.96f, 0.961f}, {0.07f, 0.14f, -1.1f, 0.4f}, {0.08f, 0.16f, -1.3f, 0.63f}};
    int seed = 1, check = 0;
    for (int t = 0; t < 10000; t++) {
        seed = (seed * 1237 + 12345) & 0xFFFFF;
        float x = (seed >> 8) * 3.3f / 4096;
        for (int i = 0; i < 3; i++) x = step(&sections[i], x);
        check = (check * 31 + (int)(x * 1000)) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
