# MQTT's PUBLISH packets, built and read back, and their topics matched against filters.
import struct

TOPICS = [b"home/kitchen/temperature", b"home/hall/motion", b"garden/pump/state", b"home/kitchen/light/level"]
FILTERS = [b"home/+/temperature", b"garden/#", b"home/kitchen/#"]


def publish(topic, payload):
    packet = bytearray(b"\x30")
    size = 2 + len(topic) + len(payload)
    while size > 0x7F:
        packet.append(size & 0x7F | 0x80)
        size >>= 7
    packet.append(size)
    packet += struct.pack("!H", len(topic))
    packet += topic
    packet += payload
    return packet


def parse(packet):
    offset = 2 if packet[1] < 0x80 else 3
    (length,) = struct.unpack_from("!H", packet, offset)
    return bytes(packet[offset + 2 : offset + 2 + length]), packet[offset + 2 + length :]


def matches(pattern, topic):
    wanted, levels = pattern.split(b"/"), topic.split(b"/")
    for index, part in enumerate(wanted):
        if part == b"#":
            return True
        if index == len(levels) or (part != b"+" and part != levels[index]):
            return False
    return len(wanted) == len(levels)


readings = bytes(range(200))
check = 0
for turn in range(800):
    topic, payload = parse(publish(TOPICS[turn % 4], readings[: 1 + turn * 11 % 150]))
    hits = sum(matches(pattern, topic) for pattern in FILTERS)
    check = (check * 31 + hits + payload[-1]) & 0xFFFFFF
print(check)
