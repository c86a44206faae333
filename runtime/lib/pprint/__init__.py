"""Showing nested data on several lines."""

from pprint._flat import Options, flat_text
from pprint._layout import Page, add_value
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import is_overridden, unsupported


class PrettyPrinter:
    def __init__(
        self,
        indent: int = 1,
        width: int = 80,
        depth: int | None = None,
        stream: Any = None,
        *,
        compact: Any = False,
        sort_dicts: Any = True,
        underscore_numbers: Any = False,
    ) -> None:
        if indent < 0:
            fail(ValueError, "indent must be >= 0")
        if depth is not None and depth <= 0:
            fail(ValueError, "depth must be > 0")
        if not int(width):
            fail(ValueError, "width must be != 0")
        self._stream = stream
        self._page_settings = int(indent), int(width), bool(compact)
        self._flat_settings = 0 if depth is None else depth, bool(sort_dicts), bool(underscore_numbers)

    def pprint(self, object: Any) -> None:
        print(self.pformat(object), file=self._stream)

    def pformat(self, object: Any) -> str:
        if is_overridden(self, "format"):
            unsupported("a PrettyPrinter's 'format' cannot be overridden", "convert the values before printing them")
        page = Page(Options(*self._flat_settings), *self._page_settings)
        add_value(page, object, 0, 0, 0)
        return page.builder.text()

    def isreadable(self, object: Any) -> bool:
        return self._surveyed(object).is_readable

    def isrecursive(self, object: Any) -> bool:
        return self._surveyed(object).is_recursive

    def _surveyed(self, subject: Any) -> Options:
        options = Options(0, False, False)
        flat_text(options, subject, 0)
        return options


def pprint(
    object: Any, stream: Any = None, indent: int = 1, width: int = 80, depth: int | None = None, **options: Any
) -> None:
    PrettyPrinter(indent, width, depth, stream, **options).pprint(object)


def pformat(object: Any, indent: int = 1, width: int = 80, depth: int | None = None, **options: Any) -> str:
    return PrettyPrinter(indent, width, depth, **options).pformat(object)


def pp(object: Any, *args: Any, sort_dicts: Any = False, **kwargs: Any) -> None:
    pprint(object, *args, sort_dicts=sort_dicts, **kwargs)


def saferepr(object: Any) -> str:
    return flat_text(Options(0, True, False), object, 0)


def isreadable(object: Any) -> bool:
    return PrettyPrinter().isreadable(object)


def isrecursive(object: Any) -> bool:
    return PrettyPrinter().isrecursive(object)
