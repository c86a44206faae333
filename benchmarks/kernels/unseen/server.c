#include <stdlib.h>
#include <string.h>

extern void print_i64(long long);

static const char *const REQUESTS[] = {
    "GET /lamp?id=2&level=75 HTTP/1.1\r\nHost: lamp\r\nAccept: */*\r\n\r\n",
    "GET /state HTTP/1.1\r\nHost: lamp\r\n\r\n",
    "GET /lamp?level=8&id=0 HTTP/1.1\r\nHost: lamp\r\n\r\n",
    "POST /other HTTP/1.1\r\nHost: lamp\r\nContent-Length: 0\r\n\r\n",
};
static int levels[3];

// Ends `text` at the mark, and gives what follows it.
static char *cut(char *text, char mark) {
    char *found = strchr(text, mark);
    if (!found) return text + strlen(text);
    *found = 0;
    return found + 1;
}
static char *put(char *out, const char *text) {
    while ((*out = *text++)) out++;
    return out;
}
static char *put_number(char *out, unsigned number) {
    char digits[11], *first = digits + 10;
    *first = 0;
    do *--first = '0' + number % 10;
    while (number /= 10);
    return put(out, first);
}
static int answer(const char *request, char *reply) {
    char method[80], body[40] = "";
    int length = strchr(request, '\r') - request;
    memcpy(method, request, length);
    method[length] = 0;
    char *path = cut(method, ' ');
    cut(path, ' ');
    char *query = cut(path, '?');
    const char *status = "404 Not Found";
    if (!strcmp(method, "GET") && !strcmp(path, "/lamp")) {
        int id = 0, level = 0;
        while (*query) {
            char *key = query;
            query = cut(key, '&');
            char *value = cut(key, '=');
            if (!strcmp(key, "id")) id = atoi(value);
            else if (!strcmp(key, "level")) level = atoi(value);
        }
        levels[id] = level;
        status = "200 OK";
        put(body, "done");
    } else if (!strcmp(method, "GET") && !strcmp(path, "/state")) {
        status = "200 OK";
        char *end = body;
        for (int index = 0; index < 3; index++) end = put_number(put(end, index ? "," : ""), levels[index]);
    }
    char *end = put_number(put(put(put(reply, "HTTP/1.1 "), status), "\r\nContent-Length: "), strlen(body));
    return put(put(end, "\r\n\r\n"), body) - reply;
}
int bench_main(void) {
    unsigned check = 0;
    for (int turn = 0; turn < 1200; turn++) {
        char reply[120];
        int length = answer(REQUESTS[turn % 4], reply);
        check = (check * 31 + length + reply[length - 1]) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
