#include <stdint.h>
#include <stdlib.h>

extern void print_i64(long long);

static void pulses_for(int humidity, int temperature, int noise, int *pulses) {
    uint8_t data[5] = {humidity >> 8, humidity, abs(temperature) >> 8 | (temperature < 0 ? 0x80 : 0), abs(temperature)};
    data[4] = (data[0] + data[1] + data[2] + data[3]) ^ (noise == 0);
    for (int index = 0; index < 5; index++)
        for (int bit = 0; bit < 8; bit++) *pulses++ = (data[index] & 0x80 >> bit ? 70 : 26) + noise;
}
static int decode(const int *pulses, int *humidity, int *temperature) {
    int least = pulses[0], most = pulses[0];
    for (int index = 1; index < 40; index++) {
        if (pulses[index] < least) least = pulses[index];
        if (pulses[index] > most) most = pulses[index];
    }
    uint8_t data[5] = {0};
    for (int index = 0; index < 40; index++) data[index / 8] = data[index / 8] << 1 | (pulses[index] > (least + most) / 2);
    if ((uint8_t)(data[0] + data[1] + data[2] + data[3]) != data[4]) return 0;
    *humidity = data[0] << 8 | data[1];
    *temperature = ((data[2] & 0x7F) << 8 | data[3]) * (data[2] & 0x80 ? -1 : 1);
    return 1;
}
int bench_main(void) {
    unsigned check = 0;
    for (int turn = 0; turn < 1500; turn++) {
        int pulses[40], humidity, temperature;
        pulses_for(300 + turn % 600, turn % 700 - 200, turn % 11, pulses);
        check = decode(pulses, &humidity, &temperature) ? (check * 31 + humidity + temperature) & 0xFFFFFF : check + 1;
    }
    print_i64(check);
    return 0;
}
