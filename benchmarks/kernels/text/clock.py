# A real-time clock's registers in BCD, set from a count of seconds and read back as a timestamp.
DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def to_bcd(number):
    return number // 10 << 4 | number % 10


def from_bcd(code):
    return (code >> 4) * 10 + (code & 15)


def split_time(seconds):
    minutes, second = divmod(seconds, 60)
    hours, minute = divmod(minutes, 60)
    day, hour = divmod(hours, 24)
    month = 0
    while day >= DAYS[month]:
        day -= DAYS[month]
        month += 1
    return second, minute, hour, day + 1, month + 1, 25


def timestamp(registers):
    second, minute, hour, day, month, year = [from_bcd(code) for code in registers]
    return f"{2000 + year}-{month:02d}-{day:02d} {hour:02d}:{minute:02d}:{second:02d}"


check = 0
for turn in range(1000):
    registers = bytes([to_bcd(field) for field in split_time(turn * 31013)])
    for byte in timestamp(registers).encode():
        check = (check * 31 + byte) & 0xFFFFFF
print(check)
