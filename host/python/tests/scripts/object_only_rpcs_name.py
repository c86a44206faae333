# An RPC adds an object whose class the kernel has never met, and which inherits all its methods.
import xc


class Channel:
    def __init__(self, gain):
        self.gain, self.chain = gain, [self]

    def extend_chain(self) -> int:
        self.chain.append(spares[0])
        return len(self.chain)

    @xc.kernel
    def total_gain(self):
        print(self.extend_chain())
        return sum(link.gain for link in self.chain)


class Fast(Channel):
    pass


class Slow(Channel):
    pass


spares = [Slow(5)]
print(Fast(2).total_gain())
