#include <stdint.h>

extern void print_i64(long long);

static const uint8_t PHASES[4][4] = {{1, 0, 1, 0}, {0, 1, 1, 0}, {0, 1, 0, 1}, {1, 0, 0, 1}};
typedef struct { int position, port, elapsed; } Motor;

static void move_to(Motor *m, int target) {
    int direction = target > m->position ? 1 : -1, steps = (target - m->position) * direction;
    int delay = 20000, ramp = 0;
    for (int step = 0; step < steps; step++) {
        m->position += direction;
        m->port = 0;
        for (int bit = 0; bit < 4; bit++) m->port |= PHASES[m->position & 3][bit] << bit;
        m->elapsed = (m->elapsed + delay + m->port) & 0xFFFFFF;
        if (steps - step <= ramp) {
            delay += 2 * delay / (4 * ramp - 1);
            ramp--;
        } else if (delay > 900) {
            ramp++;
            delay -= 2 * delay / (4 * ramp + 1);
        }
    }
}
int bench_main(void) {
    Motor motor = {0};
    for (int move = 0; move < 100; move++) move_to(&motor, move * 379 % 1500 - 700);
    print_i64(motor.elapsed);
    return 0;
}
