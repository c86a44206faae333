# A Modbus RTU master and slave, with struct for the framing.
import struct


def crc16(data):
    crc = 0xFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            if crc & 1:
                crc = (crc >> 1) ^ 0xA001
            else:
                crc >>= 1
    return crc


def seal(pdu):
    return pdu + struct.pack("<H", crc16(pdu))


def is_valid(frame):
    return len(frame) >= 4 and crc16(frame[:-2]) == struct.unpack("<H", frame[-2:])[0]


class Slave:
    def __init__(self, address):
        self.address = address
        self.registers = [0] * 64

    def handle(self, frame):
        if not is_valid(frame) or frame[0] != self.address:
            return None
        function, start, value = struct.unpack(">BHH", frame[1:6])
        if function == 3 and start + value <= len(self.registers):
            reply = struct.pack(">BBB", self.address, 3, value * 2)
            for register in self.registers[start : start + value]:
                reply += struct.pack(">H", register)
            return seal(reply)
        if function == 6 and start < len(self.registers):
            self.registers[start] = value
            return seal(frame[:6])
        return seal(bytes([self.address, function | 0x80, 2]))


class Master:
    def __init__(self, slave):
        self.slave = slave

    def request(self, function, start, value):
        reply = self.slave.handle(seal(struct.pack(">BBHH", 17, function, start, value)))
        if reply is None or not is_valid(reply) or reply[1] & 0x80:
            return None
        return reply

    def read(self, start, count):
        reply = self.request(3, start, count)
        if reply is None:
            return []
        return [struct.unpack_from(">H", reply, 3 + 2 * i)[0] for i in range(count)]


master = Master(Slave(17))
check = 0
for i in range(500):
    master.request(6, i * 7 % 66, (i * 2654 + check) & 0xFFFF)
    for value in master.read(i % 60, 1 + i % 10):
        check = (check * 31 + value) & 0xFFFFFF
print(check)
