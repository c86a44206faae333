"""A comparison that raises leaves every item in the list, where CPython leaves it."""

import heapq


class Job:
    def __init__(self, rank):
        self.rank = rank

    def __lt__(self, other):
        global patience
        patience -= 1
        if patience < 0:
            raise ValueError
        return self.rank < other.rank


for allowed in range(6):
    for change in (
        heapq.heappop,
        lambda heap: heapq.heappush(heap, Job(0)),
        lambda heap: heapq.heapreplace(heap, Job(3)),
    ):
        heap, patience = [Job(rank) for rank in range(1, 13)], allowed
        try:
            change(heap)
        except ValueError:
            print("raised", end=" ")
        print([job.rank for job in heap])
