# A ring of received bytes, from which whole lines are taken.
class Ring:
    def __init__(self, size):
        self.data = bytearray(size)
        self.head = self.tail = self.lines = 0

    def put(self, byte):
        following = (self.head + 1) % len(self.data)
        if following == self.tail:
            return False
        self.data[self.head] = byte
        self.head = following
        if byte == 10:
            self.lines += 1
        return True

    def readline(self):
        if not self.lines:
            return None
        line = bytearray()
        while not line.endswith(b"\n"):
            line.append(self.data[self.tail])
            self.tail = (self.tail + 1) % len(self.data)
        self.lines -= 1
        return line


STREAM = b"T=21.5\nH=40\nP=1013.25\nOK\nbattery=3712mV\n"
ring = Ring(100)
check = 0
for turn in range(600):
    for byte in STREAM[turn % 5 :]:
        ring.put(byte)
    while (line := ring.readline()) is not None:
        check = (check * 31 + len(line) + line[0]) & 0xFFFFFF
print(check)
