# test: failed allocations
"""Builds and dissects an IPv4/UDP datagram in place inside one transmit buffer."""

import struct
from dataclasses import dataclass

IP_FORMAT = "!BBHHHBBH4s4s"
IP_SIZE = struct.calcsize(IP_FORMAT)


class Address:
    def __init__(self, dotted: str) -> None:
        self.packed = bytes(map(int, dotted.split(".")))

    def __int__(self) -> int:
        return int.from_bytes(self.packed, "big")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Address) and self.packed == other.packed

    def __hash__(self) -> int:
        return hash(self.packed)

    def __str__(self) -> str:
        return ".".join(str(b) for b in self.packed)

    def within(self, network: "Address", prefix: int) -> bool:
        return (int(self) ^ int(network)) >> (32 - prefix) == 0


@dataclass(slots=True)
class Endpoint:
    address: Address
    port: int

    def __post_init__(self) -> None:
        if self.port not in range(1, 65536):
            raise ValueError(f"port {self.port} out of range")


def checksum(view: memoryview) -> int:
    total = sum(word for (word,) in struct.iter_unpack("!H", view))
    while total >> 16:
        total = (total & 0xFFFF) + (total >> 16)
    return ~total & 0xFFFF


def build(buffer: bytearray, source: Endpoint, target: Endpoint, payload: bytes) -> memoryview:
    view = memoryview(buffer)[: IP_SIZE + 8 + len(payload)]
    ip, udp = view[:IP_SIZE], view[IP_SIZE:]
    struct.pack_into(
        IP_FORMAT, ip, 0, 0x45, 0, len(view), 0x1C46, 0x4000, 64, 17, 0, source.address.packed, target.address.packed
    )
    ip[10:12] = checksum(ip).to_bytes(2, "big")
    struct.pack_into("!4H", udp, 0, source.port, target.port, len(udp), 0)
    udp[8:] = payload
    return view


tx = bytearray(64)
sensor, collector = Endpoint(Address("192.0.2.17"), 49152), Endpoint(Address("198.51.100.4"), 5683)
packet = build(tx, sensor, collector, struct.pack("<qd?xh", -(10**12), 21.625, True, -300))
for offset in range(0, len(packet), 16):
    print(f"{offset:04x}", packet[offset : offset + 16].hex(" ", 2))

first, _, length, ident, flags, ttl, protocol, check, src, dst = struct.unpack_from(IP_FORMAT, packet)
print(divmod(first, 16), length, hex(ident), flags >> 13, ttl, protocol, hex(check), list(src), dst)
print("payload", struct.unpack("<qd?xh", packet[28:]))
print("header ok:", checksum(packet[:IP_SIZE]) == 0)
packet[8] -= 1
print("after a hop:", tx[8], hex(checksum(packet[:IP_SIZE])), packet[-2:].tolist(), packet[12:16].tobytes())

arp = {Address("192.0.2.1"): "02:00:00:aa:00:01", sensor.address: "02:00:00:aa:00:11"}
for host in map(Address, ["192.0.2.17", "192.0.2.200", "198.51.100.4"]):
    print(host, int(host), host.within(Address("192.0.2.0"), 25), arp.get(host, "unresolved"), host != sensor.address)

try:
    Endpoint(sensor.address, 0)
except ValueError as e:
    print(e)
try:
    Address("192.0.2.256")
except ValueError as e:
    print(e)
