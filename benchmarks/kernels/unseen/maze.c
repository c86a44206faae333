#include <stdint.h>
#include <string.h>

extern void print_i64(long long);

enum { SIZE = 16 };
typedef struct {
    uint8_t x, y;
} Cell;
static const int8_t STEPS[][3] = {{0, 1, 1}, {1, 0, 2}, {0, -1, 4}, {-1, 0, 8}};
static uint8_t walls[SIZE][SIZE], distance[SIZE][SIZE];

static void flood(Cell goal) {
    Cell queue[SIZE * SIZE];
    memset(distance, 255, sizeof distance);
    distance[goal.y][goal.x] = 0;
    queue[0] = goal;
    for (int head = 0, tail = 1; head < tail; head++) {
        int x = queue[head].x, y = queue[head].y;
        for (int way = 0; way < 4; way++) {
            int nx = x + STEPS[way][0], ny = y + STEPS[way][1];
            if (0 <= nx && nx < SIZE && 0 <= ny && ny < SIZE && !(walls[y][x] & STEPS[way][2]) && distance[ny][nx] == 255) {
                distance[ny][nx] = distance[y][x] + 1;
                queue[tail++] = (Cell){nx, ny};
            }
        }
    }
}
int bench_main(void) {
    unsigned check = 0;
    for (int turn = 0; turn < 100; turn++) {
        walls[turn * 7 % SIZE][turn * 11 / 3 % SIZE] |= 1 << turn % 4;
        flood((Cell){7, 8});
        check = (check * 31 + distance[0][0] + distance[turn % SIZE][15]) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
