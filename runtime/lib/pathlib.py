"""Paths as objects."""

import os
from fnmatch import fnmatchcase as _matches
from os.path import _parts, _root, _text
from typing import Any

from _xc.containers.sequences import Ordered
from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, Const, allocate, class_of, fresh, has_method, shared
from _xc.model.comparisons import order_items


@shared
class PurePosixPath(Ordered):
    """`_path` has no empty part and no `.`, so it is empty for the current folder."""

    _is_its_own_copy = True

    def __init__(self, *segments: Any) -> None:
        self._path = _tidied(os.path.join("", *segments))

    def _like(self, path: str) -> Any:
        result = allocate(class_of(self))
        result._path = _tidied(path)
        return result

    def __str__(self) -> str:
        return self._path or "."

    __fspath__ = as_posix = __str__

    def __repr__(self) -> str:
        return f"{class_of(self).__name__}({self._path or '.'!r})"

    def __eq__(self, other: Any) -> Any:
        return self._path == other._path if isinstance(other, PurePosixPath) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._path)

    def _order(self, other: Any, ordering: Any) -> Any:
        return order_items(self.parts, other.parts, ordering) if isinstance(other, PurePosixPath) else NotImplemented

    def __truediv__(self, other: Any) -> Any:
        return self.joinpath(other) if isinstance(other, str) or has_method(other, "__fspath__") else NotImplemented

    def __rtruediv__(self, other: Any) -> Any:
        return self._like(os.path.join(other, self._path)) if isinstance(other, str) else NotImplemented

    def joinpath(self, *segments: Any) -> Any:
        return self._like(os.path.join(self._path, *segments))

    drive = ""

    @property
    def root(self) -> str:
        return _root(self._path)

    @property
    def anchor(self) -> str:
        return _root(self._path)

    @property
    def parts(self) -> Any:
        return tuple(([self.root] if self.root else []) + _parts(self._path))

    @property
    def parent(self) -> Any:
        return self._like(os.path.dirname(self._path))

    @property
    def parents(self) -> Any:
        found, path = [], self
        while path.name:
            path = path.parent
            found.append(path)
        return tuple(found)

    @property
    def name(self) -> str:
        return os.path.basename(self._path)

    @property
    def suffix(self) -> str:
        stem, _, ending = self.name.rpartition(".")
        return "." + ending if stem and ending else ""

    @property
    def suffixes(self) -> list[str]:
        return [] if self.name.endswith(".") else ["." + ending for ending in self.name.lstrip(".").split(".")[1:]]

    @property
    def stem(self) -> str:
        return self.name.removesuffix(self.suffix)

    def with_name(self, name: str) -> Any:
        if not self.name:
            fail(ValueError, f"{self!r} has an empty name")
        if name == "" or name == "." or "/" in name:
            fail(ValueError, f"Invalid name {name!r}")
        return self.parent / name

    def with_stem(self, stem: str) -> Any:
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> Any:
        if "/" in suffix or suffix == "." or (suffix and suffix[0] != "."):
            fail(ValueError, f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    def is_absolute(self) -> bool:
        return self._path.startswith("/")

    def is_relative_to(self, *other: Any) -> bool:
        base = PurePosixPath(*other)
        return self.root == base.root and self.parts[: len(base.parts)] == base.parts

    def relative_to(self, *other: Any) -> Any:
        base = PurePosixPath(*other)
        if not self.is_relative_to(base):
            complaint = "OR one path is relative and the other is absolute."
            fail(ValueError, f"{str(self)!r} is not in the subpath of {base._path!r} {complaint}")
        return self._like(self._path[len(base._path) :].lstrip("/"))

    def match(self, path_pattern: Any) -> bool:
        own, wanted = self.parts, PurePosixPath(path_pattern).parts
        if not wanted:
            fail(ValueError, "empty pattern")
        if len(wanted) > len(own) or (wanted[0][0] == "/" and len(wanted) != len(own)):
            return False
        return all(_matches(part, pattern) for part, pattern in zip(own[-len(wanted) :], wanted))


def _tidied(path: str) -> str:
    return _root(path) + "/".join(_parts(path))


class PosixPath(PurePosixPath):
    @classmethod
    def cwd(cls) -> Any:
        return cls(os.getcwd())

    def absolute(self) -> Any:
        return self if self.is_absolute() else os.getcwd() / self

    def resolve(self, strict: Any = False) -> Any:
        return self._like(os.path.realpath(self, strict=strict))

    def stat(self, *, follow_symlinks: Any = True) -> Any:
        return os.stat(self, follow_symlinks=follow_symlinks)

    def lstat(self) -> Any:
        return os.lstat(self)

    def exists(self) -> bool:
        return os.path.exists(self)

    def is_file(self) -> bool:
        return os.path.isfile(self)

    def is_dir(self) -> bool:
        return os.path.isdir(self)

    def is_symlink(self) -> bool:
        return os.path.islink(self)

    def samefile(self, other_path: Any) -> bool:
        return os.path.samefile(self, other_path)

    @fresh
    def open(
        self,
        mode: Const = "r",
        buffering: Const = -1,
        encoding: Const = None,
        errors: Const = None,
        newline: Any = None,
    ) -> Any:
        return open(self, mode, buffering, encoding, errors, newline)

    def read_bytes(self) -> bytes:
        with open(self, "rb", 0) as file:
            return file.read()

    def read_text(self, encoding: Const = None, errors: Const = None) -> str:
        with open(self, "r", -1, encoding, errors) as file:
            return file.read()

    def write_bytes(self, data: Any) -> int:
        with open(self, "wb", 0) as file:
            return file.write(data)

    def write_text(self, data: str, encoding: Const = None, errors: Const = None, newline: Any = None) -> int:
        with open(self, "w", -1, encoding, errors, newline) as file:
            return file.write(data)

    def touch(self, *, exist_ok: Any = True) -> None:
        """Setting a file to its own size renews its time."""
        with open(self, "ab" if exist_ok else "xb", 0) as file:
            file.truncate()

    def mkdir(self, mode: Any = ABSENT, parents: Any = False, exist_ok: Any = False) -> None:
        if parents:
            os.makedirs(self, mode, exist_ok)
        elif not (exist_ok and self.is_dir()):
            os.mkdir(self, mode)

    def rmdir(self) -> None:
        os.rmdir(self)

    def unlink(self, missing_ok: Any = False) -> None:
        try:
            os.unlink(self)
        except FileNotFoundError:
            if not missing_ok:
                raise

    def rename(self, target: Any) -> Any:
        os.rename(self, target)
        return self._like(_text(target))

    replace = rename

    def iterdir(self) -> Any:
        for name in os.listdir(self):
            yield self / name

    def glob(self, pattern: str) -> Any:
        if not _parts(pattern):
            fail(ValueError, f"Unacceptable pattern: {pattern!r}")
        if pattern.startswith("/"):
            fail(NotImplementedError, "Non-relative patterns are unsupported")
        found = [str(self)]
        for part in _parts(pattern):
            found = list(dict.fromkeys(path for folder in found for path in _expanded(folder, part)))
        for path in found:
            if not pattern.endswith("/") or os.path.isdir(path):
                yield self._like(path)

    def rglob(self, pattern: str) -> Any:
        return self.glob(os.path.join("**", pattern))


def _expanded(folder: str, part: str) -> list[str]:
    """What one part of a pattern finds in a folder."""
    if part == "**":
        return [root for root, _, _ in os.walk(folder)]
    if "**" in part:
        fail(ValueError, "Invalid pattern: '**' can only be an entire path component")
    if not os.path.isdir(folder):
        return []
    return [folder + "/" + name for name in ([".."] if part == ".." else os.listdir(folder)) if _matches(name, part)]


PurePath = PurePosixPath
Path = PosixPath
