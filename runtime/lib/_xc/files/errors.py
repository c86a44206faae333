"""The errors of files."""

from typing import Any, NoReturn

from _xc.intrinsics import cold, inline

MISSING = 2
BAD_HANDLE = 9
BUSY = 16
EXISTS = 17
NOT_FOLDER = 20
IS_FOLDER = 21
INVALID = 22
TOO_LARGE = 27
NAME_TOO_LONG = 36

# Each of the numbers that a host gives.
WORDS = (
    "|1 Operation not permitted|2 No such file or directory|5 Input/output error|6 No such device or address"
    "|9 Bad file descriptor|11 Resource temporarily unavailable|13 Permission denied|14 Bad address"
    "|16 Device or resource busy|17 File exists|18 Invalid cross-device link|19 No such device|20 Not a directory"
    "|21 Is a directory|22 Invalid argument|24 Too many open files|27 File too large|28 No space left on device"
    "|29 Illegal seek|30 Read-only file system|36 File name too long|38 Function not implemented"
    "|39 Directory not empty|40 Too many levels of symbolic links"
    "|84 Invalid or incomplete multibyte or wide character|"
)


@inline
def checked(result: int, path: Any = None, second_path: Any = None) -> int:
    if result < 0:
        raise_error(-result, path, second_path)
    return result


@cold
def raise_error(number: int, path: Any = None, second_path: Any = None) -> NoReturn:
    words = "No file system: files need a host, as under `xc run`" if number == 19 else words_for(number)
    if path is None:
        raise OSError(number, words)
    raise OSError(number, words, path, None, second_path)


def words_for(number: int) -> str:
    """Nothing, if the number is not among them."""
    return WORDS.partition("|" + str(number) + " ")[2].partition("|")[0]
