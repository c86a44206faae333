#include <stdint.h>
#include <stdio.h>

extern void print_i64(long long);

static const uint8_t DAYS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

static int to_bcd(int number) { return number / 10 << 4 | number % 10; }
static int from_bcd(int code) { return (code >> 4) * 10 + (code & 15); }

int bench_main(void) {
    int check = 0;
    for (int turn = 0; turn < 1000; turn++) {
        int seconds = turn * 31013, day = seconds / 86400, month = 0;
        while (day >= DAYS[month]) day -= DAYS[month++];
        int fields[] = {seconds % 60, seconds / 60 % 60, seconds / 3600 % 24, day + 1, month + 1, 25};
        volatile uint8_t r[6];
        for (int i = 0; i < 6; i++) r[i] = to_bcd(fields[i]);
        char text[24];
        int length = snprintf(text, sizeof text, "%d-%02d-%02d %02d:%02d:%02d", 2000 + from_bcd(r[5]), from_bcd(r[4]),
                              from_bcd(r[3]), from_bcd(r[2]), from_bcd(r[1]), from_bcd(r[0]));
        for (int i = 0; i < length; i++) check = (check * 31 + text[i]) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
