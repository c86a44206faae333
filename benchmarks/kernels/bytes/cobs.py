# Consistent overhead byte stuffing, there and back.
def encode(data):
    out = bytearray([0])
    code_at = 0
    for byte in data:
        if byte:
            out.append(byte)
        else:
            out[code_at] = len(out) - code_at
            code_at = len(out)
            out.append(0)
    out[code_at] = len(out) - code_at
    return bytes(out)


def decode(frame):
    out = bytearray()
    index = 0
    while index < len(frame):
        code = frame[index]
        out.extend(frame[index + 1 : index + code])
        index += code
        if index < len(frame):
            out.append(0)
    return out


message = bytearray(64)
check = 0
for turn in range(1000):
    message[turn * 5 % 64] = turn * 37 % 251 if turn % 7 else 0
    frame = encode(message)
    check = (check * 31 + frame[0] + (decode(frame) == message)) & 0xFFFFFF
print(check)
