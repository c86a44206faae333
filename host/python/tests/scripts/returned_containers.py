"""A container that an RPC returns or moves is the one that the kernel already has."""

import numpy as np

import xc


class Table:
    def __init__(self):
        self.rows, self.named, self.chosen = [[1], [2]], {"a": [0.5]}, [0]

    def row(self, index) -> list[int]:
        return self.rows[index]

    def find(self, name) -> list[float]:
        return self.named.get(name)

    def choose(self, index):
        self.chosen = self.rows[index]

    def checked(self, items) -> list[int]:
        assert items
        return items

    def checked_array(self, levels) -> np.ndarray:
        return levels

    @xc.kernel
    def run(self):
        self.row(1).append(3)
        self.find("a").append(1.5)
        self.choose(0)
        self.chosen.append(4)
        print(self.rows, self.named, self.row(0) is self.chosen)
        own, levels = [5], np.zeros(2)
        self.checked(own).append(6)
        self.checked_array(levels)[0] = 7
        print(own, self.checked(own) is own, levels.tolist(), self.checked_array(levels) is levels)


table = Table()
table.run()
print(table.rows, table.chosen)
