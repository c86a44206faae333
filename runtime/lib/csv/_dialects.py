"""The ways in which fields are separated and quoted."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, Const, allocate, class_of, shared

QUOTE_MINIMAL = 0
QUOTE_ALL = 1
QUOTE_NONNUMERIC = 2
QUOTE_NONE = 3


class Error(Exception): ...


class Dialect:
    delimiter = None
    quotechar = None
    escapechar = None
    doublequote = None
    skipinitialspace = None
    lineterminator = None
    quoting = None

    def __init__(self) -> None:
        try:
            settings_of(self)
        except TypeError as error:
            raise Error(str(error))


class excel(Dialect):
    delimiter = ","
    quotechar = '"'
    doublequote = True
    skipinitialspace = False
    lineterminator = "\r\n"
    quoting = QUOTE_MINIMAL


class excel_tab(excel):
    delimiter = "\t"


class unix_dialect(excel):
    lineterminator = "\n"
    quoting = QUOTE_ALL


@shared
class Settings:
    """A dialect that has been checked."""

    def __init__(self, delimiter: str, lineterminator: str, quoting: int) -> None:
        self.delimiter = delimiter
        self.lineterminator = lineterminator
        self.quoting = quoting
        self.quotechar = '"'
        self.escapechar = None
        self.doublequote = True
        self.skipinitialspace = False
        self.strict = False


registered = {
    "excel": Settings(",", "\r\n", QUOTE_MINIMAL),
    "excel-tab": Settings("\t", "\r\n", QUOTE_MINIMAL),
    "unix": Settings(",", "\n", QUOTE_ALL),
}


def settings_of(
    dialect: Any,
    /,
    *,
    delimiter: Any = ABSENT,
    quotechar: Any = ABSENT,
    escapechar: Any = ABSENT,
    doublequote: Any = ABSENT,
    skipinitialspace: Any = ABSENT,
    lineterminator: Any = ABSENT,
    quoting: Any = ABSENT,
    strict: Any = ABSENT,
) -> Settings:
    base = None if dialect is ABSENT else get_dialect(dialect) if isinstance(dialect, str) else dialect
    result = allocate(Settings)
    result.delimiter = character("delimiter", chosen(delimiter, base, "delimiter", ","), "")
    result.doublequote = bool(chosen(doublequote, base, "doublequote", True))
    result.escapechar = optional_character("escapechar", chosen(escapechar, base, "escapechar", None))
    ending = chosen(lineterminator, base, "lineterminator", "\r\n")
    if not isinstance(ending, str):
        fail(TypeError, '"lineterminator" must be a string')
    result.lineterminator = ending._plain()
    result.quotechar = optional_character("quotechar", chosen(quotechar, base, "quotechar", '"'))
    manner = chosen(quoting, base, "quoting", QUOTE_NONE if result.quotechar is None else QUOTE_MINIMAL)
    if not isinstance(manner, int):
        fail(TypeError, '"quoting" must be an integer')
    if not QUOTE_MINIMAL <= manner <= QUOTE_NONE:
        fail(TypeError, 'bad "quoting" value')
    if result.quotechar is None and manner != QUOTE_NONE:
        fail(TypeError, "quotechar must be set if quoting enabled")
    result.quoting = int(manner)
    result.skipinitialspace = bool(chosen(skipinitialspace, base, "skipinitialspace", False))
    result.strict = bool(chosen(strict, base, "strict", False))
    return result


def chosen(given: Any, base: Any, name: Const, default: Any) -> Any:
    return getattr(base, name, default) if given is ABSENT else given


def character(name: str, given: Any, alternative: str) -> str:
    if not isinstance(given, str):
        fail(TypeError, '"' + name + '" must be string' + alternative + ", not " + class_of(given).__name__)
    if len(given) != 1:
        fail(TypeError, '"' + name + '" must be a 1-character string')
    return given._plain()


def optional_character(name: str, given: Any) -> str | None:
    return None if given is None else character(name, given, " or None")


def register_dialect(name: Any, dialect: Any = ABSENT, /, **fmtparams: Any) -> None:
    if not isinstance(name, str):
        fail(TypeError, "dialect name must be a string")
    registered[name] = settings_of(dialect, **fmtparams)


def get_dialect(name: Any) -> Settings:
    if name not in registered:
        fail(Error, "unknown dialect")
    return registered[name]


def unregister_dialect(name: Any) -> None:
    get_dialect(name)
    del registered[name]


def list_dialects() -> list[str]:
    return list(registered)
