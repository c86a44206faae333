# Finds a GPS receiver's binary messages in a stream that arrives in pieces.
import struct


def fletcher(data):
    low = high = 0
    for byte in data:
        low = (low + byte) & 255
        high = (high + low) & 255
    return low, high


def message(turn):
    body = struct.pack("<BBHIiiH", 1, 2, 14, turn * 200, turn * 977 - 500000, 48000000 - turn * 13, turn & 1023)
    return b"\xb5\x62" + body + bytes(fletcher(body))


class Receiver:
    def __init__(self):
        self.pending = b""
        self.check = 0

    def feed(self, piece):
        self.pending += piece
        while len(self.pending) >= 8:
            if not self.pending.startswith(b"\xb5\x62"):
                self.pending = self.pending[1:]
                continue
            end = 6 + (self.pending[4] | self.pending[5] << 8)
            if len(self.pending) < end + 2:
                break
            if fletcher(self.pending[2:end]) == (self.pending[end], self.pending[end + 1]):
                time, longitude, latitude, accuracy = struct.unpack_from("<IiiH", self.pending, 6)
                self.check = (self.check * 31 + time + longitude + latitude + accuracy) & 0xFFFFFF
            self.pending = self.pending[end + 2 :]


receiver = Receiver()
for turn in range(2000):
    frame = message(turn)
    if turn % 9 == 0:
        receiver.feed(b"\x00")
    receiver.feed(frame[:10])
    receiver.feed(frame[10:])
print(receiver.check)
