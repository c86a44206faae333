"""Breaking a value that is too wide into lines.

`column` is where the value starts, `reserved` is how much must fit after it, and `level` is how deep it lies.
"""

from collections import ChainMap, Counter, OrderedDict, UserDict, UserList, UserString, defaultdict, deque
from pprint._flat import Options, SortKey, brackets_of, flat_text, is_open, pairs_of, recursion_text
from types import MappingProxyType, SimpleNamespace
from typing import Any

from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import (
    address_of,
    class_of,
    has_method,
    is_overridden,
    keep_address,
    never_inline,
    shared,
    split,
    tuple_length,
)
from _xc.text.builder import Builder


@shared
class Page:
    def __init__(self, options: Options, indent: int, width: int, is_compact: bool) -> None:
        self.options = options
        self.indent = indent
        self.width = width
        self.is_compact = is_compact
        self.builder = Builder()

    def add(self, text: str) -> None:
        self.builder.add(text)

    @never_inline
    def break_line(self, ending: str, column: int) -> None:
        self.add(ending + "\n" + " " * column)

    @never_inline
    def add_stacked(self, pieces: list[str], column: int, is_enclosed: bool) -> None:
        """Literals that join into one."""
        self.add("(" if is_enclosed else "")
        self.add(("\n" + " " * column).join(pieces))
        self.add(")" if is_enclosed else "")


@split
def add_value(page: Page, subject: Any, column: int, reserved: int, level: int) -> None:
    options = page.options
    can_break = is_breakable(subject)
    if can_break and is_open(options, subject):
        page.add(recursion_text(options, subject))
        return
    text = flat_text(options, subject, level)
    if not can_break or len(text) <= page.width - column - reserved:
        page.add(text)
        return
    options.open_addresses.append(address_of(subject))
    if has_method(subject, "__field_names__"):
        add_dataclass(page, subject, text, column, reserved, level + 1)
    elif isinstance(subject, (set, frozenset, OrderedDict, defaultdict, Counter, deque)) and len(subject) == 0:
        page.add(text)
    else:
        add_broken(page, subject, column, reserved, level + 1)
    options.open_addresses.pop()
    keep_address(subject)


def is_breakable(subject: Any) -> bool:
    if has_method(subject, "_asdict"):
        return False
    if has_method(subject, "__field_names__"):
        return True
    if is_overridden(subject, "__repr__") or has_method(subject, "_member_with"):
        return False
    if isinstance(subject, (dict, list, tuple, set, frozenset, str, bytes, bytearray, deque)):
        return True
    return isinstance(subject, (UserDict, UserList, UserString, MappingProxyType, ChainMap, SimpleNamespace))


def add_broken(page: Page, subject: Any, column: int, reserved: int, level: int) -> None:
    if isinstance(subject, str):
        add_text(page, subject._plain(), column, reserved, level == 1)
    elif isinstance(subject, bytes):
        add_bytes(page, bytes(subject), column, reserved, level == 1)
    elif isinstance(subject, (list, tuple)):
        opener, closer = brackets_of(subject)
        add_items(page, opener, list(subject), closer, column, reserved, level)
    elif class_of(subject) is set:
        add_items(page, "{", sorted(subject, key=SortKey), "}", column, reserved, level)
    elif isinstance(subject, dict) and not isinstance(subject, (OrderedDict, defaultdict, Counter)):
        add_pairs(page, pairs_of(page.options, subject), column, reserved, level)
    elif isinstance(subject, (UserDict, UserList, UserString)):
        add_value(page, subject.data, column, reserved, level - 1)
    elif isinstance(subject, SimpleNamespace):
        name = "namespace" if class_of(subject) is SimpleNamespace else class_of(subject).__name__
        add_labelled(page, name, [(key + "=", item) for key, item in vars(subject).items()], column, reserved, level)
    else:
        name = class_of(subject).__name__
        page.add(name + "(")
        add_arguments(page, subject, column + len(name) + 1, reserved + 1, level)
        page.add(")")


def add_arguments(page: Page, subject: Any, column: int, reserved: int, level: int) -> None:
    """Of a value that is shown as a call of its class."""
    if isinstance(subject, (set, frozenset)):
        add_items(page, "{", sorted(subject, key=SortKey), "}", column, reserved, level)
    elif isinstance(subject, bytearray):
        add_bytes(page, bytes(subject), column, reserved, False)
    elif isinstance(subject, OrderedDict):
        add_value(page, list(subject.items()), column, reserved, level)
    elif isinstance(subject, MappingProxyType):
        add_value(page, subject.copy(), column, reserved, level)
    elif isinstance(subject, Counter):
        add_pairs(page, subject.most_common(), column, reserved, level)
    elif isinstance(subject, defaultdict):
        page.break_line(repr(subject.default_factory) + ",", column)
        add_pairs(page, pairs_of(page.options, subject), column, reserved, level)
    elif isinstance(subject, deque):
        add_items(page, "[", list(subject), "]", column, reserved if subject.maxlen is None else 1, level)
        if subject.maxlen is not None:
            page.break_line(",", column)
            page.add(f"maxlen={subject.maxlen}")
    else:
        stop_unsupported("pprint cannot break a ChainMap into lines")


