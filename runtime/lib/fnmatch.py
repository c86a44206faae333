"""The shell's patterns for names."""

from typing import Any

from _xc.intrinsics import fresh


def fnmatchcase(name: str, pat: str) -> bool:
    # After a mismatch only the latest star takes another character, so the time is at most quadratic.
    taken = place = 0
    star = star_taken = -1
    while taken < len(name):
        if pat[place : place + 1] == "*":
            place += 1
            star, star_taken = place, taken
        elif (following := _after_match(pat, place, name[taken])) >= 0:
            place, taken = following, taken + 1
        elif star >= 0:
            star_taken += 1
            place, taken = star, star_taken
        else:
            return False
    return not pat[place:].strip("*")


def _after_match(pattern: str, place: int, letter: str) -> int:
    """Where the pattern goes on, or -1 if its item at this place does not match the letter."""
    item = pattern[place : place + 1]
    is_negated = pattern[place + 1 : place + 2] == "!"
    first = place + 1 + is_negated
    end = pattern.find("]", first + 1) if item == "[" else -1
    if end < 0:
        return place + 1 if item == "?" or item == letter else -1
    return end + 1 if _is_among(letter, pattern[first:end]) != is_negated else -1


def _is_among(letter: str, members: str) -> bool:
    index = 0
    while index < len(members):
        last = index + 2 if index + 2 < len(members) and members[index + 1] == "-" else index
        if members[index] <= letter <= members[last]:
            return True
        index = last + 1
    return False


fnmatch = fnmatchcase


@fresh
def filter(names: Any, pat: str) -> Any:
    return [name for name in names if fnmatchcase(name, pat)]
