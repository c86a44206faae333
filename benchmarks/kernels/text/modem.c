#include <stdlib.h>
#include <string.h>

extern void print_i64(long long);

static const char *const REPLIES[] = {"+CSQ: 21,99\r\n", "OK\r\n", "+CREG: 0,5\r\n", "\r\n", "+CBC: 0,87,4012\r\n",
                                      "+CME ERROR: 30\r\n", "RING\r\n"};
typedef struct { int strength, millivolts, errors, replies, registered; } Modem;

static void handle(Modem *m, const char *reply) {
    char line[32];
    int length = strlen(reply), fields[4], count = 0;
    while (length && reply[length - 1] <= ' ') length--;
    memcpy(line, reply, length);
    line[length] = 0;
    if (!strcmp(line, "OK")) m->replies++;
    else if (line[0] == '+') {
        char *rest = strchr(line, ':');
        *rest++ = 0;
        do fields[count++] = strtol(rest + 1, &rest, 10);
        while (*rest == ',');
        if (!strcmp(line, "+CSQ")) m->strength = -113 + 2 * fields[0];
        else if (!strcmp(line, "+CREG")) m->registered = fields[1] == 1 || fields[1] == 5;
        else if (!strcmp(line, "+CBC")) m->millivolts = fields[2];
        else m->errors += fields[0];
    }
}
int bench_main(void) {
    Modem m = {0};
    int check = 0;
    for (int turn = 0; turn < 3500; turn++) {
        handle(&m, REPLIES[turn * 3 % 7]);
        check = (check * 31 + m.strength + m.millivolts + m.errors + m.replies + m.registered) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
