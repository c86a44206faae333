#include <stdint.h>
#include <string.h>

extern void print_i64(long long);

static int encode(const uint8_t *data, int size, uint8_t *out) {
    int length = 1, code_at = 0;
    for (int index = 0; index < size; index++) {
        if (data[index]) {
            out[length++] = data[index];
        } else {
            out[code_at] = length - code_at;
            code_at = length++;
        }
    }
    out[code_at] = length - code_at;
    return length;
}
static int decode(const uint8_t *frame, int size, uint8_t *out) {
    int length = 0;
    for (int index = 0; index < size;) {
        int code = frame[index];
        memcpy(out + length, frame + index + 1, code - 1);
        length += code - 1;
        index += code;
        if (index < size) out[length++] = 0;
    }
    return length;
}
int bench_main(void) {
    static uint8_t message[64], frame[66], back[66];
    unsigned check = 0;
    for (int turn = 0; turn < 1000; turn++) {
        message[turn * 5 % 64] = turn % 7 ? turn * 37 % 251 : 0;
        int length = decode(frame, encode(message, 64, frame), back);
        check = (check * 31 + frame[0] + (length == 64 && !memcmp(back, message, 64))) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
