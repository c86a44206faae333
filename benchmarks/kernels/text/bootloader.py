# Intel HEX records, written, checked and copied into a page of flash.
def record(address, data):
    body = bytes([len(data), address >> 8, address & 0xFF, 0]) + data
    return ":" + (body + bytes([-sum(body) & 0xFF])).hex().upper()


def load(line, page):
    if not line.startswith(":"):
        return False
    raw = bytes.fromhex(line[1:])
    if sum(raw) & 0xFF or len(raw) != raw[0] + 5:
        return False
    address = raw[1] << 8 | raw[2]
    page[address : address + raw[0]] = raw[4:-1]
    return True


image = bytes((index * index + 3) & 0xFF for index in range(300))
page = bytearray(1024)
check = 0
for turn in range(1000):
    start = turn * 7 % 280
    loaded = load(record(turn * 16 % 1024, image[start : start + 16]), page)
    check = (check * 31 + loaded + page[turn]) & 0xFFFFFF
print(check)
