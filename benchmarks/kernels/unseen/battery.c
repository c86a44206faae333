extern void print_i64(long long);

static const struct {
    int millivolts, charge;
} CURVE[] = {{3300, 0}, {3600, 50}, {3700, 200}, {3750, 400}, {3850, 600}, {4000, 800}, {4200, 1000}};

static int charge(int millivolts) {
    if (millivolts <= CURVE[0].millivolts) return 0;
    for (int index = 0; index < 6; index++) {
        int low = CURVE[index].millivolts, high = CURVE[index + 1].millivolts, empty = CURVE[index].charge;
        if (millivolts <= high) return empty + (millivolts - low) * (CURVE[index + 1].charge - empty) / (high - low);
    }
    return 1000;
}
int bench_main(void) {
    static int readings[8] = {4200, 4200, 4200, 4200, 4200, 4200, 4200, 4200};
    unsigned check = 0;
    for (int turn = 0; turn < 10000; turn++) {
        readings[turn % 8] = 4250 - turn / 10 + turn * 29 % 17;
        int total = 0;
        for (int index = 0; index < 8; index++) total += readings[index];
        check = (check * 31 + charge(total / 8)) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
