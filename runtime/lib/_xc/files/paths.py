"""What may name a file."""

from typing import Any

from _xc.binary.octets import Span, find_byte, whole
from _xc.control.raising import fail
from _xc.intrinsics import Const, has_method, mistake, split


@split
def fspath(path: Any) -> Any:
    if isinstance(path, (str, bytes)):
        return path
    if not has_method(path, "__fspath__"):
        mistake(TypeError, "expected str, bytes or os.PathLike object, not {}", path)
    result = path.__fspath__()
    if not isinstance(result, (str, bytes)):
        mistake(TypeError, "expected {}.__fspath__() to return str or bytes, not {}", path, result)
    return result


def path_for(function: Const, path: Any) -> Any:
    if not (isinstance(path, (str, bytes)) or has_method(path, "__fspath__")):
        mistake(TypeError, "{!c}: path should be string, bytes or os.PathLike, not {}", function, path)
    return fspath(path)


def path_bytes(path: Any) -> Span:
    span = whole(path._data)
    if find_byte(span, 0) >= 0:
        fail(ValueError, "embedded null byte")
    return span
