# test: every processor, failed allocations
"""Manages a DMA memory pool as a linked free list with splitting and coalescing."""

from typing import Optional


class Hole:
    def __init__(self, start: int, size: int, next: Optional["Hole"] = None):
        self.start = start
        self.size = size
        self.next = next


def largest(hole: Optional[Hole]) -> int:
    return 0 if hole is None else max(hole.size, largest(hole.next))


class Pool:
    def __init__(self, base: int, size: int):
        self.first: Optional[Hole] = Hole(base, size)

    def allocate(self, size: int) -> Optional[tuple[int, int]]:
        size = (size + 7) & -8
        previous, hole = None, self.first
        while hole is not None and hole.size < size:
            previous, hole = hole, hole.next
        if hole is None:
            return None
        start = hole.start
        hole.start += size
        hole.size -= size
        if hole.size == 0:
            if previous is None:
                self.first = hole.next
            else:
                previous.next = hole.next
        return start, size

    def release(self, start: int, size: int) -> None:
        previous, following = None, self.first
        while following and following.start < start:
            previous, following = following, following.next
        hole = Hole(start, size, following)
        if following is not None and start + size == following.start:
            hole.size += following.size
            hole.next = following.next
        if previous is None:
            self.first = hole
        elif previous.start + previous.size == start:
            previous.size += hole.size
            previous.next = hole.next
        else:
            previous.next = hole

    def show(self, what: str) -> None:
        print(f"{what:<22}", end="")
        hole = self.first
        while hole is not None:
            print(f"[{hole.start & 0xFFF:03x}+{hole.size}]", end="")
            hole = hole.next
        print(" largest", largest(self.first))


pool = Pool(0x2000_0000, 512)
held: list[tuple[int, int]] = []
for request in [100, 33, 64, 200, 96, 1, -2, -3, 150, 30, -1, -3, 129, -1, -2, -1]:
    if request < 0:
        start, size = held.pop(request)
        pool.release(start, size)
        pool.show(f"free {start:08x}")
        continue
    block = pool.allocate(request)
    if block is None:
        pool.show(f"no room for {request}")
    else:
        held.append(block)
        pool.show(f"{request} at {block[0]:08x}")
