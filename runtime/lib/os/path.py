"""Paths, as POSIX spells them."""

from os._status import FILE as _FILE
from os._status import FOLDER as _FOLDER
from os._status import LINK as _LINK
from os._status import kind_of as _kind_of
from os._status import stat as _stat
from os._system import environ as _environ
from typing import Any

from _xc.control.raising import fail as _fail
from _xc.control.unsupported import stop_unsupported as _stop_unsupported
from _xc.files import storage as _storage
from _xc.files.paths import fspath as _fspath
from _xc.intrinsics import is_fixed_tuple, unsupported

sep = "/"
altsep = None
extsep = "."
pathsep = ":"
curdir = "."
pardir = ".."


def _text(path: Any) -> str:
    text = _fspath(path)
    if not isinstance(text, str):
        unsupported("`os.path` does not take bytes", "decode the path")
    return text


def normcase(s: Any) -> str:
    return _text(s)


def isabs(s: Any) -> bool:
    return _text(s).startswith("/")


def join(a: Any, *p: Any) -> str:
    path = _text(a)
    if is_fixed_tuple(p):
        return join(_joined(path, _text(p[0])), *p[1:]) if len(p) else path
    for part in p:
        path = _joined(path, _text(part))
    return path


def _joined(path: str, part: str) -> str:
    if part.startswith("/") or not path:
        return part
    return path + part if path.endswith("/") else path + "/" + part


def split(p: Any) -> tuple[str, str]:
    path = _text(p)
    cut = path.rfind("/") + 1
    return path[:cut].rstrip("/") or path[:cut], path[cut:]


def dirname(p: Any) -> str:
    return split(p)[0]


def basename(p: Any) -> str:
    return _text(p).rpartition("/")[2]


def splitext(p: Any) -> tuple[str, str]:
    path = _text(p)
    cut = path.rfind(".") if "." in basename(path).lstrip(".") else len(path)
    return path[:cut], path[cut:]


def splitdrive(p: Any) -> tuple[str, str]:
    return "", _text(p)


def _root(path: str) -> str:
    """POSIX gives exactly two slashes a meaning of their own."""
    slashes = len(path) - len(path.lstrip("/"))
    return "//" if slashes == 2 else "/" if slashes else ""


def _parts(path: str) -> list[str]:
    return [part for part in path.split("/") if part and part != "."]


def normpath(path: Any) -> str:
    text = _text(path)
    root, kept = _root(text), []
    for part in _parts(text):
        if part == ".." and kept and kept[-1] != "..":
            kept.pop()
        elif part != ".." or not root:
            kept.append(part)
    return root + "/".join(kept) or "."


def abspath(path: Any) -> str:
    return normpath(path if isabs(path) else join(_storage().real_path("."), path))


def realpath(filename: Any, *, strict: Any = False) -> str:
    """Where the path cannot be followed, the rest of it is kept as it is."""
    path = _text(filename) or "."
    try:
        return _storage().real_path(path)
    except OSError:
        parent, name = split(path.rstrip("/"))
        if strict or path == ".":
            raise
        if _kind_of(path, False) == _LINK:
            _stop_unsupported("`realpath` cannot follow a link that is broken or leaves the working folder")
        return normpath(join(realpath(parent), name)) if name else "/"


def relpath(path: Any, start: Any = None) -> str:
    if not _text(path):
        _fail(ValueError, "no path specified")
    target, origin = _parts(abspath(path)), _parts(abspath("." if start is None else start))
    shared = len(_common_start([target, origin]))
    return "/".join([".."] * (len(origin) - shared) + target[shared:]) or "."


def _common_start(sequences: Any) -> Any:
    first, last = min(sequences), max(sequences)
    count = 0
    while count < len(first) and first[count] == last[count]:
        count += 1
    return first[:count]


def commonprefix(m: Any) -> str:
    return _common_start([_text(path) for path in m]) if m else ""


def commonpath(paths: Any) -> str:
    texts = [_text(path) for path in paths]
    if not texts:
        _fail(ValueError, "commonpath() arg is an empty sequence")
    if any(isabs(text) != isabs(texts[0]) for text in texts):
        _fail(ValueError, "Can't mix absolute and relative paths")
    return ("/" if isabs(texts[0]) else "") + "/".join(_common_start([_parts(text) for text in texts]))


def expanduser(path: Any) -> str:
    """There are no users, so there is a home only if the program sets `HOME`."""
    text, home = _text(path), _environ.get("HOME")
    if home is not None and (text == "~" or text.startswith("~/")):
        return home.rstrip("/") + text[1:] or "/"
    return text


def exists(path: Any) -> bool:
    return _kind_of(path, True) != 0


def lexists(path: Any) -> bool:
    return _kind_of(path, False) != 0


def isfile(path: Any) -> bool:
    return _kind_of(path, True) == _FILE


def isdir(s: Any) -> bool:
    return _kind_of(s, True) == _FOLDER


def islink(path: Any) -> bool:
    return _kind_of(path, False) == _LINK


def samefile(f1: Any, f2: Any) -> bool:
    return _stat(f1)[1:3] == _stat(f2)[1:3]


def getsize(filename: Any) -> int:
    return _stat(filename).st_size


def getatime(filename: Any) -> float:
    return _stat(filename).st_atime


def getmtime(filename: Any) -> float:
    return _stat(filename).st_mtime


def getctime(filename: Any) -> float:
    return _stat(filename).st_ctime
