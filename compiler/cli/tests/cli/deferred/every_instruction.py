"""Interrupts a program that allocates, frees and collects, all along its instructions.

QEMU counts a nanosecond for each instruction, and its timer ticks every hundred. A delay of each length supplies the rest, to
within the two instructions of the loop that waits for a tick.
"""

import gc
import sys

from machine import interrupt, mem32

TIME, COMPARE = 0x200_BFF8, 0x200_4000


class Node:
    def __init__(self, number, following):
        self.number, self.following, self.text = number, following, str(number)


kept = Node(1, Node(2, None))
kept.following.following = kept
served = total = 0


def walk(node, steps):
    return 0 if node is None or steps == 0 else node.number + len(node.text) + walk(node.following, steps - 1)


mem32[COMPARE + 4] = 1


@interrupt(7)
def on_time():
    global served, total
    mem32[COMPARE + 4] = 1
    served += 1
    total += walk(kept, 4)


def work(number):
    ring = Node(number, Node(number + 1, None))
    ring.following.following = ring
    kept.following = Node(2, kept)
    block = bytes(300)
    del ring
    return gc.collect() + len(block)


def delay(extra):
    """A turn of the second loop has one instruction more."""
    for _ in range(100 - extra):
        mem32[TIME]
    for _ in range(extra):
        mem32[TIME]
        mem32[TIME]


def ticks_for(action, argument):
    start = mem32[TIME]
    for _ in range(100):
        action(argument)
    return mem32[TIME] - start


work(0)
print(abs(ticks_for(delay, 90) - ticks_for(delay, 10) - 80) <= 2)
first, last = ticks_for(delay, 0) // 100, (ticks_for(delay, 99) + ticks_for(work, 1)) // 100 + 3
used, attempts = gc.mem_alloc(), 0
for tick in range(first, last):
    for extra in range(100):
        attempts += 1
        now = mem32[TIME]
        while mem32[TIME] == now:
            pass
        mem32[COMPARE] = now + 1 + tick
        mem32[COMPARE + 4] = 0
        delay(extra)
        if work(1) != 302:
            sys.exit("a collection went wrong")
        while served < attempts:
            pass
print(total == 10 * served, served == attempts > 1000, gc.mem_alloc() <= used)
