extern void print_i64(long long);

enum { NONE, CLICK, LONG };
typedef struct {
    int mask, history, pressed_at;
} Button;

static int update(Button *button, int port, int now) {
    button->history = (button->history << 1 | !!(port & button->mask)) & 0x0F;
    if (button->pressed_at < 0) {
        if (button->history == 0x0F) button->pressed_at = now;
    } else if (button->history == 0) {
        int held = now - button->pressed_at;
        button->pressed_at = -1;
        return held > 40 ? LONG : CLICK;
    }
    return NONE;
}
int bench_main(void) {
    static Button buttons[5];
    for (int index = 0; index < 5; index++) buttons[index] = (Button){8 << index, 0, -1};
    unsigned check = 0;
    for (int now = 0; now < 20000; now++) {
        int port = now ^ (now * 7 & 8);
        for (int number = 0; number < 5; number++) {
            int event = update(&buttons[number], port, now);
            if (event) check = (check * 31 + number * 4 + event) & 0xFFFFFF;
        }
    }
    print_i64(check);
    return 0;
}
