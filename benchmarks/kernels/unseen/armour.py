# Base64 for a link that carries only text.
ALPHABET = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def encode(data):
    out = bytearray()
    for start in range(0, len(data), 3):
        chunk = data[start : start + 3]
        missing = 3 - len(chunk)
        group = 0
        for byte in chunk + b"\0" * missing:
            group = (group << 8 | byte) & 0xFFFFFF
        for shift in (18, 12, 6, 0)[: 4 - missing]:
            out.append(ALPHABET[group >> shift & 63])
        out.extend(b"=" * missing)
    return out


check = 0
for turn in range(800):
    payload = bytes((turn + step * 11) & 255 for step in range(20 + turn % 30))
    for letter in encode(payload):
        check = (check * 31 + letter) & 0xFFFFFF
print(check)
