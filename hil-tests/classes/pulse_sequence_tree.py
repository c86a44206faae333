# test: every processor, failed allocations
"""Lays out a Ramsey experiment from nested serial, parallel and repeated pulse blocks."""


class Block:
    def duration(self):
        return 0

    def emit(self, start, events):
        pass


class Delay(Block):
    def __init__(self, ns):
        self.ns = ns

    def duration(self):
        return self.ns


class Pulse(Delay):
    def __init__(self, channel, ns):
        super().__init__(ns)
        self.channel = channel

    def emit(self, start, events):
        events.append((start, self.channel, True))
        events.append((start + self.ns, self.channel, False))


class Serial(Block):
    def __init__(self, parts):
        self.parts = parts

    def duration(self):
        return sum([p.duration() for p in self.parts])

    def emit(self, start, events):
        for part in self.parts:
            part.emit(start, events)
            start += part.duration()


class Parallel(Serial):
    def duration(self):
        return max([p.duration() for p in self.parts])

    def emit(self, start, events):
        for part in self.parts:
            part.emit(start, events)


def repeat(block, times):
    return Serial([block] * times)


def exposure(block, channel):
    if isinstance(block, Pulse):
        return block.ns if block.channel == channel else 0
    if isinstance(block, Serial):
        return sum([exposure(p, channel) for p in block.parts])
    return 0


def sort_by_time(events):
    for i in range(1, len(events)):
        while i > 0 and events[i - 1][0] > events[i][0]:
            events[i - 1], events[i] = events[i], events[i - 1]
            i -= 1


half_pi = Pulse("mw", 1250)
echo = Serial([Delay(4000), Pulse("mw", 2500), Delay(4000)])
readout = Parallel([Pulse("probe", 20000), Serial([Delay(300), Pulse("gate", 19000)])])
shot = Serial([Pulse("cool", 100000), Block(), half_pi, repeat(echo, 2), half_pi, Delay(8), readout])

timeline = []
shot.emit(5_000_000_000, timeline)
sort_by_time(timeline)
for when, channel, level in timeline:
    print(f"{when:d} {channel:>6}", "on" if level else "off", when % 8 == 0)
print("length", shot.duration(), "microwave", exposure(shot, "mw"))
half_pi.ns += 30
print("recalibrated", shot.duration(), "microwave", exposure(shot, "mw"))
