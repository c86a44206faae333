# Pack 200 telemetry records into a frame and unpack them again, 200 times.
import struct

RECORD = "<IhHB"
SIZE = struct.calcsize(RECORD)


def encode(frame, count, seed):
    for i in range(count):
        seed = (seed * 1237 + 12345) & 0xFFFFF
        struct.pack_into(RECORD, frame, i * SIZE, seed * 4000, (seed >> 8) - 2048, seed & 0xFFFF, i)
    return seed


def decode(frame, count, check):
    for i in range(count):
        time, level, flags, channel = struct.unpack_from(RECORD, frame, i * SIZE)
        check = (check * 31 + (time >> 12) + level + (flags ^ channel)) & 0xFFFFFF
    return check


def main():
    frame = bytearray(200 * SIZE)
    seed = 1
    check = 0
    for _ in range(200):
        seed = encode(frame, 200, seed)
        check = decode(frame, 200, check)
    print(check)


main()
