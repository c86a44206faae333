"""What xc cannot do, where only a value at run time shows it."""

from typing import Any, NoReturn

from _xc.control.raising import fail
from _xc.control.reporting import abort
from _xc.intrinsics import Const, as_raised, cold, lang, make, unsupported, value


class Unsupported(BaseException):
    """Only ever reported."""


@lang("stop_unsupported")
@cold
def stop_unsupported(message: str) -> NoReturn:
    """Ends the program at once, since a handler or a `finally` would do what CPython does not."""
    try:
        fail(Unsupported, message)
    except Unsupported as error:
        abort(as_raised(error))


@lang("StandIn")
@value(distinct=True)
class StandIn:
    """A form or a type that a program passes around. Whatever would look at it is refused."""

    _message: Const
    _hint: Const

    def __new__(cls, message: Const, hint: Const) -> Any:
        return make(StandIn, message, hint)

    def __getitem__(self, other: Any) -> Any:
        return self

    __or__ = __getitem__
    __ror__ = __getitem__

    def __call__(self, /, *arguments: Any, **keywords: Any) -> NoReturn:
        unsupported(self._message, self._hint)

    __eq__ = __call__
    __hash__ = __call__
    __repr__ = __call__
