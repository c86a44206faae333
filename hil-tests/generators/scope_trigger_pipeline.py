# test: failed allocations
"""Filters a sampled waveform through lazy stages and captures windows around each trigger."""

import bisect
from collections import deque
from functools import partial, reduce
from itertools import accumulate, compress, count, islice, tee

pulled = 0


def adc():
    global pulled
    state = 0xACE1
    for n in count():
        state = state >> 1 ^ -(state & 1) & 0xB400
        pulled += 1
        yield (700 if n % 37 in range(20, 29) else -100) + state % 41 + 3000 * (n % 23 == 11)


def median(samples, width):
    window, ordered = deque(), []
    for x in samples:
        window.append(x)
        bisect.insort(ordered, x)
        if len(window) > width:
            ordered.remove(window.popleft())
        yield ordered[len(ordered) // 2]


def smooth(samples, shift=1):
    return accumulate(samples, lambda level, x: level + (x - level >> shift))


def pipeline(source, *stages):
    return reduce(lambda stream, stage: stage(stream), stages, source)


def captures(samples, *, rise, fall, before=3, after=4):
    past = deque(maxlen=before)
    armed = False
    stream = enumerate(samples)
    for n, x in stream:
        if armed and x >= rise:
            armed = False
            yield n, [*past, x, *(y for _, y in islice(stream, after))]
            past.clear()
        else:
            armed = armed or x <= fall
            past.append(x)


levels = {"rise": 400, "fall": 0}
print("unfiltered", [n for n, _ in islice(captures(adc(), **levels), 6)], pulled)

pulled = 0
clean = pipeline(adc(), partial(median, width=3), smooth)
print("nothing read yet:", pulled)
traces = []
for n, trace in islice(captures(clean, **levels), 4):
    traces.append(trace)
    print(f"trigger at {n:3} after {pulled:3} reads", trace)
print("average", [sum(column) / len(traces) for column in zip(*traces)])

now, later = tee(islice(adc(), 40))
next(later)
print("jumps", list(compress(count(1), map(lambda a, b: abs(b - a) > 500, now, later))))
print("peak hold", list(accumulate(traces[0][::-1], min)))

display = deque(traces[-1], maxlen=8)
display.rotate(-3)
display.appendleft(0)
print(display, display[0], display[-1])
try:
    while True:
        display.pop()
except IndexError as e:
    print(e)
