# test: failed allocations
"""Answers Modbus RTU requests from a sparse holding-register map."""

import struct
from enum import IntEnum


class Function(IntEnum):
    READ_HOLDING = 3
    WRITE_SINGLE = 6
    WRITE_MULTIPLE = 16


class Fault(IntEnum):
    ILLEGAL_FUNCTION = 1
    ILLEGAL_ADDRESS = 2


def crc16(data: bytes) -> int:
    crc = 0xFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = (crc >> 1) ^ (0xA001 if crc & 1 else 0)
    return crc


def seal(body: bytes) -> bytes:
    return body + crc16(body).to_bytes(2, "little")


class Server:
    def __init__(self, unit: int) -> None:
        self.unit = unit
        self.registers = {0x10 + i: 100 * i for i in range(4)}

    def execute(self, function: Function, body: bytes) -> bytes:
        address, count = struct.unpack_from(">HH", body)
        if function is Function.READ_HOLDING:
            words = [self.registers[a] for a in range(address, address + count)]
            return bytes([2 * count]) + b"".join(struct.pack(">H", w) for w in words)
        if function is Function.WRITE_SINGLE:
            self.registers[address] = count
        else:
            for i in range(count):
                (self.registers[address + i],) = struct.unpack_from(">H", body, 5 + 2 * i)
        return body[:4]

    def handle(self, frame: bytes) -> bytes | None:
        if len(frame) < 4 or crc16(frame) or frame[0] != self.unit:
            return None
        try:
            return seal(frame[:2] + self.execute(Function(frame[1]), frame[2:-2]))
        except ValueError as e:
            fault, detail = Fault.ILLEGAL_FUNCTION, str(e)
        except KeyError as e:
            fault, detail = Fault.ILLEGAL_ADDRESS, repr(e)
        print(f"   {fault.name} ({fault}): {detail}")
        return seal(bytes((self.unit, frame[1] | 0x80, fault)))


server = Server(0x11)
requests = [
    seal(struct.pack(">BBHH", 0x11, Function.READ_HOLDING, 0x10, 3)),
    seal(struct.pack(">BBHh", 0x11, Function.WRITE_SINGLE, 0x11, -2)),
    seal(struct.pack(">BBHHBf", 0x11, Function.WRITE_MULTIPLE, 0x20, 2, 4, 21.7)),
    seal(bytes.fromhex("11 03 0013 0002")),
    seal(bytes.fromhex("11 2b 0e01 0000")),
    seal(bytes.fromhex("12 03 0010 0001")),
    bytes.fromhex("11 03 0010 0001 dead"),
]
for request in requests:
    print("->", request.hex(" "))
    reply = server.handle(request)
    print("<-", reply.hex(" ").upper() if reply else "(silence)")
print(server.registers)
print(struct.unpack(">f", struct.pack(">2H", server.registers[0x20], server.registers[0x21])))
print(list(Function))
