"""One argument of a parser."""

import sys
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import shared, unsupported

OPTIONAL = "?"
ZERO_OR_MORE = "*"
ONE_OR_MORE = "+"
REMAINDER = "..."
COMMAND = "A..."
SUPPRESS = "==SUPPRESS=="


class ArgumentTypeError(Exception): ...


class ArgumentError(Exception):
    def __init__(self, argument: Any, message: str) -> None:
        self.argument_name = None if argument is None else argument._label()
        self.message = message

    def __str__(self) -> str:
        return self.message if self.argument_name is None else f"argument {self.argument_name}: {self.message}"


def is_suppressed(setting: Any) -> bool:
    return isinstance(setting, str) and setting == SUPPRESS


@shared
class Action:
    def __init__(
        self,
        names: Any,
        action: Any = "store",
        nargs: Any = None,
        const: Any = None,
        default: Any = None,
        type: Any = None,
        choices: Any = None,
        required: bool = False,
        help: Any = None,
        metavar: Any = None,
        dest: Any = None,
        version: Any = None,
    ) -> None:
        if not isinstance(action, str):
            unsupported("an action must be one of the built-in names", "convert the value with `type=`")
        self._kind = action
        self.option_strings = [name for name in names if name.startswith("-")]
        self.nargs = nargs
        self.const = const
        self.default = default
        self.type = type
        self.choices = choices
        self.required = required
        self.help = help
        self.metavar = metavar
        self.version = version
        self._commands = None
        self._rivals = None
        self.dest = _destination(names, self.option_strings) if dest is None else dest
        if not self.option_strings:
            self.required = nargs != OPTIONAL and (nargs != ZERO_OR_MORE or default is None)
        self._fit_kind()

    def _fit_kind(self) -> None:
        kind = self._kind
        if kind in ("store", "append", "extend"):
            return
        if kind not in ("store_const", "store_true", "store_false", "append_const", "count", "help", "version"):
            fail(ValueError, f'unknown action "{kind}"')
        self.nargs = 0
        if kind in ("store_true", "store_false"):
            self.const = kind == "store_true"
            self.default = kind == "store_false" if self.default is None else self.default
        elif kind in ("help", "version"):
            self.default = SUPPRESS
            if kind == "version" and self.help is None:
                self.help = "show program's version number and exit"

    def _counts(self) -> Any:
        """The fewest and the most values that it takes."""
        nargs = self.nargs
        if not isinstance(nargs, str):
            return (1, 1) if nargs is None else (nargs, nargs)
        return 1 if nargs in (ONE_OR_MORE, COMMAND) else 0, 1 if nargs == OPTIONAL else sys.maxsize

    def _label(self) -> str:
        if self.option_strings:
            return "/".join(self.option_strings)
        return self._value_name(0) if self.metavar is not None or self.dest == SUPPRESS else self.dest

    def _value_name(self, index: int) -> str:
        metavar, choices = self.metavar, self.choices
        if metavar is not None:
            return metavar if isinstance(metavar, str) else metavar[min(index, len(metavar) - 1)]
        if choices is not None:
            return "{" + ",".join([str(choice) for choice in choices]) + "}"
        return self.dest.upper() if self.option_strings else self.dest

    def _converted(self, text: str) -> Any:
        convert = self.type
        if convert is None:
            return text
        try:
            return convert(text)
        except ArgumentTypeError as error:
            raise ArgumentError(self, str(error))
        except (TypeError, ValueError):
            raise ArgumentError(self, f"invalid {getattr(convert, '__name__', 'converted')} value: {text!r}")

    def _checked(self, text: str) -> Any:
        result, choices = self._converted(text), self.choices
        if choices is not None and not any(result == choice for choice in choices):
            listed = ", ".join([repr(choice) for choice in choices])
            raise ArgumentError(self, f"invalid choice: {result!r} (choose from {listed})")
        return result


def _destination(names: Any, options: Any) -> str:
    if not options:
        return names[0]
    long_names = [name for name in options if name.startswith("--")]
    return (long_names or options)[0].lstrip("-").replace("-", "_")
