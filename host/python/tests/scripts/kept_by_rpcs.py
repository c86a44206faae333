"""What a kernel made stays one object, when an RPC keeps it, rearranges its container or gives it back."""

import collections
import dataclasses

import numpy as np

import xc


@dataclasses.dataclass
class Shot:
    number: int
    counts: list


class Log:
    def __init__(self):
        self.datasets, self.shots, self.by_name, self.recent = {}, [], {"a": [0]}, collections.deque()
        self.front, self.back = [0], [0]

    def set_dataset(self, name, value):
        self.datasets[name] = value

    def mutate_dataset(self, name, index, value):
        self.datasets[name][index] = value

    def show(self):
        print(self.datasets)

    def rearrange(self):
        self.shots.sort(key=lambda shot: -shot.number)
        self.by_name["a"], self.by_name["b"] = self.by_name["b"], self.by_name["a"]
        self.recent.rotate()
        self.front, self.back = self.back, self.front

    def file(self, counts):
        self.by_name["filed"] = counts

    def row(self) -> np.ndarray:
        return self.datasets["row"]

    @xc.rpc(flags={"async"})
    def note(self, item):
        self.last = item

    @xc.kernel
    def keep(self):
        counts, shot = [1], Shot(1, [])
        self.set_dataset("counts", counts)
        self.set_dataset("shot", (shot, 2))
        self.set_dataset("given away", [0, 0])
        self.show()
        self.show()
        counts.append(2)
        shot.counts.append(0.5)
        self.mutate_dataset("given away", 1, 7)
        self.show()
        self.note(counts)
        counts[0] = 9
        return counts

    @xc.kernel
    def sort(self):
        first = Shot(1, [1])
        self.shots += [first, Shot(2, [2])]
        self.by_name.update(a=first.counts, b=[3])
        self.recent.extend([first, self.shots[1]])
        self.front, self.back = [1], [2]
        self.rearrange()
        first.counts.append(4)
        self.front.append(5)
        self.file([6])
        self.by_name["filed"].append(7)
        print(self.shots, self.by_name, self.recent[1] is first, self.front, self.back)

    @xc.kernel
    def views(self):
        grid = np.zeros((2, 3))
        self.set_dataset("row", grid[1])
        self.set_dataset("column", grid[:, 2])
        self.mutate_dataset("row", 2, 1.5)
        grid[0] += 1
        self.show()
        self.row()[0] = 8
        print(grid.tolist())
        grid *= 2


log = Log()
print(log.keep() is log.datasets["counts"] is log.last, log.last)
log.sort()
print(log.shots, log.by_name["b"] is log.shots[1].counts)
log.datasets.clear()
log.views()
log.show()
