"""The paths that match a pattern of the shell's."""

import os
from fnmatch import fnmatchcase
from typing import Any

from _xc.intrinsics import fresh

_WILD = "*?["


@fresh
def glob(pathname: Any, *, root_dir: Any = None, recursive: Any = False, include_hidden: Any = False) -> Any:
    return list(iglob(pathname, root_dir=root_dir, recursive=recursive, include_hidden=include_hidden))


def iglob(pathname: Any, *, root_dir: Any = None, recursive: Any = False, include_hidden: Any = False) -> Any:
    search = _Search("" if root_dir is None else os.fspath(root_dir), bool(recursive), bool(include_hidden))
    return (path for path in search.matches(os.fspath(pathname)) if path)


def has_magic(s: str) -> bool:
    return any(letter in _WILD for letter in s)


def escape(pathname: str) -> str:
    return "".join(f"[{letter}]" if letter in _WILD else letter for letter in pathname)


class _Search:
    def __init__(self, root: str, recursive: bool, include_hidden: bool) -> None:
        self._root, self._recursive, self._include_hidden = root, recursive, include_hidden

    def matches(self, pattern: str) -> list[str]:
        head, part = os.path.split(pattern)
        folders = self.matches(head) if has_magic(head) else [head]
        return [os.path.join(folder, name) for folder in folders for name in self._names_like(folder, part)]

    def _names_like(self, folder: str, part: str) -> list[str]:
        place = os.path.join(self._root, folder) or "."
        if not os.path.isdir(place):
            return []
        if not has_magic(part):
            return [part] if os.path.lexists(os.path.join(place, part)) else []
        if part == "**" and self._recursive:
            return ["", *self._descendants(place)]
        return [name for name in self._listed(place, part.startswith(".")) if fnmatchcase(name, part)]

    def _descendants(self, place: str) -> list[str]:
        found = []
        for name in self._listed(place, False):
            found.append(name)
            found += [os.path.join(name, inner) for inner in self._descendants(os.path.join(place, name))]
        return found

    def _listed(self, place: str, wants_hidden: bool) -> list[str]:
        try:
            return [name for name in os.listdir(place) if wants_hidden or self._include_hidden or name[0] != "."]
        except OSError:
            return []
