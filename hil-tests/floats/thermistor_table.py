# test: every processor, failed allocations
"""Builds a lookup table for a thermistor, and measures the error of interpolating in it."""

import math


def celsius(counts, beta=3950, series=10_000, nominal=10_000):
    resistance = series * counts / (4096 - counts)
    return 1 / (math.log(resistance / nominal) / beta + 1 / 298.15) - 273.15


def make_reader(bits):
    step = 4096 >> bits
    table = [round(100 * celsius(min(max(counts, 1), 4095))) for counts in range(0, 4097, step)]

    def read(counts):
        index, rest = divmod(counts, step)
        return table[index] + (table[index + 1] - table[index]) * rest // step

    return read, len(table)


for bits in (3, 5, 7):
    read, size = make_reader(bits)
    worst, where = max(
        [(round(abs(read(counts) / 100 - celsius(counts)), 3), counts) for counts in range(512, 3584, 37)]
    )
    print(f"{size:4} entries: {read(2048) / 100:.2f} C at half scale, worst error {worst} at {where}")
for counts in (0, 4096):
    try:
        celsius(counts)
    except (ValueError, ZeroDivisionError) as error:
        print(counts, error)
