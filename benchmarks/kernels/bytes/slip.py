# SLIP framing: escape packets, and feed the line to a decoder a byte at a time.
END, ESC, ESC_END, ESC_ESC = 0xC0, 0xDB, 0xDC, 0xDD


def encode(packet):
    return b"\xc0" + packet.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc") + b"\xc0"


class Decoder:
    def __init__(self):
        self.buffer = bytearray()
        self.escaped = False

    def feed(self, byte):
        if byte == END:
            packet, self.buffer = bytes(self.buffer), bytearray()
            return packet or None
        if self.escaped:
            self.buffer.append(END if byte == ESC_END else ESC)
            self.escaped = False
        elif byte == ESC:
            self.escaped = True
        else:
            self.buffer.append(byte)
        return None


decoder = Decoder()
check = 0
for number in range(600):
    sent = bytes((number * 7 + index * 27) & 0xFF for index in range(8 + number % 40))
    for byte in encode(sent):
        packet = decoder.feed(byte)
        if packet is not None:
            check = (check * 31 + sum(packet) + (packet == sent)) & 0xFFFFFF
print(check)
