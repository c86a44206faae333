from xc import kernel


class Chan:
    def __init__(self, n):
        self.n, self.hits = n, 0


class Hub:
    def __init__(self):
        self.chans = [Chan(i) for i in range(3)]
        self.made = []

    def pick(self, i) -> Chan:
        return self.chans[i]

    def new(self, n) -> Chan:
        self.made.append(Chan(n))
        return self.made[-1]

    def all(self) -> list[Chan]:
        return self.chans

    def which(self, c):
        print("is", self.chans.index(c), c.hits)

    def grow(self):
        self.chans.append(Chan(9))

    @kernel
    def run(self):
        c = self.pick(1)
        c.hits += 5
        print(c is self.chans[1], self.all() is self.chans)
        self.which(c)
        d = self.new(7)
        d.hits = 2
        self.grow()
        print([x.n for x in self.chans])
        del self.chans[0]
        self.which(self.chans[-1])
        e = Chan(4)
        e.hits += 1
        return d, e


h = Hub()
d, e = h.run()
print(d is h.made[0], d.hits, [c.n for c in h.chans], e.n, e.hits)
