extern void print_i64(long long);

static const struct { int reading, tenths; } CURVE[] = {{150, 1250}, {420, 850}, {900, 560}, {1500, 370},
                                                        {2050, 250}, {2700, 110}, {3300, -50}, {3900, -330}};
typedef struct { int target, history[8], heating; } Thermostat;

static int tenths_of_a_degree(int reading) {
    if (reading <= CURVE[0].reading) return CURVE[0].tenths;
    for (int i = 0; i < 7; i++) {
        int low = CURVE[i].reading, high = CURVE[i + 1].reading, warm = CURVE[i].tenths;
        if (reading <= high) return warm - (warm - CURVE[i + 1].tenths) * (reading - low) / (high - low);
    }
    return CURVE[7].tenths;
}
static int update(Thermostat *t, int reading) {
    for (int i = 0; i < 7; i++) t->history[i] = t->history[i + 1];
    int most = t->history[7] = tenths_of_a_degree(reading), least = most, sum = 0;
    for (int i = 0; i < 8; i++) {
        sum += t->history[i];
        if (t->history[i] > most) most = t->history[i];
        if (t->history[i] < least) least = t->history[i];
    }
    int mean = (sum - most - least + 6000) / 6 - 1000;
    if (mean - t->target > 15 || t->target - mean > 15) t->heating = mean < t->target;
    return mean;
}
int bench_main(void) {
    Thermostat t = {300, {300, 300, 300, 300, 300, 300, 300, 300}, 0};
    int seed = 1, check = 0;
    for (int turn = 0; turn < 6000; turn++) {
        seed = (seed * 1237 + 12345) & 0xFFFFF;
        int mean = update(&t, seed >> 8);
        check = (check * 31 + mean + t.heating) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
