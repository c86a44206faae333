import numpy as np
import xc


class A:
    def __init__(self):
        self.level = 0.0
        self.ok = False
        self.n = 0
        self.d = np.array([200, 100], np.uint8)

    def update(self):
        self.level = self.d.mean()
        self.ok = self.d[0] > 5
        self.n = self.d[0]

    @xc.kernel
    def run(self):
        self.update()
        print([self.level], ~self.ok, self.n + self.n)


a = A()
a.run()
print([a.level, a.ok, a.n])
