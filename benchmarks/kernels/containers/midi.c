#include <stdint.h>

extern void print_i64(long long);

typedef struct { int notes[128], volume, bend, status, pending[2], count; } Synthesiser;
typedef void Handler(Synthesiser *, int, int);

static void note_on(Synthesiser *s, int note, int velocity) { s->notes[note] = velocity * s->volume >> 7; }
static void note_off(Synthesiser *s, int note, int velocity) { s->notes[note] = 0; }
static void control(Synthesiser *s, int number, int value) {
    if (number == 7) s->volume = value;
}
static void pitch(Synthesiser *s, int low, int high) { s->bend = (high << 7 | low) - 8192; }
static Handler *const HANDLERS[16] = {[8] = note_off, [9] = note_on, [11] = control, [14] = pitch};

static void feed(Synthesiser *s, int byte) {
    if (byte & 0x80) {
        s->status = byte & 0xF0;
        s->count = 0;
        return;
    }
    s->pending[s->count++] = byte;
    if (s->count == 2) {
        if (HANDLERS[s->status >> 4]) HANDLERS[s->status >> 4](s, s->pending[0], s->pending[1]);
        s->count = 0;
    }
}
int bench_main(void) {
    static Synthesiser s;
    s.volume = 100;
    unsigned seed = 1, check = 0;
    for (int turn = 0; turn < 40000; turn++) {
        seed = (seed * 1237 + 12345) & 0xFFFFF;
        feed(&s, seed % 5 == 0 ? seed >> 12 | 0x80 : seed >> 13);
        check = (check * 31 + s.notes[seed & 127] + s.bend) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
