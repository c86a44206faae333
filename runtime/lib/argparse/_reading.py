"""Shares the words of a command line among a parser's arguments."""

from argparse._actions import (
    COMMAND,
    ONE_OR_MORE,
    OPTIONAL,
    REMAINDER,
    SUPPRESS,
    ZERO_OR_MORE,
    ArgumentError,
    is_suppressed,
)
from types import SimpleNamespace
from typing import Any

from _xc.intrinsics import shared


class Namespace(SimpleNamespace):
    def __contains__(self, key: str) -> bool:
        return key in vars(self)


@shared
class Reading:
    def __init__(self, parser: Any, words: Any) -> None:
        self.parser = parser
        self.index = 0
        self.values = {}
        self.unknown = []
        self.seen = []
        self.options = {name: action for action in parser._actions for name in action.option_strings}
        self.waiting = [action for action in parser._actions if not action.option_strings]
        # What follows `--` is never an option.
        self.last_option = words.index("--") if "--" in words else len(words)
        self.words = words[: self.last_option] + words[self.last_option + 1 :]

    def read(self) -> None:
        self.set_defaults()
        while self.index < len(self.words):
            if self.is_option(self.index):
                self.read_option()
            elif not self.read_positionals():
                end = self.end_of_values()
                self.unknown += self.words[self.index : end]
                self.index = end
        self.read_positionals()
        self.check_required()

    def set_defaults(self) -> None:
        for action in self.parser._actions:
            if action.dest != SUPPRESS and not is_suppressed(action.default):
                self.values.setdefault(action.dest, action.default)
        for name, default in self.parser._defaults.items():
            self.values.setdefault(name, default)

    def matches(self, word: str) -> Any:
        """Each option that the word could be, with the value that is joined to it."""
        name, equals, joined = word.partition("=")
        if name in self.options:
            return [(name, joined if equals else None)]
        if word.startswith("--"):
            names = [option for option in self.options if option.startswith(name) and self.parser.allow_abbrev]
            return [(option, joined if equals else None) for option in names]
        names = [option for option in self.options if option == word[:2] or option.startswith(word)]
        return [(option, word[2:] if option == word[:2] else None) for option in names]

    def is_option(self, index: int) -> bool:
        word = self.words[index]
        if index >= self.last_option or len(word) < 2 or word[0] != "-":
            return False
        return len(self.matches(word)) > 0 or not (" " in word or word[1:].replace(".", "", 1).isdecimal())

    def end_of_values(self) -> int:
        end = self.index
        while end < len(self.words) and not self.is_option(end):
            end += 1
        return end

    def read_option(self) -> None:
        word = self.words[self.index]
        self.index += 1
        found = self.matches(word)
        if not found:
            self.unknown.append(word)
            return
        if len(found) > 1:
            self.parser.error(f"ambiguous option: {word} could match {', '.join([name for name, _ in found])}")
        name, joined = found[0]
        # Flags of one letter may be run together.
        while joined is not None and self.options[name].nargs == 0:
            if name[1] == "-" or "-" + joined[:1] not in self.options:
                raise ArgumentError(self.options[name], f"ignored explicit argument {joined!r}")
            self.take(self.options[name], self.words[:0])
            name, joined = "-" + joined[0], joined[1:] or None
        action = self.options[name]
        fewest, most = action._counts()
        texts = self.next_words(action, most, self.end_of_values()) if joined is None else [joined]
        if len(texts) < fewest:
            wanted = "one" if action.nargs is None else "at least one" if action.nargs == ONE_OR_MORE else str(fewest)
            raise ArgumentError(action, f"expected {wanted} argument{'' if fewest == 1 else 's'}")
        self.take(action, texts)

    def next_words(self, action: Any, most: int, end: int) -> Any:
        start = self.index
        self.index = len(self.words) if action.nargs in (REMAINDER, COMMAND) else start + min(most, max(end - start, 0))
        return self.words[start : self.index]

    def read_positionals(self) -> bool:
        """Feeds as many as the values before the next option are enough for. Gives whether it used any."""
        start, end, needed, count = self.index, self.end_of_values(), 0, 0
        while count < len(self.waiting) and needed + self.waiting[count]._counts()[0] <= end - start:
            needed += self.waiting[count]._counts()[0]
            count += 1
        for _ in range(count):
            action = self.waiting.pop(0)
            fewest, most = action._counts()
            needed -= fewest
            self.take(action, self.next_words(action, most, end - needed))
        return self.index > start

    def take(self, action: Any, texts: Any) -> None:
        self.seen.append(action)
        for rival in action._rivals or ():
            if rival is not action and rival in self.seen:
                raise ArgumentError(action, "not allowed with argument " + rival._label())
        kind, values, name = action._kind, self.values, action.dest
        before = values.get(name)
        if action._commands is not None:
            self.run_command(action, action._commands, texts)
        elif kind == "help":
            self.parser.print_help()
            self.parser.exit()
        elif kind == "version":
            print(self.parser._filled(action.version))
            self.parser.exit()
        elif kind == "count":
            values[name] = before + 1 if isinstance(before, int) else 1
        elif kind.startswith("store"):
            result = _value_of(action, texts)
            if not is_suppressed(result):
                values[name] = result
        else:
            items = list(before) if isinstance(before, list) else []
            items += [action._checked(text) for text in texts] if kind == "extend" else [_value_of(action, texts)]
            values[name] = items

    def run_command(self, action: Any, commands: Any, texts: Any) -> None:
        action._checked(texts[0])
        if action.dest != SUPPRESS:
            self.values[action.dest] = texts[0]
        inner = commands._parsers[texts[0]]._read(texts[1:])
        self.values.update(inner.values)
        self.unknown += inner.unknown

    def check_required(self) -> None:
        missing = []
        for action in self.parser._actions:
            default = action.default
            if action in self.seen:
                continue
            if action.required:
                missing.append(action._label())
            elif isinstance(default, str) and self.values.get(action.dest) == default:
                self.values[action.dest] = action._converted(default)
        if missing:
            self.parser.error("the following arguments are required: " + ", ".join(missing))
        for group in self.parser._exclusions:
            if group.required and not any(action in self.seen for action in group._members):
                names = " ".join([action._label() for action in group._members])
                self.parser.error(f"one of the arguments {names} is required")


def _value_of(action: Any, texts: Any) -> Any:
    nargs = action.nargs
    if nargs == 0:
        return action.const
    if nargs == OPTIONAL and not texts:
        fallback = action.const if action.option_strings else action.default
        return action._checked(fallback) if isinstance(fallback, str) and fallback != SUPPRESS else fallback
    if nargs == ZERO_OR_MORE and not texts and not action.option_strings and action.default is not None:
        return action.default
    return action._checked(texts[0]) if nargs is None or nargs == OPTIONAL else [action._checked(t) for t in texts]
