"""Reads a date and a time by the codes of `strftime`, in the C locale."""

from datetime._checks import checked_date
from datetime._iso import DIGITS, days_from_iso_week, number_of
from datetime._timedelta import SECOND, duration
from datetime._zones import timezone
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import shared
from _xc.system.calendar import DAY_NAMES, MONTH_NAMES, date_from_days, days_from_date, end_of_run, parts_of, weekday_of

SPACES = " \t\n\r\v\f"

# The least and the most digits, and the least and the greatest value.
_NUMBERS = {
    "Y": (4, 4, 0, 9999),
    "G": (4, 4, 0, 9999),
    "y": (2, 2, 0, 99),
    "m": (1, 2, 1, 12),
    "d": (1, 2, 1, 31),
    "j": (1, 3, 1, 366),
    "H": (1, 2, 0, 23),
    "I": (1, 2, 1, 12),
    "M": (1, 2, 0, 59),
    "S": (1, 2, 0, 61),
    "f": (1, 6, 0, 999_999),
    "U": (1, 2, 0, 53),
    "W": (1, 2, 0, 53),
    "V": (1, 2, 0, 53),
    "w": (1, 1, 0, 6),
    "u": (1, 1, 1, 7),
}


def read_formatted(text: str, template: str) -> Any:
    """The arguments of `datetime`."""
    reading = read_whole(text, template)
    return *reading.date(), *reading.clock(), reading.zone()


def read_whole(text: str, template: str) -> Any:
    reading = _Reading(text, template)
    end = reading.match(0, 0)
    if end < 0:
        fail(ValueError, f"time data {text!r} does not match format {template!r}")
    if end < len(text):
        fail(ValueError, "unconverted data remains: " + text[end:])
    return reading


def _steps_of(template: str) -> Any:
    """Each is a code after its `%`, a space for any white space, or a character to be matched."""
    steps, index = [], 0
    while index < len(template):
        character, code = template[index], template[index + 1 : index + 2]
        if character in SPACES:
            steps.append(" ")
            index = end_of_run(template, index, SPACES)
            continue
        index += 2 if character == "%" else 1
        if character != "%" or code == "%":
            steps.append(character)
        elif code == "":
            fail(ValueError, f"stray % in format '{template}'")
        elif code in "cxX":
            steps += _steps_of(parts_of(code).replace("%e", "%d"))
        elif code in _NUMBERS or code in "aAbBpzZ":
            steps.append("%" + code)
        else:
            fail(ValueError, f"'{code}' is a bad directive in format '{template}'")
    return steps


def _names_for(code: str) -> Any:
    names = (
        DAY_NAMES if code in "aA" else MONTH_NAMES if code in "bB" else "AM PM" if code == "p" else "UTC GMT"
    ).split()
    return [name[:3] for name in names] if code in "ab" else names


def _is_alike(first: str, second: str) -> bool:
    return first.encode().lower() == second.encode().lower()


