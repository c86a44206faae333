# test: every processor, failed allocations
"""Converts between Unix time, calendar dates and the BCD registers of a real-time clock."""

WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
MONTH_DAYS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]

Date = tuple[int, int, int]


def is_leap(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def month_length(year: int, month: int) -> int:
    return MONTH_DAYS[month - 1] + (month == 2 and is_leap(year))


def to_date(days: int) -> Date:
    year = 1970
    while days < 0:
        year -= 1
        days += 365 + is_leap(year)
    month = 1
    while days >= month_length(year, month):
        days -= month_length(year, month)
        year, month = year + month // 12, month % 12 + 1
    return year, month, days + 1


def to_days(date: Date) -> int:
    year, month, day = date
    if day < 1 or day > month_length(year, month):
        raise ValueError(f"no day {day} in {year}-{month:02d}")
    y = year - 1
    before = 365 * y + y // 4 - y // 100 + y // 400 - 719162
    return before + sum([month_length(year, m) for m in range(1, month)]) + day - 1


def timestamp(seconds: int, offset_minutes: int = 0) -> str:
    days, rest = divmod(seconds + 60 * offset_minutes, 86400)
    year, month, day = to_date(days)
    clock = f"{rest // 3600:02d}:{rest // 60 % 60:02d}:{rest % 60:02d}"
    return f"{WEEKDAYS[(days + 3) % 7]} {year}-{month:02d}-{day:02d} {clock}"


def from_bcd(byte: int) -> int:
    return (byte >> 4) * 10 + (byte & 15)


def read_clock(registers: bytes) -> int:
    second, minute, hour, day, month, year = [from_bcd(b) for b in registers]
    return to_days((2000 + year, month, day)) * 86400 + hour * 3600 + minute * 60 + second


def main() -> None:
    for t in [0, -1, 951782400, 2**31 - 1, 2**31, -(2**31), 4107542400]:
        print(f"{t:>12}", timestamp(t), timestamp(t, offset_minutes=-210), sep="  ")
    for dump in [b"\x59\x59\x23\x29\x02\x24", b"\x00\x30\x12\x29\x02\x23", b"\x00\x00\x00\x01\x13\x25"]:
        try:
            value = read_clock(dump)
            value = timestamp(value + 1)
            print("one second later:", value)
        except ValueError as e:
            print("clock not set:", e)
        except IndexError as e:
            print("bad month:", e)
    print(to_date(to_days((2100, 3, 1)) - 1) == (2100, 2, 28))


if __name__ == "__main__":
    main()
