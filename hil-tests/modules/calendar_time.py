"""Dates in `time`. Nothing here depends on the time zone."""

import errno
import time


def attempt(action):
    try:
        print(action())
    except (ValueError, TypeError, OverflowError, OSError) as error:
        print(type(error).__name__, error)


CODES = "%a %A %b %B %c|%C %d %D %e %F %g %G %h %H %I %j %k %l %m %M %p %P %r %R %S %T %u %U %V %w %W %x %X %y %Y %%"
for seconds in (0, -1, 951782400, 1104537600, 1230508800, 1709210096, 4107542399, -2208988800):
    date = time.gmtime(seconds)
    print(tuple(date), time.asctime(date))
    print(time.strftime(CODES, date))
    print(time.mktime(time.localtime(seconds)) == seconds)

checksum = 0
for day in range(-150_000, 150_000, 97):
    for field in time.gmtime(day * 86400 + day % 86400):
        checksum = (checksum * 31 + field) % 1_000_003
print(checksum)

date = time.gmtime(86400 * 35 + 3723.9)
print(date, date.tm_year, date.tm_yday, date.tm_gmtoff, date[1:3], len(date), date > time.gmtime(0))
print(time.strftime("%-d %_m %^a %#p %10B %05d %-j %Ey %Od é %q %z %", date))
made = time.struct_time([2024, 2, 29, 12, 0, 0, 3, -1, -1])
print(made, made.tm_zone, isinstance(made, tuple), type(made).__name__, made == (2024, 2, 29, 12, 0, 0, 3, -1, -1))
print(time.mktime((2023, 14, 0, 25, 61, -1, 0, 0, -1)) - time.mktime((2024, 2, 1, 2, 0, 59, 0, 0, -1)))
print(time.strftime("%m %d %j %a", (2000, 0, 0, 0, 0, 0, -1, 0, 0)))
for fields in [(2000, 13, 1, 0, 0, 0, 0, 1, 0), (2000, 1, 1, 24, 0, 0, 0, 1, 0), (2000, 1, 1, 0, 0, 0, -2, 1, 0)]:
    attempt(lambda: time.strftime("%c", fields))
attempt(lambda: time.struct_time(range(8)))
attempt(lambda: time.gmtime(1e18))
attempt(lambda: time.gmtime(float("nan")))
attempt(lambda: time.asctime(tuple(range(3))))
for text, template in [("29 Feb", "%d %b"), ("Fri 2024-03-05 1:2:61", "%a %Y-%m-%d %H:%M:%S"), ("23 060", "%y %j")]:
    print(tuple(time.strptime(text, template)))
parsed = time.strptime("GMT -0130", "%Z %z")
print(parsed.tm_isdst, parsed.tm_zone, parsed.tm_gmtoff, time.strptime(time.asctime(date))[:8] == date[:8])

print(errno.ENOENT, errno.EEXIST, errno.errorcode[errno.EIO], errno.errorcode.get(0), errno.EAGAIN == errno.EWOULDBLOCK)
