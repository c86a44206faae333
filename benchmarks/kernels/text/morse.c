#include <stdint.h>
#include <ctype.h>

extern void print_i64(long long);

static const char *const CODES[] = {
    ".-", "-...", "-.-.", "-..", ".", "..-.", "--.", "....", "..", ".---", "-.-", ".-..", "--",
    "-.", "---", ".--.", "--.-", ".-.", "...", "-", "..-", "...-", ".--", "-..-", "-.--", "--..",
};
static const char *const MESSAGES[] = {"cq cq de beacon", "battery low", "door open", "all is well"};
static unsigned check;

static void lamp(int is_on, int duration) { check = (check * 31 + duration + is_on) & 0xFFFFFF; }
static void send(const char *message, int unit) {
    for (; *message; message++) {
        if (*message == ' ') continue;
        for (const char *mark = CODES[toupper(*message) - 'A']; *mark; mark++) {
            lamp(1, *mark == '.' ? unit : 3 * unit);
            lamp(0, unit);
        }
        lamp(0, 2 * unit);
        if (message[1] == ' ' || !message[1]) lamp(0, 4 * unit);
    }
}
int bench_main(void) {
    for (int turn = 0; turn < 800; turn++) send(MESSAGES[turn % 4], 40 + turn % 30);
    print_i64(check);
    return 0;
}