@shared
class _Reading:
    def __init__(self, text: str, template: str) -> None:
        self.text = text
        self.steps = _steps_of(template)
        self.found = {}
        self.zone_name = ""

    def match(self, step: int, index: int) -> int:
        """Where the steps from this one end, or -1. A number gives up digits if what follows needs them."""
        text, steps = self.text, self.steps
        while step < len(steps) and len(steps[step]) == 1:
            if steps[step] == " ":
                end = end_of_run(text, index, SPACES)
            else:
                end = index + 1 if _is_alike(text[index : index + 1], steps[step]) else index
            if end == index:
                return -1
            step, index = step + 1, end
        if step == len(steps):
            return index
        code = steps[step][1]
        for number, end in self.choices(code, index):
            last = self.match(step + 1, end)
            if last >= 0:
                self.note(code, number, text[index:end])
                return last
        return -1

    def choices(self, code: str, index: int) -> Any:
        """Each value that the code could have here, and where it ends."""
        text = self.text
        if code == "z":
            return self.offsets(index)
        if code not in _NUMBERS:
            names = enumerate(_names_for(code))
            return [(n, index + len(name)) for n, name in names if _is_alike(text[index : index + len(name)], name)]
        shortest, longest, least, most = _NUMBERS[code]
        if code == "d" and text[index : index + 1] == " ":
            index, longest = index + 1, 1
        ends = range(min(end_of_run(text, index, DIGITS), index + longest), index + shortest - 1, -1)
        return [(number, end) for end in ends if least <= (number := number_of(text[index:end])) <= most]

    def offsets(self, index: int) -> Any:
        text, sign = self.text, self.text[index : index + 1]
        choices = [(0, index + 1)] if sign == "Z" else []
        if sign not in ("+", "-"):
            return choices
        size, start, direction = 0, index + 1, -1 if sign == "-" else 1
        colon = ":" if text[start + 2 : start + 3] == ":" else ""
        for unit in 3600, 60, 1:
            if end_of_run(text, start, DIGITS) < start + 2 or (unit != 3600 and text[start] > "5"):
                return choices
            size += number_of(text[start : start + 2]) * unit * SECOND
            index = start + 2
            if unit != 3600:
                choices.insert(0, (direction * size, index))
            if unit != 1 and not text.startswith(colon, index):
                return choices
            start = index + len(colon)
        end = min(end_of_run(text, index + 1, DIGITS), index + 7)
        if text[index : index + 1] == "." and end > index + 1:
            choices.insert(0, (direction * (size + number_of((text[index + 1 : end] + "00000")[:6])), end))
        return choices

    def note(self, code: str, number: int, text: str) -> None:
        """Keeps each field under one code. The steps come here last first, and a later one wins."""
        match code:
            case "y":
                code, number = "Y", number + (2000 if number <= 68 else 1900)
            case "b" | "B":
                code, number = "m", number + 1
            case "a" | "A":
                code, number = "u", number + 1
            case "w":
                code, number = "u", number or 7
            case "f":
                number *= 10 ** (6 - len(text))
            case "Z":
                self.zone_name = text
        self.found.setdefault(code, number)

    def date(self) -> Any:
        found = self.found
        self.check_iso_codes()
        year = found.get("Y", 1900)
        if "j" in found:
            return date_from_days(days_from_date(year, 1, found["j"]))
        if "u" in found and ("U" in found or "W" in found):
            # The weeks of `%U` begin on Sunday, and those of `%W` on Monday.
            shift = 1 if "U" in found else 0
            first = days_from_date(year, 1, 1)
            lead, week = (weekday_of(first) + shift) % 7, found["U" if shift else "W"]
            start = -lead if week == 0 else -lead % 7 + 7 * (week - 1)
            return date_from_days(first + start + (found["u"] - 1 + shift) % 7)
        if "u" in found and "G" in found and "V" in found:
            return date_from_days(days_from_iso_week(found["G"], 1, found["u"]) + 7 * (found["V"] - 1))
        return checked_date(year, found.get("m", 1), found.get("d", 1))

    def check_iso_codes(self) -> None:
        found, weekday = self.found, "a weekday directive ('%A', '%a', '%w', or '%u')."
        if "G" in found and "Y" not in found:
            if "V" not in found or "u" not in found:
                fail(ValueError, "ISO year directive '%G' must be used with the ISO week directive '%V' and " + weekday)
            if "j" in found:
                complaint = "Day of the year directive '%j' is not compatible with ISO year directive '%G'."
                fail(ValueError, complaint + " Use '%Y' instead.")
        elif "V" in found and "U" not in found and "W" not in found:
            if "u" not in found:
                fail(ValueError, "ISO week directive '%V' must be used with the ISO year directive '%G' and " + weekday)
            complaint = "ISO week directive '%V' is incompatible with the year directive '%Y'."
            fail(ValueError, complaint + " Use the ISO year '%G' instead.")

    def clock(self) -> Any:
        found = self.found
        hour = found["I"] % 12 + 12 * found.get("p", 0) if "I" in found else found.get("H", 0)
        return hour, found.get("M", 0), found.get("S", 0), found.get("f", 0)

    def zone(self) -> Any:
        if "z" not in self.found:
            return None
        offset = duration(0, self.found["z"])
        return timezone(offset, self.zone_name) if self.zone_name else timezone(offset)
