# test: failed allocations
"""Reassembles SLIP packets from arbitrarily chopped serial reads using a push-style generator."""

from functools import wraps

END, ESC = b"\xc0", b"\xdb"
UNESCAPE = {0xDC: 0xC0, 0xDD: 0xDB}


def primed(generator_function):
    @wraps(generator_function)
    def start(*args, **kwargs):
        generator = generator_function(*args, **kwargs)
        next(generator)
        return generator

    return start


def encode(packet):
    return END + packet.replace(ESC, b"\xdb\xdd").replace(END, b"\xdb\xdc") + END


def read_packet():
    buffer = bytearray()
    while (byte := (yield)) != END[0]:
        if byte == ESC[0]:
            follower = yield
            if follower not in UNESCAPE:
                print(f"  bad escape {follower:#04x} after {buffer}")
            byte = UNESCAPE.get(follower, follower)
        buffer.append(byte)
    return bytes(buffer)


@primed
def decoder(deliver, mtu=64):
    delivered = 0
    try:
        while True:
            packet = yield from read_packet()
            if len(packet) > mtu:
                print("  oversize:", len(packet))
            elif packet:
                deliver(packet)
                delivered += 1
    finally:
        print("decoder closed after", delivered, "packets")


@primed
def running_mean():
    total, n = 0, 0
    mean = 0.0
    while True:
        total += yield mean
        n += 1
        mean = total / n


packets = [b"ping", b"\xc0\xdb\xdc", b'it\'s "ok"\r\n', bytes(range(20)), b"\x00\xff"]
wire = b"".join(map(encode, packets)) + b"ab\xdb\x01c\xc0tail"
print(len(wire), "bytes,", wire.count(END), "delimiters, first escape at", wire.find(ESC))

inbox = []
sink = decoder(inbox.append, mtu=12)
sizes = running_mean()
for offset in range(0, len(wire), 11):
    for byte in wire[offset : offset + 11]:
        sink.send(byte)
    while inbox:
        packet = inbox.pop(0)
        print(offset, packet, packet in packets, sizes.send(len(packet)))
sink.close()
print(decoder.__name__, [len(part) for part in wire.split(END) if part])
