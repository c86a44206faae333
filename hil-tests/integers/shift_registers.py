# test: every processor
# Loops that become tables, beside near misses that must stay loops.
def forward(crc, byte):
    crc ^= byte
    for _ in range(8):
        crc = (crc << 1 ^ 0x31 if crc & 0x80 else crc << 1) & 0xFF
    return crc


def reflected(crc, byte):
    for bit in range(8):
        if (crc ^ byte >> bit) & 1:
            crc = crc >> 1 ^ 0xEDB88320
        else:
            crc >>= 1
    return crc


def mirrored(byte):
    result = 0
    for _ in range(8):
        result = result << 1 | byte & 1
        byte >>= 1
    return result


def adding(crc, byte):
    crc ^= byte
    for _ in range(8):
        crc = ((crc << 1) + 0x33 if crc & 0x80 else crc << 1) & 0xFF
    return crc


def two_bits(state):
    for _ in range(8):
        state = state >> 1 ^ 0xB4 if state & 3 == 3 else state >> 1
    return state


def signed(state):
    for _ in range(8):
        state = state >> 1 ^ 0x8408 if state & 1 else state >> 1
    return state


small = other = check = 0
large = 0xFFFFFFFF
for byte in range(256):
    small, large, other = forward(small, byte), reflected(large, byte), adding(other, byte)
    check = (check * 31 + mirrored(byte) + two_bits(byte * 201) + signed(byte * 77 - 9000)) & 0xFFFFFF
    if byte % 51 == 0:
        print(small, large, other, check)
