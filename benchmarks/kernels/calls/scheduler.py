# A cooperative scheduler: each task is a generator that yields how long to sleep, and a heap orders them.
import heapq


class Scheduler:
    def __init__(self):
        self.queue = []
        self.now = 0
        self.sequence = 0

    def add(self, task, delay=0):
        self.sequence += 1
        heapq.heappush(self.queue, (self.now + delay, self.sequence, task))

    def run(self, until):
        while self.queue and self.queue[0][0] < until:
            self.now, _, task = heapq.heappop(self.queue)
            try:
                delay = next(task)
            except StopIteration:
                continue
            self.add(task, delay)


class Board:
    def __init__(self):
        self.leds = 0
        self.reading = 0
        self.check = 0


def blink(board, led, on_ms, off_ms):
    while True:
        board.leds |= 1 << led
        yield on_ms
        board.leds &= ~(1 << led)
        yield off_ms


def sample(board, period):
    seed = 1
    while True:
        total = 0
        for _ in range(4):
            seed = (seed * 1103515245 + 12345) & 0x7FFFFFFF
            total += seed >> 19
            yield 1
        board.reading = total // 4
        yield period


def report(board, scheduler, period, times):
    for _ in range(times):
        board.check = (board.check * 31 + board.leds + board.reading + scheduler.now) & 0xFFFFFF
        yield period


board = Board()
scheduler = Scheduler()
for led in range(5):
    scheduler.add(blink(board, led, 5 + led * 3, 20 - led))
scheduler.add(sample(board, 6))
scheduler.add(report(board, scheduler, 10, 100000))
scheduler.add(report(board, scheduler, 7, 300), 50)
scheduler.run(12000)
print(board.check)