def add_pairs(page: Page, pairs: Any, column: int, reserved: int, level: int) -> None:
    page.add("{" + " " * (page.indent - 1))
    column += page.indent
    for index, (key, item) in enumerate(pairs):
        if index > 0:
            page.break_line(",", column)
        label = flat_text(page.options, key, level) + ": "
        page.add(label)
        add_value(page, item, column + len(label), reserved + 1 if index == len(pairs) - 1 else 1, level)
    page.add("}")


def add_items(page: Page, opener: str, items: Any, closer: str, column: int, reserved: int, level: int) -> None:
    page.add(opener + " " * (page.indent - 1))
    column += page.indent
    reserved += len(closer)
    # Each item is counted with a comma and a space, and the last on a line needs no space.
    whole_line = left = page.width - column + 1
    shares_line = False
    for index, item in enumerate(items):
        is_last = index == len(items) - 1
        if is_last:
            whole_line, left = whole_line - reserved, left - reserved
        text = flat_text(page.options, item, level) if page.is_compact else ""
        if left < len(text) + 2:
            left, shares_line = whole_line, False
        if shares_line:
            page.add(", ")
        elif index > 0:
            page.break_line(",", column)
        shares_line = page.is_compact and left >= len(text) + 2
        if shares_line:
            left -= len(text) + 2
            page.add(text)
        else:
            add_value(page, item, column, reserved if is_last else 1, level)
    page.add(closer)


def add_dataclass(page: Page, subject: Any, text: str, column: int, reserved: int, level: int) -> None:
    """Only its `repr` tells which fields it shows, and whether it shows them in the usual way."""
    cls, names, items = class_of(subject), subject.__field_names__(), subject.__field_values__()
    if is_overridden(subject, "__repr__") and not text.startswith(cls.__qualname__ + "("):
        page.add(text)
        return
    rest, shown = text[len(cls.__qualname__) + 1 :], []
    if tuple_length(items) > 0:
        for name, item in zip(names, items):
            part = name + "=" + repr(item)
            if rest.startswith((part + ", ", part + ")")):
                shown.append((name + "=", item))
                rest = rest[len(part) + 2 :]
    if rest not in ("", ")"):
        page.add(text)
        return
    add_labelled(page, cls.__name__, shown, column, reserved, level)


def add_labelled(page: Page, name: str, shown: Any, column: int, reserved: int, level: int) -> None:
    page.add(name + "(")
    column += len(name) + 1
    for index, (label, item) in enumerate(shown):
        if index > 0:
            page.break_line(",", column)
        page.add(label)
        add_value(page, item, column + len(label), reserved if index == len(shown) - 1 else 1, level)
    page.add(")")


def add_text(page: Page, text: str, column: int, reserved: int, is_outermost: bool) -> None:
    room, reserved = page.width - column - is_outermost, reserved + is_outermost
    lines, pieces = text.splitlines(True), []
    for index, line in enumerate(lines):
        after = reserved if index == len(lines) - 1 else 0
        if len(repr(line)) <= room - after:
            pieces.append(repr(line))
        else:
            pieces += packed(words_of(line), room, after)
    if len(pieces) <= 1:
        page.add(repr(text))
    else:
        page.add_stacked(pieces, column + is_outermost, is_outermost)


def words_of(line: str) -> list[str]:
    """Each with the spaces after it."""
    words, word = [], ""
    for letter in line:
        if word[-1:].isspace() and not letter.isspace():
            words.append(word)
            word = ""
        word += letter
    return words + [word]


def add_bytes(page: Page, data: bytes, column: int, reserved: int, is_outermost: bool) -> None:
    if len(data) <= 4:
        page.add(repr(data))
        return
    groups = [data[start : start + 4] for start in range(0, len(data), 4)]
    # CPython leaves room after the last group only if that is a short one.
    after = reserved + is_outermost if len(data) % 4 else 0
    page.add_stacked(packed(groups, page.width - column - is_outermost, after), column + is_outermost, is_outermost)


def packed(parts: Any, room: int, reserved: int) -> list[str]:
    """The `repr`s of runs of the parts, each as long as fits."""
    pieces, run = [], parts[0]
    for index in range(1, len(parts)):
        if len(repr(run + parts[index])) > room - (reserved if index == len(parts) - 1 else 0):
            pieces.append(repr(run))
            run = parts[index]
        else:
            run += parts[index]
    return pieces + [repr(run)]
