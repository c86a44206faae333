"""A handler raises while the program allocates and frees. The argument moves the interrupt, as in every_instruction.py."""

import sys

from machine import interrupt, mem32

TIME, COMPARE = 0x200_BFF8, 0x200_4000
moment = int(sys.argv[1])
mem32[COMPARE + 4] = 1


class Link:
    def __init__(self, following):
        self.following = following


@interrupt(7)
def on_time():
    mem32[COMPARE + 4] = 1
    if moment >= 0:
        raise ValueError(str(moment) + "." * (290 + moment % 2) + "," * (500 + moment % 2))


blocks = [bytes(size) for size in (300, 500, 20, 700, 300)]
now = mem32[TIME]
while mem32[TIME] == now:
    pass
mem32[COMPARE] = now + 6 + moment // 100
mem32[COMPARE + 4] = 0
for _ in range(100 - moment % 100):
    mem32[TIME]
for _ in range(moment % 100):
    mem32[TIME]
    mem32[TIME]
for turn in range(1000):
    blocks[turn % 5] = bytes(290 + turn % 3 * 200)
    chain = Link(Link(None))
