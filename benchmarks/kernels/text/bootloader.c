#include <stdint.h>
#include <string.h>

extern void print_i64(long long);

static void record(int address, const uint8_t *data, int count, char *line) {
    uint8_t body[24] = {count, address >> 8, address, 0}, sum = 0;
    memcpy(body + 4, data, count);
    for (int i = 0; i < count + 4; i++) sum += body[i];
    body[count + 4] = -sum;
    *line++ = ':';
    for (int i = 0; i < count + 5; i++) {
        *line++ = "0123456789ABCDEF"[body[i] >> 4];
        *line++ = "0123456789ABCDEF"[body[i] & 15];
    }
    *line = 0;
}
static int digit(int c) { return c >= '0' && c <= '9' ? c - '0' : (c | 32) >= 'a' && (c | 32) <= 'f' ? (c | 32) - 87 : -1; }

static int load(const char *line, uint8_t *page) {
    uint8_t raw[24], sum = 0;
    int n = 0;
    if (*line++ != ':') return 0;
    for (; *line && n < 24; line += 2) {
        int high = digit(line[0]), low = digit(line[1]);
        if (high < 0 || low < 0) return 0;
        sum += raw[n++] = high << 4 | low;
    }
    if (sum || n != raw[0] + 5) return 0;
    memcpy(page + (raw[1] << 8 | raw[2]), raw + 4, raw[0]);
    return 1;
}
int bench_main(void) {
    static uint8_t image[300], page[1024];
    char line[64];
    int check = 0;
    for (int i = 0; i < 300; i++) image[i] = i * i + 3;
    for (int turn = 0; turn < 1000; turn++) {
        record(turn * 16 % 1024, image + turn * 7 % 280, 16, line);
        int loaded = load(line, page);
        check = (check * 31 + loaded + page[turn]) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
