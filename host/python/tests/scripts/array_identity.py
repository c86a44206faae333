import numpy as np
import xc


class A:
    def __init__(self):
        self.base = np.arange(12.0).reshape(3, 4)
        self.col = self.base[:, 1]
        self.rev = self.base[::-1]
        self.b = np.broadcast_to(np.arange(3), (2, 3))
        self.f = np.asfortranarray(self.base.copy())
        self.z = np.array(2.5)
        self.ro = np.arange(3)
        self.ro.flags.writeable = False

    def peek(self, a):
        print(a.tolist(), a.flags.c_contiguous, a.flags.f_contiguous)

    @xc.kernel
    def run(self):
        self.col[:] = -1
        print(self.rev[0].tolist(), self.b.sum())
        self.f.ravel()[0] = 99
        print(self.f[0, 0])
        self.z += 1
        print(self.z, self.z.shape)
        try:
            self.ro[0] = 1
        except ValueError as e:
            print(e)
        try:
            self.b[0, 0] = 5
        except ValueError as e:
            print(e)
        self.peek(self.f)
        return self.f, self.col


a = A()
f, c = a.run()
print(f is a.f, c is a.col, a.base.tolist(), repr(a.z), a.ro)
