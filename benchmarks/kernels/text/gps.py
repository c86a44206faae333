# A GPS receiver's sentences, checked and taken apart.
BODIES = [
    "GPGGA,092750,5321.6802,N,00630.3372,W,1,8,103,617",
    "GPRMC,092751,A,5321.6811,N,00630.3371,W,6,317",
    "GPGSV,3,1,11,10,63,137,17,07,61,098,15",
]


def checksum(body):
    total = 0
    for letter in body:
        total ^= ord(letter)
    return total


def angle(text, side):
    whole, fraction = text.split(".")
    minutes = int(whole[:-2]) * 600000 + int(whole[-2:]) * 10000 + int(fraction)
    return -minutes if side in "SW" else minutes


def parse(line):
    body, _, given = line.strip()[1:].partition("*")
    if checksum(body) != int(given, 16):
        return -1
    fields = body.split(",")
    if fields[0] == "GPGGA":
        return angle(fields[2], fields[3]) + angle(fields[4], fields[5]) + int(fields[7])
    if fields[0] == "GPRMC" and fields[2] == "A":
        return angle(fields[3], fields[4]) + int(fields[7])
    return 0


lines = [f"${body}*{checksum(body):02X}\r\n" for body in BODIES]
check = 0
for turn in range(1500):
    check = (check * 31 + parse(lines[turn % 3])) & 0xFFFFFF
print(check)
