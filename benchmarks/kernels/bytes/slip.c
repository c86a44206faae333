#include <stdint.h>
#include <string.h>

extern void print_i64(long long);

enum { END = 0xC0, ESC = 0xDB, ESC_END = 0xDC, ESC_ESC = 0xDD };
typedef struct { uint8_t buffer[64]; int length, escaped; } Decoder;

static int encode(const uint8_t *packet, int length, uint8_t *line) {
    int n = 0;
    line[n++] = END;
    for (int i = 0; i < length; i++) {
        if (packet[i] == END || packet[i] == ESC) {
            line[n++] = ESC;
            line[n++] = packet[i] == END ? ESC_END : ESC_ESC;
        } else line[n++] = packet[i];
    }
    line[n++] = END;
    return n;
}
static int feed(Decoder *d, int byte) {
    if (byte == END) {
        int length = d->length;
        d->length = 0;
        return length;
    }
    if (d->escaped) {
        d->buffer[d->length++] = byte == ESC_END ? END : ESC;
        d->escaped = 0;
    } else if (byte == ESC) d->escaped = 1;
    else d->buffer[d->length++] = byte;
    return 0;
}
int bench_main(void) {
    static Decoder decoder;
    uint8_t sent[48], line[100];
    int check = 0;
    for (int number = 0; number < 600; number++) {
        int length = 8 + number % 40;
        for (int i = 0; i < length; i++) sent[i] = number * 7 + i * 27;
        for (int i = 0, n = encode(sent, length, line); i < n; i++) {
            int got = feed(&decoder, line[i]), sum = 0;
            if (!got) continue;
            for (int j = 0; j < got; j++) sum += decoder.buffer[j];
            check = (check * 31 + sum + (got == length && !memcmp(decoder.buffer, sent, got))) & 0xFFFFFF;
        }
    }
    print_i64(check);
    return 0;
}
