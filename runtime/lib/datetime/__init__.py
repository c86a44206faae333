"""Dates and times. As in `time`, local time is UTC."""

from datetime._checks import MAXYEAR, MINYEAR
from datetime._date import date
from datetime._datetime import datetime
from datetime._time import time
from datetime._timedelta import timedelta
from datetime._zones import UTC, timezone, tzinfo
