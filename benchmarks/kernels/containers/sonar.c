#include <stdint.h>
#include <string.h>

extern void print_i64(long long);

typedef struct { int window[7], count, close; } Sonar;

static int measure(Sonar *s, int microseconds) {
    if (s->count == 7) memmove(s->window, s->window + 1, --s->count * sizeof(int));
    s->window[s->count++] = microseconds * 343 / 2000;
    int sorted[7], is_close = 1;
    for (int index = 0; index < s->count; index++) {
        int place = index;
        for (; place > 0 && sorted[place - 1] > s->window[index]; place--) sorted[place] = sorted[place - 1];
        sorted[place] = s->window[index];
    }
    for (int index = s->count > 3 ? s->count - 3 : 0; index < s->count; index++) is_close &= s->window[index] < 3000;
    s->close += is_close;
    return sorted[s->count / 2];
}
int bench_main(void) {
    static Sonar sonar;
    unsigned seed = 1, check = 0;
    for (int turn = 0; turn < 4000; turn++) {
        seed = (seed * 1237 + 12345) & 0xFFFFF;
        int millimetres = measure(&sonar, seed >> 5);
        check = (check * 31 + millimetres + sonar.close) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
