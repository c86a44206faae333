# test: every processor, failed allocations
"""Software timers in a hashed wheel, with callbacks that rearm and cancel each other."""


class Timer:
    def __init__(self, turns, callback):
        self.turns, self.callback, self.next = turns, callback, None

    def cancel(self):
        self.callback = None


class Wheel:
    def __init__(self, size):
        self.slots, self.now = [None] * size, 0

    def after(self, delay, callback):
        timer = Timer((delay - 1) // len(self.slots), callback)
        self.link(timer, (self.now + delay) % len(self.slots))
        return timer

    def link(self, timer, slot):
        timer.next, self.slots[slot] = self.slots[slot], timer

    def tick(self):
        self.now += 1
        slot = self.now % len(self.slots)
        timer, self.slots[slot] = self.slots[slot], None
        while timer is not None:
            following = timer.next
            if timer.turns:
                timer.turns -= 1
                self.link(timer, slot)
            elif timer.callback:
                timer.callback()
            timer = following


wheel = Wheel(8)


def watchdog(limit):
    timer = None

    def feed():
        nonlocal timer
        if timer:
            timer.cancel()
        timer = wheel.after(limit, lambda: print(wheel.now, "watchdog bites"))

    return feed


def every(period, times, action):
    def fire():
        print(wheel.now, "period", period)
        action()
        if times > 1:
            every(period, times - 1, action)

    wheel.after(period, fire)


every(5, 4, watchdog(11))
every(16, 2, lambda: None)
for _ in range(40):
    wheel.tick()
