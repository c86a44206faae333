"""Callbacks that need the heap run at safe points: in loops, in sleeps and between tasks."""

import asyncio
import time
from collections import deque

import machine
import micropython
from machine import Timer

lines, recent, ticks = [], deque((), 3), 0


def note(timer):
    lines.append(f"line {len(lines)}")
    recent.append(len(lines))


def count(timer):
    global ticks
    ticks += 1


noting, counting = Timer(period=2, callback=note), Timer(period=1, callback=count)
while len(lines) < 5:
    pass
noting.deinit()
print(lines, recent)

# A deferred callback waits for the end of a critical section. The other ran in its interrupt, before that began.
noting.init(mode=Timer.ONE_SHOT, period=1, callback=note)
before = ticks
total = sum(number * number % 7 for number in range(100_000))
state = machine.disable_irq()
time.sleep_ms(3)
print(len(lines), ticks > before, total > 0)
machine.enable_irq(state)
time.sleep_ms(1)
print(len(lines))
counting.deinit()


class Key:
    def __init__(self):
        self.settling, self.events = Timer(), []
        self.edge = Timer(mode=Timer.ONE_SHOT, period=2, callback=self.on_edge)

    def on_edge(self, timer):
        self.settling.init(mode=Timer.ONE_SHOT, period=5, callback=self.on_settled)

    def on_settled(self, timer):
        micropython.schedule(self.events.append, "scheduled")
        self.events.append("settled")


key = Key()
while len(key.events) < 2:
    time.sleep_ms(20)
print(key.events)


def flood(timer):
    try:
        for number in range(9):
            micropython.schedule(recent.append, number)
    except RuntimeError as error:
        print(number, error)


Timer(mode=Timer.ONE_SHOT, period=1, callback=flood)
while 7 not in recent:
    time.sleep_ms(5)
print(recent)


async def main():
    flag, start = asyncio.ThreadSafeFlag(), time.ticks_ms()
    Timer(mode=Timer.ONE_SHOT, period=50, callback=lambda timer: flag.set(), hard=True)
    await flag.wait()
    print(time.ticks_diff(time.ticks_ms(), start) >= 50)
    await asyncio.sleep(3600)
    print(time.ticks_diff(time.ticks_ms(), start) // 60_000)


asyncio.run(main())
