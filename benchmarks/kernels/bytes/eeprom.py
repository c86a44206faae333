# Records with a CRC, written round an EEPROM and read back through a view.
import struct

RECORD = "<IhHB"
SIZE = struct.calcsize(RECORD) + 1


def crc8(data):
    crc = 0xFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = (crc << 1 ^ 0x31 if crc & 0x80 else crc << 1) & 0xFF
    return crc


class Log:
    def __init__(self, slots):
        self.memory = bytearray(slots * SIZE)
        self.view = memoryview(self.memory)
        self.slots = slots
        self.next = 0

    def append(self, *fields):
        start = self.next * SIZE
        struct.pack_into(RECORD, self.memory, start, *fields)
        self.memory[start + SIZE - 1] = crc8(self.view[start : start + SIZE - 1])
        self.next = (self.next + 1) % self.slots

    def read(self, slot):
        record = self.view[slot * SIZE : (slot + 1) * SIZE]
        return struct.unpack(RECORD, record[:-1]) if crc8(record[:-1]) == record[-1] else None


log = Log(50)
check = 0
for turn in range(2000):
    log.append(turn * 60, turn % 900 - 400, turn * 7 % 1000, turn & 3)
    if (record := log.read(turn * 13 % 50)) is not None:
        check = (check * 31 + sum(record)) & 0xFFFFFF
print(check)
