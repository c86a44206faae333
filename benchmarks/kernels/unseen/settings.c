#include <stdlib.h>
#include <string.h>

extern void print_i64(long long);

static const char TEXT[] = "# Radio\nchannel = 11\npower = -4   # dBm\n\nretries=3\nname = greenhouse\ninterval = 60000\n";
static const char *const KEYS[] = {"channel", "power", "retries", "interval"};

static char *strip(char *text) {
    while (*text == ' ' || *text == '\t') text++;
    char *end = text + strlen(text);
    while (end > text && (end[-1] == ' ' || end[-1] == '\t')) *--end = 0;
    return text;
}
static void load(const char *text, int *numbers, char *name) {
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        char line[80];
        memcpy(line, text, end - text);
        line[end - text] = 0;
        char *mark = strchr(line, '#');
        if (mark) *mark = 0;
        if (!(mark = strchr(line, '='))) continue;
        *mark = 0;
        char *key = strip(line), *value = strip(mark + 1);
        int index = 0;
        while (index < 4 && strcmp(key, KEYS[index])) index++;
        if (index < 4) numbers[index] = atoi(value);
        else if (!strcmp(key, "name")) strcpy(name, value);
    }
}
int bench_main(void) {
    unsigned check = 0;
    for (int turn = 0; turn < 500; turn++) {
        int numbers[4] = {0};
        char name[80] = "";
        load(TEXT + turn % 2 * 8, numbers, name);
        check = (check * 31 + numbers[0] + numbers[1] + numbers[2] + numbers[3] + strlen(name) + turn) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
