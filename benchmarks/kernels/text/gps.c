#include <stdint.h>
#include <stdlib.h>
#include <string.h>

extern void print_i64(long long);

static const char *const BODIES[] = {
    "GPGGA,092750,5321.6802,N,00630.3372,W,1,8,103,617",
    "GPRMC,092751,A,5321.6811,N,00630.3371,W,6,317",
    "GPGSV,3,1,11,10,63,137,17,07,61,098,15",
};

static int checksum(const char *body) {
    int total = 0;
    while (*body) total ^= *body++;
    return total;
}
static int angle(const char *text, const char *side) {
    char *point;
    int whole = strtol(text, &point, 10), minutes = whole / 100 * 600000 + whole % 100 * 10000 + atoi(point + 1);
    return *side == 'S' || *side == 'W' ? -minutes : minutes;
}
static int parse(const char *line) {
    char body[83], *fields[20];
    strcpy(body, line + 1);
    char *star = strchr(body, '*');
    *star = 0;
    if (checksum(body) != strtol(star + 1, 0, 16)) return -1;
    int count = 0;
    fields[count++] = body;
    for (char *next = body; *next && count < 20; next++)
        if (*next == ',') *next = 0, fields[count++] = next + 1;
    if (!strcmp(fields[0], "GPGGA")) return angle(fields[2], fields[3]) + angle(fields[4], fields[5]) + atoi(fields[7]);
    if (!strcmp(fields[0], "GPRMC") && !strcmp(fields[2], "A")) return angle(fields[3], fields[4]) + atoi(fields[7]);
    return 0;
}
int bench_main(void) {
    static char lines[3][83];
    for (int index = 0; index < 3; index++) {
        int sum = checksum(BODIES[index]);
        char tail[] = {'*', "0123456789ABCDEF"[sum >> 4], "0123456789ABCDEF"[sum & 15], '\r', '\n', 0};
        strcat(strcat(strcpy(lines[index], "$"), BODIES[index]), tail);
    }
    unsigned check = 0;
    for (int turn = 0; turn < 1500; turn++) check = (check * 31 + parse(lines[turn % 3])) & 0xFFFFFF;
    print_i64(check);
    return 0;
}
