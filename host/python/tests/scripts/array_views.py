import numpy as np
import array
from xc import kernel


class D:
    def __init__(self):
        self.a = np.arange(12.0).reshape(3, 4)
        self.t = np.arange(6, dtype=np.uint8).reshape(2, 3).T
        self.z = np.zeros(2, complex)
        self.mask = np.array([True, False, True])
        self.buf = array.array("H", [1, 2])
        self.zero_d = np.array(2.5)
        self.empty = np.zeros((0, 2))

    def look(self):
        print(self.a.sum(), self.t.tolist())

    def poke(self):
        self.a[0, 0] = -1

    @kernel
    def run(self):
        self.a[self.mask] *= 2
        self.t[1] = 9
        self.look()
        self.poke()
        self.z += 1j * self.a[0, :2]
        self.buf.append(7)
        self.result = np.fft.rfft(self.a[1]).round(3)
        self.row = self.a[2]
        return self.a, self.empty.shape


d = D()
base = d.t.base
a, s = d.run()
print(a is d.a, s, d.z, d.buf, d.result, base, d.row)
d.row[0] = 77
print(d.a[2])
data = np.zeros(6)
left, right = data[:4], data[2:]


@kernel
def overlap():
    left[3] = 1
    right[0] += 5
    print(right[1], data[2])


overlap()
print(data)
