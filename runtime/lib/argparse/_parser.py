"""A parser, its groups of arguments, and its commands."""

import sys
from argparse._actions import COMMAND, SUPPRESS, Action, ArgumentError
from argparse._help import HelpFormatter, help_text, paragraph, positional_parts, usage_text
from argparse._reading import Namespace, Reading
from typing import Any, NoReturn

from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import class_of, shared


@shared
class ArgumentParser:
    def __init__(
        self,
        prog: Any = None,
        usage: Any = None,
        description: Any = None,
        epilog: Any = None,
        *,
        formatter_class: Any = HelpFormatter,
        add_help: bool = True,
        allow_abbrev: bool = True,
        exit_on_error: bool = True,
    ) -> None:
        self.prog = sys.argv[0].rpartition("/")[2] if prog is None else prog
        self.usage = usage
        self.description = description
        self.epilog = epilog
        self.formatter_class = formatter_class
        self.allow_abbrev = allow_abbrev
        self.exit_on_error = exit_on_error
        self._actions = []
        self._defaults = {}
        self._exclusions = []
        self._groups = [_Group(self, "positional arguments", None), _Group(self, "options", None)]
        if add_help:
            self.add_argument("-h", "--help", action="help", help="show this help message and exit")

    def add_argument(self, *names: str, **settings: Any) -> Any:
        return self._groups[1 if names[0].startswith("-") else 0].add_argument(*names, **settings)

    def _adopt(self, action: Any) -> None:
        taken = [name for name in action.option_strings if any(name in old.option_strings for old in self._actions)]
        if taken:
            raise ArgumentError(action, f"conflicting option string{'s' if taken[1:] else ''}: {', '.join(taken)}")
        if action.default is None and action.dest in self._defaults:
            action.default = self._defaults[action.dest]
        self._actions.append(action)

    def add_argument_group(self, title: Any = None, description: Any = None) -> Any:
        self._groups.append(_Group(self, title, description))
        return self._groups[-1]

    def add_mutually_exclusive_group(self, *, required: bool = False) -> Any:
        self._exclusions.append(_Exclusion(self, required))
        return self._exclusions[-1]

    def add_subparsers(
        self,
        *,
        title: Any = None,
        description: Any = None,
        dest: str = SUPPRESS,
        required: bool = False,
        help: Any = None,
        metavar: Any = None,
    ) -> Any:
        commands = _Commands(self)
        is_apart = title is not None or description is not None
        group = self.add_argument_group(title or "subcommands", description) if is_apart else self._groups[0]
        action = group.add_argument(dest, nargs=COMMAND, choices=commands._names, help=help, metavar=metavar)
        action.required = required
        action._commands = commands
        return commands

    def set_defaults(self, **defaults: Any) -> None:
        self._defaults.update(**defaults)
        for action in self._actions:
            if action.dest in dict(**defaults):
                action.default = self._defaults[action.dest]

    def get_default(self, dest: str) -> Any:
        for action in self._actions:
            if action.dest == dest and action.default is not None:
                return action.default
        return self._defaults.get(dest)

    def parse_args(self, args: Any = None) -> Any:
        namespace, unknown = self.parse_known_args(args)
        if unknown:
            self.error("unrecognized arguments: " + " ".join(unknown))
        return namespace

    def parse_known_args(self, args: Any = None) -> Any:
        reading, namespace = self._read(sys.argv[1:] if args is None else list(args)), Namespace()
        for name, item in reading.values.items():
            setattr(namespace, name, item)
        return namespace, reading.unknown

    def _read(self, words: Any) -> Any:
        reading = Reading(self, words)
        try:
            reading.read()
        except ArgumentError as error:
            if not self.exit_on_error:
                raise
            self.error(str(error))
        return reading

    def _filled(self, text: Any) -> str:
        return paragraph(self, text, "")

    def format_usage(self) -> str:
        return usage_text(self)

    def format_help(self) -> str:
        return help_text(self)

    def print_usage(self, file: Any = None) -> None:
        print(self.format_usage(), end="", file=file)

    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="", file=file)

    def exit(self, status: int = 0, message: Any = None) -> NoReturn:
        if message:
            sys.stderr.write(message)
        sys.exit(status)

    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.prog}: error: {message}\n")


@shared
class _Group:
    """A section of the help."""

    def __init__(self, parser: Any, title: Any, description: Any) -> None:
        self._parser = parser
        self._members = []
        self.title = title
        self.description = description

    def add_argument(self, *names: str, **settings: Any) -> Any:
        action = Action(list(names), **settings)
        self._parser._adopt(action)
        self._members.append(action)
        return action


@shared
class _Exclusion:
    def __init__(self, parser: Any, required: bool) -> None:
        self._parser = parser
        self._members = []
        self.required = required

    def add_argument(self, *names: str, **settings: Any) -> Any:
        action = self._parser.add_argument(*names, **settings)
        if action.required:
            raise ValueError("mutually exclusive arguments must be optional")
        if not action.option_strings:
            stop_unsupported("only options can exclude each other")
        action._rivals = self._members
        self._members.append(action)
        return action


@shared
class _Commands:
    def __init__(self, parser: Any) -> None:
        self._class = class_of(parser)
        self._prefix = " ".join([parser.prog, *positional_parts(parser)])
        self._names = []
        self._parsers = {}
        self._summaries = []

    def add_parser(self, name: str, *, help: Any = None, aliases: Any = (), prog: Any = None, **settings: Any) -> Any:
        parser = self._class(prog=self._prefix + " " + name if prog is None else prog, **settings)
        if help is not None:
            self._summaries.append((f"{name} ({', '.join(aliases)})" if aliases else name, help))
        for spelling in name, *aliases:
            self._names.append(spelling)
            self._parsers[spelling] = parser
        return parser
