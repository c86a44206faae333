extern void print_i64(long long);

typedef struct {
    double height, speed, a, b, c, d;
} Filter;

static double step(Filter *it, double measured, double dt) {
    double height = it->height + it->speed * dt;
    double a = it->a + dt * (it->b + it->c + dt * it->d) + 0.01, b = it->b + dt * it->d, c = it->c + dt * it->d, d = it->d + 0.1;
    double first = a / (a + 4.0), second = c / (a + 4.0), error = measured - height;
    *it = (Filter){height + first * error, it->speed + second * error, a - first * a, b - first * b, c - second * a, d - second * b};
    return it->height;
}
int bench_main(void) {
    Filter estimate = {0, 0, 1, 0, 0, 1};
    unsigned check = 0;
    for (int turn = 0; turn < 2000; turn++) {
        double height = step(&estimate, turn * 0.05 + (turn * 37 % 19 - 9) * 0.2, 0.02);
        check = (check * 31 + (int)(height * 100)) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
