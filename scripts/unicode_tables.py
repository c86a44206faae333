"""Writes runtime/lib/_xc/unicode/tables.py from what the running CPython 3.11 knows of Unicode."""

import sys
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path

OUTPUT = Path(__file__).parent.parent / "runtime/lib/_xc/unicode/tables.py"
FIRST = 0x80
CHARACTERS = [chr(code) for code in range(FIRST, sys.maxunicode + 1)]


def main() -> None:
    if sys.version_info[:2] != (3, 11):
        sys.exit("xc follows CPython 3.11, so run this with that version")
    tables = {name: runs(test) for name, test in CLASSES.items()}
    for name, (convert, base) in MAPPINGS.items():
        changes = {ord(c): convert(c) for c in CHARACTERS if convert(c) != base(c)}
        tables[name + "_SHIFTS"] = shifts({code: ord(text) for code, text in changes.items() if len(text) == 1})
        tables[name + "_EXPANSIONS"] = expansions({code: text for code, text in changes.items() if len(text) > 1})
    header = f'"""Unicode {unicodedata.unidata_version} beyond ASCII. Written by scripts/unicode_tables.py."""\n\n'
    OUTPUT.write_text(header + "".join(definition(name, packed(numbers)) for name, numbers in tables.items()))


def is_case_ignorable(character: str) -> bool:
    """CPython shows this property only in where it puts a final sigma."""
    return ("a" + character + "Σ").lower()[-1] == "ς" and (character + "Σ").lower()[-1] == "σ"


CLASSES: dict[str, Callable[[str], bool]] = {
    "LETTERS": str.isalpha,
    "DECIMALS": str.isdecimal,
    "DIGITS": str.isdigit,
    "NUMERICS": str.isnumeric,
    "LOWER_CASE": str.islower,
    "UPPER_CASE": str.isupper,
    "TITLE_CASE": lambda character: character.istitle() and not character.isupper(),
    "CASE_IGNORABLE": is_case_ignorable,
    "PRINTABLE": str.isprintable,
    "NAME_STARTS": str.isidentifier,
    "NAME_PARTS": lambda character: ("a" + character).isidentifier(),
}

# Each mapping is stored as its differences from another.
MAPPINGS = {
    "UPPER": (str.upper, str),
    "LOWER": (str.lower, str),
    "TITLE": (str.title, str.upper),
    "FOLD": (str.casefold, str.lower),
}


def runs(test: Callable[[str], bool]) -> list[int]:
    """The lengths of the runs of codes outside and inside the class, in turn."""
    lengths, inside, start = [], False, FIRST
    for character in CHARACTERS:
        if test(character) != inside:
            lengths.append(ord(character) - start)
            inside, start = not inside, ord(character)
    return lengths


def shifts(mapping: dict[int, int]) -> list[int]:
    """For each group of codes that move alike: its distance from the last group, its reach and step, its first image."""
    groups: list[list[int]] = []
    for code, image in mapping.items():
        group = groups[-1] if groups else None
        if group and image - code == mapping[group[0]] - group[0]:
            step = code - group[-1]
            if step <= 2 and (len(group) == 1 or step == group[1] - group[0]):
                group.append(code)
                continue
        groups.append([code])
    numbers, previous = [], 0
    for group in groups:
        alternates = len(group) > 1 and group[1] - group[0] == 2
        numbers += [group[0] - previous, (group[-1] - group[0]) * 2 + alternates, mapping[group[0]]]
        previous = group[0]
    return numbers


def expansions(mapping: dict[int, str]) -> list[int]:
    """For each code: its distance from the last, and its three images, of which the last may be 0."""
    numbers, previous = [], 0
    for code, text in mapping.items():
        numbers += [code - previous, *map(ord, text.ljust(3, "\0"))]
        previous = code
    return numbers


def packed(numbers: Iterable[int]) -> bytes:
    """Seven bits to a byte, the highest first. The top bit says that more follow."""
    data = bytearray()
    for number in numbers:
        data += bytes(0x80 | number >> shift & 0x7F for shift in (14, 7) if number >> shift)
        data.append(number & 0x7F)
    return bytes(data)


def definition(name: str, data: bytes) -> str:
    rows = ['b"' + "".join(f"\\x{byte:02x}" for byte in data[at : at + 28]) + '"' for at in range(0, len(data), 28)]
    if len(rows) == 1 and len(f"{name} = {rows[0]}") <= 120:
        return f"{name} = {rows[0]}\n"
    return f"{name} = (\n" + "".join(f"    {row}\n" for row in rows) + ")\n"


if __name__ == "__main__":
    main()
