# A cache of a flash chip's pages, which drops the one that was used longest ago.
class Cache:
    def __init__(self, slots):
        self.slots = slots
        self.pages = {}
        self.order = []
        self.misses = 0

    def page(self, number):
        if number in self.pages:
            self.order.remove(number)
        else:
            self.misses += 1
            if len(self.order) == self.slots:
                del self.pages[self.order.pop(0)]
            self.pages[number] = bytearray((number * 3 + offset) & 255 for offset in range(32))
        self.order.append(number)
        return self.pages[number]

    def read(self, address):
        number, offset = divmod(address, 32)
        return self.page(number)[offset]


cache = Cache(8)
check = seed = 1
for turn in range(10000):
    seed = (seed * 75 + 74) % 65537
    check = (check * 31 + cache.read(turn // 4 + seed % 300)) & 0xFFFFFF
print(check + cache.misses)
