# A remote control's NEC codes, as lists of marks and spaces in microseconds.
def pulses_for(address, command, jitter):
    pulses = [9000 + jitter, 4500 - jitter]
    for byte in (address, address ^ 0xFF, command, command ^ 0xFF):
        for bit in range(8):
            pulses += [562 + jitter, (1687 if byte >> bit & 1 else 562) - jitter]
    return pulses


def near(duration, wanted):
    return abs(duration - wanted) < wanted // 4


def decode(pulses):
    if len(pulses) != 66 or not near(pulses[0], 9000) or not near(pulses[1], 4500):
        return None
    word = 0
    for bit, (mark, space) in enumerate(zip(pulses[2::2], pulses[3::2])):
        if not near(mark, 562):
            return None
        if space > 1100:
            word |= 1 << bit
    address, inverse, command, complement = word.to_bytes(4, "little")
    if address ^ inverse != 0xFF or command ^ complement != 0xFF:
        return None
    return address, command


check = 0
for turn in range(1200):
    code = decode(pulses_for(turn & 0xFF, turn * 7 & 0xFF, turn * 13 % 160))
    check = (check * 31 + (1 if code is None else code[0] * 256 + code[1])) & 0xFFFFFF
print(check)
