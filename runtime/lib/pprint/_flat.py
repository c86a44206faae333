"""A value on one line: its `repr`, but with dicts in order and deep levels left out."""

from collections import Counter, OrderedDict, defaultdict
from typing import Any

from _xc.intrinsics import address_of, class_of, has_method, is_overridden, keep_address, make, shared, split, value


@shared
class Options:
    def __init__(self, depth: int, sorts_dicts: bool, groups_digits: bool) -> None:
        self.depth = depth
        self.sorts_dicts = sorts_dicts
        self.groups_digits = groups_digits
        # The addresses of the containers that are being shown.
        self.open_addresses = []
        self.is_readable = True
        self.is_recursive = False


@value
class SortKey:
    """Values that have no order go by the names of their classes."""

    _key: Any

    def __new__(cls, key: Any) -> Any:
        return make(SortKey, key)

    def __lt__(self, other: Any) -> bool:
        try:
            return bool(self._key < other._key)
        except TypeError:
            return repr(class_of(self._key)) < repr(class_of(other._key))


def pairs_of(options: Options, mapping: Any) -> Any:
    pairs = list(mapping.items())
    if options.sorts_dicts:
        pairs.sort(key=lambda pair: SortKey(pair[0]))
    return pairs


def is_plain_container(subject: Any) -> bool:
    if is_overridden(subject, "__repr__") or isinstance(subject, (Counter, OrderedDict, defaultdict)):
        return False
    return isinstance(subject, (dict, list, tuple)) and not has_method(subject, "_asdict")


def brackets_of(container: Any) -> tuple[str, str]:
    if isinstance(container, tuple):
        return "(", ",)" if len(container) == 1 else ")"
    return ("[", "]") if isinstance(container, list) else ("{", "}")


@split
def flat_text(options: Options, subject: Any, level: int) -> str:
    if class_of(subject) is int and options.groups_digits:
        return f"{subject:_d}"
    if not is_plain_container(subject):
        text = repr(subject)
        options.is_readable = options.is_readable and text != "" and not text.startswith("<")
        return text
    opener, closer = brackets_of(subject)
    if len(subject) == 0:
        return opener + closer
    if 0 < options.depth <= level:
        options.is_readable = False
        return opener + "..." + closer
    if is_open(options, subject):
        return recursion_text(options, subject)
    options.open_addresses.append(address_of(subject))
    if isinstance(subject, dict):
        pairs = pairs_of(options, subject)
        parts = [flat_text(options, key, level + 1) + ": " + flat_text(options, item, level + 1) for key, item in pairs]
    else:
        parts = [flat_text(options, item, level + 1) for item in subject]
    options.open_addresses.pop()
    keep_address(subject)
    return opener + ", ".join(parts) + closer


def is_open(options: Options, subject: Any) -> bool:
    """A tuple or a string has no address of its own."""
    return not isinstance(subject, (tuple, str, bytes)) and address_of(subject) in options.open_addresses


def recursion_text(options: Options, subject: Any) -> str:
    options.is_readable, options.is_recursive = False, True
    return f"<Recursion on {class_of(subject).__name__} with id={address_of(subject)}>"
