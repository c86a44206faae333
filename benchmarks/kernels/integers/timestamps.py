# Schedule pulses on a 64-bit nanosecond timeline, aligned to a clock and split into seconds.
class Timeline:
    def __init__(self, now):
        self.now = now
        self.busy = 0

    def pulse(self, gap, width):
        start = (self.now + gap + 7) // 8 * 8
        self.now = start + width
        self.busy += width
        return start


def main():
    timeline = Timeline(1_700_000_000_000_000_000)
    deadline = timeline.now
    seed = 1
    check = 0
    for _ in range(100000):
        seed = (seed * 1237 + 12345) & 0xFFFFF
        start = timeline.pulse(seed * 50, 100 + (seed & 1023))
        if start >= deadline:
            seconds, nanoseconds = divmod(start, 1_000_000_000)
            check = (check * 31 + seconds + nanoseconds) & 0xFFFFFF
            deadline = start + 250_000_000
    print(check + timeline.busy + timeline.now)


main()
