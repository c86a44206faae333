# test: every processor, failed allocations
"""Decodes the pulse lengths of a remote control, with each state a function that gives the next."""


def near(length, nominal):
    return abs(length - nominal) * 4 <= nominal


class Decoder:
    def __init__(self, deliver):
        self.deliver, self.state, self.last = deliver, self.idle, None

    def feed(self, length):
        self.state = self.state(length) or self.idle

    def idle(self, length):
        if near(length, 9000):
            return self.header

    def header(self, length):
        if near(length, 4500):
            self.bits = self.count = 0
            return self.data
        if near(length, 2250) and self.last is not None:
            self.deliver(*self.last, repeat=True)

    def data(self, length):
        if not (near(length, 1125) or near(length, 2250)):
            return None
        self.bits |= (length > 1600) << self.count
        self.count += 1
        if self.count < 32:
            return self.data
        address, _, command, inverse = self.bits.to_bytes(4, "little")
        if command == ~inverse & 0xFF:
            self.last = address, command
            self.deliver(address, command)


def frame(address, command, jitter):
    octets = bytes([address, address ^ 0xFF, command, command ^ 0xFF])
    return [9000, 4500] + [
        (2250 if octet >> bit & 1 else 1125) + jitter * (-1) ** bit for octet in octets for bit in range(8)
    ]


decoder = Decoder(lambda address, command, repeat=False: print(hex(address), hex(command), "again" * repeat))
for length in [9000, 2250, 300] + frame(4, 0x1C, 90) + [9000, 2250] + frame(4, 8, 400) + frame(0x80, 0xFF, 0):
    decoder.feed(length)
