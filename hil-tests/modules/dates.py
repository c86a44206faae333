"""`datetime`."""

from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from lib_report import fails, show

span = timedelta(days=2, hours=-3, milliseconds=1.5)
show(span, str(span), -span, str(-span), abs(-span), span.total_seconds(), timedelta(), bool(timedelta()))
show(timedelta(weeks=0.1, minutes=1e-7), [timedelta(microseconds=n / 2).microseconds for n in range(-3, 6)])
show(
    span * 3, 0.1 * span, span / 7, span / -0.3, span // 7, span / timedelta(hours=1), divmod(span, timedelta(hours=7))
)
show(timedelta.max, timedelta.max.total_seconds(), timedelta.min < span <= span, span == 1, {span: 1}[+span])
fails(lambda: timedelta.max + timedelta.resolution)
fails(lambda: span / 0)

day = date(2024, 2, 29)
show(day, str(day), day + span, day - timedelta(366), day - date.min, day.toordinal(), date.fromordinal(730120))
show(day.weekday(), day.isocalendar(), date(2021, 1, 3).isocalendar().week, date.fromisocalendar(2020, 53, 7))
show(day.ctime(), f"{day:%A %d %B %y, day %j}", day.timetuple(), day.replace(month=3), date.fromtimestamp(-1.5))
fails(lambda: day.replace(year=2023))
fails(lambda: date(0, 1, 1))
fails(lambda: date.max + timedelta(1))

india = timezone(timedelta(hours=5, minutes=30))
moment = datetime(2024, 2, 29, 23, 5, 9, 1200, india)
show(moment, str(moment), moment.timestamp(), moment.astimezone(UTC), moment.utctimetuple(), moment.timetz())
show(moment.strftime("%I:%M %p %f %%f %z %Z"), moment.isoformat(timespec="milliseconds"), moment + span, moment.date())
show(moment == moment.astimezone(UTC), len({moment, moment.astimezone(timezone.min)}), moment == day, timezone.max)
show(
    datetime.utcfromtimestamp(1e9 + 0.0000015),
    datetime.fromtimestamp(-1, india),
    moment - datetime(1, 1, 1, tzinfo=UTC),
)
show(datetime.combine(day, time(1, 2, fold=1)), time(12) < time(12, 0, 1), str(time.max), f"{time(7, 5):%H.%M}")
show(datetime.now(UTC).year > 1969, timezone(timedelta(0)) is UTC, timezone(-span / 4, "odd"), time(1, tzinfo=india))
fails(lambda: moment < moment.replace(tzinfo=None))
fails(lambda: moment - moment.replace(tzinfo=None))
fails(lambda: time(24))
fails(lambda: timezone(span))

for text in (
    "2024-02-29",
    "20240229T0102",
    "2020-W53-7 01:02:03,5Z",
    "2020W01",
    "2024-02-29 01:02 +0100",
    "2024-02-29T01:02:03.1234567-08:00",
):
    show(datetime.fromisoformat(text))
for text in "2024-2-29", "2024-02-30", "2024-02-29T", "2024-02-29T01:2", "2021-W53-1", "2024-02-29T01:02+1":
    fails(lambda: datetime.fromisoformat(text))
show(date.fromisoformat("2024-12-01"), time.fromisoformat("T04:23:01+04:00"))

for text, template in [
    ("2024-2-9 7:05:59.25", "%Y-%m-%d %H:%M:%S.%f"),
    ("thu, 29  FEB 24 12:30 am -05:30", "%a, %d %b %y %I:%M %p %z"),
    ("2024131", "%Y%m%d"),
    ("2023 366", "%Y %j"),
    ("2024 00 Monday", "%Y %U %A"),
    ("2024 10 0", "%Y %W %w"),
    ("2020 53 7 Z UTC", "%G %V %u %z %Z"),
    ("Thu Feb  1 01:02:03 2024 5%", "%c 5%%"),
    ("2024-13-01", "%Y-%m-%d"),
    ("2024-12-32", "%Y-%m-%d"),
    ("02-29", "%m-%d"),
    ("1", "%Q"),
    ("2020", "%G"),
]:
    fails(lambda: show(datetime.strptime(text, template)))


class Summer(tzinfo):
    def utcoffset(self, moment):
        return timedelta(hours=1) + self.dst(moment)

    def dst(self, moment):
        return timedelta(hours=1 if 4 <= moment.month <= 9 else 0)


class Birthday(date):
    def age(self, today):
        return (today - self).days // 365


show([str(datetime(2024, month, 1, tzinfo=UTC).astimezone(Summer())) for month in (1, 7)])
fails(lambda: datetime(2024, 1, 1, tzinfo=Summer()).tzname())
show(Birthday(2000, 1, 1) + timedelta(1), Birthday.fromisoformat("2000-01-01").age(day))
