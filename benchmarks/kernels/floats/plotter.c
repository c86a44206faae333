#include <stdint.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

extern void print_i64(long long);

static const char *const PROGRAM[] = {
    "G0 X10.5 Y-3.25 ; travel", "G1 X42 Y17.75 F1500", "M3", "G1 Y60.125", "; a comment", "G1 X-8.5 F900", "M5",
};
static int steps[2], feed = 600, travelled, pen;

static void run(const char *line) {
    char text[64], *rest;
    strcpy(text, line);
    text[strcspn(text, ";")] = 0;
    const char *word = strtok_r(text, " ", &rest);
    if (!word) return;
    if (strcmp(word, "G0") && strcmp(word, "G1")) {
        pen = !strcmp(word, "M3");
        return;
    }
    while ((word = strtok_r(0, " ", &rest))) {
        if (*word == 'F') {
            feed = atoi(word + 1);
        } else {
            int target = lrint(strtod(word + 1, 0) * 80);
            travelled += abs(target - steps[*word - 'X']);
            steps[*word - 'X'] = target;
        }
    }
}
int bench_main(void) {
    unsigned check = 0;
    for (int turn = 0; turn < 2100; turn++) {
        run(PROGRAM[turn * 3 % 7]);
        check = (check * 31 + travelled + feed + pen) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
